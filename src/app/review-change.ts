import type { Settings } from '../config/settings.ts'
import { gateStrictness } from '../domain/overrides.ts'
import { NO_PRIOR_REVIEW } from '../domain/prior-review.ts'
import type { Report } from '../domain/report.ts'
import type { PriorReviewWithObjections } from '../pull-request/dismissals/dismissals.ts'
import { classifyReplies, type LessonOffer } from '../pull-request/dismissals/refusals.ts'
import { markCoveredByLessons } from '../pull-request/lessons/repeats.ts'
import { updateOverview } from '../pull-request/overview/update.ts'
import { duplicateCandidates } from '../pull-request/pushes/prior-findings.ts'
import { buildReport } from './build-report.ts'
import { checkPricesKnown } from './cost-limit.ts'
import type { Plan } from './plan-review.ts'
import { planRemainingWork, type WorkOptions } from './remaining-work.ts'
import { type Progress, reviewBundles } from './review-bundles.ts'
import { type ReviewServices, startSession } from './session.ts'

export interface ReviewOptions extends ReviewServices, WorkOptions {
  priorReview?: PriorReviewWithObjections | undefined
  /** Asks for the guide and the requirements check that a pull request's summary shows. */
  wantsOverview?: boolean | undefined
  /** Given by a run that can reply to a dismissal whose reason is general. */
  offerLesson?: LessonOffer | undefined
  onProgress?: ((progress: Progress) => void) | undefined
  /** Called after each bundle. `report` gives the report as it would be if the run ended at the time of that call. */
  onPartialReport?: ((report: () => Report) => void) | undefined
}

/** Reviews a planned change. A failure of the model does not reject: it shows in the report as unfinished files. */
export async function reviewChange(plan: Plan, settings: Settings, options: ReviewOptions): Promise<Report> {
  await checkPricesKnown(options.model, settings)
  const session = startSession(plan, settings, options)
  const { context } = session
  const priorReview = await classifyReplies(options.priorReview ?? NO_PRIOR_REVIEW, context, options.offerLesson)
  const work = await planRemainingWork(plan, settings, priorReview, context, options)
  const run = { plan, settings, session, priorReview, work }
  const strictness = gateStrictness(settings, settings['fail-on'])
  const results = await reviewBundles(session, work.jobs, {
    // A finding would escape its file's gate if it were merged into one under a laxer `fail-on`.
    priorFindingsFor: (path, found) =>
      duplicateCandidates(path, found, work.priorFindings).filter(
        old => strictness(old) >= strictness({ path, oldPath: context.files.get(path)?.oldPath }),
      ),
    onProgress: options.onProgress,
    onResult: soFar => options.onPartialReport?.(() => buildReport(run, soFar)),
  })
  const report = buildReport(run, results)
  const findings = await markCoveredByLessons(report.findings, priorReview.lessons, context)
  // Every shard knows the whole change, so the first one writes the overview for all.
  const writesOverview = options.wantsOverview && (settings.shard?.index ?? 1) === 1 && !plan.profile.onlyReviews
  const overview = writesOverview ? await updateOverview(priorReview, report, context) : undefined
  return { ...report, findings, overview, notes: [...session.notes].sort(), usage: session.usage() }
}
