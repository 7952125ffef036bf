import { bySeverityThenPlace, isOpen, countsForFailOn, SEVERITIES } from '../domain/finding.ts'
import type { Finding, Severity } from '../domain/finding.ts'
import { fingerprintOf } from '../domain/fingerprint.ts'
import { reachesMinSeverity } from '../domain/overrides.ts'
import type { FileResult, Report } from '../domain/report.ts'
import { shortCommit } from '../domain/repository.ts'
import { howToConfirm, howToDismiss } from './dismissal-advice.ts'
import { collapsedSection, fitSections, type Item, itemsOf, type Section } from './fit.ts'
import { withBlockToCopy } from './markdown.ts'
import { codeSpan, sanitizeInline, sanitizeMarkdown } from './sanitize.ts'
import { notesWithoutReason, statusHeadline, usageLine } from './status.ts'
import { dismissedItem, droppedItem, fixedItem, link, needsId, standingItem, type Links } from './summary-items.ts'
import { guideSection, requirementsSection } from './summary-overview.ts'
import { capitalised, pluralize, filesWithOutcome, formatNumber, pathsByReason, seriousDrops } from './text.ts'

export interface SummaryOptions extends Links {
  /** Findings below it are folded away. */
  minSeverity: Severity
  /** In UTF-8 bytes. */
  maxLength: number
  /** Tells apart several reviews of one pull request. */
  name?: string | undefined
  /** The number of the pull request that the summary is posted on. */
  pullRequest?: number | undefined
  runUrl?: string | undefined
  /** Trusted text, which is not sanitized. It is shown even when findings leave no room for the notes. */
  caveat?: string | undefined
}

/** When the summary is too long, the items with the highest numbers are left out first. */
const RANK = {
  status: 0,
  finding: 1,
  note: 2,
  requirement: 2,
  failed: 3,
  seriousDrop: 3,
  background: 4,
  minor: 5,
  dismissed: 6,
  overflow: 7,
  fixed: 8,
  dropped: 9,
  guide: 10,
  skipped: 11,
}
/** Notes, failed files and serious drops past this many give way to minor findings. */
const MAX_ITEMS_AT_FULL_RANK = 20

const paragraph = (rank: number, text: string): Section => ({ items: itemsOf(text ? [text] : [], rank, String) })

const demoteOverflow = (items: Item[]): Item[] =>
  items.map((item, index) => (index < MAX_ITEMS_AT_FULL_RANK ? item : { ...item, rank: RANK.overflow }))

const fileItems = (files: FileResult[], rank: number): Item[] =>
  pathsByReason(files).flatMap(([reason, paths]) =>
    paths.map((path, index) => ({
      rank,
      render: () =>
        `${index === 0 ? `- ${sanitizeInline(reason)} (${formatNumber(paths.length)})\n` : ''}  - ${codeSpan(path)}`,
    })),
  )

function byline({ head }: Report, { name, markup, runUrl }: SummaryOptions): string {
  const commit = link(codeSpan(shortCommit(head)), markup?.commitUrl(head))
  const title = name ? `Plumbline (${sanitizeInline(name)})` : 'Plumbline'
  return [title, head && `commit ${commit}`, runUrl && link('run', runUrl)].filter(Boolean).join(' · ')
}

function usageSection(report: Report): Section {
  const reused = filesWithOutcome(report, 'reused').length
  const lines = [
    report.model && `Model: ${codeSpan(report.model)}`,
    sanitizeInline(usageLine(report)),
    reused > 0 ? `${pluralize(reused, 'file')} unchanged since an earlier review, and not sent again` : '',
  ].filter(Boolean)
  const list = lines.map(line => `- ${line}`).join('\n')
  const items = itemsOf(report.usage.requests + reused > 0 ? [list] : [], RANK.background, String)
  return collapsedSection('Tokens used', items, formatNumber(report.usage.inputTokens + report.usage.outputTokens))
}

function standingSections(findings: Finding[], report: Report, options: SummaryOptions): Section[] {
  return SEVERITIES.map(severity => ({
    opening: `#### ${capitalised(severity)} severity`,
    items: itemsOf(
      findings.filter(finding => finding.severity === severity),
      RANK.finding,
      finding => standingItem(finding, report, options, finding.lens),
    ),
  }))
}

function dismissedSection(findings: Finding[], links: Links): Section {
  const [uncleared, cleared] = [findings.filter(countsForFailOn), findings.filter(finding => !countsForFailOn(finding))]
  const render = (finding: Finding): string => dismissedItem(finding, links)
  // A dismissed finding that can still fail the check has the same rank as an open finding.
  const items = [...itemsOf(uncleared, RANK.finding, render), ...itemsOf(cleared, RANK.dismissed, render)]
  const stillCounted = uncleared.length > 0 ? `, ${formatNumber(uncleared.length)} still counted` : ''
  return collapsedSection('Dismissed', items, formatNumber(findings.length) + stillCounted)
}

/** The summary comment and the job summary, without a marker. */
export function renderSummary(report: Report, options: SummaryOptions): string {
  const findings = report.findings.toSorted(bySeverityThenPlace)
  const standing = findings.filter(isOpen)
  const isMajor = reachesMinSeverity(report, options.minSeverity)
  const major = standing.filter(isMajor)
  const minor = standing.filter(finding => !isMajor(finding))
  const fixed = findings.filter(finding => finding.state === 'fixed')
  const dismissed = findings.filter(finding => finding.state === 'dismissed')
  const serious = new Set(seriousDrops(report))
  const dropped = report.dropped.filter(finding => !serious.has(finding)).sort(bySeverityThenPlace)

  const minorItem = (finding: Finding): string =>
    standingItem(finding, report, options, `${finding.severity} · ${finding.lens}`)
  const notes = itemsOf(notesWithoutReason(report), RANK.note, note => `> - ${sanitizeInline(note)}`)
  const flaggedCode = new Set(standing.filter(finding => finding.code).map(fingerprintOf))
  const fixedItems = itemsOf(fixed, RANK.fixed, finding =>
    fixedItem(finding, options, flaggedCode.has(fingerprintOf(finding))),
  )

  const sections = [
    paragraph(RANK.status, sanitizeInline(report.reason ?? '')),
    paragraph(RANK.status, byline(report, options)),
    paragraph(RANK.status, options.caveat ?? ''),
    paragraph(RANK.status, dismissed.some(countsForFailOn) ? howToConfirm(report) : ''),
    { items: demoteOverflow(notes) },
    paragraph(RANK.background, sanitizeMarkdown(report.summary)),
    requirementsSection(report, RANK.requirement),
    ...standingSections(major, report, options),
    { opening: '#### Not reviewed', items: demoteOverflow(fileItems(filesWithOutcome(report, 'failed'), RANK.failed)) },
    {
      opening: '#### Dropped high or critical findings',
      items: demoteOverflow(itemsOf([...serious], RANK.seriousDrop, droppedItem)),
    },
    guideSection(report, RANK.guide),
    collapsedSection('Minor findings', itemsOf(minor, RANK.minor, minorItem)),
    collapsedSection('Fixed', fixedItems),
    dismissedSection(dismissed, options),
    collapsedSection(
      serious.size > 0 ? 'Other dropped findings' : 'Dropped findings',
      itemsOf(dropped, RANK.dropped, droppedItem),
    ),
    collapsedSection('Skipped files', fileItems(filesWithOutcome(report, 'skipped'), RANK.skipped)),
    usageSection(report),
  ]
  const notice = (leftOut: number): string =>
    `${pluralize(leftOut, 'more item')} did not fit here. The JSON report of ${link('the run', options.runUrl)} has everything.`
  const footer = findings.some(finding => needsId(finding, options)) ? `\n\n${howToDismiss(report)}` : ''
  const maxLength = options.maxLength - Buffer.byteLength(footer)
  const summary = fitSections(`### ${statusHeadline(report)}`, sections, maxLength, notice)
  return withBlockToCopy(summary, report, { ...options, maxLength }) + footer
}
