import type { ChangedFile, LineRange } from '../domain/change.ts'
import { around, numbersIn } from '../domain/line-ranges.ts'
import { estimateTokens } from '../domain/tokens.ts'
import { enclosingExcerpts } from './enclosing.ts'
import { numberedDiff, addContextLines } from './numbered-diff.ts'
import { loadFile } from './source-file.ts'
import type { ContextSources } from './sources.ts'
import { LINES, RANK } from './tuning.ts'

/** The same number of context lines as in a hunk. */
const MIN_MARGIN = 3

/**
 * The numbered diff of the code around `ranges`. The ranges are always shown, and the rest is trimmed to `maxTokens`,
 * farthest lines first. For a deleted file, the start of its old text is shown.
 */
export async function viewAround(
  file: ChangedFile,
  ranges: LineRange[],
  { head, syntax }: Pick<ContextSources, 'head' | 'syntax'>,
  maxTokens: number,
): Promise<string> {
  const source = (await loadFile(head, file.path, syntax)) ?? { path: file.path, lines: [] }
  // Lines removed from the end of a file are numbered one past it.
  const lastLine = Math.max(source.lines.length, file.hunks.at(-1)?.lines.at(-1)?.newLine ?? 0) + 1
  const excerpts = enclosingExcerpts(source, ranges)
  const margin = excerpts.length > 0 ? MIN_MARGIN : LINES.window
  const enclosing = [...ranges.map(range => around(range, margin)), ...excerpts.flatMap(excerpt => excerpt.ranges)]
  const headerRanges = excerpts.flatMap(excerpt => (excerpt.rank === RANK.header ? excerpt.ranges : []))
  const headers = numbersIn(headerRanges, lastLine)
  const numbers = numbersIn(enclosing, lastLine)
  const inHunks = file.hunks.flatMap(hunk => hunk.lines)
  const nearby = inHunks.filter(line => numbers.has(line.newLine))
  const lines =
    file.status === 'deleted' ? inHunks : addContextLines(file.path, nearby, { lines: source.lines, numbers })

  // Each removed line counts as farther than the one before, so that a long removal cannot crowd out the new code.
  let removedRun = 0
  const distances = lines.map(({ kind, newLine }) => {
    removedRun = kind === 'removed' ? removedRun + 1 : 0
    const gaps = ranges.map(({ startLine, endLine }) => Math.max(startLine - newLine, newLine - endLine, 0))
    return Math.min(headers.has(newLine) ? 1 : lastLine, ...gaps) + removedRun / 2
  })
  const render = (reach: number): string =>
    numberedDiff(file, [{ lines: lines.filter((_, index) => (distances[index] ?? 0) <= reach) }])

  const reaches = [...new Set([0, ...distances])].sort((a, b) => a - b)
  let [fits, tooFar] = [0, reaches.length]
  while (tooFar - fits > 1) {
    const middle = Math.floor((fits + tooFar) / 2)
    if (estimateTokens(render(reaches[middle] ?? 0)) <= maxTokens) fits = middle
    else tooFar = middle
  }
  return render(reaches[fits] ?? 0)
}
