import { posix } from 'node:path'
import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { clipLine } from '../../context/numbered-diff.ts'
import { splitLines } from '../../domain/change.ts'
import { MAX_LINE_LENGTH } from '../../domain/limits.ts'
import { isHiddenLine } from '../../domain/notebook.ts'
import { capped, type LookupTool, MAX_READ_LINES, maxReadBytes } from './shared.ts'

const UNAVAILABLE =
  'Error: that is not a readable file of this commit. It may be absent, binary, or closed because it can hold secrets.'

const lineNumber = z.coerce.number().int().optional()

export const fileRead: LookupTool = (context, readPaths) =>
  defineTool(
    'file_read',
    'Read lines of a file as the change leaves it.',
    z.object({ path: z.string(), start_line: lineNumber, end_line: lineNumber }),
    async input => {
      const path = posix.normalize(input.path)
      const text = await context.head.read(path)
      if (text === undefined) return { text: UNAVAILABLE }
      readPaths.add(path)
      const [lines, first] = [splitLines(text), Math.max(input.start_line ?? 1, 1)]
      const wanted = lines
        .slice(first - 1, input.end_line)
        .flatMap((line, index) => (isHiddenLine(path, line) ? [] : [{ number: first + index, line }]))
        .slice(0, MAX_READ_LINES + 1)
      if (wanted.length === 0) return { text: `Nothing to show in that range. The file has ${lines.length} lines.` }
      const fitted = (line: string): string =>
        clipLine(line, Buffer.byteLength(line) > maxReadBytes(context) ? MAX_LINE_LENGTH : undefined)
      const numbered = wanted.map(({ number, line }) => `${number} ${fitted(line)}`)
      return {
        text: capped(
          numbered,
          MAX_READ_LINES,
          maxReadBytes(context),
          shown => `go on from line ${wanted[shown]?.number} of ${lines.length}`,
        ),
      }
    },
  )
