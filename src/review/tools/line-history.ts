import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { clipLine, showPath } from '../../context/numbered-diff.ts'
import { oldRangeOf } from '../../context/old-lines.ts'
import { type DiffLine, isChanged, splitLines } from '../../domain/change.ts'
import { around, sizeOf, within } from '../../domain/line-ranges.ts'
import type { HistoryGap, LineEdit } from '../../domain/repository.ts'
import { oldVersionOf } from './old-version.ts'
import { capped, lineNumber, type LookupTool, MAX_READ_LINES, maxListBytes } from './shared.ts'

const MAX_COMMITS = 4
const MAX_LINE_LENGTH = 300
const CONTEXT_LINES = 2
/** The share of a commit's room that its message may take. */
const MESSAGE_SHARE = 0.5
const TRAILER = /^(?:[\w-]+-by|change-id): /i
const SIGNS = { added: '+', removed: '-', context: ' ' }

const GAPS: Record<HistoryGap, string> = {
  more: '[Older commits exist. Ask for fewer lines to reach further back.]',
  shallow: '[This clone is shallow. It lacks the older commits, so where these lines came from is unknown.]',
  unreadable: 'Error: git could not read the history. A partial clone lacks the old versions of files.',
  slow: 'Error: reading the history took too long, so it is unknown.',
  withheld: 'Error: this history is closed, because the file once had a path that can hold secrets or is excluded.',
}

/** The lines carry no numbers, since those of an old version would mislead. */
function patchLines(lines: DiffLine[]): string[] {
  const isKept = lines.map((_, index) =>
    lines.slice(Math.max(index - CONTEXT_LINES, 0), index + CONTEXT_LINES + 1).some(isChanged),
  )
  return lines.flatMap(({ kind, text }, index) =>
    isKept[index] ? SIGNS[kind] + clipLine(text, MAX_LINE_LENGTH) : isKept[index - 1] ? '...' : [],
  )
}

function describe({ date, message, path, oldPath, hunks }: LineEdit, maxBytes: number): string {
  const said = splitLines(message).filter(line => line.trim() !== '' && !TRAILER.test(line))
  const quoted = said.map(line => `> ${clipLine(line, Math.floor(maxBytes * MESSAGE_SHARE))}`)
  const top = [
    `## ${date}${path === oldPath ? '' : ` (renamed from ${showPath(oldPath)})`}`,
    capped(quoted, MAX_READ_LINES, maxBytes * MESSAGE_SHARE, () => 'the message goes on'),
  ].join('\n')
  const patch = hunks.flatMap(hunk => patchLines(hunk.lines))
  const room = maxBytes - Buffer.byteLength(top)
  return `${top}\n${capped(patch, MAX_READ_LINES, room, shown => `${patch.length - shown} more lines; ask for fewer`)}`
}

export const lineHistory: LookupTool = context =>
  defineTool(
    'line_history',
    'Show the last commits before the change that touched these lines.',
    z.object({ path: z.string(), start_line: lineNumber, end_line: lineNumber.optional() }),
    async ({ path, start_line: startLine, end_line: endLine = startLine }) => {
      if (endLine < startLine) return { text: 'Error: `end_line` is before `start_line`.', refused: true }
      const old = await oldVersionOf(path, context)
      if (typeof old === 'string') return { text: old }
      const mapped = oldRangeOf(old.hunks, { startLine, endLine })
      const areNew = sizeOf(mapped) === 0
      const range = within(areNew ? around(mapped, CONTEXT_LINES) : mapped, {
        startLine: 1,
        endLine: splitLines(old.text).length,
      })
      if (sizeOf(range) <= 0) return { text: 'The file had no such lines before the change.' }
      const { edits, gap } = await context.history(old.path, range, MAX_COMMITS)
      const parts = [
        ...(areNew ? ['[The change adds these lines. This is the history of the lines around them.]'] : []),
        ...edits.map(edit => describe(edit, maxListBytes(context) / edits.length)),
        ...(gap ? [GAPS[gap]] : edits.length === 0 ? ['Only merge commits touched these lines.'] : []),
      ]
      return { text: parts.join('\n\n') }
    },
  )
