import type { Finding } from './finding.ts'
import { digest } from './fingerprint.ts'
import type { Lookup } from './report.ts'

/** What earlier runs on a pull request left, with what people have said since. */
export interface PriorReview {
  /** The keys of the files that were finished, by `pathId`. */
  keys: Record<string, string>
  /** None is `new`. Their lines are those of the commit that they were last seen in. */
  findings: Finding[]
  summary: string
  /** The commit that was last reviewed. */
  head?: string | undefined
  /** What the reviewers of the finished files looked up. */
  lookups?: Lookup[] | undefined
}

export const NO_PRIOR_REVIEW: PriorReview = { keys: {}, findings: [], summary: '' }

/** Short, because thousands must fit in a comment. A clash costs only a second review of a file. */
export const pathId = (path: string): string => digest(path, 8)
