import type { Finding } from '../domain/finding.ts'
import type { Comment, ConversationReader, Thread } from '../domain/forge.ts'
import { findingIn, isContinuation, isSummary, type State, stateIn } from './markers.ts'

export interface Posted {
  finding: Finding
  thread: Thread
  /** The thread's first comment, which is ours. */
  comment: Comment
  /** Other threads on the same finding, which two runs at once could leave. */
  copies: Thread[]
}

/** What a pull request shows, seen by the Plumbline step of one name. */
export interface Conversation {
  comments: Comment[]
  threads: Thread[]
  /** The oldest, if two runs at once each made one. */
  summary: Comment | undefined
  /** The comments in which a long state goes on, oldest first. */
  continuations: Comment[]
  state: State | undefined
  /** By fingerprint. */
  posted: Map<string, Posted>
}

const hasResponse = ({ comments, resolvedBy, downvotedBy }: Thread): boolean =>
  comments.length > 1 || !!resolvedBy || downvotedBy.length > 0

export function conversationOf(comments: Comment[], threads: Thread[], name: string): Conversation {
  const summary = comments.find(comment => isSummary(comment, name))
  const continuations = comments.filter(comment => isContinuation(comment, name))
  const posted = new Map<string, Posted>()
  // Of several threads on one finding, the one that people responded to counts.
  for (const thread of threads.toSorted((a, b) => Number(hasResponse(b)) - Number(hasResponse(a)))) {
    const [comment] = thread.comments
    const finding = findingIn(comment, name)
    const first = finding && posted.get(finding.fingerprint)
    if (first) first.copies.push(thread)
    else if (comment && finding) posted.set(finding.fingerprint, { finding, thread, comment, copies: [] })
  }
  return { comments, threads, summary, continuations, state: stateIn(summary, continuations, name), posted }
}

export async function readConversation(forge: ConversationReader, number: number, name: string): Promise<Conversation> {
  const [comments, threads] = await Promise.all([forge.comments(number), forge.threads(number)])
  return conversationOf(comments, threads, name)
}

export const allComments = ({ comments, threads }: Conversation): Comment[] => [
  ...comments,
  ...threads.flatMap(thread => thread.comments),
]
