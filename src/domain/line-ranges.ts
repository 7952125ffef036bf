import type { LineRange } from './change.ts'

export const sizeOf = (range: LineRange): number => range.endLine - range.startLine + 1

export const contains = (range: LineRange, line: number): boolean => range.startLine <= line && line <= range.endLine

export const around = (range: LineRange, margin: number): LineRange => ({
  startLine: range.startLine - margin,
  endLine: range.endLine + margin,
})

export const lineRange = (line: number): LineRange => ({ startLine: line, endLine: line })

export const within = (range: LineRange, bounds: LineRange): LineRange => ({
  startLine: Math.max(range.startLine, bounds.startLine),
  endLine: Math.min(range.endLine, bounds.endLine),
})

/** The line numbers in the ranges, leaving out any beyond the ends of the file. */
export function numbersIn(ranges: LineRange[], lineCount: number): Set<number> {
  const numbers = new Set<number>()
  for (const { startLine, endLine } of ranges) {
    for (let line = Math.max(startLine, 1); line <= Math.min(endLine, lineCount); line++) numbers.add(line)
  }
  return numbers
}
