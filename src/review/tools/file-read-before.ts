import { defineTool } from '../../agent/tool.ts'
import { oldRangeOf } from '../../context/old-lines.ts'
import { fileRange, readRange } from './file-read.ts'
import { oldVersionOf } from './old-version.ts'
import { type LookupTool, maxListBytes, maxReadBytes } from './shared.ts'

export const fileReadBefore: LookupTool = context =>
  defineTool('file_read_before', 'Read lines of a file as it was before the change.', fileRange, async input => {
    const old = await oldVersionOf(input.path, context)
    if (typeof old === 'string') return { text: old }
    const maxBytes = input.end_line === undefined ? maxListBytes(context) : maxReadBytes(context)
    const text = readRange(old.text, { ...input, path: old.path }, maxBytes)
    // The diff shows only the new file's numbers, so the model cannot know where its lines were.
    const line = input.start_line ?? 1
    const { startLine } = oldRangeOf(old.hunks, { startLine: line, endLine: line })
    return {
      text:
        startLine === line
          ? text
          : `[Old line numbers. Line ${line} of the new file was near line ${startLine}.]\n${text}`,
    }
  })
