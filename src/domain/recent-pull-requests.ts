import type { Comment, ConversationReader, Person, Thread } from './forge.ts'

/** A pull request with everything that has been written on it, as `ConversationReader` would give it. */
export interface RecentPullRequest {
  number: number
  author: Person
  /** `closed` means closed without a merge. */
  state: 'open' | 'merged' | 'closed'
  /** In ISO 8601. */
  createdAt: string
  comments: Comment[]
  threads: Thread[]
}

/** What `plumbline stats` reads from a forge. */
export interface RecentPullRequests extends Pick<ConversationReader, 'canWrite'> {
  /** In every state, the most recently opened first. A page is fetched only when the reader gets to it. */
  recentPullRequests(): AsyncIterable<RecentPullRequest>
}
