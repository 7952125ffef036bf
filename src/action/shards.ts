import { existsSync } from 'node:fs'
import path from 'node:path'
import { filesUnder, isFolder, readTextFile } from '../adapters/files.ts'
import { mergeReports, parseReport } from '../app/merge.ts'
import { UsageError } from '../domain/errors.ts'
import { exactGlob } from '../domain/globs.ts'
import type { Report } from '../domain/report.ts'

/** A location that matches no file is not an error here, because the merge reports missing shards. */
function findReportFiles(locations: string[], workspace: string): string[] {
  const files = locations.flatMap(location => {
    const segments = path.resolve(workspace, location).split(path.sep)
    const firstGlob = segments.findIndex(step => /[*?{]/.test(step))
    const start = segments.slice(0, firstGlob === -1 ? undefined : firstGlob).join(path.sep)
    if (!isFolder(start)) return existsSync(start) ? [start] : []
    const matches = exactGlob(firstGlob === -1 ? '**/*.json' : segments.slice(firstGlob).join('/'))
    return filesUnder(start)
      .filter(matches)
      .map(name => path.join(start, name))
  })
  return [...new Set(files)]
}

/** Merges the reports at `locations`. A shard is one of several jobs that each review a part of the commit `head`. */
export function mergeShardReports(locations: string[], workspace: string, head: string): Report {
  const files = findReportFiles(locations, workspace).map(file => readTextFile(file))
  // A shard that was killed leaves its file empty.
  const report = mergeReports(files.filter(({ text }) => text !== '').map(parseReport))
  if (report.byAgent)
    throw new UsageError('A coding agent wrote this report, so it cannot be published. Leave out `reports` to review.')
  // This report lacks the findings of earlier runs too, so publishing it would erase them.
  if (report.base === '' && report.status === 'failed')
    throw new UsageError(`No shard got as far as reviewing. ${report.reason ?? 'See their logs.'}`)
  if (report.base !== '' && report.head !== head) {
    throw new UsageError(
      `The reports are of commit ${report.head.slice(0, 7)}, but this run is of ${head.slice(0, 7)}. Run the shards again.`,
    )
  }
  return report
}
