import { posix } from 'node:path'
import { z } from 'zod'
import { exactJson } from '../../agent/json.ts'
import { defineTool, type Tool } from '../../agent/tool.ts'
import { clipLine, numberedDiff, showPath } from '../../context/numbered-diff.ts'
import { splitLines } from '../../domain/change.ts'
import { globProblem, pathMatcher } from '../../domain/globs.ts'
import { MAX_LINE_LENGTH } from '../../domain/limits.ts'
import { isHiddenLine } from '../../domain/notebook.ts'
import { asPattern } from '../../domain/patterns.ts'
import type { SearchMatch, Snapshot } from '../../domain/repository.ts'
import type { ReviewContext } from '../review-context.ts'

const MAX_READ_LINES = 500
const MAX_PATHS = 100
const MAX_MATCHES = 100
const MAX_MATCH_LENGTH = 200
const MAX_READ_BYTES = 24_000
const MAX_LIST_BYTES = 8000
const MAX_QUERY_LENGTH = 500
const MAX_STARS = 5
const MAX_ALTERNATIVES = 100
const UNAVAILABLE =
  'Error: that is not a readable file of this commit. It may be absent, binary, or closed because it can hold secrets.'

/** As many lines as fit, and a last one that says what to do about the rest. */
function capped(lines: string[], maxLines: number, maxBytes: number, onCut: (shown: number) => string): string {
  let [shown, bytes] = [0, 0]
  for (const line of lines.slice(0, maxLines)) {
    bytes += Buffer.byteLength(line) + 1
    if (bytes > maxBytes && shown > 0) break
    shown++
  }
  return [...lines.slice(0, shown), ...(shown < lines.length ? [`[Cut: ${onCut(shown)}]`] : [])].join('\n')
}

const matchLines = (matches: SearchMatch[]): string[] =>
  matches.map(({ path, line, text }, index) => {
    const heading = matches[index - 1]?.path === path ? '' : `${showPath(path)}\n`
    return `${heading}${line} ${clipLine(text.trim(), MAX_MATCH_LENGTH)}`
  })

const lineNumber = z.coerce.number().int().optional()
/** Matching a glob cannot be interrupted, and its cost grows with a power of its stars and its alternatives. */
function isSimpleGlob(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0
  const repeatsOrCounts = /[*+?@!]\(|\{[^}]*\.\./.test(text)
  return !repeatsOrCounts && count(/\*+/g) <= MAX_STARS && (count(/,/g) + 1) ** count(/\{/g) <= MAX_ALTERNATIVES
}
const query = z.string().refine(text => text.length <= MAX_QUERY_LENGTH && isSimpleGlob(text), 'too long or complex')

/** Models send one text for a list, and a list written out as a text. */
function asList(value: unknown): unknown {
  const parsed = typeof value === 'string' ? exactJson(value) : value
  return typeof value === 'string' && !Array.isArray(parsed) ? [value] : parsed
}

const queries = z.preprocess(asList, z.array(query))

/** What a model may have meant: the regular expression, plain text such as `total(items)`, or grep's `a\|b`. */
const readingsOf = (pattern: string): string[] => [
  ...new Set([
    asPattern(pattern),
    pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
    asPattern(pattern.replaceAll('\\|', '|')),
  ]),
]

async function filtersWithoutFiles(head: Snapshot, filters: string[]): Promise<string[]> {
  const all = filters.length > 0 ? await head.paths() : []
  return filters.filter(filter => !all.some(pathMatcher([filter])))
}

/** The four tools that read. `consulted` collects the files that they were asked for. */
export function lookupTools(context: ReviewContext, consulted = new Set<string>()): Tool[] {
  // A small window cannot spare a full result.
  const [readBytes, listBytes] = [
    Math.min(MAX_READ_BYTES, context.contextWindow / 2),
    Math.min(MAX_LIST_BYTES, context.contextWindow / 4),
  ]

  const read = defineTool(
    'file_read',
    'Read lines of a file as the change leaves it.',
    z.object({ path: z.string(), start_line: lineNumber, end_line: lineNumber }),
    async input => {
      const path = posix.normalize(input.path)
      const text = await context.head.read(path)
      if (text === undefined) return { text: UNAVAILABLE }
      consulted.add(path)
      const [lines, first] = [splitLines(text), Math.max(input.start_line ?? 1, 1)]
      const wanted = lines
        .slice(first - 1, input.end_line)
        .flatMap((line, index) => (isHiddenLine(path, line) ? [] : [{ number: first + index, line }]))
        .slice(0, MAX_READ_LINES + 1)
      if (wanted.length === 0) return { text: `Nothing to show in that range. The file has ${lines.length} lines.` }
      const fitted = (line: string): string =>
        clipLine(line, Buffer.byteLength(line) > readBytes ? MAX_LINE_LENGTH : undefined)
      const numbered = wanted.map(({ number, line }) => `${number} ${fitted(line)}`)
      return {
        text: capped(
          numbered,
          MAX_READ_LINES,
          readBytes,
          shown => `go on from line ${wanted[shown]?.number} of ${lines.length}`,
        ),
      }
    },
  )

  const find = defineTool(
    'file_find',
    'List paths that contain a text or match a glob.',
    z.object({ query }),
    async input => {
      const wanted = queries.parse(input.query)
      const matchesGlob = pathMatcher(wanted)
      const fragments = wanted.map(text => text.replace(/^\.?\//, '').toLowerCase())
      const found = (await context.head.paths()).filter(
        path => fragments.some(fragment => path.toLowerCase().includes(fragment)) || matchesGlob(path),
      )
      const problem = found.length === 0 && wanted.map(globProblem).find(Boolean)
      if (problem) return { text: `Error: the query ${problem}.`, refused: true }
      return {
        text:
          capped(
            found.map(showPath),
            MAX_PATHS,
            listBytes,
            shown => `${found.length - shown} more; narrow the query`,
          ) || 'No path contains that text, or matches it as a glob from the root.',
      }
    },
  )

  const search = defineTool(
    'code_search',
    'Search by case-sensitive regular expression, optionally in some folders or globs.',
    z.object({ pattern: z.string(), paths: queries.optional() }),
    async ({ pattern, paths = [] }) => {
      // "No match" says that the code is not there, so it is said only of a search that was done as meant.
      const unmatched = await filtersWithoutFiles(context.head, paths)
      const skipped = `no readable file matches ${clipLine(JSON.stringify(unmatched), MAX_MATCH_LENGTH)} in \`paths\``
      if (unmatched.length > 0 && unmatched.length === paths.length)
        return { text: `Error: ${skipped}, so nothing was searched. Give a list of folders or globs from the root.` }
      const note = unmatched.length > 0 ? `\n[Note: ${skipped}]` : ''
      for (const reading of readingsOf(pattern)) {
        const { matches, truncated } = await context.head.search({ pattern: reading, paths, limit: MAX_MATCHES })
        const lines = [...matchLines(matches), ...(truncated ? [''] : [])]
        const text = capped(lines, matches.length, listBytes, () => 'there are more matches; narrow the search')
        if (text) return { text: text + note }
      }
      const isValid = asPattern(pattern) === pattern
      return {
        text:
          (isValid ? 'No match.' : 'Error: that is no valid regular expression, and as plain text it is nowhere.') +
          note,
      }
    },
  )

  const readDiff = defineTool(
    'file_read_diff',
    "Read another changed file's diff.",
    z.object({ path: z.string() }),
    async input => {
      const file = await context.diffOf(posix.normalize(input.path))
      if (!file) return { text: 'Error: that file is not part of the change, or is closed.' }
      consulted.add(file.path)
      const lines = numberedDiff(file, file.hunks, undefined, { whole: true }).split('\n')
      return {
        text: capped(lines, MAX_READ_LINES, readBytes, shown => `${lines.length - shown} more lines; use file_read`),
      }
    },
  )

  return [read, find, search, readDiff]
}
