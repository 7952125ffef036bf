import { bySeverityThenPlace, type Finding, isAtLeast, type Severity } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import { type Forge, ForgeError } from '../domain/forge.ts'
import { MAX_COMMENT_LENGTH, MAX_INLINE_COMMENTS } from '../domain/limits.ts'
import type { Report } from '../domain/report.ts'
import { type Conversation, readConversation } from '../followup/conversation.ts'
import { earlierIn } from '../followup/dismissals.ts'
import { findingMarker, reviewMarker } from '../followup/markers.ts'
import { reconciled } from '../followup/reconcile.ts'
import { isNewer, type Stamp, stateMarker } from '../followup/state.ts'
import { renderComment } from '../report/comment.ts'
import { renderSummary } from '../report/summary.ts'
import { counted } from '../report/text.ts'

export const DEFAULT_NAME = 'default'

/** The CI run that publishes. */
export interface Run {
  /** When it began, in milliseconds. */
  startedAt: number
  repositoryUrl: string
  runUrl: string | undefined
}

export interface Destination extends Run {
  forge: Forge
  number: number
  name: string
  minSeverity: Severity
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

/** What is past the limit stays in the summary for good, so that a later run has nothing old to announce. */
function dueInline({ findings }: Report, { state, posted }: Conversation, minSeverity: Severity): Finding[] {
  return findings
    .filter(
      finding => finding.state === 'new' || (finding.state === 'open' && state?.owed?.includes(finding.fingerprint)),
    )
    .filter(finding => finding.inDiff && isAtLeast(finding.severity, minSeverity) && !posted.has(finding.fingerprint))
    .sort(bySeverityThenPlace)
    .slice(0, MAX_INLINE_COMMENTS)
}

async function postReview(
  { forge, number, name, startedAt }: Destination,
  report: Report,
  findings: Finding[],
): Promise<void> {
  const comments = findings.map(finding => {
    const { path, side, startLine, endLine } = finding
    return { path, side, startLine, endLine, body: findingMarker(name, finding) + renderComment(finding) }
  })
  const body = `${reviewMarker(name, digest([report.head, startedAt]))}Plumbline has ${counted(findings.length, 'new finding')}. Its summary comment has the whole review.`
  // Comments that GitHub refuses get no link in the summary, which then shows them in full.
  await forge.createReview(number, { commit: report.head, body, comments })
}

/** Editing notifies nobody, and it works where the token may not resolve a thread. It comes last, as the record. */
async function closeFixed({ forge, name }: Destination, report: Report, { posted }: Conversation): Promise<void> {
  let mayResolve = true
  for (const finding of report.findings) {
    const shown = posted.get(finding.fingerprint)
    if (finding.state !== 'fixed' || !shown || shown.finding.state === 'fixed') continue
    if (mayResolve && !shown.thread.resolvedBy) mayResolve = await forge.resolveThread(shown.thread.id)
    await forge.updateInlineComment(shown.comment.id, findingMarker(name, finding) + renderComment(finding))
  }
}

async function postSummary(
  destination: Destination,
  report: Report,
  conversation: Conversation,
  stamp: Stamp,
): Promise<void> {
  const { forge, number, name, minSeverity, repositoryUrl, runUrl } = destination
  const { marker, unmarked } = stateMarker(report, name, stamp, conversation.posted)
  const overflow = `This review is too large to remember in full, so the next run reads ${counted(unmarked, 'file')} again.`
  const text = renderSummary(report, {
    caveat: unmarked > 0 ? overflow : undefined,
    minSeverity,
    repositoryUrl,
    runUrl,
    commentUrls: urlsIn(conversation),
    name: name === DEFAULT_NAME ? undefined : name,
    maxLength: MAX_COMMENT_LENGTH - marker.length - 1,
  })
  try {
    if (conversation.summary) return await forge.updateComment(conversation.summary.id, `${marker}\n${text}`)
  } catch (error) {
    if (!(error instanceof ForgeError && error.kind === 'not-found')) throw error
  }
  await forge.createComment(number, `${marker}\n${text}`)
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
  return isNewer(state, ours, report.head) && !report.findings.some(finding => finding.state === 'new')
}

/** One review with what is new, and the one summary. Rejects only if the summary could not be posted. */
export async function publish(given: Report, destination: Destination): Promise<Published> {
  const { forge, number, name, startedAt, minSeverity, runUrl } = destination
  let conversation = await readConversation(forge, number, name)
  const report = reconciled(given, await earlierIn(conversation, forge), conversation.state?.head)
  const stamp: Stamp = { startedAt, run: Number(runUrl?.split('/').at(-1)) || undefined }
  if (await isSuperseded(destination, report, conversation, stamp))
    return { superseded: true, report: given, commentUrls: urlsIn(conversation), problems: [] }

  const problems: string[] = []
  const keepGoing = (error: unknown): void => {
    if (!(error instanceof ForgeError)) throw error
    problems.push(error.message)
  }
  const due = dueInline(report, conversation, minSeverity)
  if (due.length > 0) {
    await postReview(destination, report, due).catch(keepGoing)
    conversation = (await readConversation(forge, number, name).catch(keepGoing)) ?? conversation
    const owed = due.map(finding => finding.fingerprint).filter(fingerprint => !conversation.posted.has(fingerprint))
    if (owed.length > 0) stamp.owed = owed
  }
  await postSummary(destination, report, conversation, stamp)
  await closeFixed(destination, report, conversation).catch(keepGoing)
  return { superseded: false, report, commentUrls: urlsIn(conversation), problems }
}
