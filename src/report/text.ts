import { groupBy } from '../domain/collections.ts'
import { bySeverityThenPlace, type DroppedFinding, type Finding, isAtLeast } from '../domain/finding.ts'
import type { FileResult, Report } from '../domain/report.ts'

// oxlint-disable-next-line no-control-regex
const ANSI_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]/g
/** The two joiners stay: Persian, Indic scripts and emoji are spelt with them. */
const UNPRINTABLE = /(?![\n\t\u200c]|\u200d)[\p{Cc}\p{Cf}\p{Cs}]/gu

/** Removes colour codes and control, bidirectional and invisible characters. Line breaks become line feeds. */
export const printable = (text: string): string =>
  text
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(ANSI_SEQUENCE, '')
    .replace(UNPRINTABLE, '')

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, ' ').trim()

export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`

const LINE_FEED = 0x0a

/** Takes at most `size` bytes of UTF-8 from `start`. It ends after a line if it can, and never inside a character. */
export function sliceBytes(text: string, start: number, size: number): { slice: string; next?: number } {
  const rest = Buffer.from(text).subarray(start)
  if (rest.length <= size) return { slice: rest.toString() }
  const wholeLines = rest.subarray(0, rest.lastIndexOf(LINE_FEED, size - 1) + 1).toString()
  const slice =
    wholeLines || new TextDecoder('utf-8', { ignoreBOM: true }).decode(rest.subarray(0, size), { stream: true })
  return { slice, next: start + Buffer.byteLength(slice) }
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1)

export const formatNumber = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',')

export const pluralize = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`

/** Names the first `max` items, and counts the rest. */
export function listFirst(items: string[], max: number, show: (item: string) => string = String): string {
  const more = items.length > max ? ` and ${formatNumber(items.length - max)} more` : ''
  return items.slice(0, max).map(show).join(', ') + more
}

export const findingLocation = ({ path, startLine, endLine }: Finding): string =>
  `${path}:${startLine}${endLine > startLine ? `-${endLine}` : ''}`

/** The start of a fingerprint, with its running number if it has one. */
export const shortId = ({ fingerprint }: Finding): string => fingerprint.replace(/^([\da-f]{8})[\da-f]+/, '$1')

export const filesWithOutcome = (report: Report, outcome: FileResult['outcome']): FileResult[] =>
  report.files.filter(file => file.outcome === outcome)

/** The reasons given to a finding that the report holds in other words. */
const REPEAT = /^(Duplicate of|Already (reported|dismissed)): /

/** The high and critical findings that were dropped, other than repeats. A model may have dropped one wrongly. */
export const seriousDrops = (report: Report): DroppedFinding[] =>
  report.dropped
    .filter(({ severity, reason }) => isAtLeast(severity, 'high') && !REPEAT.test(reason))
    .sort(bySeverityThenPlace)

/** Groups paths by reason. The rarest reason comes first, since a reader is least likely to expect it. */
export function pathsByReason(files: FileResult[]): [reason: string, paths: string[]][] {
  return [...groupBy(files, file => file.reason || 'no reason recorded')]
    .map(([reason, group]): [string, string[]] => [reason, group.map(file => file.path)])
    .sort(([, a], [, b]) => a.length - b.length)
}

/** The first `textColumns` columns are set to the left, the others to the right. */
export function table(rows: string[][], textColumns = 1): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map(row => row[column]?.length ?? 0)))
  const padded = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0)
  return rows.map(row => row.map(padded).join('   ').trimEnd()).join('\n')
}
