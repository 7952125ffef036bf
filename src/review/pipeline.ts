import { halve } from '../dispatch/bundling.ts'
import { type Bundle, pathsOf } from '../domain/bundle.ts'
import { messageOf } from '../domain/errors.ts'
import { type DroppedFinding, type Finding, isAtLeast } from '../domain/finding.ts'
import { endsTheRun, ModelError } from '../domain/model.ts'
import { withReliance } from '../findings/reliance.ts'
import { withoutBrokenSuggestion } from '../findings/suggestion.ts'
import { without } from '../findings/listing.ts'
import { reflect } from '../reflect/reflection.ts'
import { Sieve } from '../findings/finding-set.ts'
import { rulesOf } from './briefing.ts'
import { criticise } from '../reflect/critic.ts'
import type { Pass, Profile } from './efforts.ts'
import { readAsPanel } from './readers/panel.ts'
import { readByHunk } from './readers/per-hunk.ts'
import { type BundleJob, readAlone, type Reader } from './readers/single.ts'
import { secondLook, seriousIn } from './readers/second-look.ts'
import { readWithSmallModel } from './readers/small-model.ts'
import type { Workbench } from './review-context.ts'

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
async function refine(bench: Workbench, job: BundleJob, sieve: Sieve, finished: boolean): Promise<Gaps> {
  const { profile, bundle, minSeverity } = job
  const gaps: Gaps = { failures: [], failedPasses: [] }
  const optionally = async (pass: Pass | 'critic', label: string, run: () => Promise<void>): Promise<void> => {
    if (pass === 'critic' ? profile.readers !== 'panel' : !profile.passes.includes(pass)) return
    const concerned = pass === 'second-look' ? seriousIn(sieve.findings) : sieve.findings
    await run().catch((error: unknown) => {
      bench.note(`${label} failed, so some findings are shown without it. ${messageOf(error)}`)
      gaps.failedPasses.push(pass)
      if (pass !== 'second-look' && !endsTheRun(error)) return
      const own = pathsOf(bundle).filter(path => concerned.some(finding => finding.path === path))
      for (const path of own.length > 0 ? own : pathsOf(bundle)) gaps.failures.push([path, messageOf(error)])
    })
  }
  await optionally('critic', 'The critic', async () => {
    const { rejected, severities } = await criticise(bench, sieve.findings)
    sieve.take(sieve.findings, without(sieve.findings, rejected))
    for (const [finding, severity] of severities) finding.severity = severity
  })
  if (finished) await optionally('second-look', 'The second look', () => secondLook(bench, job, sieve))
  const prominent = (): Finding[] => sieve.findings.filter(finding => isAtLeast(finding.severity, minSeverity))
  await optionally('reflection', 'Reflection', async () => {
    const checked = profile.reflectsOn === 'inline' ? prominent() : sieve.findings
    const reflection = { parts: bundle.parts, wholeDiff: profile.reflectsOn === 'whole-diff' }
    sieve.take(checked, await reflect(bench.model, checked, reflection))
  })
  return gaps
}

/** Reviews the halves of a bundle that was too big. What its own reading had handed in is kept. */
async function inHalves(
  bench: Workbench,
  job: BundleJob,
  halves: Bundle[],
  splits: number,
  own: BundleResult,
): Promise<BundleResult> {
  const results = [own]
  for (const bundle of halves) results.push(await reviewBundle(bench, { ...job, bundle }, splits + 1))
  return {
    findings: results.flatMap(result => result.findings),
    dropped: results.flatMap(result => result.dropped),
    summary: results.find(result => result.summary)?.summary ?? '',
    failures: results.flatMap(result => result.failures),
    failedPasses: results.flatMap(result => result.failedPasses),
  }
}

/** Whatever the model does, what it had handed in is kept. */
export async function reviewBundle(bench: Workbench, job: BundleJob, splits = 0): Promise<BundleResult> {
  const { bundle, profile } = job
  const paths = pathsOf(bundle)
  const maxContextTokens = (bench.contextWindow * CONTEXT_SHARE) / 4 ** splits
  const { claims, rejected, summary, seenPaths, failure } = await READERS[profile.readers](bench, job, maxContextTokens)

  const ruleFiles = rulesOf(bundle)
    .filter(rule => rule.tier !== 'built-in')
    .map(rule => rule.source)
  const sieve = new Sieve(bench, { paths, ruleFiles })
  await sieve.add(claims)
  await sieve.reject(rejected ?? [])
  const { failures, failedPasses } = await refine(bench, job, sieve, !failure)
  const seen = [...new Set([...seenPaths, ...paths])]
  const findings = await Promise.all(
    sieve.findings.map(async finding =>
      withReliance(await withoutBrokenSuggestion(finding, bench.head, bench.syntax), seen, bench.head),
    ),
  )
  const result = { findings, dropped: sieve.dropped, summary, failures, failedPasses }
  if (!failure) return result

  const isTooBig =
    failure instanceof ModelError && (failure.kind === 'context-length' || failure.kind === 'output-limit')
  const halves = isTooBig && splits < MAX_SPLITS ? halve(bundle) : []
  if (halves.length > 0) return inHalves(bench, job, halves, splits, result)
  return { ...result, failures: paths.map(path => [path, messageOf(failure)]) }
}
