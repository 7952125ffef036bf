import type { FilePart } from '../domain/bundle.ts'
import type { ChangedFile, Hunk, LineRange } from '../domain/change.ts'
import type { SourceFile } from './source-file.ts'

/** Lines of a file's new version. With a `why` they are shown as related code; without one they widen the diff. */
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

/** A sentence for the model, such as the outcome of a search. */
export interface Note {
  rank: number
  note: string
}

/** Something worth showing, if the budget allows. */
export type Candidate = Excerpt | OtherHunk | Note

/** A part of a bundle, with the new version of its file. A deleted file has no lines. */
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

/** The line numbers in the ranges, leaving out any beyond the ends of the file. */
export function numbersIn(ranges: LineRange[], lineCount: number): Set<number> {
  const numbers = new Set<number>()
  for (const { startLine, endLine } of ranges) {
    for (let line = Math.max(startLine, 1); line <= Math.min(endLine, lineCount); line++) numbers.add(line)
  }
  return numbers
}
