import { paragraphs, sentences } from '../../agent/prompt.ts'
import { formatDollars } from '../../domain/cost.ts'
import { codeSpan, sanitizeInline, sanitizeLog } from '../sanitize.ts'
import { clip, formatNumber, oneLine, pluralize, table } from '../text.ts'
import type { Counts, NamedCounts, Period, Stats } from './tally.ts'

/** The JSON has every row, and whole names. */
const MAX_ROWS = 30
const MAX_NAME_LENGTH = 80
const OUTCOMES = ['Findings', 'Fixed', 'Dismissed', 'Merged while open', 'Open, not merged']

interface Style {
  title(text: string): string
  /** For untrusted names of rules and folders, and for amounts. */
  literal(text: string): string
  prose(text: string): string
  table(rows: string[][]): string
}

const share = (part: number, whole: number): string =>
  whole > 0 ? `${formatNumber(part)} (${Math.round((100 * part) / whole)}%)` : '0'

const cells = ({ findings, fixed, dismissed, mergedWhileOpen, notMerged }: Counts): string[] => [
  formatNumber(findings),
  ...[fixed, dismissed, mergedWhileOpen, notMerged].map(part => share(part, findings)),
]

function spendText({ cost, knownCost }: Period, style: Style): string {
  if (knownCost === undefined) return 'unknown'
  return `${style.literal(formatDollars(knownCost))}${cost === undefined ? ' + unknown' : ''}`
}

function overview({ total, pullRequestsRead }: Stats, style: Style): string {
  const { pullRequests, findings, fixed, cost } = total
  const read = pluralize(pullRequestsRead, 'recent pull request')
  if (pullRequestsRead === 0) return 'No pull request was opened in that time.'
  if (pullRequests === 0) return `Plumbline has no comments on ${read}.`
  return sentences(
    `Plumbline reviewed ${formatNumber(pullRequests)} of ${read}.`,
    `It reported ${pluralize(findings, 'finding')}, with ${share(fixed, findings)} fixed.`,
    !!cost && fixed > 0 && `That is an estimated ${style.literal(formatDollars(cost / fixed))} for each one fixed.`,
  )
}

function render(stats: Stats, style: Style): string {
  const { total, byMonth, bySeverity, byLens, byRule, mostlyDismissed } = stats
  const path = (name: string): string => style.literal(clip(oneLine(name), MAX_NAME_LENGTH))
  const counts = (title: string, rows: NamedCounts[], show: (name: string) => string = String): string | false =>
    rows.length > 0 &&
    paragraphs(
      style.table([[title, ...OUTCOMES], ...rows.slice(0, MAX_ROWS).map(row => [show(row.name), ...cells(row)])]),
      rows.length > MAX_ROWS && `The JSON format has ${pluralize(rows.length - MAX_ROWS, 'more row')}.`,
    )
  const periods = [...byMonth, { name: 'All', ...total }].map(period => [
    period.name,
    formatNumber(period.pullRequests),
    ...cells(period),
    spendText(period, style),
  ])
  return paragraphs(
    style.title(`Plumbline on ${style.literal(oneLine(stats.repository))}`),
    overview(stats, style),
    ...stats.notes.map(note => `Note: ${style.prose(note)}`),
    byMonth.length > 0 && style.table([['Month opened', 'Pull requests', ...OUTCOMES, 'Estimated spend'], ...periods]),
    counts('Severity', bySeverity),
    counts('Lens', byLens),
    counts('Rule', byRule, path),
    counts('Mostly dismissed rule', mostlyDismissed.rules, path),
    counts('Mostly dismissed folder', mostlyDismissed.folders, path),
  )
}

function markdownTable([heading = [], ...rows]: string[][]): string {
  const alignment = heading.map((_, column) => (column === 0 ? '---' : '--:'))
  // A bar ends a cell even inside code, and a backslash before it would undo its escape.
  const escape = (cell: string): string => cell.replace(/(\\*)\|/g, '$1$1\\|')
  return [heading, alignment, ...rows].map(row => `| ${row.map(escape).join(' | ')} |`).join('\n')
}

export const statsAsText = (stats: Stats): string =>
  `${sanitizeLog(render(stats, { title: String, literal: String, prose: oneLine, table }))}\n`

export const statsAsMarkdown = (stats: Stats): string =>
  `${sanitizeLog(render(stats, { title: text => `### ${text}`, literal: codeSpan, prose: sanitizeInline, table: markdownTable }))}\n`
