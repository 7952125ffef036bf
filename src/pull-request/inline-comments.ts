import {
  bySeverityThenPlace,
  type Finding,
  hasSameWording,
  isAtLeast,
  isGraver,
  type Severity,
} from '../domain/finding.ts'
import type { Comment, InlineComment, ThreadPublisher } from '../domain/forge.ts'
import { MAX_INLINE_COMMENTS } from '../domain/limits.ts'
import type { Report } from '../domain/report.ts'
import { renderComment } from '../report/comment.ts'
import type { Conversation } from './conversation.ts'
import { findingMarker } from './markers.ts'

const bodyOf = (name: string, finding: Finding): string => findingMarker(name, finding) + renderComment(finding)

export function inlineComment(name: string, finding: Finding): InlineComment {
  const { path, side, startLine, endLine } = finding
  return { path, side, startLine, endLine, body: bodyOf(name, finding) }
}

/** What is past the limit stays in the summary for good, so that a later run has nothing old to announce. */
export function dueInline({ findings }: Report, { state, posted }: Conversation, minSeverity: Severity): Finding[] {
  const stored = new Map(state?.findings.map(finding => [finding.fingerprint, finding]))
  const isOwed = (finding: Finding): boolean => {
    const was = stored.get(finding.fingerprint) ?? finding
    return !!state?.owed?.includes(finding.fingerprint) || !!was.uncompared || isGraver(finding, was)
  }
  return findings
    .filter(finding => finding.state === 'new' || (finding.state === 'open' && isOwed(finding)))
    .filter(
      finding =>
        finding.inDiff &&
        !finding.uncompared &&
        isAtLeast(finding.severity, minSeverity) &&
        !posted.has(finding.fingerprint),
    )
    .sort(bySeverityThenPlace)
    .slice(0, MAX_INLINE_COMMENTS)
}

/** The comments that were just posted for these findings. Of two with the same text, the later is taken for ours. */
export function commentsFor(findings: Finding[], { threads }: Conversation, name: string): Map<Finding, Comment> {
  const firstLine = (body: string): string => body.split(/\r?\n/, 1)[0] ?? ''
  const byMarker = new Map(
    threads.flatMap(({ comments: [first] }) => (first?.ours ? [[firstLine(first.body), first] as const] : [])),
  )
  return new Map(
    findings.flatMap(finding => {
      const comment = byMarker.get(firstLine(findingMarker(name, finding)))
      return comment ? [[finding, comment] as const] : []
    }),
  )
}

/** Deletes this run's comments on what another run had posted a moment before. True if it changed any comment. */
export async function withdrawRepeats(
  { forge, name }: { forge: ThreadPublisher; name: string },
  own: Map<Finding, Comment>,
  report: Report,
  before: Conversation,
): Promise<boolean> {
  let changed = false
  for (const [finding, { id }] of own) {
    const same = report.findings.filter(
      other => other.path === finding.path && other.startLine === finding.startLine && hasSameWording(other, finding),
    )
    const now = same.find(({ fingerprint }) => !before.posted.has(fingerprint))
    if (now?.fingerprint === finding.fingerprint) continue
    await (now ? forge.updateInlineComment(id, bodyOf(name, now)) : forge.deleteInlineComment(id))
    changed = true
  }
  return changed
}

/** Edits the comments of findings that are fixed, or worded anew. Editing notifies nobody, and needs no right to resolve. */
export async function updateComments(
  { forge, name }: { forge: ThreadPublisher; name: string },
  report: Report,
  { posted }: Conversation,
): Promise<void> {
  let mayResolve = true
  for (const finding of report.findings) {
    const shown = posted.get(finding.fingerprint)
    if (!shown || shown.finding.state === 'fixed') continue
    if (finding.state !== 'fixed' && hasSameWording(finding, shown.finding)) continue
    // The comment stays on its old lines, which a new one-click fix was not written for.
    const { suggestion, sketch } = finding
    const body = bodyOf(name, { ...finding, suggestion: undefined, sketch: sketch ?? suggestion })
    for (const thread of [...shown.copies, shown.thread]) {
      if (finding.state === 'fixed' && mayResolve && !thread.resolvedBy)
        mayResolve = await forge.resolveThread(thread.id)
      for (const { id } of thread.comments.slice(0, 1)) await forge.updateInlineComment(id, body)
    }
  }
}
