import { halveBundle } from '../dispatch/bundling.ts'
import { type Bundle, pathsOf } from '../domain/bundle.ts'
import { messageOf } from '../domain/errors.ts'
import type { DroppedFinding, Finding } from '../domain/finding.ts'
import { isFatalModelError, ModelError } from '../domain/model.ts'
import { FindingSet, withRelatedFiles } from '../findings/finding-set.ts'
import { dropWithReasons } from '../findings/listing.ts'
import { withoutBrokenSuggestion } from '../findings/suggestion.ts'
import { rulesOf } from './briefing.ts'
import { leadsOf } from './leads.ts'
import type { BundleJob, Pass } from './pass.ts'
import type { ReviewContext } from './review-context.ts'

/** The share of the model's window that related code may take. */
export const CONTEXT_SHARE = 0.2
/** How often a bundle that is too big for the model is halved. */
const MAX_SPLITS = 4

export interface BundleResult {
  findings: Finding[]
  dropped: DroppedFinding[]
  summary: string
  /** The files that were not fully reviewed. */
  failures: [path: string, reason: string][]
  failedPasses: string[]
}

type PassFailures = Pick<BundleResult, 'failures' | 'failedPasses'>

export const failuresOf = (paths: string[], error: unknown): BundleResult['failures'] =>
  paths.map(path => [path, messageOf(error)])

/** Runs a pass and applies its result to the findings. A pass that fails removes nothing. */
async function runPass(context: ReviewContext, job: BundleJob, pass: Pass, set: FindingSet): Promise<PassFailures> {
  const selected = pass.select(set.findings, job)
  try {
    const { removed, severities = [] } = selected.length > 0 ? await pass.run(context, job, selected) : {}
    if (removed) set.applyFilter(selected, dropWithReasons(selected, removed))
    for (const [finding, severity] of severities) finding.severity = severity
    return { failures: [], failedPasses: [] }
  } catch (error) {
    context.note(`${pass.label} failed, so some findings are shown without it. ${messageOf(error)}`)
    if (!isFatalModelError(error)) return { failures: [], failedPasses: [pass.name] }
    // A run that was cancelled or ran out of budget is unfinished, whichever pass it was in.
    const paths = pathsOf(job.bundle).filter(path => set.findings.some(finding => finding.path === path))
    return { failures: failuresOf(paths.length > 0 ? paths : pathsOf(job.bundle), error), failedPasses: [pass.name] }
  }
}

/** Reviews each half of a bundle that was too big, and keeps what the reading of the whole had found. */
async function reviewHalves(
  context: ReviewContext,
  job: BundleJob,
  halves: Bundle[],
  splits: number,
  ofWhole: BundleResult,
): Promise<BundleResult> {
  const results = [ofWhole]
  for (const bundle of halves) results.push(await reviewBundle(context, { ...job, bundle }, splits + 1))
  return {
    findings: results.flatMap(result => result.findings),
    dropped: results.flatMap(result => result.dropped),
    summary: results.find(result => result.summary)?.summary ?? '',
    failures: results.flatMap(result => result.failures),
    failedPasses: results.flatMap(result => result.failedPasses),
  }
}

const isTooBig = (failure: unknown): boolean =>
  failure instanceof ModelError && (failure.kind === 'context-length' || failure.kind === 'output-limit')

/** Runs the profile's reader and then its passes. If the model fails midway, what it had reported is kept. */
export async function reviewBundle(context: ReviewContext, job: BundleJob, splits = 0): Promise<BundleResult> {
  const { bundle, profile } = job
  const paths = pathsOf(bundle)
  // After a split the related code shrinks faster than the diff, since it may be what made the request too big.
  const maxContextTokens = (context.contextWindow * CONTEXT_SHARE) / 4 ** splits
  const { claims, rejected = [], summary, seenPaths, failure } = await profile.read(context, job, maxContextTokens)

  const ruleFiles = rulesOf(bundle).flatMap(rule => (rule.tier === 'built-in' ? [] : rule.source))
  const set = new FindingSet(context, { paths, ruleFiles, leads: leadsOf(bundle, context) })
  await set.add(claims)
  await set.reject(rejected)

  const outcomes: PassFailures[] = []
  for (const pass of profile.passes) outcomes.push(await runPass(context, job, pass, set))

  const seen = [...new Set([...seenPaths, ...paths])]
  const findings = await Promise.all(
    set.findings.map(async finding =>
      withRelatedFiles(await withoutBrokenSuggestion(finding, context.head, context.syntax), seen, context.head),
    ),
  )
  const result = {
    findings,
    dropped: set.dropped,
    summary,
    failures: outcomes.flatMap(outcome => outcome.failures),
    failedPasses: outcomes.flatMap(outcome => outcome.failedPasses),
  }
  if (!failure) return result

  const halves = isTooBig(failure) && splits < MAX_SPLITS ? halveBundle(bundle) : []
  if (halves.length > 0) return reviewHalves(context, job, halves, splits, result)
  return { ...result, failures: failuresOf(paths, failure) }
}
