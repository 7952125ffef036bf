export type Side = 'LEFT' | 'RIGHT'

/** A login that ends in `[bot]` is an app; null is a deleted account. */
export type Login = string | null

export interface Comment {
  id: number
  author: Login
  body: string
  url: string
  createdAt: string
}

export interface Thread {
  /** The GraphQL id. */
  id: string
  reviewId: number
  commit: string
  path: string
  side: Side
  /** The last line. */
  line: number
  /** Absent on a one-line comment. */
  startLine?: number
  comments: Comment[]
  resolved: boolean
  resolvedBy?: Login
  /** Who gave the first comment a thumbs-down. */
  thumbsDown: Login[]
}

export interface Review {
  id: number
  author: Login
  body: string
  commit: string
  state: 'PENDING' | 'COMMENTED' | 'APPROVED' | 'CHANGES_REQUESTED'
  threads: Thread[]
}

export interface NewThread {
  path: string
  line: number
  startLine?: number
  side?: Side
  body: string
}

export interface PullRequestOptions {
  /** A branch of the origin. */
  head: string
  base?: string
  title?: string
  body?: string
  author?: string
  /** The branch is then hidden from git clients, which must fetch `refs/pull/N/head` or a SHA. */
  fork?: boolean
  draft?: boolean
  labels?: string[]
  /** Runs no git, for a test that needs hundreds of conversations and no code. */
  withoutCommits?: boolean
}
