import type { FilePart } from '../domain/bundle.ts'
import type { ChangedFile, Hunk, LineRange } from '../domain/change.ts'
import type { SourceFile } from './source-file.ts'

/** Lines of the head. With a `why` they are related code, and without one they widen the diff. */
export interface Excerpt {
  rank: number
  source: SourceFile
  ranges: LineRange[]
  why?: string
}

/** A hunk of a file that is reviewed in another bundle. */
export interface OtherHunk {
  rank: number
  file: ChangedFile
  hunk: Hunk
  why: string
}

/** One line on what a search showed. */
export interface Note {
  rank: number
  note: string
}

/** Something worth showing, if the budget allows. */
export type Candidate = Excerpt | OtherHunk | Note

/** A bundle's part with its file as the head has it. A deleted file has no lines. */
export interface FileInView extends FilePart {
  source: SourceFile
}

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

/** The numbers of those lines that the file has. */
export function numbersIn(ranges: LineRange[], lineCount: number): Set<number> {
  const numbers = new Set<number>()
  for (const { startLine, endLine } of ranges) {
    for (let line = Math.max(startLine, 1); line <= Math.min(endLine, lineCount); line++) numbers.add(line)
  }
  return numbers
}
