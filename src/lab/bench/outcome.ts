import { z } from 'zod'
import { bySeverityThenPlace, type Finding, isOpen, type Severity } from '../../domain/finding.ts'
import { MAX_INLINE_COMMENTS } from '../../domain/limits.ts'
import { reachesMinSeverity } from '../../domain/overrides.ts'
import { costOf, isIncomplete, type Report } from '../../domain/report.ts'
import { type ReviewComment, reviewCommentSchema, toReviewComment } from './comment.ts'

/** One tool's result for one pull request. */
export const outcomeSchema = z.object({
  /** The reason why the review is incomplete. Absent if it is complete. */
  incomplete: z.string().optional(),
  /** The commit that was reviewed, if the tool reports it. */
  head: z.string().optional(),
  findings: z.array(reviewCommentSchema.extend({ inline: z.boolean(), severity: z.string().optional() })),
  /** Findings that the tool's own checks removed. They are shown in the details, but never scored. */
  dropped: z.array(reviewCommentSchema.extend({ reason: z.string() })).optional(),
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  /** An estimate in US dollars. */
  cost: z.number().optional(),
  requests: z.number().optional(),
  longestChain: z.number().optional(),
  seconds: z.number().optional(),
})
export type Outcome = z.infer<typeof outcomeSchema>

/** Joins the title and the message into plain text, because a heading would tell the judge which tool wrote it. */
function findingAsComment(finding: Finding): ReviewComment {
  const { title, message } = finding
  const isRepeated = message.startsWith(title.replace(/…$/, ''))
  return toReviewComment({ ...finding, text: isRepeated ? message : `${title.replace(/(?<![.?!])$/, '.')} ${message}` })
}

export function outcomeOfReport(report: Report, minSeverity: Severity): Outcome {
  const standing = report.findings.filter(isOpen).sort(bySeverityThenPlace)
  const inline = standing
    .filter(finding => finding.inDiff)
    .filter(reachesMinSeverity(report, minSeverity))
    .slice(0, MAX_INLINE_COMMENTS)
  const { inputTokens, outputTokens, requests } = report.usage
  return {
    // A report counts as complete even if a checking pass failed, but a benchmark must treat that review as incomplete.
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
    cost: costOf(report.usage),
    requests,
  }
}
