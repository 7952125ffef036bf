import { bySeverityThenPlace, countsForFailOn, type Finding, type Severity } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import type { FileResult, Report } from '../domain/report.ts'
import { headRange } from '../findings/listing.ts'
import { clip, filesWithOutcome, oneLine } from './text.ts'

interface CodeQualityIssue {
  description: string
  check_name: string
  fingerprint: string
  severity: string
  location: { path: string; lines: { begin: number; end?: number } }
}

const SEVERITY_NAMES: Record<Severity, string> = { critical: 'critical', high: 'major', medium: 'minor', low: 'info' }
const MAX_DESCRIPTION_LENGTH = 1000

const description = (text: string): string => clip(oneLine(text), MAX_DESCRIPTION_LENGTH)

function issueOfFinding(finding: Finding): CodeQualityIssue {
  const { path, title, message, lens, severity, fingerprint, side } = finding
  const { startLine, endLine } = headRange(finding)
  const heading = (title || 'Untitled finding') + (side === 'LEFT' ? ' (removed lines)' : '')
  return {
    description: description(message && message !== title ? `${heading}: ${message}` : heading),
    check_name: `plumbline/${lens}`,
    fingerprint,
    severity: SEVERITY_NAMES[severity],
    location: { path, lines: { begin: startLine, end: endLine } },
  }
}

const issueOfFailure = ({ path, reason = 'no reason recorded' }: FileResult): CodeQualityIssue => ({
  description: description(`Not reviewed: ${reason}`),
  check_name: 'plumbline/not-reviewed',
  fingerprint: digest(['not-reviewed', path]),
  severity: 'info',
  location: { path, lines: { begin: 1 } },
})

/** GitLab's Code Quality report. It has no status, so a file that was not reviewed is listed, lest it look clean. */
export const toCodeQuality = (report: Report): CodeQualityIssue[] => [
  ...report.findings.filter(countsForFailOn).sort(bySeverityThenPlace).map(issueOfFinding),
  ...filesWithOutcome(report, 'failed').map(issueOfFailure),
]
