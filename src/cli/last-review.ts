import { cacheFolder } from '../adapters/files.ts'
import { FolderReviewStore } from '../adapters/review-store.ts'
import { messageOf } from '../domain/errors.ts'
import { digest } from '../domain/fingerprint.ts'
import { type Report, reportSchema } from '../domain/report.ts'
import { log } from './options.ts'

const nameFor = (root: string): string => `last-${digest(root)}`

/** The report of the latest local review in the working tree at `root`, if it is still stored. */
export const lastReview = (root: string, env: NodeJS.ProcessEnv): Report | undefined =>
  new FolderReviewStore(cacheFolder(env)).read(nameFor(root), reportSchema)

/** Stores the report for `lastReview`. No later review reuses it. A failure is only logged, and gives false. */
export function saveLastReview(root: string, env: NodeJS.ProcessEnv, report: Report): boolean {
  const store = new FolderReviewStore(cacheFolder(env))
  try {
    store.evict()
    store.write(nameFor(root), report)
    return true
  } catch (error) {
    log(`This review could not be kept for the next run (${messageOf(error)}). Set PLUMBLINE_CACHE to another folder.`)
    return false
  }
}
