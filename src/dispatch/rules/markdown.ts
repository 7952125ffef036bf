import { z } from 'zod'
import { choice, flag, globs, problemOf, text } from '../../config/values.ts'
import { readMapping } from '../../config/yaml.ts'
import { UsageError } from '../../domain/errors.ts'
import { LENSES } from '../../domain/finding.ts'
import { scopeMatcher } from '../../domain/globs.ts'
import { isTestPath } from '../../domain/paths.ts'
import type { Rule, TextFile, Tier } from '../../domain/rule.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { splitFrontMatter } from './text.ts'

/** A rule is sent with every request about its files, so a long one is expensive. */
const MAX_RULE_TOKENS = 10_000

const frontMatterSchema = z.object({
  paths: globs.refine(patterns => patterns.length > 0, 'at least one glob, or left out to mean all files').optional(),
  tests: flag.optional(),
  lens: choice(LENSES).optional(),
  replace: flag.optional(),
  fallback: flag.optional(),
  description: text.optional(),
})

export function parseRuleFile({ path, text: content }: TextFile, tier: Tier): Rule {
  if (content.includes('\0')) throw new UsageError(`${path} is not a UTF-8 text file. Save it as UTF-8.`)
  const { frontMatter, body, unclosed } = splitFrontMatter(content)
  if (unclosed) throw new UsageError(`The front matter of ${path} is never closed. End it with a line of "---".`)
  const values = readMapping(path, frontMatter, Object.keys(frontMatterSchema.shape))
  const parsed = frontMatterSchema.safeParse(values)
  if (!parsed.success) {
    const key = String(parsed.error.issues[0]?.path[0])
    throw new UsageError(problemOf(`"${key}" in ${path}`, values[key], parsed.error))
  }
  const { paths, tests, lens, replace, fallback } = parsed.data
  if (estimateTokens(body) > MAX_RULE_TOKENS) {
    throw new UsageError(
      `${path} is over the limit of ${MAX_RULE_TOKENS} tokens for a rule. Split it into rules with their own "paths".`,
    )
  }
  const matches = scopeMatcher(paths ?? [])
  const scope = [paths?.join(', '), tests !== undefined && (tests ? 'tests only' : 'not tests')].filter(Boolean)
  return {
    source: path,
    tier,
    text: body,
    scope: tier === 'built-in' || scope.length === 0 ? undefined : scope.join('; '),
    appliesTo: file => (tests === undefined || tests === isTestPath(file)) && matches(file),
    lens,
    hides: replace ? 'lower' : undefined,
    fallback,
  }
}
