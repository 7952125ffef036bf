import { styleText } from 'node:util'
import { splitLines } from '../domain/change.ts'
import { bySeverityThenPlace, isAtLeast, isStanding, type Finding, type Severity } from '../domain/finding.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { sanitizeLog } from './sanitize.ts'
import { statusLine, usageLine } from './status.ts'
import { clip, counted, filesWith, numeral, oneLine, pathsByReason, placeOf, printable } from './text.ts'
import { wrap } from './wrap.ts'

export interface TerminalOptions {
  /** Findings below it are shown without code. */
  minSeverity: Severity
  colour: boolean
  /** In columns. Prose is wrapped to it; paths and proposed code are left whole for copying. */
  width: number
}

type Style = Parameters<typeof styleText>[0]

/** All text passes through here, after wrapping, since wrapping decides what starts a line. */
interface Pen {
  width: number
  paint(text: string, style?: Style): string
  prose(text: string, indent?: string, style?: Style): string[]
}

const SEVERITY_STYLES: Record<Severity, Style> = {
  critical: ['bold', 'red'],
  high: 'red',
  medium: 'yellow',
  low: 'blue',
}
const MIN_WIDTH = 40
const MAX_EXCERPT_LINES = 8
const INDENT = '  '

function penFor(options: TerminalOptions): Pen {
  const width = Math.max(options.width, MIN_WIDTH)
  const paint: Pen['paint'] = (text, style) =>
    options.colour && style ? styleText(style, sanitizeLog(text), { validateStream: false }) : sanitizeLog(text)
  const prose: Pen['prose'] = (text, indent = '', style) =>
    wrap(printable(text), width - indent.length).map(line => line && paint(indent + line, style))
  return { width, paint, prose }
}

function heading(finding: Finding, pen: Pen): string[] {
  const place = oneLine(placeOf(finding)) + (finding.side === 'LEFT' ? ' (removed)' : '')
  const severity = pen.paint(finding.severity, SEVERITY_STYLES[finding.severity])
  return [
    `${pen.paint(place, 'cyan')}  ${severity}  ${pen.paint(finding.lens, 'dim')}`,
    ...pen.prose(oneLine(finding.title), INDENT, 'bold'),
  ]
}

const codeLines = (code: string): string[] => splitLines(printable(code).replaceAll('\t', '    '))

/** The anchored lines, each behind the gutter that its number gives. */
function excerpt(finding: Finding, pen: Pen, gutter: (line: number) => string, style: Style): string[] {
  const lines = codeLines(finding.code)
  const shown = lines
    .slice(0, MAX_EXCERPT_LINES)
    .map((line, index) => pen.paint(clip(`${INDENT}${gutter(finding.startLine + index)} ${line}`, pen.width), style))
  const hidden = lines.length - shown.length
  return hidden > 0 ? [...shown, pen.paint(`${INDENT}… ${counted(hidden, 'more line')}`, 'dim')] : shown
}

function fix(finding: Finding, pen: Pen): string[] {
  const proposed = (code: string, mark: string): string[] =>
    codeLines(code).map(line => pen.paint(`${INDENT}${mark} ${line}`, 'green'))
  if (finding.suggestion !== undefined) {
    const removed = excerpt(finding, pen, () => '-', 'red')
    return [pen.paint(`${INDENT}Suggested change:`, 'dim'), ...removed, ...proposed(finding.suggestion, '+')]
  }
  return finding.sketch ? [pen.paint(`${INDENT}Possible fix:`, 'dim'), ...proposed(finding.sketch, '│')] : []
}

const explanation = ({ title, message, rule }: Finding, pen: Pen): string[] => [
  ...pen.prose(message === title ? '' : message, INDENT),
  ...pen.prose(rule ? `Rule: ${rule}` : '', INDENT, 'dim'),
]

function inFull(finding: Finding, pen: Pen): string[][] {
  const gutter = (line: number): string => `${String(line).padStart(String(finding.endLine).length)} │`
  return [heading(finding, pen), excerpt(finding, pen, gutter, 'dim'), explanation(finding, pen), fix(finding, pen)]
}

function failures(report: Report, pen: Pen): string[][] {
  return pathsByReason(filesWith(report, 'failed')).map(([reason, paths]) => [
    ...pen.prose(
      reason === report.reason ? 'Not reviewed, for the reason below:' : `Not reviewed: ${reason}`,
      '',
      'red',
    ),
    ...paths.map(path => pen.paint(INDENT + oneLine(path))),
  ])
}

function skipped(report: Report): string {
  const reasons = pathsByReason(filesWith(report, 'skipped')).map(
    ([reason, paths]) => `${counted(paths.length, 'file')} (${reason})`,
  )
  return reasons.length > 0 ? `Skipped: ${reasons.join(', ')}` : ''
}

function notShown(report: Report): string {
  const counts = [
    [report.dropped.length, 'dropped finding'],
    [report.findings.filter(finding => finding.state === 'fixed').length, 'fixed finding'],
    [report.findings.filter(finding => finding.state === 'dismissed').length, 'dismissed finding'],
  ] as const
  const parts = counts.flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : []))
  return parts.length > 0 ? `In the JSON report: ${parts.join(', ')}` : ''
}

/** Ends with a line feed. */
export function renderTerminal(report: Report, options: TerminalOptions): string {
  const pen = penFor(options)
  const standing = report.findings.filter(isStanding).sort(bySeverityThenPlace)
  const major = standing.filter(finding => isAtLeast(finding.severity, options.minSeverity))
  const minor = standing.slice(major.length)
  const isReviewed = report.files.some(({ outcome }) => outcome !== 'skipped')
  const clean = report.status === 'complete' && isReviewed && report.findings.every(({ state }) => state === 'fixed')
  const statusStyle: Style = isIncomplete(report) ? ['bold', 'red'] : clean ? ['bold', 'green'] : 'bold'

  const blocks = [
    pen.prose(report.summary),
    ...major.flatMap(finding => inFull(finding, pen)),
    minor.length > 0 ? [pen.paint(`Minor findings (${numeral(minor.length)})`, 'bold')] : [],
    ...minor.map(finding => [...heading(finding, pen), ...explanation(finding, pen)]),
    ...failures(report, pen),
    report.notes.flatMap(note => pen.prose(`Note: ${note}`, '', 'yellow')),
    [
      ...pen.prose(skipped(report), '', 'dim'),
      ...pen.prose(notShown(report), '', 'dim'),
      // Unwrapped, so that a search of the log finds it whole.
      pen.paint(statusLine(report), statusStyle),
      pen.paint([usageLine(report), oneLine(report.model)].filter(Boolean).join(' · '), 'dim'),
    ],
  ]
  return `${blocks.flatMap(lines => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`
}
