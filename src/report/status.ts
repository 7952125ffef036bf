import { formatDollars } from '../domain/cost.ts'
import { awaitsMaintainer, type Finding, isOpen } from '../domain/finding.ts'
import type { Report } from '../domain/report.ts'
import { sanitizeLog } from './sanitize.ts'
import { pluralize, filesWithOutcome, formatNumber, oneLine } from './text.ts'

const ifAny = (count: number, text: string): string[] => (count > 0 ? [text] : [])

function standingCount(findings: Finding[]): string {
  const files = new Set(findings.map(({ path }) => path)).size
  const unchecked = findings.filter(finding => finding.unchecked).length
  const uncheckedNote = unchecked > 0 ? ` (${formatNumber(unchecked)} not checked again)` : ''
  return `${pluralize(findings.length, 'finding')} in ${pluralize(files, 'file')}${uncheckedNote}`
}

function dismissedCount(findings: Finding[]): string {
  const pending = findings.filter(awaitsMaintainer).length
  const pendingNote = pending > 0 ? ` (${formatNumber(pending)} still ${pending === 1 ? 'counts' : 'count'})` : ''
  return pluralize(findings.length, 'dismissed finding') + pendingNote
}

/** Says "no findings" only if none was dismissed either, and then adds what was skipped or dropped. */
function describeOutcome(report: Report, covered: number): string {
  const standing = report.findings.filter(isOpen)
  const dismissed = report.findings.filter(({ state }) => state === 'dismissed')
  const found = [
    ...ifAny(standing.length, standingCount(standing)),
    ...ifAny(dismissed.length, dismissedCount(dismissed)),
  ]
  if (found.length > 0) return found.join(', and ')
  if (report.files.length === 0) return 'no files to review'
  const skipped = filesWithOutcome(report, 'skipped').length
  return [
    covered > 0 ? `no findings in ${pluralize(covered, 'file')}` : 'nothing was reviewed',
    ...ifAny(skipped, `${pluralize(skipped, 'file')} skipped`),
    ...ifAny(report.dropped.length, `${pluralize(report.dropped.length, 'finding')} dropped`),
  ].join(', ')
}

/** The status without its reason. It holds no untrusted text, so it needs no sanitizing. */
export function statusHeadline(report: Report): string {
  const failed = filesWithOutcome(report, 'failed').length
  const covered = filesWithOutcome(report, 'reviewed').length + filesWithOutcome(report, 'reused').length
  const failedNote =
    failed > 0
      ? `: ${formatNumber(failed)} of ${pluralize(failed + covered, 'file')} ${failed === 1 ? 'was' : 'were'} not reviewed`
      : ''

  switch (report.status) {
    case 'skipped':
      return 'Review skipped'
    case 'failed':
      return `Review failed${failedNote}`
    case 'partial':
      return `Review incomplete${failedNote}`
    case 'complete': {
      const what = report.shard ? `Shard ${report.shard.index} of ${report.shard.count}` : 'Review'
      return `${what} complete: ${describeOutcome(report, covered)}`
    }
  }
}

/** One line of plain text, safe in a log. In Markdown it still needs `sanitizeInline`. */
export function statusLine(report: Report): string {
  const reason = oneLine(report.reason ?? '')
  return sanitizeLog(reason ? `${statusHeadline(report)}. ${reason}` : statusHeadline(report))
}

/** One failure, such as reaching `max-cost`, can end many notes. It is given once, with the status. */
export const notesWithoutReason = ({ notes, reason }: Report): string[] =>
  notes.map(note => (reason && note.endsWith(` ${reason}`) ? note.slice(0, -reason.length - 1) : note))

/** Follows a count of tokens. It is empty if the cost is not known. */
export const costSuffix = (cost: number | undefined): string =>
  cost === undefined ? '' : `, an estimated ${formatDollars(cost)}`

export function usageLine({ usage }: Report): string {
  if (usage.requests === 0) return 'No model requests'
  const cached = usage.cachedTokens > 0 ? ` (${formatNumber(usage.cachedTokens)} cached)` : ''
  const tokens = `${formatNumber(usage.inputTokens)} input tokens${cached} and ${formatNumber(usage.outputTokens)} output tokens`
  return `${tokens} in ${pluralize(usage.requests, 'request')}${costSuffix(usage.cost)}`
}
