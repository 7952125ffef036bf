import { posix } from 'node:path'
import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { numberedDiff } from '../../context/numbered-diff.ts'
import { capped, type LookupTool, MAX_READ_LINES, maxReadBytes } from './shared.ts'

export const fileReadDiff: LookupTool = (context, readPaths) =>
  defineTool('file_read_diff', "Read another changed file's diff.", z.object({ path: z.string() }), async input => {
    const file = await context.diffOf(posix.normalize(input.path))
    if (!file) return { text: 'Error: that file is not part of the change, or is closed.' }
    readPaths.add(file.path)
    const lines = numberedDiff(file, file.hunks, undefined, { whole: true }).split('\n')
    return {
      text: capped(
        lines,
        MAX_READ_LINES,
        maxReadBytes(context),
        shown => `${lines.length - shown} more lines; use file_read`,
      ),
    }
  })
