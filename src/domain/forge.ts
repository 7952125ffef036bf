import type { Side } from './change.ts'

export interface Person {
  login: string
  isBot: boolean
}

export interface PullRequest {
  number: number
  title: string
  body: string
  author: Person
  baseRef: string
  baseSha: string
  headSha: string
  fromFork: boolean
  draft: boolean
  labels: string[]
}

export interface Comment {
  /** The REST id. */
  id: number
  body: string
  url: string
  author: Person
  /** Written by the identity that this run's token stands for. */
  ours: boolean
  createdAt: string
}

export interface Thread {
  /** The GraphQL id. */
  id: string
  path: string
  /** Oldest first, never empty. */
  comments: Comment[]
  /** Absent while the thread is open. */
  resolvedBy?: (Person & { ours: boolean }) | undefined
  /** Who gave the first comment a thumbs-down. */
  rejectedBy: Person[]
}

export interface InlineComment {
  path: string
  side: Side
  startLine: number
  endLine: number
  body: string
}

export interface ReviewDraft {
  commit: string
  /** Starts with a line that is unique to this review, by which a retry finds out whether it was created. */
  body: string
  comments: InlineComment[]
}

export type ForgeFailure = 'forbidden' | 'not-found' | 'invalid' | 'unavailable'

/** The message is one line, with the cure where there is one. */
export class ForgeError extends Error {
  readonly kind: ForgeFailure
  /** The message without its cure, which is worded for a workflow. */
  readonly problem: string

  constructor(kind: ForgeFailure, problem: string, cure?: string) {
    super(cure ? `${problem} ${cure}` : problem)
    this.kind = kind
    this.problem = problem
  }
}

/** GitHub kept failing, as opposed to asking for a wait. */
export class OutOfTries extends ForgeError {
  constructor(message: string) {
    super('unavailable', message)
  }
}

/** One repository on GitHub. Calls retry what is worth retrying, never post twice, and reject with a ForgeError. */
export interface Forge {
  pullRequest(number: number): Promise<PullRequest>
  openPullRequestFor(branch: string): Promise<PullRequest | undefined>
  /** Issues of this repository that the pull request closes. */
  linkedIssues(number: number): Promise<{ number: number; title: string; body: string }[]>
  canWrite(login: string): Promise<boolean>
  /** The Markdown and JSON files at or under a path of any repository that the token can read. */
  readFolder(repository: string, path: string, ref?: string): Promise<{ path: string; text: string }[]>

  /** The pull request's own conversation, oldest first. */
  comments(number: number): Promise<Comment[]>
  /** Submitted review threads, oldest first. */
  threads(number: number): Promise<Thread[]>

  /** Posts one review, never an approval. Comments that GitHub refuses are left out, and `refusals` has its reasons. */
  createReview(number: number, review: ReviewDraft): Promise<{ refusals: string[] }>
  /** As with a review, the first line of `body` tells a retry whether the comment was created. */
  createComment(number: number, body: string): Promise<{ url: string }>
  updateComment(id: number, body: string): Promise<void>
  /** A comment that is already gone counts as deleted. */
  deleteComment(id: number): Promise<void>
  /** `commentId` is the thread's first comment. The first line of `body` is unique to this reply. */
  reply(number: number, commentId: number, body: string): Promise<void>
  updateInlineComment(id: number, body: string): Promise<void>
  deleteInlineComment(id: number): Promise<void>
  /** False where the token may not. */
  resolveThread(threadId: string): Promise<boolean>
  uploadSarif(upload: { commit: string; ref: string; sarif: string }): Promise<void>
}
