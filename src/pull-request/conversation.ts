import type { Finding } from '../domain/finding.ts'
import type { Comment, ConversationReader, Thread } from '../domain/forge.ts'
import { isContinuation, isSummary, parseFindingMarker, parseState, type State } from './markers.ts'

/** A finding that has an inline comment. */
export interface PostedFinding {
  finding: Finding
  thread: Thread
  /** The thread's first comment, in which Plumbline posted the finding. */
  comment: Comment
  /** Further threads on the same finding, which concurrent runs can leave. */
  copies: Thread[]
}

/**
 * A pull request's comments. Several Plumbline steps can review it, each under its own name, so the fields after
 * `threads` hold only what one step has posted.
 */
export interface Conversation {
  comments: Comment[]
  threads: Thread[]
  /** The summary comment. If concurrent runs each created one, this is the oldest. */
  summary: Comment | undefined
  /** The comments that hold a state too long for the summary, oldest first. */
  continuations: Comment[]
  state: State | undefined
  /** Keyed by the finding's fingerprint. */
  posted: Map<string, PostedFinding>
}

const hasResponse = ({ comments, resolvedBy, downvotedBy }: Thread): boolean =>
  comments.length > 1 || !!resolvedBy || downvotedBy.length > 0

export function parseConversation(comments: Comment[], threads: Thread[], name: string): Conversation {
  const summary = comments.find(comment => isSummary(comment, name))
  const continuations = comments.filter(comment => isContinuation(comment, name))
  const posted = new Map<string, PostedFinding>()
  // If a finding has several threads, one that people responded to becomes its main thread.
  for (const thread of threads.toSorted((a, b) => Number(hasResponse(b)) - Number(hasResponse(a)))) {
    const [comment] = thread.comments
    const finding = parseFindingMarker(comment, name)
    const first = finding && posted.get(finding.fingerprint)
    if (first) first.copies.push(thread)
    else if (comment && finding) posted.set(finding.fingerprint, { finding, thread, comment, copies: [] })
  }
  return { comments, threads, summary, continuations, state: parseState(summary, continuations, name), posted }
}

export async function readConversation(forge: ConversationReader, number: number, name: string): Promise<Conversation> {
  const [comments, threads] = await Promise.all([forge.comments(number), forge.threads(number)])
  return parseConversation(comments, threads, name)
}

/** Whether the step has posted a summary or a finding. */
export const hasReview = ({ summary, posted }: Conversation): boolean => !!summary || posted.size > 0

export const allComments = ({ comments, threads }: Pick<Conversation, 'comments' | 'threads'>): Comment[] => [
  ...comments,
  ...threads.flatMap(thread => thread.comments),
]

/** Every comment. One on the diff comes with the id of its thread's first comment. */
export const commentsWithThreads = ({
  comments,
  threads,
}: Conversation): (Comment & { threadStartId?: number | undefined })[] => [
  ...comments,
  ...threads.flatMap(thread => thread.comments.map(comment => ({ ...comment, threadStartId: thread.comments[0]?.id }))),
]
