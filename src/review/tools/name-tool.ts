// What the tools that look up names share: their input, the division of the budget, and how they show code.
import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { type Name, parseName } from '../../context/name-search.ts'
import { clipLine, showPath } from '../../context/numbered-diff.ts'
import type { SourceFile } from '../../context/source-file.ts'
import type { LineRange } from '../../domain/change.ts'
import { byPath, sumBy } from '../../domain/collections.ts'
import { messageOf } from '../../domain/errors.ts'
import { pathMatcher } from '../../domain/globs.ts'
import { numbersIn } from '../../domain/line-ranges.ts'
import { isHiddenLine } from '../../domain/notebook.ts'
import type { SearchMatch } from '../../domain/repository.ts'
import { asList, capped, type LookupTool, maxListBytes, pathQueries, type ToolContext } from './shared.ts'

const MAX_NAMES = 6
const MAX_CODE_LENGTH = 300
const MAX_LISTED_LENGTH = 100
/** A call with more than two names gets this many times the usual room. */
const MANY_NAMES_FACTOR = 1.5

/** No search covers everything, so none may say that a name does not exist. */
export const NOT_FOUND = 'no match, but closed files, lines that hold secrets and dependencies are not searched.'

export interface Excerpt {
  source: SourceFile
  ranges: LineRange[]
}

/** Writes the answer for one name in about this many bytes, and names the files whose code it shows. */
export type SizedResult = (maxBytes: number) => { text: string; paths: string[] }

export const plainAnswer =
  (text: string): SizedResult =>
  () => ({ text, paths: [] })

export const bytesOf = (lines: string[]): number => sumBy(lines, line => Buffer.byteLength(line) + 1)

/** The numbered lines of the excerpts, file by file, and each line once. */
export function excerptLines(excerpts: Excerpt[]): string[] {
  return [...byPath(excerpts.map(each => ({ ...each, path: each.source.path })))].flatMap(([path, group]) => {
    const lines = group[0]?.source.lines ?? []
    const numbers = [
      ...numbersIn(
        group.flatMap(each => each.ranges),
        lines.length,
      ),
    ].sort((a, b) => a - b)
    const shown = numbers.flatMap((number, index) => {
      const text = lines[number - 1] ?? ''
      const gap = index > 0 && numbers[index - 1] !== number - 1 ? ['...'] : []
      return isHiddenLine(path, text) ? gap : [...gap, `${number} ${clipLine(text, MAX_CODE_LENGTH)}`]
    })
    return [`### ${showPath(path)}`, ...shown]
  })
}

/** Lists matches line by line if they fit, and otherwise counts them file by file. */
export function listMatches(matches: SearchMatch[], maxBytes: number): string {
  const files = [...byPath(matches)]
  const linesOf = ([path, group]: (typeof files)[number]): string[] => [
    showPath(path),
    ...group.map(({ line, text }) => `${line} ${text.trim().slice(0, MAX_LISTED_LENGTH)}`),
  ]
  const whole = files.flatMap(linesOf)
  if (bytesOf(whole) <= maxBytes) return whole.join('\n')
  const counts = files.map(([path, group]) => `${showPath(path)} (${group.length})`)
  return capped(counts, counts.length, maxBytes, shown => `${counts.length - shown} more files`)
}

/** Short answers are written first, so that the room which they leave goes to the long ones. */
function shareRoom(answers: SizedResult[], maxBytes: number): ReturnType<SizedResult>[] {
  const bySize = answers
    .map((answer, index) => ({ answer, index, size: answer(maxBytes).text.length }))
    .sort((a, b) => a.size - b.size)
  const written: ReturnType<SizedResult>[] = []
  let left = maxBytes
  for (const [done, { answer, index }] of bySize.entries()) {
    written[index] = answer(left / (answers.length - done))
    left -= Buffer.byteLength(written[index].text)
  }
  return written
}

const schema = z.object({ names: z.preprocess(asList, z.array(z.string())), paths: pathQueries.optional() })

export function nameTool(
  tool: string,
  description: string,
  lookUp: (name: Name, context: ToolContext, paths: string[]) => Promise<SizedResult>,
): LookupTool {
  return (context, readPaths) =>
    defineTool(tool, description, schema, async ({ names, paths = [] }) => {
      const distinct = [...new Set(names)]
      if (distinct.length === 0) return { text: 'Error: `names` is empty. Give one name or more.', refused: true }
      const all = paths.length > 0 ? await context.head.paths() : []
      const unmatched = paths.find(filter => !all.some(pathMatcher([filter])))
      if (unmatched !== undefined)
        return {
          text: `Error: no readable file matches ${JSON.stringify(unmatched)} in \`paths\`. Give folders or globs from the root.`,
        }
      const asked = distinct.slice(0, MAX_NAMES)
      const answers = await Promise.all(
        asked.map(async text => {
          const name = parseName(text)
          if (!name) return plainAnswer('that is not a name. Use code_search.')
          return lookUp(name, context, paths).catch((error: unknown) =>
            plainAnswer(`the search failed (${messageOf(error)}), so nothing is known. Narrow it with \`paths\`.`),
          )
        }),
      )
      const written = shareRoom(answers, maxListBytes(context) * (asked.length > 2 ? MANY_NAMES_FACTOR : 1))
      for (const path of written.flatMap(each => each.paths)) readPaths.add(path)
      const parts = written.map(
        ({ text }, index) => `## ${showPath(clipLine(asked[index] ?? '', MAX_LISTED_LENGTH))}: ${text}`,
      )
      if (distinct.length > MAX_NAMES) parts.push(`[Cut: only the first ${MAX_NAMES} names were looked up]`)
      if (context.hasExclusions) parts.push('[Excluded files were not searched]')
      return { text: parts.join('\n\n') }
    })
}
