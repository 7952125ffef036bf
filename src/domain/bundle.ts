import type { ChangedFile, Hunk } from './change.ts'
import type { Rule } from './rule.ts'

/** The part of a file that is in a bundle: all its hunks, or some of them if the file is too big for one bundle. */
export interface FilePart {
  file: ChangedFile
  hunks: Hunk[]
  rules: Rule[]
  /** The estimated size of the numbered diff, without context or rules. */
  tokens: number
}

/** Related files that are reviewed together in one conversation with the model. */
export interface Bundle {
  parts: FilePart[]
  tokens: number
}

export const pathsOf = (bundle: Bundle): string[] => [...new Set(bundle.parts.map(part => part.file.path))]
