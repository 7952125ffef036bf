import { localWork } from '../../adapters/git/local-work.ts'
import { reviewWithCache } from '../../app/cache/review-with-cache.ts'
import type { Plan, PlannedBundle } from '../../app/plan-review.ts'
import { describeEstimate, previewOf } from '../../app/preview.ts'
import type { Progress } from '../../app/review-bundles.ts'
import type { ReviewServices } from '../../app/session.ts'
import type { Settings } from '../../config/settings.ts'
import { isIncomplete, type Report } from '../../domain/report.ts'
import { log } from '../options.ts'
import type { LocalChangeSource } from './change.ts'
import { saveLastReview, storeFor } from './last-review.ts'

export interface LocalReviewOptions extends ReviewServices {
  /** False asks the model afresh. The result is still stored. */
  cache?: boolean | undefined
  onProgress?: ((progress: Progress) => void) | undefined
}

/** Reviews what has changed since the last local review, and stores the result. It prints nothing on stdout. */
export async function reviewLocally(
  source: LocalChangeSource,
  plan: Plan,
  settings: Settings,
  env: NodeJS.ProcessEnv,
  { cache = true, ...options }: LocalReviewOptions,
): Promise<Report> {
  const work = await localWork(source.repository, source.selection, source.revisions.head)
  const { existingPaths } = source
  const store = storeFor(env)
  const onPlanned = async (bundles: PlannedBundle[], reusable: Set<string>): Promise<void> => {
    const preview = await previewOf(plan, settings, options.model.prices, bundles)
    for (const line of describeEstimate(preview, reusable, settings)) log(line)
  }
  const report = await reviewWithCache(
    source,
    plan,
    settings,
    { store, work: { ...work, existingPaths }, reuses: cache },
    { ...options, onPlanned: existingPaths && onPlanned },
  )
  saveLastReview(source.root, store, report)
  const hasStopped = isIncomplete(report) && report.usage.outputTokens > 0
  if (existingPaths && !store.failure && hasStopped)
    report.notes.push(`To go on from here, run the same command again${cache ? '' : ' without --no-cache'}.`)
  return report
}
