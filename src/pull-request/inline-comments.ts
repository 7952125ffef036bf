import { overlaps } from '../domain/change.ts'
import { bySeverityThenPlace, type Finding, hasSameWording, isMoreSevere, type Severity } from '../domain/finding.ts'
import type { Comment, ForgeMarkup, InlineComment, Thread, ThreadPublisher } from '../domain/forge.ts'
import { MAX_INLINE_COMMENTS } from '../domain/limits.ts'
import { reachesMinSeverity } from '../domain/overrides.ts'
import type { Report } from '../domain/report.ts'
import { renderComment } from '../report/comment.ts'
import type { Conversation } from './conversation.ts'
import { findingMarker, parseFindingMarker } from './markers.ts'

/** Where inline comments are posted. */
interface InlineTarget {
  forge: ThreadPublisher
  number: number
  name: string
  markup: ForgeMarkup
}

const commentBody = ({ name, markup }: InlineTarget, finding: Finding): string =>
  findingMarker(name, finding) + renderComment(finding, markup)

export function inlineComment(target: InlineTarget, finding: Finding): InlineComment {
  const { path, side, startLine, endLine } = finding
  return { path, side, startLine, endLine, body: commentBody(target, finding) }
}

/**
 * Picks the findings that get a new inline comment. Findings over the limit stay in the summary only, so that a later
 * run does not announce them as new.
 */
export function findingsToPost(
  { findings, overrides }: Report,
  { state, posted }: Conversation,
  minSeverity: Severity,
): Finding[] {
  const stored = new Map(state?.findings.map(finding => [finding.fingerprint, finding]))
  const needsComment = (finding: Finding): boolean => {
    const previous = stored.get(finding.fingerprint) ?? finding
    const wasHeldBack = !!previous.uncompared || !!previous.coveredByLesson
    return !!state?.owed?.includes(finding.fingerprint) || wasHeldBack || isMoreSevere(finding, previous)
  }
  return findings
    .filter(finding => finding.state === 'new' || (finding.state === 'open' && needsComment(finding)))
    .filter(reachesMinSeverity({ overrides }, minSeverity))
    .filter(({ inDiff, uncompared, fingerprint }) => inDiff && !uncompared && !posted.has(fingerprint))
    .filter(({ coveredByLesson }) => !coveredByLesson)
    .sort(bySeverityThenPlace)
    .slice(0, MAX_INLINE_COMMENTS)
}

/** Finds the comments that this run just posted. If two have the same marker, the later one is taken. */
export function findPostedComments(
  findings: Finding[],
  { threads }: Conversation,
  name: string,
): Map<Finding, Comment> {
  const firstLine = (body: string): string => body.split(/\r?\n/, 1)[0] ?? ''
  const own = threads.flatMap(({ comments: [first] }) => (first?.isOwn ? first : []))
  const posted = new Map<Finding, Comment>()
  for (const finding of findings) {
    const marker = firstLine(findingMarker(name, finding))
    const comment = own.findLast(({ body }) => firstLine(body) === marker)
    if (comment) posted.set(finding, comment)
  }
  return posted
}

/**
 * The threads that came before this run's comments. The comments of two runs can alternate, so a thread also counts if
 * it came before all of this run's comments on the same code. Of two copies, exactly the later one then gives way.
 */
export function threadsBefore(justPosted: Map<Finding, Comment>, { threads }: Conversation, name: string): Thread[] {
  const own = [...justPosted]
  const isOnSameCode = (a: Finding, b: Finding): boolean =>
    a.fingerprint === b.fingerprint || (a.path === b.path && a.side === b.side && overlaps(a, b))
  return threads.filter(({ comments: [first] }) => {
    if (own.some(([, { id }]) => id === first?.id)) return false
    const other = parseFindingMarker(first, name)
    const rivals = own.filter(([finding]) => other && isOnSameCode(finding, other))
    return (rivals.length > 0 ? rivals : own).every(([, { id }]) => (first?.id ?? 0) < id)
  })
}

/**
 * Deletes this run's comments on findings that a concurrent run posted first, and updates those whose finding now has
 * another fingerprint. Returns true if it changed any comment.
 */
export async function removeDuplicateComments(
  target: InlineTarget,
  justPosted: Map<Finding, Comment>,
  report: Report,
  before: Conversation,
): Promise<boolean> {
  const { forge, number } = target
  let changed = false
  for (const [finding, { id }] of justPosted) {
    const same = report.findings.filter(
      other => other.path === finding.path && other.startLine === finding.startLine && hasSameWording(other, finding),
    )
    const unposted = same.find(({ fingerprint }) => !before.posted.has(fingerprint))
    if (unposted?.fingerprint === finding.fingerprint) continue
    await (unposted
      ? forge.updateInlineComment(number, id, commentBody(target, unposted))
      : forge.deleteInlineComment(number, id))
    changed = true
  }
  return changed
}

/**
 * Edits the comments of fixed or reworded findings.
 * An edit notifies nobody, and needs no permission to resolve threads.
 */
export async function updateInlineComments(
  target: InlineTarget,
  report: Report,
  { posted }: Conversation,
): Promise<void> {
  const { forge, number } = target
  for (const finding of report.findings) {
    const existing = posted.get(finding.fingerprint)
    if (!existing || existing.finding.state === 'fixed') continue
    if (finding.state !== 'fixed' && hasSameWording(finding, existing.finding)) continue
    // The comment stays on its old lines, where a new suggestion would apply wrongly, so it is shown as plain code.
    const { suggestion, sketch } = finding
    const body = commentBody(target, { ...finding, suggestion: undefined, sketch: sketch ?? suggestion })
    for (const thread of [...existing.copies, existing.thread]) {
      if (finding.state === 'fixed' && !thread.resolvedBy) await forge.resolveThread(number, thread.id)
      for (const { id } of thread.comments.slice(0, 1)) await forge.updateInlineComment(number, id, body)
    }
  }
}
