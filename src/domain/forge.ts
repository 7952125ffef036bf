// A forge is the service that hosts a repository, such as GitHub or GitLab, where a pull request is a merge request.
// Every port below retries what is worth retrying, never posts twice, and rejects with a ForgeError.
import type { Change, LineRange, Side } from './change.ts'
import type { RecentPullRequests } from './recent-pull-requests.ts'
import type { TextFile } from './rule.ts'

export interface Person {
  login: string
  isBot: boolean
}

export const hasLogin = ({ login }: Person, other: string): boolean => login.toLowerCase() === other.toLowerCase()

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

export interface Issue {
  number: number
  title: string
  body: string
}

/** How each of Plumbline's posts starts. */
export const MARKER_PREFIX = '<!-- plumbline:'

export interface Comment {
  /** Among comments of one kind, inline or not, a later one has a higher id. */
  id: number
  body: string
  url: string
  author: Person
  /** True if the author is the account that this run's token belongs to. */
  isOwn: boolean
  createdAt: string
}

/** A comment on lines of the diff, with its replies. */
export interface Thread {
  id: string
  path: string
  /** Oldest first, never empty. */
  comments: Comment[]
  /** Absent while the thread is open. */
  resolvedBy?: (Person & Pick<Comment, 'isOwn'>) | undefined
  /** The people who gave the first comment a thumbs-down. It may be empty if that comment has no marker. */
  downvotedBy: Person[]
}

/** Lines of a changed file. `path` is the file's name in the head, also for lines of the base. */
export interface DiffRange extends LineRange {
  path: string
  side: Side
}

export interface InlineComment extends DiffRange {
  body: string
}

/** What differs between forges in a comment's Markdown. It needs no token. */
export interface ForgeMarkup {
  commitUrl(commit: string): string
  linesUrl(lines: DiffRange, change: Pick<Change, 'base' | 'head'>): string
  /** What follows the opening fence of a one-click fix for these lines. Undefined if the forge cannot apply one. */
  suggestionInfo(lines: LineRange): string | undefined
  /** The page on which a person can commit this new file to a branch. */
  newFileUrl(branch: string, file: TextFile): string
}

/** Inline comments that are posted together. Some forges show them one by one, between the comments of another run. */
export interface ReviewDraft {
  commit: string
  /** Posted only by a forge that shows the comments as one review. */
  body: string
  comments: InlineComment[]
}

export interface PullRequestReader {
  pullRequest(number: number): Promise<PullRequest>
  openPullRequestFor(branch: string): Promise<PullRequest | undefined>
  /** The issues of this repository that the pull request closes. */
  linkedIssues(number: number): Promise<Issue[]>
}

/** Reads what has been written on a pull request, oldest first, and tells who has write access. */
export interface ConversationReader {
  /** The comments on the pull request as a whole. */
  comments(number: number): Promise<Comment[]>
  /** The threads on the diff, without unsent drafts. */
  threads(number: number): Promise<Thread[]>
  canWrite(login: string): Promise<boolean>
}

/**
 * Writes comments on the pull request as a whole. In this port and the next, a new post must start with a line that is
 * unique to it: a retry looks for that line to learn whether the first try worked.
 */
export interface CommentPublisher {
  createComment(number: number, body: string): Promise<{ url: string }>
  updateComment(number: number, id: number, body: string): Promise<void>
  /** A comment that is already gone counts as deleted. */
  deleteComment(number: number, id: number): Promise<void>
}

/** Writes comments on lines of the diff. */
export interface ThreadPublisher {
  /** Never approves. Comments that the forge refuses are left out, and `refusals` holds its reasons. */
  createReview(number: number, review: ReviewDraft): Promise<{ refusals: string[] }>
  reply(number: number, firstCommentId: number, body: string): Promise<void>
  updateInlineComment(number: number, id: number, body: string): Promise<void>
  deleteInlineComment(number: number, id: number): Promise<void>
  /** Returns false if the token is not allowed to resolve this thread. */
  resolveThread(number: number, threadId: string): Promise<boolean>
}

export interface FolderReader {
  /** The Markdown and JSON files at or under a path of any repository that the token can read. */
  readFolder(repository: string, path: string, ref?: string): Promise<{ path: string; text: string }[]>
}

/** What an adapter implements. Code that uses a forge takes only the ports that it needs. */
export type Forge = PullRequestReader &
  ConversationReader &
  CommentPublisher &
  ThreadPublisher &
  FolderReader &
  RecentPullRequests

type ForgeFailure = 'forbidden' | 'not-found' | 'invalid' | 'unavailable'

/** The message is one line, and says how to fix the problem where that is known. */
export class ForgeError extends Error {
  readonly kind: ForgeFailure
  /** The message without the fix, which is worded for a workflow and would mislead on the command line. */
  readonly problem: string

  constructor(kind: ForgeFailure, problem: string, fix?: string) {
    super(fix ? `${problem} ${fix}` : problem)
    this.kind = kind
    this.problem = problem
  }
}

/** The forge failed on every retry, as opposed to asking for a long wait. */
export class RetriesExhaustedError extends ForgeError {
  constructor(message: string) {
    super('unavailable', message)
  }
}

/** Makes a `.catch` handler that returns `fallback` for these kinds of failure, and rethrows any other error. */
export function fallbackOn<T>(kinds: ForgeFailure | ForgeFailure[], fallback: T): (error: unknown) => T {
  return error => {
    if (error instanceof ForgeError && [kinds].flat().includes(error.kind)) return fallback
    throw error
  }
}

/** A forge may answer "not found" for something that the token is not allowed to see. */
export const NO_ACCESS: ForgeFailure[] = ['forbidden', 'not-found']
