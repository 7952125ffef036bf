// Reads the paths and globs that a model passes to a tool.
import { z } from 'zod'
import { exactJson } from '../../agent/json.ts'

const MAX_QUERY_LENGTH = 500
const MAX_STARS = 5
const MAX_ALTERNATIVES = 100

/** Matching a glob cannot be interrupted, and its cost grows with a power of its stars and its alternatives. */
function isSimpleGlob(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0
  const repeatsOrCounts = /[*+?@!]\(|\{[^}]*\.\./.test(text)
  return !repeatsOrCounts && count(/\*+/g) <= MAX_STARS && (count(/,/g) + 1) ** count(/\{/g) <= MAX_ALTERNATIVES
}

export const pathQuery = z
  .string()
  .refine(text => text.length <= MAX_QUERY_LENGTH && isSimpleGlob(text), 'too long or complex')

/** In place of a list, models also send a single string, or the list's JSON as a string. */
function asList(value: unknown): unknown {
  const parsed = typeof value === 'string' ? exactJson(value) : value
  return typeof value === 'string' && !Array.isArray(parsed) ? [value] : parsed
}

export const pathQueries = z.preprocess(asList, z.array(pathQuery))
