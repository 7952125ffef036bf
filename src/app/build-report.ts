import type { Settings } from '../config/settings.ts'
import { leavesUnfinished } from '../dispatch/select.ts'
import { pathsOf } from '../domain/bundle.ts'
import { byPath } from '../domain/collections.ts'
import { bySeverityThenPlace, type Finding, isMoreSevere } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import { withOldPath } from '../domain/overrides.ts'
import { failedPassesOf, type FileResult, pathsWithOutcome, type Report, statusOf } from '../domain/report.ts'
import { combineWithPrior } from '../findings/duplicates.ts'
import { withoutOverlappingSuggestions } from '../findings/suggestion.ts'
import { type PriorReviewWithObjections, withDismissals } from '../pull-request/dismissals/dismissals.ts'
import { distinctLookups } from '../pull-request/pushes/lookups.ts'
import type { PriorFindings } from '../pull-request/pushes/prior-findings.ts'
import type { Plan } from './plan-review.ts'
import type { RemainingWork } from './remaining-work.ts'
import type { MergedResult } from './review-bundles.ts'
import type { Session } from './session.ts'

interface Run {
  plan: Plan
  settings: Settings
  session: Session
  priorReview: PriorReviewWithObjections
  work: RemainingWork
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

function fileResults(
  plan: Plan,
  { split, confirming, takenUp }: RemainingWork,
  failures: Map<string, string>,
  shard: Settings['shard'],
): FileResult[] {
  const placements = byPath(
    [...split, ...confirming].flatMap(bundle => pathsOf(bundle).map(path => ({ path, shard: bundle.shard }))),
  )
  return plan.files.map(({ file: { path }, skipped, key }) => {
    if (skipped) return { path, outcome: leavesUnfinished(skipped) ? 'failed' : 'skipped', reason: skipped, key }
    if (!placements.has(path)) return { path, outcome: 'reused', key }
    const shards = shard && [...new Set(placements.get(path)?.map(placement => placement.shard))]
    if (shard && !shards?.includes(shard.index))
      return { path, outcome: 'skipped', reason: 'in another shard', key, shards }
    if (!takenUp.has(path)) return { path, outcome: 'reused', key, shards }
    return { path, outcome: failures.has(path) ? 'failed' : 'reviewed', reason: failures.get(path), key, shards }
  })
}

/** Joins the results of a run's bundles with what still holds of the earlier runs. */
export function buildReport({ plan, settings, session, priorReview, work }: Run, results: MergedResult[]): Report {
  const { priorFindings } = work
  const failures = new Map(results.flatMap(result => result.failures))
  const files = fileResults(plan, work, failures, settings.shard)
  const findings = combineWithPrior(
    [...priorFindings.newSecrets, ...results.flatMap(result => result.findings)],
    priorFindingsAfterReview(priorFindings, results, failures),
  )
  const reused = pathsWithOutcome(files, 'reused')
  const carriedLookups = work.priorLookups
    .map(lookup => ({ ...lookup, paths: lookup.paths.filter(path => reused.has(path)) }))
    .filter(({ paths }) => paths.length > 0)
  return {
    version: 1,
    ...statusOf(files, findings),
    base: plan.change.base,
    head: plan.change.head,
    model: settings.model ?? '',
    summary: work.givesSummary ? results[0]?.summary || priorReview.summary : '',
    shard: settings.shard && {
      ...settings.shard,
      // The merge compares this digest, to be sure that all shards divided the same change in the same way.
      plan: digest([
        plan.files.map(({ file, key }) => [file.path, key]),
        work.split.map(bundle => [bundle.shard, pathsOf(bundle)]),
      ]),
      settings: {
        'min-severity': settings['min-severity'],
        'fail-on': settings['fail-on'],
        'fail-on-incomplete': settings['fail-on-incomplete'],
      },
    },
    overrides: settings.overrides,
    files,
    findings: withoutOverlappingSuggestions(withDismissals(findings, priorReview)).map(finding =>
      withOldPath(finding, session.context.files),
    ),
    dropped: [priorFindings, ...results].flatMap(result => result.dropped).sort(bySeverityThenPlace),
    notes: [...session.notes].sort(),
    failedPasses: failedPassesOf(results),
    lookups: distinctLookups([...carriedLookups, ...work.lookups]),
    usage: session.usage(),
  }
}
