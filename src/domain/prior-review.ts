import type { Finding } from './finding.ts'
import { digest } from './fingerprint.ts'
import type { Overview } from './overview.ts'
import type { FileResult, Lookup } from './report.ts'

/** The results of earlier runs, on a pull request or in the local cache, with the dismissals made since. */
export interface PriorReview {
  /** For each finished file, by its `pathId`: a key that changes whenever the file's review must be redone. */
  keys: Record<string, string>
  /** Files that have a key, so that they do not count as edited, but must still be reviewed. */
  unfinished?: Set<string> | undefined
  /** No finding here is `new`. Line numbers refer to the commit in which each finding was last seen. */
  findings: Finding[]
  summary: string
  overview?: Overview | undefined
  /** The commit that was last reviewed. */
  head?: string | undefined
  /** The tool calls that the model made while it reviewed the finished files. */
  lookups?: Lookup[] | undefined
}

export const NO_PRIOR_REVIEW: PriorReview = { keys: {}, findings: [], summary: '' }

/** The id is short because thousands must fit in a comment. A collision only causes a file to be reviewed again. */
export const pathId = (path: string): string => digest(path, 8)

export const keysByPathId = (files: FileResult[]): PriorReview['keys'] =>
  Object.fromEntries(files.map(({ path, key }) => [pathId(path), key]))
