import type { Side } from './change.ts'
import type { Comment, Person } from './forge.ts'

export interface ListedPullRequest {
  number: number
  isOpen: boolean
  hasComments: boolean
}

/** A review thread's first comment, with the code as it stood then. */
export interface FirstComment extends Pick<Comment, 'body' | 'url' | 'author' | 'createdAt'> {
  threadId: string
  path: string
  /** A unified diff that ends at the commented line. Empty for a comment on a whole file. */
  hunk: string
  /** Absent for a comment on a whole file, or on a commit that is gone. */
  place: { commit: string; side: Side; startLine: number; endLine: number } | undefined
  /** Later commits changed those lines. */
  isOutdated: boolean
}

export interface PastPullRequest {
  url: string
  title: string
  body: string
  author: Person
  createdAt: string
  closedAt: string | undefined
  baseSha: string
  /** Oldest first. */
  firstComments: FirstComment[]
  /** The authors of the first 100 comments on the pull request as a whole. */
  commenters: Person[]
}

/** A repository's past reviews. Calls reject with a ForgeError. */
export interface ReviewHistory {
  /** Every pull request, the newest first. A page is fetched only when it is reached. */
  pulls(): AsyncIterable<ListedPullRequest>
  pull(number: number): Promise<PastPullRequest>
}
