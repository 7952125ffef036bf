import { readTextFile } from '../adapters/files.ts'
import { findFiles } from '../adapters/find-files.ts'
import { mergeReports, parseReport } from '../app/merge.ts'
import { UsageError } from '../domain/errors.ts'
import type { Report } from '../domain/report.ts'
import { shortCommit } from '../domain/repository.ts'

/** Merges the reports at `locations`. A shard is one of several jobs that each review a part of the commit `head`. */
export function mergeShardReports(locations: string[], workspace: string, head: string): Report {
  // A location that matches no file is not an error here, because the merge reports missing shards.
  const found = new Set(locations.flatMap(location => findFiles(location, workspace, '**/*.json')))
  const files = [...found].map(file => readTextFile(file))
  // A shard that was killed leaves its file empty.
  const report = mergeReports(files.filter(({ text }) => text !== '').map(parseReport))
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
