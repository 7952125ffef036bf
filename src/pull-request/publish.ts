import type { Finding, Severity } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import {
  type CommentPublisher,
  type ConversationReader,
  fallbackOn,
  ForgeError,
  type ForgeMarkup,
  type PullRequestReader,
  type ThreadPublisher,
} from '../domain/forge.ts'
import { MAX_COMMENT_LENGTH } from '../domain/limits.ts'
import type { Report } from '../domain/report.ts'
import { isPriced } from '../domain/spend.ts'
import { renderSummary } from '../report/summary.ts'
import { pluralize } from '../report/text.ts'
import { type Conversation, parseConversation, readConversation } from './conversation.ts'
import {
  findingsToPost,
  findPostedComments,
  inlineComment,
  removeDuplicateComments,
  threadsBefore,
  updateInlineComments,
} from './inline-comments.ts'
import { isSummary, reviewMarker, withSpendMarker } from './markers.ts'
import { MAX_SPEND_LENGTH, recordSpend, type SpendUpdate, summaryWithSpend, withLatestSpend } from './spend.ts'
import { encodeState, isNewer, type RunRecord } from './state.ts'

/** The name of a step that does not set `name`. */
export const DEFAULT_NAME = 'default'
const STATE_TOO_LARGE = 'This review is too large to remember, so the next run reads every file again.'

/** The CI run that publishes. */
export interface CiRun {
  /** When the run began, in milliseconds. */
  startedAt: number
  markup: ForgeMarkup
  runUrl: string | undefined
}

export type PublishingForge = Pick<PullRequestReader, 'pullRequest'> &
  ConversationReader &
  CommentPublisher &
  ThreadPublisher

/** Where and how a report is posted. */
export interface Destination extends CiRun {
  forge: PublishingForge
  number: number
  /** The step's name, which keeps its comments apart from those of other Plumbline steps. */
  name: string
  minSeverity: Severity
  /** Brings a report up to date with what the pull request shows now. */
  reconcile(report: Report, conversation: Conversation): Promise<Report>
  /** The pull request's spend, with all that this run has spent so far. */
  spend(conversation: Conversation): SpendUpdate
}

export interface Published {
  /** A newer run has published already, so nothing was posted. */
  superseded: boolean
  /** The report, with the findings that a concurrent run has published. */
  report: Report
  commentUrls: Map<string, string>
  /** Why some comments could not be posted, although the summary was. */
  problems: string[]
}

/**
 * Posts new findings as inline comments, then creates or updates the summary comment. Rejects only if the summary
 * could not be posted.
 */
export async function publish(original: Report, destination: Destination): Promise<Published> {
  const { forge, number, name, startedAt, minSeverity, runUrl } = destination
  const problems: string[] = []
  // Publishing goes on after a failure of the forge, but any other error is a bug and stops it.
  const noteProblem = (error: unknown): undefined => {
    if (!(error instanceof ForgeError)) throw error
    problems.push(error.message)
  }
  const runRecord: RunRecord = { startedAt, run: Number(runUrl?.split('/').at(-1)) || undefined }
  let conversation = await readConversation(forge, number, name)
  let report = await destination.reconcile(original, conversation)
  async function superseded(): Promise<Published> {
    await recordSpend(destination, destination.spend(conversation)).catch(noteProblem)
    // What a newer run found in the same commit counts for this run's `fail-on` too.
    const counted = conversation.state?.head === original.head ? report : { ...original, usage: report.usage }
    return { superseded: true, report: counted, commentUrls: commentUrls(conversation), problems }
  }
  if (await isSuperseded(destination, report, conversation, runRecord)) return superseded()

  const toPost = findingsToPost(report, conversation, minSeverity)
  if (toPost.length > 0) {
    problems.push(...((await postReview(destination, report, toPost, conversation).catch(noteProblem)) ?? []))
    const updated = await resolveConcurrentPosts(destination, report, toPost).catch(noteProblem)
    if (updated) ({ report, conversation } = updated)
    if (conversation.state?.head !== report.head && (await isSuperseded(destination, report, conversation, runRecord)))
      return superseded()
    const unposted = toPost.map(finding => finding.fingerprint).filter(id => !conversation.posted.has(id))
    if (unposted.length > 0) runRecord.owed = unposted
  }

  const { marker, continuations, isTooLarge } = encodeState(report, name, runRecord)
  const notes = [...report.notes, ...problems.map(problem => `Some findings could not be posted inline. ${problem}`)]
  const text = renderSummary(
    { ...report, notes },
    {
      caveat: isTooLarge ? STATE_TOO_LARGE : undefined,
      minSeverity,
      markup: destination.markup,
      runUrl,
      commentUrls: commentUrls(conversation),
      pullRequest: number,
      name: name === DEFAULT_NAME ? undefined : name,
      maxLength: MAX_COMMENT_LENGTH - marker.length - MAX_SPEND_LENGTH,
    },
  )
  const { summary, comments } = conversation
  const readAt = Date.now()
  const update = await withLatestSpend(destination, destination.spend(conversation))
  const body = summaryWithSpend(`${marker}\n${text}`, update)
  const isSaved =
    (summary && (await tryUpdateComment(forge, number, summary.id, body))) ||
    (await tryCreateSummary(destination, body))
  // A concurrent run created the summary first. Starting again merges this report into that summary.
  if (!isSaved) return publish(report, destination)
  const written = { body, replaced: summary, tookMs: Date.now() - readAt }

  await postContinuations(destination, continuations, conversation).catch(noteProblem)
  const extraSummaries = comments.filter(comment => comment !== summary && isSummary(comment, name))
  for (const { id } of extraSummaries) await forge.deleteComment(number, id).catch(noteProblem)
  await updateInlineComments(destination, report, conversation).catch(noteProblem)
  await recordSpend(destination, update, written).catch(noteProblem)
  return { superseded: false, report, commentUrls: commentUrls(conversation), problems }
}

/** True if a newer run has published its review, which this run must not overwrite. */
async function isSuperseded(
  { forge, number }: Destination,
  report: Report,
  { state }: Conversation,
  runRecord: RunRecord,
): Promise<boolean> {
  if (!state) return false
  const thisRun = { ...runRecord, head: report.head }
  if (state.head !== report.head) return isNewer(state, thisRun, (await forge.pullRequest(number)).headSha)
  // If both runs reviewed the same commit, this run still publishes when it has a finding that the other lacks.
  const known = new Set(state.findings.map(finding => finding.fingerprint))
  return isNewer(state, thisRun, report.head) && report.findings.every(finding => known.has(finding.fingerprint))
}

/** Returns the forge's reasons for any comments that it refused. The summary shows those findings in full. */
async function postReview(
  destination: Destination,
  { head }: Report,
  findings: Finding[],
  conversation: Conversation,
): Promise<string[]> {
  const { forge, number, name, startedAt } = destination
  const { spend } = destination.spend(conversation)
  const comments = findings
    .map(finding => inlineComment(destination, finding))
    .map(comment => (isPriced(spend) ? { ...comment, body: withSpendMarker(comment.body, spend) } : comment))
  const id = digest([head, startedAt, findings.map(finding => finding.fingerprint)])
  const body = `${reviewMarker(name, id)}Plumbline has ${pluralize(findings.length, 'new finding')}. Its summary comment has the whole review.`
  return (await forge.createReview(number, { commit: head, body, comments })).refusals
}

/** Two runs can post the same finding at once, since a forge has no lock. The later run removes its duplicates. */
async function resolveConcurrentPosts(
  destination: Destination,
  original: Report,
  findings: Finding[],
): Promise<{ report: Report; conversation: Conversation }> {
  const { forge, number, name } = destination
  const conversation = await readConversation(forge, number, name)
  const justPosted = findPostedComments(findings, conversation, name)
  const before = parseConversation(conversation.comments, threadsBefore(justPosted, conversation, name), name)
  const report = await destination.reconcile(original, before)
  const hasChanged = await removeDuplicateComments(destination, justPosted, report, before)
  return { report, conversation: hasChanged ? await readConversation(forge, number, name) : conversation }
}

/** Returns false if someone has deleted the comment. */
const tryUpdateComment = (forge: CommentPublisher, number: number, id: number, body: string): Promise<boolean> =>
  forge.updateComment(number, id, body).then(() => true, fallbackOn('not-found', false))

/** If a concurrent run created a summary first, deletes the new one again and returns false. */
async function tryCreateSummary({ forge, number, name }: Destination, body: string): Promise<boolean> {
  const { url } = await forge.createComment(number, body)
  const summaries = (await forge.comments(number).catch(() => [])).filter(comment => isSummary(comment, name))
  const created = summaries.find(comment => comment.url === url)
  if (!created || created === summaries[0]) return true
  await forge.deleteComment(number, created.id)
  return false
}

/** Writes the comments that hold a state too long for the summary, and deletes any that are no longer needed. */
async function postContinuations(
  { forge, number }: Destination,
  bodies: string[],
  { continuations }: Conversation,
): Promise<void> {
  for (const [index, body] of bodies.entries()) {
    const comment = continuations[index]
    const isSaved = comment && (comment.body === body || (await tryUpdateComment(forge, number, comment.id, body)))
    if (!isSaved) await forge.createComment(number, body)
  }
  for (const { id } of continuations.slice(bodies.length)) await forge.deleteComment(number, id)
}

const commentUrls = ({ posted }: Conversation): Map<string, string> =>
  new Map([...posted].map(([fingerprint, { comment }]) => [fingerprint, comment.url]))
