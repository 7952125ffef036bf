import type { Side } from '../../domain/change.ts'
import type { DiffRange } from '../../domain/forge.ts'
import { fileHash } from './markup.ts'

/** A file in GitLab's own diff. `diff` holds its hunks, and is empty if GitLab shows none. */
export interface DiffFile {
  old_path: string
  new_path: string
  diff: string
}

/** A line as GitLab counts it: an added line has the number of the next old line, and a removed line the reverse. */
interface Line {
  type: 'new' | 'old' | undefined
  LEFT: number
  RIGHT: number
}

interface LineNumbers {
  old_line?: number
  new_line?: number
}

export interface Position extends LineNumbers {
  position_type: 'text'
  old_path: string
  new_path: string
  line_range?: Record<'start' | 'end', LineNumbers & { line_code: string; type: 'new' | 'old' }> | undefined
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/

/** A line outside every hunk is unchanged, and has moved as far as the lines before it. */
function findLine(diff: string, side: Side, number: number): Line {
  let next = { LEFT: 1, RIGHT: 1 }
  for (const text of diff.split('\n')) {
    const header = HUNK_HEADER.exec(text)
    if (header) {
      const start = { LEFT: Number(header[1]), RIGHT: Number(header[2]) }
      if (start[side] > number) break
      next = start
      continue
    }
    const isOn = { LEFT: /^[ -]/.test(text), RIGHT: /^[ +]/.test(text) }
    if (isOn[side] && next[side] === number)
      return { ...next, type: !isOn.LEFT ? 'new' : !isOn.RIGHT ? 'old' : undefined }
    next = { LEFT: next.LEFT + Number(isOn.LEFT), RIGHT: next.RIGHT + Number(isOn.RIGHT) }
  }
  const distance = number - next[side]
  return { type: undefined, LEFT: next.LEFT + distance, RIGHT: next.RIGHT + distance }
}

/** GitLab wants one number for an added or removed line, and both for an unchanged one. */
const numbersOf = (line: Line): LineNumbers => ({
  ...(line.type !== 'new' && { old_line: line.LEFT }),
  ...(line.type !== 'old' && { new_line: line.RIGHT }),
})

/** Attaches a comment to the last of its lines. */
export function positionIn({ old_path, new_path, diff }: DiffFile, { side, startLine, endLine }: DiffRange): Position {
  const [start, end] = [findLine(diff, side, startLine), findLine(diff, side, endLine)]
  const boundary = (line: Line): NonNullable<Position['line_range']>['start'] => ({
    line_code: `${fileHash(new_path)}_${line.LEFT}_${line.RIGHT}`,
    type: line.type ?? 'old',
    ...numbersOf(line),
  })
  const range = startLine < endLine ? { start: boundary(start), end: boundary(end) } : undefined
  return { position_type: 'text', old_path, new_path, ...numbersOf(end), line_range: range }
}
