import type { Lead } from './lead.ts'

export const SIDES = ['LEFT', 'RIGHT'] as const
/** GitHub's words: `LEFT` is the base's version of a file, `RIGHT` the head's. */
export type Side = (typeof SIDES)[number]

/** 1-based and inclusive. */
export interface LineRange {
  startLine: number
  endLine: number
}

export interface DiffLine {
  kind: 'added' | 'removed' | 'context'
  /** The text has no line ending. */
  text: string
  /** For an added line, the number of the next old line. */
  oldLine: number
  /** For a removed line, the number of the next new line. */
  newLine: number
}

/** As GitHub shows it: changed lines with three lines of context. */
export interface Hunk {
  lines: DiffLine[]
}

/** A file that the change adds, edits, deletes or renames. */
export interface ChangedFile {
  /** The head's path, or the base's for a deleted file. */
  path: string
  oldPath: string
  status: 'added' | 'modified' | 'deleted' | 'renamed'
  /** `opaque` is UTF-16, or text with stray NUL bytes: reviewable, but GitHub shows no diff to comment on. */
  content: 'text' | 'opaque' | 'binary' | 'oversized' | 'symlink' | 'submodule'
  hunks: Hunk[]
  /** The hunks show `\uFFFD` for bytes that are not valid UTF-8. */
  hasInvalidBytes?: true
  executableBit?: 'added' | 'removed'
}

/** A file before and after the change. A version is undefined if the file has none, or if it could not be read. */
export type Versions<Version = string> = Record<'before' | 'after', Version | undefined>

/** What the author says the change is for. Data, never instructions. */
export interface Intent {
  title: string
  description: string
  /** The text of the issues that the change closes. */
  issues?: string | undefined
}

export interface Change {
  /** The merge base. */
  base: string
  /** A commit, or a tree for uncommitted work. */
  head: string
  intent: Intent
  files: ChangedFile[]
  /** What linters say about the changed lines, by path. */
  leads?: Map<string, Lead[]> | undefined
}

export const isChanged = (line: DiffLine): boolean => line.kind !== 'context'

export const changedLines = (hunks: Hunk[]): DiffLine[] => hunks.flatMap(hunk => hunk.lines.filter(isChanged))

export const isOnSide = (line: DiffLine, side: Side): boolean => line.kind !== (side === 'RIGHT' ? 'removed' : 'added')

export const numberOn = (line: DiffLine, side: Side): number => (side === 'RIGHT' ? line.newLine : line.oldLine)

export const overlaps = (a: LineRange, b: LineRange, slack = 0): boolean =>
  a.startLine <= b.endLine + slack && b.startLine <= a.endLine + slack

/** Splits text as git does: a final line feed does not start another line. */
export function splitLines(text: string): string[] {
  const lines = text.split(/\r?\n/)
  if (lines.at(-1) === '') lines.pop()
  return lines
}

export const changesCode = (line: DiffLine): boolean => isChanged(line) && line.text.trim() !== ''

export const addedLineNumbers = (hunks: Hunk[]): Set<number> =>
  new Set(changedLines(hunks).flatMap(line => (line.kind === 'added' ? line.newLine : [])))
