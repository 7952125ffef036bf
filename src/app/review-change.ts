import pLimit from 'p-limit'
import type { Settings } from '../config/settings.ts'
import { leavesUnfinished } from '../dispatch/select.ts'
import { type Bundle, pathsOf } from '../domain/bundle.ts'
import { byPath } from '../domain/collections.ts'
import { messageOf } from '../domain/errors.ts'
import { bySeverityThenPlace, type Finding, isGraver } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import { endsTheRun } from '../domain/model.ts'
import { NO_PRIOR_REVIEW } from '../domain/prior-review.ts'
import { failedPassesOf, type FileResult, type Lookup, type Report, statusOf, type Usage } from '../domain/report.ts'
import { isNear, mergeDuplicates, mergeFindings } from '../findings/duplicates.ts'
import { withoutOverlappingSuggestions } from '../findings/suggestion.ts'
import { type PriorReviewWithObjections, withDismissals } from '../pull-request/dismissals/dismissals.ts'
import { withRepliesRead } from '../pull-request/dismissals/refusals.ts'
import { distinctLookups, lookupOf } from '../pull-request/pushes/lookups.ts'
import {
  candidatesFor,
  concerning,
  type PriorFindings,
  updatePriorFindings,
} from '../pull-request/pushes/prior-findings.ts'
import type { Push } from '../pull-request/pushes/push.ts'
import { reuseOf } from '../pull-request/pushes/reuse.ts'
import { type BundleResult, reviewBundle } from '../review/pipeline.ts'
import type { ReviewContext } from '../review/review-context.ts'
import type { Plan, PlannedBundle } from './plan-review.ts'
import { type Reviewer, startSession } from './session.ts'

export interface Progress {
  done: number
  /** How many of those were not finished. */
  failed: number
  total: number
  findings: number
  usage: Usage
}

export interface ReviewOptions extends Reviewer {
  earlier?: PriorReviewWithObjections | undefined
  /** What has changed since `earlier`. Without it, no earlier review of a file is reused. */
  push?: Push | undefined
  onProgress?: ((progress: Progress) => void) | undefined
}

interface MergedResult extends BundleResult {
  /** The earlier findings that were found again, each with its new wording. */
  repeats: [earlier: Finding, again: Finding][]
}

const EMPTY: BundleResult = { findings: [], dropped: [], summary: '', failures: [], failedPasses: [] }

const failedBundle = (bundle: Bundle, error: unknown): BundleResult => ({
  ...EMPTY,
  failures: pathsOf(bundle).map(path => [path, messageOf(error)]),
})

async function withDuplicatesMerged(
  context: ReviewContext,
  result: BundleResult,
  history?: PriorFindings,
): Promise<MergedResult> {
  if (!context.comparesFindings) return { ...result, repeats: [] }
  const { kept, dropped, repeats, error } = await mergeDuplicates(context.model, result.findings, (path, found) =>
    history ? candidatesFor(path, found, history) : [],
  )
  const merged = { ...result, findings: kept, dropped: [...result.dropped, ...dropped], repeats: [...repeats] }
  if (!error) return merged
  context.note(`Findings could not be compared, so all are kept and some may repeat others. ${messageOf(error)}`)
  const stopped = endsTheRun(error) ? kept.map(({ path }): [string, string] => [path, messageOf(error)]) : []
  return { ...merged, failedPasses: [...result.failedPasses, 'duplicates'], failures: [...stopped, ...result.failures] }
}

/** The reviewer of one bundle can comment on a file of another. */
async function mergedAcrossBundles(context: ReviewContext, results: MergedResult[]): Promise<MergedResult[]> {
  const bundleOf = new Map(results.flatMap(result => result.findings.map(finding => [finding, result] as const)))
  const shared = new Set(
    [...byPath([...bundleOf.keys()]).values()].flatMap(inFile =>
      inFile.filter(a => inFile.some(b => bundleOf.get(a) !== bundleOf.get(b) && isNear(a, b))),
    ),
  )
  return [
    ...results.map(result => ({ ...result, findings: result.findings.filter(finding => !shared.has(finding)) })),
    await withDuplicatesMerged(context, { ...EMPTY, findings: [...shared] }),
  ]
}

/** A finding that the review found again stands, and so does one whose fix a failed review could not confirm. */
function earlierAfterReview(history: PriorFindings, results: MergedResult[], failures: Map<string, string>): Finding[] {
  const standing = new Map<string, Finding>()
  for (const { finding, paths } of history.unconfirmed)
    if (paths.some(path => failures.has(path))) standing.set(finding.fingerprint, finding)
  const gravest = new Map<string, Finding>()
  for (const [old, again] of results.flatMap(result => result.repeats)) {
    const other = gravest.get(old.fingerprint)
    if (other && !isGraver(again, other)) continue
    gravest.set(old.fingerprint, again)
    standing.set(old.fingerprint, history.foundAgain(old, again))
  }
  return history.findings.map(finding => standing.get(finding.fingerprint) ?? finding)
}

function fileResults(
  plan: Plan,
  bundles: PlannedBundle[],
  failures: Map<string, string>,
  shard: Settings['shard'],
): FileResult[] {
  const placements = byPath(bundles.flatMap(bundle => pathsOf(bundle).map(path => ({ path, shard: bundle.shard }))))
  return plan.files.map(({ file: { path }, skipped, key }) => {
    if (skipped) return { path, outcome: leavesUnfinished(skipped) ? 'failed' : 'skipped', reason: skipped, key }
    if (!placements.has(path)) return { path, outcome: 'reused', key }
    const shards = shard && [...new Set(placements.get(path)?.map(placement => placement.shard))]
    if (shard && !shards?.includes(shard.index))
      return { path, outcome: 'skipped', reason: 'in another shard', key, shards }
    return { path, outcome: failures.has(path) ? 'failed' : 'reviewed', reason: failures.get(path), key, shards }
  })
}

/** Reviews what the plan gives this run. It resolves whatever the model does: failures are in the report. */
export async function review(plan: Plan, settings: Settings, options: ReviewOptions): Promise<Report> {
  const { push, onProgress } = options
  const { context, notes, usage, stopped } = startSession(plan, settings, options)
  const earlier = await withRepliesRead(options.earlier ?? NO_PRIOR_REVIEW, context)
  const shard = settings.shard?.index ?? 1

  const keys = new Map(plan.files.map(({ file, key }) => [file.path, key]))
  const reuse = await reuseOf(earlier, keys, push, context)
  const planned = plan.bundlesOf(path => !reuse.reusable.has(path))
  const own = planned.filter(bundle => bundle.shard === shard)
  const [ours, anyones] = [new Set(own.flatMap(pathsOf)), new Set(planned.flatMap(pathsOf))]
  // A shard checks the earlier findings in its own files, and the first also those in files that none reviews.
  const checks = (path: string): boolean => ours.has(path) || (shard === 1 && !anyones.has(path))
  const secrets = new Map(plan.files.flatMap(file => [...file.secretValues]))
  const history = await updatePriorFindings(earlier, { ...reuse, keys, push, secrets, checks }, context)

  // The check sees little code, so what it calls fixed or milder is confirmed by a review.
  const inDoubt = new Set(history.unconfirmed.flatMap(({ paths }) => paths))
  const confirming = plan
    .bundlesOf(path => reuse.reusable.has(path) && inDoubt.has(path))
    .map(bundle => ({ ...bundle, shard }))
  const bundles = [...own, ...confirming]

  const needsSummary = !earlier.summary || reuse.reusable.size === 0
  const lookups: Lookup[] = []
  const progress = { done: 0, failed: 0, total: bundles.length, findings: 0 }
  onProgress?.({ ...progress, usage: usage() })
  const ofBundles = await pLimit(settings.concurrency).map(bundles, async bundle => {
    const paths = pathsOf(bundle)
    const job = {
      bundle,
      profile: plan.profile,
      earlier: concerning(history.said, paths),
      linkedDiffs: reuse.linkedDiffs(bundle, history.findings),
      onLookup: (tool: string, input: unknown, result: string) => lookups.push(lookupOf(tool, input, result, paths)),
      wantsSummary: needsSummary && bundle === planned[0],
      minSeverity: settings['min-severity'],
    }
    const reviewed = stopped.aborted
      ? failedBundle(bundle, stopped.reason)
      : await reviewBundle(context, job).catch((error: unknown) => failedBundle(bundle, error))
    const result = await withDuplicatesMerged(context, reviewed, history)
    progress.done++
    if (result.failures.length > 0) progress.failed++
    progress.findings += result.findings.length
    onProgress?.({ ...progress, usage: usage() })
    return { ...result, summary: job.wantsSummary ? result.summary : '' }
  })
  const results = await mergedAcrossBundles(context, ofBundles)

  const failures = new Map(results.flatMap(result => result.failures))
  const files = fileResults(plan, [...planned, ...confirming], failures, settings.shard)
  const findings = mergeFindings(
    [...history.newSecrets, ...results.flatMap(result => result.findings)],
    earlierAfterReview(history, results, failures),
  )
  const reused = new Set(files.flatMap(({ path, outcome }) => (outcome === 'reused' && shard === 1 ? path : [])))
  const carriedLookups = (earlier.lookups ?? [])
    .map(lookup => ({ ...lookup, paths: lookup.paths.filter(path => reused.has(path)) }))
    .filter(({ paths }) => paths.length > 0)
  // Only the shard with the first bundle gives the summary, so that the merge cannot pick a stale one.
  const summary = own[0] === planned[0] || !needsSummary ? results[0]?.summary || earlier.summary : ''
  return {
    version: 1,
    ...statusOf(files, findings),
    base: plan.change.base,
    head: plan.change.head,
    model: settings.model ?? '',
    summary,
    shard: settings.shard && {
      ...settings.shard,
      plan: digest([[...keys], planned.map(bundle => [bundle.shard, pathsOf(bundle)])]),
      settings: {
        'min-severity': settings['min-severity'],
        'fail-on': settings['fail-on'],
        'fail-on-incomplete': settings['fail-on-incomplete'],
      },
    },
    files,
    findings: withoutOverlappingSuggestions(withDismissals(findings, earlier)),
    dropped: [history, ...results].flatMap(result => result.dropped).sort(bySeverityThenPlace),
    notes: [...notes].sort(),
    failedPasses: failedPassesOf(results),
    lookups: distinctLookups([...carriedLookups, ...lookups]),
    usage: usage(),
  }
}
