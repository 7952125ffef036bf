// What all look-up tools share: their type, the limits on their results, and how they read paths and globs.
import { z } from 'zod'
import { exactJson } from '../../agent/json.ts'
import type { Tool } from '../../agent/tool.ts'
import type { ReviewContext } from '../review-context.ts'

export type ToolContext = Pick<
  ReviewContext,
  'change' | 'head' | 'base' | 'history' | 'syntax' | 'diffOf' | 'isWithheld' | 'hasExclusions' | 'contextWindow'
>

/** Builds a tool for one conversation. The tool adds each file that it shows to `readPaths`. */
export type LookupTool = (context: ToolContext, readPaths: Set<string>) => Tool

export const MAX_READ_LINES = 500

export const lineNumber = z.coerce.number().int()

// A model with a small window gets shorter results.
export const maxReadBytes = ({ contextWindow }: ToolContext): number => Math.min(24_000, contextWindow / 2)
export const maxListBytes = ({ contextWindow }: ToolContext): number => Math.min(8000, contextWindow / 4)

/** Joins as many lines as fit. If some are left out, `onCut` tells the model how to get them. */
export function capped(lines: string[], maxLines: number, maxBytes: number, onCut: (shown: number) => string): string {
  let [shown, bytes] = [0, 0]
  for (const line of lines.slice(0, maxLines)) {
    bytes += Buffer.byteLength(line) + 1
    if (bytes > maxBytes && shown > 0) break
    shown++
  }
  return [...lines.slice(0, shown), ...(shown < lines.length ? [`[Cut: ${onCut(shown)}]`] : [])].join('\n')
}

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
export function asList(value: unknown): unknown {
  const parsed = typeof value === 'string' ? exactJson(value) : value
  return typeof value === 'string' && !Array.isArray(parsed) ? [value] : parsed
}

export const pathQueries = z.preprocess(asList, z.array(pathQuery))
