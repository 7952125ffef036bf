import type { Settings } from '../config/settings.ts'
import { leavesUnfinished } from '../dispatch/select.ts'
import { pathsOf } from '../domain/bundle.ts'
import { byPath } from '../domain/collections.ts'
import { bySeverityThenPlace, type Finding, isMoreSevere } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import { reachesMinSeverity, withOldPath } from '../domain/overrides.ts'
import { NO_PRIOR_REVIEW } from '../domain/prior-review.ts'
import { failedPassesOf, type FileResult, type Lookup, type Report, statusOf } from '../domain/report.ts'
import { combineWithPrior } from '../findings/duplicates.ts'
import { withoutOverlappingSuggestions } from '../findings/suggestion.ts'
import { type PriorReviewWithObjections, withDismissals } from '../pull-request/dismissals/dismissals.ts'
import { classifyReplies, type LessonOffer } from '../pull-request/dismissals/refusals.ts'
import { markCoveredByLessons } from '../pull-request/lessons/repeats.ts'
import { updateOverview } from '../pull-request/overview/update.ts'
import { distinctLookups, recordLookup } from '../pull-request/pushes/lookups.ts'
import {
  duplicateCandidates,
  findingsAbout,
  type PriorFindings,
  updatePriorFindings,
} from '../pull-request/pushes/prior-findings.ts'
import type { Push } from '../pull-request/pushes/push.ts'
import { planReuse } from '../pull-request/pushes/reuse.ts'
import type { BundleJob } from '../review/pass.ts'
import { checkPricesKnown } from './cost-limit.ts'
import type { Plan, PlannedBundle } from './plan-review.ts'
import { type MergedResult, type Progress, reviewBundles } from './review-bundles.ts'
import { type ReviewServices, startSession } from './session.ts'

export interface ReviewOptions extends ReviewServices {
  priorReview?: PriorReviewWithObjections | undefined
  /** What has changed since `priorReview`. Without it, no earlier review of a file is reused. */
  push?: Push | undefined
  /**
   * `priorReview` is an unfinished first review of this very code. What is left is bundled and shown as it was then, so
   * that the stored replies fit, and so that a shard keeps to the split of the others.
   */
  resumes?: boolean | undefined
  /** The files are existing code, and not one change. So they get no summary, and are taken to be unrelated. */
  isExistingCode?: boolean | undefined
  /** Called before the first request, with the bundles that are left to review and the files that are not. */
  onPlanned?: ((bundles: PlannedBundle[], reusable: Set<string>) => Promise<void>) | undefined
  /** Asks for the guide and the requirements check that a pull request's summary shows. */
  wantsOverview?: boolean | undefined
  /** Given by a run that can reply to a dismissal whose reason is general. */
  offerLesson?: LessonOffer | undefined
  onProgress?: ((progress: Progress) => void) | undefined
  /** Called after each bundle. `report` gives the report as it would be if the run ended at the time of that call. */
  onPartialReport?: ((report: () => Report) => void) | undefined
}

/** Updates the findings of earlier runs. One stays open if it was found again, or if the review of its fix failed. */
function priorFindingsAfterReview(
  priorFindings: PriorFindings,
  results: MergedResult[],
  failures: Map<string, string>,
): Finding[] {
  const stillOpen = new Map<string, Finding>()
  for (const { finding, paths } of priorFindings.unconfirmed)
    if (paths.some(path => failures.has(path))) stillOpen.set(finding.fingerprint, finding)
  const mostSevere = new Map<string, Finding>()
  for (const [old, again] of results.flatMap(result => result.repeats)) {
    const other = mostSevere.get(old.fingerprint)
    if (other && !isMoreSevere(again, other)) continue
    mostSevere.set(old.fingerprint, again)
    stillOpen.set(old.fingerprint, priorFindings.mergeRepeat(old, again))
  }
  return priorFindings.findings.map(finding => stillOpen.get(finding.fingerprint) ?? finding)
}

/** `split` says which shards have each file, and `reviewed` holds the files that this run took up. */
function fileResults(
  plan: Plan,
  split: PlannedBundle[],
  reviewed: Set<string>,
  failures: Map<string, string>,
  shard: Settings['shard'],
): FileResult[] {
  const placements = byPath(split.flatMap(bundle => pathsOf(bundle).map(path => ({ path, shard: bundle.shard }))))
  return plan.files.map(({ file: { path }, skipped, key }) => {
    if (skipped) return { path, outcome: leavesUnfinished(skipped) ? 'failed' : 'skipped', reason: skipped, key }
    if (!placements.has(path)) return { path, outcome: 'reused', key }
    const shards = shard && [...new Set(placements.get(path)?.map(placement => placement.shard))]
    if (shard && !shards?.includes(shard.index))
      return { path, outcome: 'skipped', reason: 'in another shard', key, shards }
    if (!reviewed.has(path)) return { path, outcome: 'reused', key, shards }
    return { path, outcome: failures.has(path) ? 'failed' : 'reviewed', reason: failures.get(path), key, shards }
  })
}

/** Reviews a planned change. A failure of the model does not reject: it shows in the report as unfinished files. */
export async function reviewChange(plan: Plan, settings: Settings, options: ReviewOptions): Promise<Report> {
  const { push, onProgress, resumes, isExistingCode } = options
  await checkPricesKnown(options.model, settings)
  const session = startSession(plan, settings, options)
  const { context } = session
  const priorReview = await classifyReplies(options.priorReview ?? NO_PRIOR_REVIEW, context, options.offerLesson)
  const shard = settings.shard?.index ?? 1

  // On a later push, decide which files need a new review, and what has become of the earlier findings.
  const keys = new Map(plan.files.map(({ file, key }) => [file.path, key]))
  const reuse = await planReuse(priorReview, keys, push, context)
  const isLeft = (path: string): boolean => !reuse.reusable.has(path)
  const split = resumes ? plan.bundles : plan.bundlesOf(isLeft)
  const planned = split.filter(bundle => pathsOf(bundle).some(isLeft))
  await options.onPlanned?.(planned, reuse.reusable)
  const ofThisShard = planned.filter(bundle => bundle.shard === shard)
  const [pathsInShard, pathsInAnyShard] = [new Set(ofThisShard.flatMap(pathsOf)), new Set(planned.flatMap(pathsOf))]
  // Each shard rechecks the earlier findings in its own files. The first shard also takes the files that no shard has.
  const shouldRecheck = (path: string): boolean => pathsInShard.has(path) || (shard === 1 && !pathsInAnyShard.has(path))
  const secrets = new Map(plan.files.flatMap(file => [...file.secretValues]))
  // Nothing was edited before a run that resumes, so no finding needs a recheck.
  const reusable = resumes ? new Set(keys.keys()) : reuse.reusable
  const priorFindings = await updatePriorFindings(
    priorReview,
    { ...reuse, reusable, keys, push, secrets, shouldRecheck, isExistingCode },
    context,
  )

  // The recheck sees little code, so when it calls a finding fixed or less severe, a full review must confirm that.
  const pathsToConfirm = new Set(priorFindings.unconfirmed.flatMap(({ paths }) => paths))
  const bundlesToConfirmFixes = plan
    .bundlesOf(path => reuse.reusable.has(path) && pathsToConfirm.has(path))
    .map(bundle => ({ ...bundle, shard }))
  const bundles = [...ofThisShard, ...bundlesToConfirmFixes]
  const takenUp = new Set([...[...pathsInShard].filter(isLeft), ...bundlesToConfirmFixes.flatMap(pathsOf)])

  const needsSummary = !isExistingCode && (!priorReview.summary || reuse.reusable.size === 0)
  const lookups: Lookup[] = []
  const isMajor = reachesMinSeverity(settings, settings['min-severity'])
  const jobs = bundles.map((bundle): BundleJob => {
    const paths = pathsOf(bundle)
    return {
      bundle,
      profile: plan.profileFor(bundle),
      priorFindings: resumes ? [] : findingsAbout(priorFindings.alreadyReported, paths),
      linkedDiffs: resumes ? '' : reuse.linkedDiffs(bundle, priorFindings.findings),
      onLookup: (tool, input, result) => lookups.push(recordLookup(tool, input, result, paths)),
      wantsSummary: needsSummary && bundle === planned[0],
      isShownInline: finding => isMajor(withOldPath(finding, context.files)),
    }
  })

  function reportOf(results: MergedResult[]): Report {
    const failures = new Map(results.flatMap(result => result.failures))
    const files = fileResults(plan, [...split, ...bundlesToConfirmFixes], takenUp, failures, settings.shard)
    const findings = combineWithPrior(
      [...priorFindings.newSecrets, ...results.flatMap(result => result.findings)],
      priorFindingsAfterReview(priorFindings, results, failures),
    )
    const carriesLookups = shard === 1 || resumes
    const reused = new Set(files.flatMap(({ path, outcome }) => (outcome === 'reused' && carriesLookups ? path : [])))
    const carriedLookups = (priorReview.lookups ?? [])
      .map(lookup => ({ ...lookup, paths: lookup.paths.filter(path => reused.has(path)) }))
      .filter(({ paths }) => paths.length > 0)
    // Only the shard with the first bundle gives the summary, so that the merge cannot pick a stale one.
    const summary = ofThisShard[0] === planned[0] || !needsSummary ? results[0]?.summary || priorReview.summary : ''
    return {
      version: 1,
      ...statusOf(files, findings),
      base: plan.change.base,
      head: plan.change.head,
      model: settings.model ?? '',
      summary,
      shard: settings.shard && {
        ...settings.shard,
        // The merge compares this digest, to be sure that all shards divided the same change in the same way.
        plan: digest([[...keys], split.map(bundle => [bundle.shard, pathsOf(bundle)])]),
        settings: {
          'min-severity': settings['min-severity'],
          'fail-on': settings['fail-on'],
          'fail-on-incomplete': settings['fail-on-incomplete'],
        },
      },
      overrides: settings.overrides,
      files,
      findings: withoutOverlappingSuggestions(withDismissals(findings, priorReview)).map(finding =>
        withOldPath(finding, context.files),
      ),
      dropped: [priorFindings, ...results].flatMap(result => result.dropped).sort(bySeverityThenPlace),
      notes: [...session.notes].sort(),
      failedPasses: failedPassesOf(results),
      lookups: distinctLookups([...carriedLookups, ...lookups]),
      usage: session.usage(),
    }
  }

  const results = await reviewBundles(session, jobs, {
    priorFindingsFor: (path, found) => duplicateCandidates(path, found, priorFindings),
    onProgress,
    onResult: soFar => options.onPartialReport?.(() => reportOf(soFar)),
  })
  const report = reportOf(results)
  const findings = await markCoveredByLessons(report.findings, priorReview.lessons, context)
  // Every shard knows the whole change, so the first one writes the overview for all.
  const writesOverview = options.wantsOverview && shard === 1 && !plan.profile.onlyReviews
  const overview = writesOverview ? await updateOverview(priorReview, report, context) : undefined
  return { ...report, findings, overview, notes: [...session.notes].sort(), usage: session.usage() }
}
