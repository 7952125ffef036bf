import { readTextFile } from '../adapters/files.ts'
import { findFiles } from '../adapters/find-files.ts'
import { mergeForPublishing, parseShardReports } from '../app/merge.ts'
import type { Report } from '../domain/report.ts'

/** Merges the reports at `locations`. A shard is one of several jobs that each review a part of the commit `head`. */
export function mergeShardReports(locations: string[], workspace: string, head: string): Report {
  // A location that matches no file is not an error here, because the merge reports missing shards.
  const found = new Set(locations.flatMap(location => findFiles(location, workspace, '**/*.json')))
  const files = [...found].map(file => readTextFile(file))
  return mergeForPublishing(parseShardReports(files), head)
}
