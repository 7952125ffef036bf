import { existsSync } from 'node:fs'
import path from 'node:path'
import { filesUnder, isFolder, readTextFile } from '../adapters/files.ts'
import { mergeReports, parseReport } from '../app/merge.ts'
import { UsageError } from '../domain/errors.ts'
import { exactGlob } from '../domain/globs.ts'
import type { Report } from '../domain/report.ts'

/** A location that matches nothing is a missing shard, which the merge reports. */
function reportFiles(locations: string[], workspace: string): string[] {
  const files = locations.flatMap(location => {
    const steps = path.resolve(workspace, location).split(path.sep)
    const firstGlob = steps.findIndex(step => /[*?{]/.test(step))
    const start = steps.slice(0, firstGlob === -1 ? undefined : firstGlob).join(path.sep)
    if (!isFolder(start)) return existsSync(start) ? [start] : []
    const matches = exactGlob(firstGlob === -1 ? '**/*.json' : steps.slice(firstGlob).join('/'))
    return filesUnder(start)
      .filter(matches)
      .map(name => path.join(start, name))
  })
  return [...new Set(files)]
}

/** The one report of the shards that `reports` names, which must be of the commit that this run is about. */
export function mergedShards(locations: string[], workspace: string, head: string): Report {
  const files = reportFiles(locations, workspace).map(file => readTextFile(file))
  // A shard that was killed leaves its file empty.
  const report = mergeReports(files.filter(({ text }) => text !== '').map(parseReport))
  // Such a report holds no earlier finding either, so publishing it would wipe them out.
  if (report.base === '' && report.status === 'failed')
    throw new UsageError(`No shard got as far as reviewing. ${report.reason ?? 'See their logs.'}`)
  if (report.base !== '' && report.head !== head) {
    throw new UsageError(
      `The reports are of commit ${report.head.slice(0, 7)}, but this run is of ${head.slice(0, 7)}. Run the shards again.`,
    )
  }
  return report
}
