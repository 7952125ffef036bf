import type { FilePart } from '../domain/bundle.ts'
import type { ChangedFile, Hunk, LineRange } from '../domain/change.ts'
import type { SourceFile } from './source-file.ts'

/** Lines of a file's new version. With a `reason` they are shown as related code; without one they widen the diff. */
export interface Excerpt {
  rank: number
  source: SourceFile
  ranges: LineRange[]
  reason?: string
}

/** A hunk of a file that is reviewed in another bundle. */
export interface OtherHunk {
  rank: number
  file: ChangedFile
  hunk: Hunk
  reason: string
}

/** A sentence for the model, such as the outcome of a search. */
export interface Note {
  rank: number
  note: string
}

/** Something worth showing, if the budget allows. */
export type Candidate = Excerpt | OtherHunk | Note

/** A part of a bundle, with the new version of its file. A deleted file has no lines. */
export interface LoadedPart extends FilePart {
  source: SourceFile
}
