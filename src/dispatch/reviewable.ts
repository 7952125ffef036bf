import type { ChangedFile } from '../domain/change.ts'
import type { Versions } from './select.ts'

export interface Reviewable {
  file: ChangedFile
  /** What the reader should know about how the file was read. */
  note?: string | undefined
}

/** The part of a file's masked diff that a model is to review. */
export const reviewablePart = (file: ChangedFile, _versions: Versions): Reviewable => ({ file })
