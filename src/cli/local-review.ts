import type { Plan } from '../app/plan-review.ts'
import type { Progress } from '../app/review-bundles.ts'
import { reviewChange } from '../app/review-change.ts'
import type { ReviewServices } from '../app/session.ts'
import type { Settings } from '../config/settings.ts'
import type { Report } from '../domain/report.ts'
import { saveLastReview } from './last-review.ts'
import type { LocalChangeSource } from './local-change.ts'

export interface LocalReviewOptions extends ReviewServices {
  /** False asks the model afresh. The result is still stored. */
  cache?: boolean | undefined
  onProgress?: ((progress: Progress) => void) | undefined
}

/** Reviews a local change and stores the result. It writes nothing to standard output. */
export async function reviewLocally(
  source: LocalChangeSource,
  plan: Plan,
  settings: Settings,
  env: NodeJS.ProcessEnv,
  options: LocalReviewOptions,
): Promise<Report> {
  const report = await reviewChange(plan, settings, options)
  saveLastReview(source.root, env, report)
  return report
}
