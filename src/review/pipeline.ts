import { halve } from '../dispatch/bundling.ts'
import { type Bundle, pathsOf } from '../domain/bundle.ts'
import { messageOf } from '../domain/errors.ts'
import { type DroppedFinding, type Finding, isAtLeast } from '../domain/finding.ts'
import { endsTheRun, ModelError } from '../domain/model.ts'
import { FindingSet } from '../findings/finding-set.ts'
import { without } from '../findings/listing.ts'
import { withReliance } from '../findings/reliance.ts'
import { withoutBrokenSuggestion } from '../findings/suggestion.ts'
import { criticise } from '../reflect/critic.ts'
import { reflect } from '../reflect/reflection.ts'
import { rulesOf } from './briefing.ts'
import type { Pass, Profile } from './efforts.ts'
import { readAsPanel } from './readers/panel.ts'
import { readByHunk } from './readers/per-hunk.ts'
import { secondLook, seriousIn } from './readers/second-look.ts'
import { type BundleJob, readAlone, type Reader } from './readers/single.ts'
import { readWithSmallModel } from './readers/small-model.ts'
import type { ReviewContext } from './review-context.ts'

/** The share of the window that added context may take. */
const CONTEXT_SHARE = 0.1
const MAX_SPLITS = 4

const READERS: Record<Profile['readers'], Reader> = {
  reviewer: readAlone,
  panel: readAsPanel,
  'per-hunk': readByHunk,
  small: readWithSmallModel,
}

export interface BundleResult {
  findings: Finding[]
  dropped: DroppedFinding[]
  summary: string
  /** The files that were not fully reviewed, with why. */
  failures: [path: string, reason: string][]
  failedPasses: string[]
}

type Gaps = Pick<BundleResult, 'failures' | 'failedPasses'>

/**
 * The passes after the first reading. One that fails removes nothing, and says so. It leaves its files unfinished if
 * it could have added findings, or if the run ended under it.
 */
async function refine(
  context: ReviewContext,
  job: BundleJob,
  findingSet: FindingSet,
  finished: boolean,
): Promise<Gaps> {
  const { profile, bundle, minSeverity } = job
  const gaps: Gaps = { failures: [], failedPasses: [] }
  const optionally = async (pass: Pass | 'critic', label: string, run: () => Promise<void>): Promise<void> => {
    if (pass === 'critic' ? profile.readers !== 'panel' : !profile.passes.includes(pass)) return
    const concerned = pass === 'second-look' ? seriousIn(findingSet.findings) : findingSet.findings
    await run().catch((error: unknown) => {
      context.note(`${label} failed, so some findings are shown without it. ${messageOf(error)}`)
      gaps.failedPasses.push(pass)
      if (pass !== 'second-look' && !endsTheRun(error)) return
      const own = pathsOf(bundle).filter(path => concerned.some(finding => finding.path === path))
      for (const path of own.length > 0 ? own : pathsOf(bundle)) gaps.failures.push([path, messageOf(error)])
    })
  }
  await optionally('critic', 'The critic', async () => {
    const { rejected, severities } = await criticise(context, findingSet.findings)
    findingSet.take(findingSet.findings, without(findingSet.findings, rejected))
    for (const [finding, severity] of severities) finding.severity = severity
  })
  if (finished) await optionally('second-look', 'The second look', () => secondLook(context, job, findingSet))
  const prominent = (): Finding[] => findingSet.findings.filter(finding => isAtLeast(finding.severity, minSeverity))
  await optionally('reflection', 'Reflection', async () => {
    const checked = profile.reflectsOn === 'inline' ? prominent() : findingSet.findings
    const reflection = { parts: bundle.parts, wholeDiff: profile.reflectsOn === 'whole-diff' }
    findingSet.take(checked, await reflect(context.model, checked, reflection))
  })
  return gaps
}

/** Reviews the halves of a bundle that was too big. What its own reading had handed in is kept. */
async function inHalves(
  context: ReviewContext,
  job: BundleJob,
  halves: Bundle[],
  splits: number,
  own: BundleResult,
): Promise<BundleResult> {
  const results = [own]
  for (const bundle of halves) results.push(await reviewBundle(context, { ...job, bundle }, splits + 1))
  return {
    findings: results.flatMap(result => result.findings),
    dropped: results.flatMap(result => result.dropped),
    summary: results.find(result => result.summary)?.summary ?? '',
    failures: results.flatMap(result => result.failures),
    failedPasses: results.flatMap(result => result.failedPasses),
  }
}

/** Whatever the model does, what it had handed in is kept. */
export async function reviewBundle(context: ReviewContext, job: BundleJob, splits = 0): Promise<BundleResult> {
  const { bundle, profile } = job
  const paths = pathsOf(bundle)
  const maxContextTokens = (context.contextWindow * CONTEXT_SHARE) / 4 ** splits
  const { claims, rejected, summary, seenPaths, failure } = await READERS[profile.readers](
    context,
    job,
    maxContextTokens,
  )

  const ruleFiles = rulesOf(bundle)
    .filter(rule => rule.tier !== 'built-in')
    .map(rule => rule.source)
  const findingSet = new FindingSet(context, { paths, ruleFiles })
  await findingSet.add(claims)
  await findingSet.reject(rejected ?? [])
  const { failures, failedPasses } = await refine(context, job, findingSet, !failure)
  const seen = [...new Set([...seenPaths, ...paths])]
  const findings = await Promise.all(
    findingSet.findings.map(async finding =>
      withReliance(await withoutBrokenSuggestion(finding, context.head, context.syntax), seen, context.head),
    ),
  )
  const result = { findings, dropped: findingSet.dropped, summary, failures, failedPasses }
  if (!failure) return result

  const isTooBig =
    failure instanceof ModelError && (failure.kind === 'context-length' || failure.kind === 'output-limit')
  const halves = isTooBig && splits < MAX_SPLITS ? halve(bundle) : []
  if (halves.length > 0) return inHalves(context, job, halves, splits, result)
  return { ...result, failures: paths.map(path => [path, messageOf(failure)]) }
}
