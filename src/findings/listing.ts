import { showPath } from '../context/numbered-diff.ts'
import type { LineRange } from '../domain/change.ts'
import type { Finding } from '../domain/finding.ts'
import type { Filtered } from './duplicates.ts'

/** The lines of a finding in the head commit. For removed lines, this is the line where they used to be. */
export const headRange = (finding: Finding): LineRange =>
  finding.side === 'RIGHT' ? finding : { startLine: finding.headLine ?? 1, endLine: finding.headLine ?? 1 }

/** Formats a finding as an item of a numbered list in a prompt. The numbers start at 1. */
export function numberedFinding(finding: Finding, index: number): string {
  const { startLine, endLine } = headRange(finding)
  const lines = endLine > startLine ? `${startLine}-${endLine}` : startLine
  return `${index + 1}. ${showPath(finding.path)}:${lines} ${finding.title}: ${finding.message}`
}

/** Drops each finding that has an entry in `reasons`, and keeps the others. */
export function dropWithReasons(findings: Finding[], reasons: Map<Finding | undefined, string>): Filtered {
  const dropped = findings
    .filter(finding => reasons.has(finding))
    .map(finding => ({ ...finding, reason: reasons.get(finding)?.slice(0, 500) ?? '' }))
  return { kept: findings.filter(finding => !reasons.has(finding)), dropped }
}
