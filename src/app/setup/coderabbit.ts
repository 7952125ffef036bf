import { stringify } from 'yaml'
import { z } from 'zod'
import { readText } from '../../config/settings-file.ts'
import { parseYaml } from '../../config/yaml.ts'
import { parseRuleFile } from '../../dispatch/rules/markdown.ts'
import { isRecord } from '../../domain/collections.ts'
import { UsageError } from '../../domain/errors.ts'
import { exactGlob, globProblem, pathMatcher, scopeMatcher } from '../../domain/globs.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { TextFile } from '../../domain/rule.ts'
import { pluralize } from '../../report/text.ts'

export interface Imported {
  settings: { language?: string; include?: string[]; exclude?: string[] }
  rules: TextFile[]
  /** What was not carried over, or now means something else. */
  notes: string[]
}

const CONFIG_PATH = /^\.coderabbit\.ya?ml$/i
const Instruction = z.object({ path: z.string().trim().min(1), instructions: z.string().trim().min(1) })

const listOf = (value: unknown): unknown[] => [value ?? []].flat()

/** CodeRabbit matches from the root, where Plumbline would match a pattern without a slash at any depth. */
const fromRoot = (pattern: string): string => (pattern.replace(/\/$/, '').includes('/') ? pattern : `/${pattern}`)

function usablePatterns(filters: unknown[], notes: string[]): string[] {
  return filters.flatMap(filter => {
    const pattern = typeof filter === 'string' ? filter.trim() : ''
    const problem = /^!?[^!]/.test(pattern) ? globProblem(pattern) : 'is not a glob'
    if (problem) notes.push(`Left out the path filter ${JSON.stringify(filter)}, which ${problem}.`)
    return problem ? [] : pattern
  })
}

function importFilters(filters: unknown[], paths: string[], notes: string[]): Imported['settings'] {
  const patterns = usablePatterns(filters, notes)
  const exclusions = patterns.filter(pattern => pattern.startsWith('!')).map(pattern => pattern.slice(1))
  for (const pattern of exclusions) {
    const [here, there] = [pathMatcher([fromRoot(pattern)]), exactGlob(pattern)]
    const more = paths.filter(path => here(path) && !there(path))
    if (more.length === 0) continue
    notes.push(
      `!${pattern} now also excludes ${pluralize(more.length, 'file')} such as ${more[0]}, because a folder stands for all that is in it.`,
    )
  }
  const exclude = exclusions.map(fromRoot)
  let include = patterns.filter(pattern => !pattern.startsWith('!'))
  const [isExcluded, isIncluded] = [pathMatcher(exclude), scopeMatcher(include)]
  const open = paths.filter(path => !isExcluded(path))
  const share = `${open.filter(isIncluded).length} of ${pluralize(open.length, 'file')}`
  // For CodeRabbit, a pattern such as **/dist/** may only undo one of its default exclusions, which all start so.
  if (include.every(pattern => pattern.startsWith('**/')) && open.filter(isIncluded).length < open.length / 2) {
    notes.push(
      `Left out ${include.join(', ')}, which would limit reviews to ${share}. If you want that, set \`include\`.`,
    )
    include = []
  } else if (include.length > 0) notes.push(`\`include\` limits reviews to ${share}.`)
  return { ...(include.length > 0 && { include }), ...(exclude.length > 0 && { exclude }) }
}

/** A rule's name depends only on the file that it comes from, so a second run makes no copies. */
function importInstructions(entries: unknown[], notes: string[]): TextFile[] {
  const taken = new Set<string>()
  return entries.flatMap((entry, index) => {
    const { data } = Instruction.safeParse(entry)
    try {
      if (!data) throw new UsageError('It needs a `path` and `instructions`.')
      const stem =
        data.path
          .toLowerCase()
          .match(/[a-z\d]+/g)
          ?.join('-')
          .slice(0, 50) ?? 'all'
      let name = stem
      for (let copy = 2; taken.has(name); copy++) name = `${stem}-${copy}`
      taken.add(name)
      // A README.md would not be read as a rule, so every name has a prefix.
      const rule = {
        path: `.github/plumbline/paths-${name}.md`,
        text: `---\n${stringify({ paths: [data.path] })}---\n\n${data.instructions}\n`,
      }
      parseRuleFile(rule, 'project')
      return rule
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      notes.push(`Left out path instruction ${index + 1}. ${error.message}`)
      return []
    }
  })
}

function languageName(code: unknown): string | undefined {
  if (typeof code !== 'string' || !/^[a-z]{2,3}(-[a-z]{2})?$/i.test(code)) return undefined
  return new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(code)
}

function importConfig(config: unknown, paths: string[]): Imported {
  const { reviews, language: code, ...others } = isRecord(config) ? config : {}
  const { path_filters: filters, path_instructions: instructions, ...ofReviews } = isRecord(reviews) ? reviews : {}
  const notes: string[] = []
  const language = languageName(code)
  const settings = {
    ...(language && !language.includes('English') && { language }),
    ...importFilters(listOf(filters), paths, notes),
  }
  const rules = importInstructions(listOf(instructions), notes)
  const rest = [
    ...Object.keys(others),
    ...(code && !language ? ['language'] : []),
    ...Object.keys(ofReviews).map(key => `reviews.${key}`),
  ]
  return { settings, rules, notes: rest.length > 0 ? [...notes, `Not carried over: ${rest.join(', ')}.`] : notes }
}

/** Turns CodeRabbit's path filters, path instructions and language into settings and rules. */
export async function importCodeRabbit(tree: Snapshot): Promise<(Imported & { source: string }) | undefined> {
  const paths = await tree.paths()
  const source = paths.find(path => CONFIG_PATH.test(path))
  if (!source) return undefined
  try {
    return { source, ...importConfig(parseYaml(source, await readText(tree, source)), paths) }
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return {
      source,
      settings: {},
      rules: [],
      notes: [`Nothing was carried over. ${error.message} Then run this again.`],
    }
  }
}
