// Decides what earlier runs have left for this one to review, and what has become of their findings.
import type { Settings } from '../config/settings.ts'
import { pathsOf } from '../domain/bundle.ts'
import { reachesMinSeverity, withOldPath } from '../domain/overrides.ts'
import type { PriorReview } from '../domain/prior-review.ts'
import type { Lookup } from '../domain/report.ts'
import { recordLookup } from '../pull-request/pushes/lookups.ts'
import { findingsAbout, type PriorFindings, updatePriorFindings } from '../pull-request/pushes/prior-findings.ts'
import type { Push } from '../pull-request/pushes/push.ts'
import { planReuse } from '../pull-request/pushes/reuse.ts'
import type { BundleJob } from '../review/pass.ts'
import type { ReviewContext } from '../review/review-context.ts'
import { keysByPath, type Plan, type PlannedBundle } from './plan-review.ts'

export interface WorkOptions {
  /** What has changed since the prior review. Without it, no earlier review of a file is reused. */
  push?: Push | undefined
  /**
   * The prior review is an unfinished first review of this very code. What is left is bundled and shown as it was then, so
   * that the stored replies fit, and so that a shard keeps to the split of the others.
   */
  resumes?: boolean | undefined
  /** The files are existing code, and not one change. So they get no summary, and are taken to be unrelated. */
  isExistingCode?: boolean | undefined
  /** Called before the first request, with the bundles that are left to review and the files that are not. */
  onPlanned?: ((bundles: PlannedBundle[], reusable: Set<string>) => Promise<void>) | undefined
}

export interface RemainingWork {
  jobs: BundleJob[]
  /** The files whose outcome the jobs decide. */
  takenUp: Set<string>
  /** The bundles of all shards. */
  split: PlannedBundle[]
  /** The further bundles with which this shard confirms that findings are fixed. */
  confirming: PlannedBundle[]
  priorFindings: PriorFindings
  /** The earlier look-ups that this shard passes on, as far as their files are reused. */
  priorLookups: Lookup[]
  /** The jobs add their look-ups here as they run. */
  lookups: Lookup[]
  /** Only the shard with the first bundle gives a new summary, so that the merge cannot pick a stale one. */
  givesSummary: boolean
}

export async function planRemainingWork(
  plan: Plan,
  settings: Settings,
  priorReview: PriorReview,
  context: ReviewContext,
  { push, resumes, isExistingCode, onPlanned }: WorkOptions,
): Promise<RemainingWork> {
  const shard = settings.shard?.index ?? 1
  const keys = keysByPath(plan)
  const reuse = await planReuse(priorReview, keys, push, context, () => (isExistingCode ? [] : plan.bundles))
  const isLeft = (path: string): boolean => !reuse.reusable.has(path)
  const split = resumes ? plan.bundles : plan.bundlesOf(isLeft)
  const planned = split.filter(bundle => pathsOf(bundle).some(isLeft))
  await onPlanned?.(planned, reuse.reusable)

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
  const confirming = plan
    .bundlesOf(path => reuse.reusable.has(path) && pathsToConfirm.has(path))
    .map(bundle => ({ ...bundle, shard }))

  // Another shard may call a finding fixed. This shard's reviewer is not told of it, so that it can report it again.
  const reported = priorFindings.alreadyReported.filter(({ path, unchecked }) => !unchecked || shouldRecheck(path))
  const needsSummary = !isExistingCode && (!priorReview.summary || reuse.reusable.size === 0)
  const lookups: Lookup[] = []
  const isMajor = reachesMinSeverity(settings, settings['min-severity'])
  const jobs = [...ofThisShard, ...confirming].map((bundle): BundleJob => {
    const paths = pathsOf(bundle)
    return {
      bundle,
      profile: plan.profileFor(bundle),
      priorFindings: resumes ? [] : findingsAbout(reported, paths),
      linkedDiffs: resumes ? '' : reuse.linkedDiffs(bundle, priorFindings.findings),
      onLookup: (tool, input, result) => lookups.push(recordLookup(tool, input, result, paths)),
      wantsSummary: needsSummary && bundle === planned[0],
      isShownInline: finding => isMajor(withOldPath(finding, context.files)),
    }
  })
  return {
    jobs,
    takenUp: new Set([...[...pathsInShard].filter(isLeft), ...confirming.flatMap(pathsOf)]),
    split,
    confirming,
    priorFindings,
    priorLookups: shard === 1 || resumes ? (priorReview.lookups ?? []) : [],
    lookups,
    givesSummary: ofThisShard[0] === planned[0] || !needsSummary,
  }
}
