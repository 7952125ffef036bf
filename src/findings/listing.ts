import { showPath } from '../context/numbered-diff.ts'
import type { LineRange } from '../domain/change.ts'
import type { Finding } from '../domain/finding.ts'
import type { Filtered } from './duplicates.ts'

/** Where a finding stands in the head's file, also when it is about removed lines. */
export const headRange = (finding: Finding): LineRange =>
  finding.side === 'RIGHT' ? finding : { startLine: finding.headLine ?? 1, endLine: finding.headLine ?? 1 }

/** A finding as a second model is shown it. Ids count from 1. */
export function listed(finding: Finding, index: number): string {
  const { startLine, endLine } = headRange(finding)
  const lines = endLine > startLine ? `${startLine}-${endLine}` : startLine
  return `${index + 1}. ${showPath(finding.path)}:${lines} ${finding.title}: ${finding.message}`
}

export function without(findings: Finding[], reasons: Map<Finding | undefined, string>): Filtered {
  return {
    kept: findings.filter(finding => !reasons.has(finding)),
    dropped: findings.flatMap(finding =>
      reasons.has(finding) ? [{ ...finding, reason: reasons.get(finding)?.slice(0, 500) ?? '' }] : [],
    ),
  }
}
