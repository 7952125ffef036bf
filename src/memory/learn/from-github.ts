import {
  type Comment,
  type ConversationReader,
  type ForgeError,
  hasLogin,
  type Person,
  RetriesExhaustedError,
} from '../../domain/forge.ts'
import type { PastPullRequest, ReviewHistory } from '../../domain/review-history.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { parseCommand } from '../../pull-request/comments/commands.ts'
import { allComments, readConversation } from '../../pull-request/conversation.ts'
import { isRefused, readPriorReview } from '../../pull-request/dismissals/dismissals.ts'
import { readLessons } from '../../pull-request/lessons/lessons.ts'
import { hasMarker, stepNameOf } from '../../pull-request/markers.ts'
import { printable } from '../../report/text.ts'
import { maskAndShorten } from '../excerpt.ts'
import { type MemoryEntry, UNSORTED } from '../memory-file.ts'
import { hasSubstance, type PrivacyFilter, visibleText } from './filters.ts'
import type { MemoryStore } from './store.ts'

const FAILURES_IN_AN_OUTAGE = 3

export interface GitHubSource {
  /** host/owner/name */
  name: string
  history: ReviewHistory
  forge: ConversationReader
  /** The login that Plumbline's own comments are posted under. */
  postedBy: string
  /** How many of the newest closed pull requests to learn from, including those that earlier runs read. */
  pulls: number
}

/**
 * Reads the conversation with Plumbline's comments marked as its own, although the token belongs to whoever runs
 * `learn`. `steps` are the names in those comments' markers.
 */
async function viewAsPlumbline(isPlumbline: (person: Person) => boolean, forge: ConversationReader, number: number) {
  const withOwnership = (comment: Comment): Comment => ({ ...comment, isOwn: isPlumbline(comment.author) })
  const comments = (await forge.comments(number)).map(withOwnership)
  const threads = (await forge.threads(number)).map(thread => ({
    ...thread,
    comments: thread.comments.map(withOwnership),
  }))
  const own = allComments({ comments, threads }).filter(comment => comment.isOwn)
  return {
    steps: new Set(own.flatMap(comment => stepNameOf(comment) ?? [])),
    view: { ...forge, comments: async () => comments, threads: async () => threads } satisfies ConversationReader,
  }
}

/**
 * Plumbline's findings that were fixed, or that someone with write access rejected in a reply. A resolved thread is not
 * a rejection, because people also resolve what they have fixed or postponed. The lessons taught there come last.
 */
async function readOwnFindings(
  { forge, postedBy }: GitHubSource,
  number: number,
  pull: PastPullRequest,
  scan: SecretScanner,
): Promise<MemoryEntry[]> {
  const isPlumbline = (person: Person): boolean => hasLogin(person, postedBy)
  if (![...pull.commenters, ...pull.firstComments.map(opening => opening.author)].some(isPlumbline)) return []
  const { steps, view } = await viewAsPlumbline(isPlumbline, forge, number)
  const hunks = new Map(pull.firstComments.map(({ threadId, hunk }) => [threadId, hunk]))
  const entries: MemoryEntry[] = []
  const lessons = new Map<string, MemoryEntry>()
  for (const step of steps) {
    const conversation = await readConversation(view, number, step)
    // A dismissal that taught a lesson is kept once, as that lesson.
    const dismissedWithLesson = new Set<string>()
    for (const { comment, words, finding, rule } of await readLessons(conversation, view, scan)) {
      if (finding && parseCommand(comment.body)?.kind !== 'remember') dismissedWithLesson.add(finding.fingerprint)
      // Every step sees the lesson, but only one knows its finding.
      if (!finding && lessons.has(comment.url)) continue
      lessons.set(comment.url, {
        lens: finding?.lens ?? 'bugfix',
        verdict: 'taught',
        comment: rule.text,
        reason: words === rule.text ? undefined : words,
        code: finding?.code ?? '',
        path: finding?.path,
        source: comment.url,
        date: comment.createdAt,
      })
    }
    for (const finding of (await readPriorReview(conversation, view, pull.author, scan)).findings) {
      if (finding.byCode || (finding.state !== 'fixed' && !isRefused(finding))) continue
      if (finding.state !== 'fixed' && dismissedWithLesson.has(finding.fingerprint)) continue
      const posted = conversation.posted.get(finding.fingerprint)
      entries.push({
        lens: finding.lens,
        verdict: finding.state === 'fixed' ? 'fixed' : 'dismissed',
        comment: `${finding.title}: ${finding.message}`,
        reason: finding.state === 'fixed' ? undefined : finding.dismissal?.reason,
        code: hunks.get(posted?.thread.id ?? '') || finding.code,
        path: finding.path,
        source: posted?.comment.url ?? pull.url,
        date: pull.closedAt,
      })
    }
  }
  return [...entries, ...lessons.values()]
}

/** The comments with which reviewers who have write access opened a thread. Replies are not about the code. */
async function readReviewerComments(forge: ConversationReader, pull: PastPullRequest): Promise<MemoryEntry[]> {
  const entries: MemoryEntry[] = []
  for (const opening of pull.firstComments) {
    const { author, path, hunk: code, url: source, createdAt: date } = opening
    const comment = visibleText(opening.body)
    if (author.isBot || author.login === pull.author.login || hasMarker(opening) || !hasSubstance(comment)) continue
    if (await forge.canWrite(author.login))
      entries.push({ lens: UNSORTED, verdict: 'raised', comment, code, path, source, date })
  }
  return entries
}

async function readPullEntries(source: GitHubSource, number: number, privacy: PrivacyFilter) {
  const pull = await source.history.pull(number)
  const entries = [
    ...(await readReviewerComments(source.forge, pull)),
    ...(await readOwnFindings(source, number, pull, privacy.scan)),
  ]
    .map(entry => ({ ...entry, code: printable(entry.code.replace(/^@@ -.*\n?/, '')).trimEnd() }))
    .filter(({ code, verdict, path = '' }) => (code !== '' || verdict === 'taught') && !privacy.isWithheld(path))
  return maskAndShorten(entries, privacy.scan)
}

/**
 * Adds the closed pull requests that no run has read, and saves after each. Requests go one at a time, as GitHub asks.
 * Open pull requests are skipped, because their findings have no outcome yet.
 */
export async function learnFromGitHub(
  memory: MemoryStore,
  source: GitHubSource,
  privacy: PrivacyFilter,
  onTried: (number: number, failure?: ForgeError) => void,
): Promise<void> {
  const read = memory.progress.pullsReadIn(source.name)
  let [closed, failedInARow] = [0, 0]
  for await (const { number, isOpen, hasComments } of source.history.pulls()) {
    if (isOpen) continue
    if (!hasComments) read.add(number)
    try {
      if (!read.has(number)) {
        for (const entry of await readPullEntries(source, number, privacy)) memory.add(entry)
        read.add(number)
        memory.save()
        failedInARow = 0
        onTried(number)
      }
    } catch (error) {
      // GitHub may be failing on this pull request alone, so only several failures in a row count as an outage.
      if (!(error instanceof RetriesExhaustedError) || ++failedInARow === FAILURES_IN_AN_OUTAGE) throw error
      onTried(number, error)
    }
    if (++closed === source.pulls) return
  }
}
