import { z } from 'zod'
import { messageOf, UsageError } from '../domain/errors.ts'
import { bySeverityThenPlace } from '../domain/finding.ts'
import {
  addUsage,
  failedPassesOf,
  type FileResult,
  NO_USAGE,
  type Report,
  reportSchema,
  statusOf,
} from '../domain/report.ts'
import { shortCommit } from '../domain/repository.ts'
import type { TextFile } from '../domain/rule.ts'
import { combineWithPrior, mergeShardCopies } from '../findings/duplicates.ts'
import { withoutOverlappingSuggestions } from '../findings/suggestion.ts'
import { distinctLookups } from '../pull-request/pushes/lookups.ts'

/** Publishing a partial review changes how the next run is split, so one shard cannot be run again alone. */
const RUN_AGAIN = 'Run all the shards again.'

export function parseReport({ path, text }: TextFile): Report {
  try {
    return reportSchema.parse(JSON.parse(text))
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined
    if (issue?.path[0] === 'version' && /"version":\s*\d/.test(text))
      throw new UsageError(`${path} was written by a newer Plumbline. Upgrade this one.`)
    const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error)
    throw new UsageError(`${path} is not a Plumbline report (${cause}). Give a file that \`report-file\` wrote.`)
  }
}

/** A shard that was killed leaves its file empty, and counts as missing. */
export const parseShardReports = (files: TextFile[]): Report[] =>
  files.filter(({ text }) => text !== '').map(parseReport)

function checkSameRun(reports: Report[]): void {
  const differ = (part: (report: Report) => unknown): boolean => new Set(reports.map(part)).size > 1
  if (differ(report => `${report.base}..${report.head}`))
    throw new UsageError('The reports are of different commits. Merge only the shards of one run.')
  if (differ(report => `${report.shard?.count} ${report.shard?.plan}`)) {
    throw new UsageError(
      'The reports split the change differently. Give every shard the same inputs, and run them all again.',
    )
  }
  if (new Set(reports.map(report => report.shard?.index)).size < reports.length)
    throw new UsageError('Two reports are of the same shard. Give each shard once.')
}

function mergeFileResult(file: FileResult, index: number, byShard: Map<number | undefined, Report>): FileResult {
  const { path, key, shards } = file
  if (!shards) return file
  for (const shard of shards) {
    const result = byShard.get(shard)?.files[index]
    if (!result)
      return { path, key, outcome: 'failed', reason: `The report of shard ${shard} is missing. ${RUN_AGAIN}` }
    if (result.outcome === 'failed') return { path, key, outcome: 'failed', reason: result.reason }
  }
  return { path, key, outcome: 'reviewed' }
}

/** Combines the reports of a review's shards into one, as if the review had not been split. */
export function mergeReports(given: Report[]): Report {
  // A shard that stopped before it had a plan counts as missing.
  const reports = given
    .filter(report => report.base !== '')
    .sort((a, b) => (a.shard?.index ?? 0) - (b.shard?.index ?? 0))
  const first = reports[0] ?? given.find(report => report.status === 'failed') ?? given[0]
  if (!first)
    throw new UsageError(
      'There is no report to merge. Check that the shards ran and that their reports were downloaded.',
    )
  checkSameRun(reports)
  if (!first.shard) return first

  const byShard = new Map(reports.map(report => [report.shard?.index, report]))
  const files = first.files.map((file, index) => mergeFileResult(file, index, byShard))
  const kept = combineWithPrior(
    // Every shard finds the same secrets.
    reports.flatMap(report =>
      report.findings.filter(({ state, byCode }) => state === 'new' && (!byCode || report === first)),
    ),
    mergeShardCopies(reports),
  )
  const { status, reason } = statusOf(files, kept)
  const isShardMissing = reports.length < first.shard.count
  return {
    ...first,
    status: isShardMissing ? 'partial' : status,
    summary: reports.find(report => report.summary)?.summary ?? '',
    reason:
      reason ??
      (isShardMissing ? `Only ${reports.length} of ${first.shard.count} shards reported. ${RUN_AGAIN}` : undefined),
    shard: undefined,
    files,
    findings: withoutOverlappingSuggestions(kept),
    dropped: reports.flatMap(report => report.dropped).sort(bySeverityThenPlace),
    notes: [...new Set(reports.flatMap(report => report.notes))].sort(),
    failedPasses: failedPassesOf(reports),
    lookups: distinctLookups(reports.flatMap(report => report.lookups ?? [])),
    runs: reports.every(report => report.runs) ? reports.flatMap(report => report.runs ?? []) : undefined,
    usage: reports.map(report => report.usage).reduce(addUsage, NO_USAGE),
  }
}

/** Merges reports that are to be published for the commit `head`, and refuses those that must not be. */
export function mergeForPublishing(reports: Report[], head: string): Report {
  const report = mergeReports(reports)
  if (report.byAgent)
    throw new UsageError('A coding agent wrote this report, so it cannot be published. Leave out `reports` to review.')
  // This report lacks the findings of earlier runs too, so publishing it would erase them.
  if (report.base === '' && report.status === 'failed')
    throw new UsageError(`No shard got as far as reviewing. ${report.reason ?? 'See their logs.'}`)
  if (report.base !== '' && report.head !== head) {
    throw new UsageError(
      `The reports are of commit ${shortCommit(report.head)}, but this run is of ${shortCommit(head)}. Run the shards again.`,
    )
  }
  return report
}
