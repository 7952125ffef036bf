import type { Finding, Severity } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import {
  type CommentPublisher,
  type ConversationReader,
  fallbackOn,
  ForgeError,
  type PullRequestReader,
  type ThreadPublisher,
} from '../domain/forge.ts'
import { MAX_COMMENT_LENGTH } from '../domain/limits.ts'
import type { Report } from '../domain/report.ts'
import { renderSummary } from '../report/summary.ts'
import { counted } from '../report/text.ts'
import { type Conversation, conversationOf, readConversation } from './conversation.ts'
import { commentsFor, dueInline, inlineComment, updateComments, withdrawRepeats } from './inline-comments.ts'
import { isSummary, reviewMarker } from './markers.ts'
import { isNewer, type Stamp, storedState } from './state.ts'

export const DEFAULT_NAME = 'default'
const STATE_LOST = 'This review is too large to remember, so the next run reads every file again.'

/** The CI run that publishes. */
export interface Run {
  /** When it began, in milliseconds. */
  startedAt: number
  repositoryUrl: string
  runUrl: string | undefined
}

export interface Destination extends Run {
  forge: Pick<PullRequestReader, 'pullRequest'> & ConversationReader & CommentPublisher & ThreadPublisher
  number: number
  name: string
  minSeverity: Severity
  /** Brings a report up to date with what the pull request shows now. */
  reconcile(report: Report, conversation: Conversation): Promise<Report>
}

export interface Published {
  /** A newer run has published already, so nothing was posted. */
  superseded: boolean
  /** The given report, with what another run has published meanwhile. */
  report: Report
  commentUrls: Map<string, string>
  /** Posting that failed although the summary went out. */
  problems: string[]
}

const urlsIn = ({ posted }: Conversation): Map<string, string> =>
  new Map([...posted].map(([fingerprint, { comment }]) => [fingerprint, comment.url]))

/** Gives GitHub's reasons for the comments that it refused. Those get no link in the summary, which shows them in full. */
async function postReview(
  { forge, number, name, startedAt }: Destination,
  report: Report,
  findings: Finding[],
): Promise<string[]> {
  const comments = findings.map(finding => inlineComment(name, finding))
  const id = digest([report.head, startedAt, findings.map(finding => finding.fingerprint)])
  const body = `${reviewMarker(name, id)}Plumbline has ${counted(findings.length, 'new finding')}. Its summary comment has the whole review.`
  return (await forge.createReview(number, { commit: report.head, body, comments })).refusals
}

/** Returns false if someone has deleted the comment. */
const tryUpdateComment = (forge: CommentPublisher, id: number, body: string): Promise<boolean> =>
  forge.updateComment(id, body).then(() => true, fallbackOn('not-found', false))

/** False if another run created a summary at the same moment. The older one stays, and ours is deleted. */
async function createSummary({ forge, number, name }: Destination, body: string): Promise<boolean> {
  const { url } = await forge.createComment(number, body)
  const summaries = (await forge.comments(number).catch(() => [])).filter(comment => isSummary(comment, name))
  const ours = summaries.find(comment => comment.url === url)
  if (!ours || ours === summaries[0]) return true
  await forge.deleteComment(ours.id)
  return false
}

async function postContinuations(
  { forge, number }: Destination,
  bodies: string[],
  conversation: Conversation,
): Promise<void> {
  for (const [index, body] of bodies.entries()) {
    const comment = conversation.continuations[index]
    const isDone = comment && (comment.body === body || (await tryUpdateComment(forge, comment.id, body)))
    if (!isDone) await forge.createComment(number, body)
  }
  for (const { id } of conversation.continuations.slice(bodies.length)) await forge.deleteComment(id)
}

async function isSuperseded(
  { forge, number }: Destination,
  report: Report,
  { state }: Conversation,
  stamp: Stamp,
): Promise<boolean> {
  if (!state) return false
  const ours = { ...stamp, head: report.head }
  if (state.head !== report.head) return isNewer(state, ours, (await forge.pullRequest(number)).headSha)
  // On one commit, what this run alone has found is still news.
  const known = new Set(state.findings.map(finding => finding.fingerprint))
  return isNewer(state, ours, report.head) && report.findings.every(finding => known.has(finding.fingerprint))
}

/** Posts the findings that are due. GitHub has no lock, so of two runs at once, the later to post takes back its repeats. */
async function postInline(
  destination: Destination,
  given: Report,
  due: Finding[],
  problems: string[],
): Promise<{ report: Report; conversation: Conversation }> {
  const { forge, number, name } = destination
  const refusals = await postReview(destination, given, due).catch((error: unknown) => [problemOf(error)])
  problems.push(...refusals)
  const conversation = await readConversation(forge, number, name)
  const own = commentsFor(due, conversation, name)
  const firstOwnId = Math.min(...[...own.values()].map(comment => comment.id))
  const olderThreads = conversation.threads.filter(({ comments }) => (comments[0]?.id ?? 0) < firstOwnId)
  const before = conversationOf(conversation.comments, olderThreads, name)
  const report = await destination.reconcile(given, before)
  const hasChanged = await withdrawRepeats(destination, own, report, before)
  return { report, conversation: hasChanged ? await readConversation(forge, number, name) : conversation }
}

function problemOf(error: unknown): string {
  if (error instanceof ForgeError) return error.message
  throw error
}

/** One review with what is new, and the one summary. Rejects only if the summary could not be posted. */
export async function publish(given: Report, destination: Destination): Promise<Published> {
  const { forge, number, name, startedAt, minSeverity, repositoryUrl, runUrl } = destination
  const problems: string[] = []
  const keepGoing = (error: unknown): undefined => void problems.push(problemOf(error))
  const stamp: Stamp = { startedAt, run: Number(runUrl?.split('/').at(-1)) || undefined }
  let conversation = await readConversation(forge, number, name)
  let report = await destination.reconcile(given, conversation)
  // What a newer run found in the same commit counts for this run's gate too.
  const superseded = (): Published => ({
    superseded: true,
    report: conversation.state?.head === given.head ? report : given,
    commentUrls: urlsIn(conversation),
    problems,
  })
  if (await isSuperseded(destination, report, conversation, stamp)) return superseded()

  const due = dueInline(report, conversation, minSeverity)
  if (due.length > 0) {
    ;({ report, conversation } = (await postInline(destination, report, due, problems).catch(keepGoing)) ?? {
      report,
      conversation,
    })
    if (conversation.state?.head !== report.head && (await isSuperseded(destination, report, conversation, stamp)))
      return superseded()
    const owed = due.map(finding => finding.fingerprint).filter(fingerprint => !conversation.posted.has(fingerprint))
    if (owed.length > 0) stamp.owed = owed
  }

  const { marker, continuations, isLost } = storedState(report, name, stamp)
  const notes = [...report.notes, ...problems.map(problem => `Some findings could not be posted inline. ${problem}`)]
  const text = renderSummary(
    { ...report, notes },
    {
      caveat: isLost ? STATE_LOST : undefined,
      minSeverity,
      repositoryUrl,
      runUrl,
      commentUrls: urlsIn(conversation),
      name: name === DEFAULT_NAME ? undefined : name,
      maxLength: MAX_COMMENT_LENGTH - marker.length - 1,
    },
  )
  const { summary, comments } = conversation
  const isEdited = summary && (await tryUpdateComment(forge, summary.id, `${marker}\n${text}`))
  if (!isEdited && !(await createSummary(destination, `${marker}\n${text}`))) return publish(report, destination)

  await postContinuations(destination, continuations, conversation).catch(keepGoing)
  for (const { id } of comments.filter(comment => comment !== summary && isSummary(comment, name)))
    await forge.deleteComment(id).catch(keepGoing)
  await updateComments(destination, report, conversation).catch(keepGoing)
  return { superseded: false, report, commentUrls: urlsIn(conversation), problems }
}
