import { posix } from 'node:path'
import { z } from 'zod'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { exactGlob } from '../../domain/globs.ts'
import type { Rule, TextFile, Tier } from '../../domain/rule.ts'

const entrySchema = z.object({ path: z.string(), rule: z.string().nullish(), merge_system_rule: z.boolean().nullish() })
const schema = z.object({
  rules: z.array(entrySchema).nullish(),
  include: z.array(z.string()).nullish(),
  exclude: z.array(z.string()).nullish(),
})

/** In `rule.json`, `include` exempts files from the built-in exclusions. It does not limit the review to them. */
export interface FileFilters {
  forcesIn(path: string): boolean
  excludes(path: string): boolean
}

export interface RuleSet {
  rules: Rule[]
  filters?: FileFilters | undefined
  notes: string[]
}

function parse({ path, text }: TextFile): z.infer<typeof schema> {
  try {
    return schema.parse(JSON.parse(text))
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined
    const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error)
    throw new UsageError(
      `${path} is not a valid rule.json (${cause}). Write it as {"rules": [{"path": "glob", "rule": "text"}]}.`,
    )
  }
}

const anyOf = (patterns: string[]): ((path: string) => boolean) => {
  const globs = patterns.map(exactGlob)
  return path => globs.some(matches => matches(path))
}

/** Parses OpenCodeReview's `rule.json`, in which the first matching entry wins and replaces the built-in rule. */
export async function parseRuleJson(
  file: TextFile,
  tier: Tier,
  readNamed: (path: string) => Promise<string | undefined>,
): Promise<RuleSet> {
  const { rules: entries, include, exclude } = parse(file)
  const rules: Rule[] = []
  const notes: string[] = []
  const globs: ((path: string) => boolean)[] = []
  for (const entry of entries ?? []) {
    const rule = entry.rule ?? ''
    const namesFile = /^\S+\.(md|txt|markdown)$/i.test(rule)
    const text = namesFile ? await readNamed(posix.normalize(rule)) : rule
    if (text === undefined)
      notes.push(`${file.path} names ${rule}, which could not be read, so that entry was passed over.`)
    if (text === undefined || (text.trim() === '' && !entry.merge_system_rule)) continue
    const matches = exactGlob(entry.path)
    globs.push(matches)
    rules.push({
      source: namesFile ? rule : file.path,
      tier,
      text: text.trim(),
      scope: entry.path,
      appliesTo: path => matches(path) && globs.find(glob => glob(path)) === matches,
      hides: entry.merge_system_rule ? 'lower-custom' : 'lower',
    })
  }
  const hasFilters = include?.length || exclude?.length
  return {
    rules,
    notes,
    filters: hasFilters ? { forcesIn: anyOf(include ?? []), excludes: anyOf(exclude ?? []) } : undefined,
  }
}
