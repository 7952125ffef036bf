import {
  bySeverityThenPlace,
  type Finding,
  hasSameWording,
  isAtLeast,
  isMoreSevere,
  type Severity,
} from '../domain/finding.ts'
import type { Comment, InlineComment, ThreadPublisher } from '../domain/forge.ts'
import { MAX_INLINE_COMMENTS } from '../domain/limits.ts'
import type { Report } from '../domain/report.ts'
import { renderComment } from '../report/comment.ts'
import type { Conversation } from './conversation.ts'
import { findingMarker } from './markers.ts'

const commentBody = (name: string, finding: Finding): string => findingMarker(name, finding) + renderComment(finding)

export function inlineComment(name: string, finding: Finding): InlineComment {
  const { path, side, startLine, endLine } = finding
  return { path, side, startLine, endLine, body: commentBody(name, finding) }
}

/**
 * Picks the findings that get a new inline comment. Findings over the limit stay in the summary only, so that a later
 * run does not announce them as new.
 */
export function findingsToPost(
  { findings }: Report,
  { state, posted }: Conversation,
  minSeverity: Severity,
): Finding[] {
  const stored = new Map(state?.findings.map(finding => [finding.fingerprint, finding]))
  const needsComment = (finding: Finding): boolean => {
    const previous = stored.get(finding.fingerprint) ?? finding
    return !!state?.owed?.includes(finding.fingerprint) || !!previous.uncompared || isMoreSevere(finding, previous)
  }
  return findings
    .filter(finding => finding.state === 'new' || (finding.state === 'open' && needsComment(finding)))
    .filter(({ inDiff, severity }) => inDiff && isAtLeast(severity, minSeverity))
    .filter(({ uncompared, fingerprint }) => !uncompared && !posted.has(fingerprint))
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
 * Deletes this run's comments on findings that a concurrent run posted first, and updates those whose finding now has
 * another fingerprint. Returns true if it changed any comment.
 */
export async function removeDuplicateComments(
  forge: ThreadPublisher,
  name: string,
  justPosted: Map<Finding, Comment>,
  report: Report,
  before: Conversation,
): Promise<boolean> {
  let changed = false
  for (const [finding, { id }] of justPosted) {
    const same = report.findings.filter(
      other => other.path === finding.path && other.startLine === finding.startLine && hasSameWording(other, finding),
    )
    const unposted = same.find(({ fingerprint }) => !before.posted.has(fingerprint))
    if (unposted?.fingerprint === finding.fingerprint) continue
    await (unposted ? forge.updateInlineComment(id, commentBody(name, unposted)) : forge.deleteInlineComment(id))
    changed = true
  }
  return changed
}

/**
 * Edits the comments of fixed or reworded findings.
 * An edit notifies nobody, and needs no permission to resolve threads.
 */
export async function updateInlineComments(
  forge: ThreadPublisher,
  name: string,
  report: Report,
  { posted }: Conversation,
): Promise<void> {
  let mayResolve = true
  for (const finding of report.findings) {
    const existing = posted.get(finding.fingerprint)
    if (!existing || existing.finding.state === 'fixed') continue
    if (finding.state !== 'fixed' && hasSameWording(finding, existing.finding)) continue
    // The comment stays on its old lines, where a new suggestion would apply wrongly, so it is shown as plain code.
    const { suggestion, sketch } = finding
    const body = commentBody(name, { ...finding, suggestion: undefined, sketch: sketch ?? suggestion })
    for (const thread of [...existing.copies, existing.thread]) {
      if (finding.state === 'fixed' && mayResolve && !thread.resolvedBy)
        mayResolve = await forge.resolveThread(thread.id)
      for (const { id } of thread.comments.slice(0, 1)) await forge.updateInlineComment(id, body)
    }
  }
}
