import { z } from 'zod'
import { bySeverityThenPlace, type Finding, isAtLeast, isStanding, type Severity } from '../../domain/finding.ts'
import { MAX_INLINE_COMMENTS } from '../../domain/limits.ts'
import { isIncomplete, type Report } from '../../domain/report.ts'
import { type ReviewComment, reviewCommentSchema, toReviewComment } from './comment.ts'

/** What one tool made of one pull request. */
export const outcomeSchema = z.object({
  /** Why the review is not whole. */
  incomplete: z.string().optional(),
  /** The commit that was reviewed, where the tool says. */
  head: z.string().optional(),
  findings: z.array(reviewCommentSchema.extend({ inline: z.boolean(), severity: z.string().optional() })),
  /** Never scored: they show what the tool's own checks removed. */
  dropped: z.array(reviewCommentSchema.extend({ reason: z.string() })).optional(),
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  requests: z.number().optional(),
  longestChain: z.number().optional(),
})
export type Outcome = z.infer<typeof outcomeSchema>

/** The title runs into the message, since a heading would tell a judge which tool wrote it. */
function findingAsComment(finding: Finding): ReviewComment {
  const { title, message } = finding
  const isRepeated = message.startsWith(title.replace(/…$/, ''))
  return toReviewComment({ ...finding, text: isRepeated ? message : `${title.replace(/(?<![.?!])$/, '.')} ${message}` })
}

export function outcomeOfReport(report: Report, minSeverity: Severity): Outcome {
  const standing = report.findings.filter(isStanding).sort(bySeverityThenPlace)
  const inline = standing
    .filter(finding => finding.inDiff && isAtLeast(finding.severity, minSeverity))
    .slice(0, MAX_INLINE_COMMENTS)
  const { inputTokens, outputTokens, requests } = report.usage
  return {
    // A check that fails leaves the report complete. A benchmark must not take that for the whole.
    incomplete: isIncomplete(report) ? (report.reason ?? report.status) : report.failedPasses && report.notes.join(' '),
    head: report.head || undefined,
    findings: standing.map(finding => ({
      ...findingAsComment(finding),
      inline: inline.includes(finding),
      severity: finding.severity,
    })),
    dropped: report.dropped.map(finding => ({ ...findingAsComment(finding), reason: finding.reason })),
    inputTokens,
    outputTokens,
    requests,
  }
}
