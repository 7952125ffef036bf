import { cacheFolder } from '../../adapters/files.ts'
import { FolderReviewStore } from '../../adapters/review-store.ts'
import { digest } from '../../domain/fingerprint.ts'
import { type Report, reportSchema } from '../../domain/report.ts'
import { log } from '../options.ts'

export const storeFor = (env: NodeJS.ProcessEnv): FolderReviewStore => new FolderReviewStore(cacheFolder(env))

const nameFor = (root: string): string => `last-${digest(root)}`

/** The report of the latest local review in the working tree at `root`, if it is still stored. */
export const lastReview = (root: string, env: NodeJS.ProcessEnv): Report | undefined =>
  storeFor(env).read(nameFor(root), reportSchema)

/**
 * Stores the report for `lastReview`, unless it reviewed nothing, and tells of anything that the store could not keep.
 * No later review reuses it.
 */
export function saveLastReview(root: string, store: FolderReviewStore, report: Report): void {
  if (report.files.length === 0 || report.status === 'failed') return
  store.evict()
  // Otherwise, after a write that failed, `fix` would take an older review for this one.
  store.remove(nameFor(root))
  store.write(nameFor(root), report)
  if (store.failure)
    log(
      `This review could not be kept for the next run (${store.failure}). Set PLUMBLINE_CACHE to another folder. Until then, \`plumbline fix\` needs --report.`,
    )
}
