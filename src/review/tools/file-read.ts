import { posix } from 'node:path'
import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { clipLine } from '../../context/numbered-diff.ts'
import { splitLines } from '../../domain/change.ts'
import { MAX_LINE_LENGTH } from '../../domain/limits.ts'
import { isHiddenLine } from '../../domain/notebook.ts'
import { capped, lineNumber, type LookupTool, MAX_READ_LINES, maxReadBytes } from './shared.ts'

const UNAVAILABLE =
  'Error: that is not a readable file of this commit. It may be absent, binary, or closed because it can hold secrets.'

export const fileRange = z.object({
  path: z.string(),
  start_line: lineNumber.optional(),
  end_line: lineNumber.optional(),
})

/** As many of the wanted lines as fit, with their numbers. */
export function readRange(
  text: string,
  { path, start_line = 1, end_line }: z.output<typeof fileRange>,
  maxBytes: number,
): string {
  const [lines, first] = [splitLines(text), Math.max(start_line, 1)]
  const wanted = lines
    .slice(first - 1, end_line)
    .flatMap((line, index) => (isHiddenLine(path, line) ? [] : [{ number: first + index, line }]))
    .slice(0, MAX_READ_LINES + 1)
  if (wanted.length === 0) return `Nothing to show in that range. The file has ${lines.length} lines.`
  const fitted = (line: string): string =>
    clipLine(line, Buffer.byteLength(line) > maxBytes ? MAX_LINE_LENGTH : undefined)
  const numbered = wanted.map(({ number, line }) => `${number} ${fitted(line)}`)
  return capped(
    numbered,
    MAX_READ_LINES,
    maxBytes,
    shown => `go on from line ${wanted[shown]?.number} of ${lines.length}`,
  )
}

export const fileRead: LookupTool = (context, readPaths) =>
  defineTool('file_read', 'Read lines of a file as the change leaves it.', fileRange, async input => {
    const path = posix.normalize(input.path)
    const text = await context.head.read(path)
    if (text === undefined) return { text: UNAVAILABLE }
    readPaths.add(path)
    return { text: readRange(text, { ...input, path }, maxReadBytes(context)) }
  })
