import { styleText } from 'node:util'
import { splitLines } from '../domain/change.ts'
import { bySeverityThenPlace, isOpen, type Finding, type Severity } from '../domain/finding.ts'
import { creditName } from '../domain/lead.ts'
import { reachesMinSeverity } from '../domain/overrides.ts'
import { unmetRequirements } from '../domain/overview.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { sanitizeLog } from './sanitize.ts'
import { notesWithoutReason, statusLine, usageLine } from './status.ts'
import {
  clip,
  filesWithOutcome,
  findingLocation,
  formatNumber,
  listFirst,
  oneLine,
  pathsByReason,
  pluralize,
  printable,
  seriousDrops,
  shortId,
} from './text.ts'

export interface Display {
  colour: boolean
  /** In columns. Prose is wrapped to it; paths and proposed code are left whole for copying. */
  width: number
}

interface TerminalOptions extends Display {
  /** Findings below this severity are shown without code. */
  minSeverity: Severity
  /** Whether `plumbline fix` knows this review. */
  offersFix?: boolean
}

type Style = Parameters<typeof styleText>[0]

type Formatter = ReturnType<typeof createFormatter>

const SEVERITY_STYLES: Record<Severity, Style> = {
  critical: ['bold', 'red'],
  high: 'red',
  medium: 'yellow',
  low: 'blue',
}
const MIN_WIDTH = 40
const MAX_EXCERPT_LINES = 8
const MAX_NAMED_FILES = 5
const MAX_LISTED_FILES = 20
const INDENT = '  '

function wrapLine(line: string, width: number): string[] {
  const indent = ' '.repeat(Math.min(line.length - line.trimStart().length, width / 2))
  const lines: string[] = []
  let current = ''
  for (const word of line.trim().split(/[ \t]+/)) {
    if (current && current.length + 1 + word.length > width) {
      lines.push(current)
      current = ''
    }
    current += (current ? ' ' : indent) + word
  }
  return [...lines, current.trimEnd()]
}

/** Breaks prose at spaces. Fenced code and words longer than a line are left whole. */
function wrap(text: string, width: number): string[] {
  if (!text.trim()) return []
  let inFence = false
  return text
    .trim()
    .split('\n')
    .flatMap(line => {
      if (/^\s*```/.test(line)) inFence = !inFence
      return inFence ? line : wrapLine(line, width)
    })
}

/** All output goes through a formatter, which sanitizes after wrapping, since wrapping decides what starts a line. */
function createFormatter(options: Display) {
  const width = Math.max(options.width, MIN_WIDTH)
  const styled = (text: string, style?: Style): string =>
    options.colour && style ? styleText(style, sanitizeLog(text), { validateStream: false }) : sanitizeLog(text)
  const prose = (text: string, indent = '', style?: Style): string[] =>
    wrap(printable(text), width - indent.length).map(line => line && styled(indent + line, style))
  return { width, styled, prose }
}

function heading(finding: Finding, format: Formatter): string[] {
  const place = oneLine(findingLocation(finding)) + (finding.side === 'LEFT' ? ' (removed)' : '')
  const severity = format.styled(finding.severity, SEVERITY_STYLES[finding.severity])
  // A dropped finding has no id that `fix` accepts.
  const details = 'reason' in finding ? finding.lens : `${finding.lens}  id ${oneLine(shortId(finding))}`
  return [
    `${format.styled(place, 'cyan')}  ${severity}  ${format.styled(details, 'dim')}`,
    ...format.prose(oneLine(finding.title), INDENT, 'bold'),
  ]
}

const codeLines = (code: string): string[] => splitLines(printable(code).replaceAll('\t', '    '))

/** Shows the finding's code, with the prefix that `gutter` gives for each line number. */
function excerpt(finding: Finding, format: Formatter, gutter: (line: number) => string, style: Style): string[] {
  const lines = codeLines(finding.code)
  const shown = lines
    .slice(0, MAX_EXCERPT_LINES)
    .map((line, index) =>
      format.styled(clip(`${INDENT}${gutter(finding.startLine + index)} ${line}`, format.width), style),
    )
  const hidden = lines.length - shown.length
  return hidden > 0 ? [...shown, format.styled(`${INDENT}… ${pluralize(hidden, 'more line')}`, 'dim')] : shown
}

const marked = (code: string, mark: string, style: Style, format: Formatter): string[] =>
  codeLines(code).map(line => format.styled(`${INDENT}${mark} ${line}`, style))

function fix(finding: Finding, format: Formatter): string[] {
  const proposed = (code: string, mark: string): string[] => marked(code, mark, 'green', format)
  if (finding.suggestion !== undefined) {
    const removed = excerpt(finding, format, () => '-', 'red')
    return [format.styled(`${INDENT}Suggested change:`, 'dim'), ...removed, ...proposed(finding.suggestion, '+')]
  }
  return finding.sketch ? [format.styled(`${INDENT}Possible fix:`, 'dim'), ...proposed(finding.sketch, '│')] : []
}

const explanation = ({ title, message, rule, linter }: Finding, format: Formatter): string[] => [
  ...format.prose(message === title ? '' : message, INDENT),
  ...format.prose(rule ? `Rule: ${rule}` : '', INDENT, 'dim'),
  ...format.prose(linter ? `Flagged by ${creditName(linter)}` : '', INDENT, 'dim'),
]

function findingWithCode(finding: Finding, format: Formatter): string[][] {
  const gutter = (line: number): string => `${String(line).padStart(String(finding.endLine).length)} │`
  return [
    heading(finding, format),
    excerpt(finding, format, gutter, 'dim'),
    explanation(finding, format),
    fix(finding, format),
  ]
}

function failures(report: Report, format: Formatter): string[][] {
  return pathsByReason(filesWithOutcome(report, 'failed')).map(([reason, paths]) => {
    const title = reason === report.reason ? 'Not reviewed, for the reason below:' : `Not reviewed: ${reason}`
    const more = paths.length > MAX_LISTED_FILES ? [`and ${formatNumber(paths.length - MAX_LISTED_FILES)} more`] : []
    const listed = [...paths.slice(0, MAX_LISTED_FILES), ...more]
    return [...format.prose(title, '', 'red'), ...listed.map(path => format.styled(INDENT + oneLine(path)))]
  })
}

function fixed(report: Report, format: Formatter): string[] {
  const findings = report.findings.filter(({ state }) => state === 'fixed').sort(bySeverityThenPlace)
  if (findings.length === 0) return []
  return [
    format.styled(`Fixed (${formatNumber(findings.length)})`, ['bold', 'green']),
    ...findings.map(({ path, title }) => format.styled(INDENT + oneLine(`${path}: ${title}`))),
  ]
}

function fixHint(findings: Finding[]): string {
  const count = findings.filter(({ suggestion }) => suggestion !== undefined).length
  return count > 0
    ? `To apply ${pluralize(count, 'suggested change')}, run \`plumbline fix\`, or \`plumbline fix ID\`.`
    : ''
}

function skipped(report: Report): string[] {
  return pathsByReason(filesWithOutcome(report, 'skipped')).map(
    ([reason, paths]) => `Skipped (${reason}): ${listFirst(paths, MAX_NAMED_FILES, oneLine)}`,
  )
}

function dropped(report: Report, format: Formatter): string[][] {
  const findings = seriousDrops(report)
  if (findings.length === 0) return []
  return [
    [format.styled(`Dropped high or critical findings (${formatNumber(findings.length)})`, 'bold')],
    ...findings.map(finding => [...heading(finding, format), ...format.prose(oneLine(finding.reason), INDENT)]),
  ]
}

function notShown(report: Report): string {
  const counts = [
    [report.dropped.length, 'dropped finding'],
    [report.findings.filter(finding => finding.state === 'dismissed').length, 'dismissed finding'],
  ] as const
  const parts = counts.flatMap(([count, noun]) => (count > 0 ? pluralize(count, noun) : []))
  return parts.length > 0 ? `In the JSON report: ${parts.join(', ')}` : ''
}

const joinBlocks = (blocks: string[][]): string =>
  blocks.flatMap(lines => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')

/** A finding with its suggestion as a diff. Nothing is shortened, because a person approves what this shows. */
export function renderSuggestion(finding: Finding, display: Display): string {
  const format = createFormatter(display)
  const diff = [...marked(finding.code, '-', 'red', format), ...marked(finding.suggestion ?? '', '+', 'green', format)]
  return joinBlocks([heading(finding, format), explanation(finding, format), diff])
}

/** Ends with a line feed. */
export function renderTerminal(report: Report, options: TerminalOptions): string {
  const format = createFormatter(options)
  const standing = report.findings.filter(isOpen).sort(bySeverityThenPlace)
  const isMajor = reachesMinSeverity(report, options.minSeverity)
  const major = standing.filter(isMajor)
  const minor = standing.filter(finding => !isMajor(finding))
  const isReviewed = report.files.some(({ outcome }) => outcome !== 'skipped')
  const clean = report.status === 'complete' && isReviewed && report.findings.every(({ state }) => state === 'fixed')
  const statusStyle: Style = isIncomplete(report) ? ['bold', 'red'] : clean ? ['bold', 'green'] : 'bold'

  const blocks = [
    format.prose(report.summary),
    unmetRequirements(report.overview).flatMap(({ text, reason }) =>
      format.prose(`Required by a linked issue, but not met: ${text} · ${reason}`),
    ),
    ...major.flatMap(finding => findingWithCode(finding, format)),
    minor.length > 0 ? [format.styled(`Minor findings (${formatNumber(minor.length)})`, 'bold')] : [],
    ...minor.map(finding => [...heading(finding, format), ...explanation(finding, format)]),
    fixed(report, format),
    ...dropped(report, format),
    ...failures(report, format),
    notesWithoutReason(report).flatMap(note => format.prose(`Note: ${note}`, '', 'yellow')),
    [
      ...skipped(report).flatMap(line => format.prose(line, '', 'dim')),
      ...format.prose(notShown(report), '', 'dim'),
      ...format.prose(options.offersFix ? fixHint(standing) : '', '', 'dim'),
      // Unwrapped, so that a search of the log finds it whole.
      format.styled(statusLine(report), statusStyle),
      format.styled([usageLine(report), oneLine(report.model)].filter(Boolean).join(' · '), 'dim'),
    ],
  ]
  return `${joinBlocks(blocks)}\n`
}
