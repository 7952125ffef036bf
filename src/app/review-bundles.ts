import pLimit from 'p-limit'
import { pathsOf } from '../domain/bundle.ts'
import { byPath } from '../domain/collections.ts'
import { messageOf } from '../domain/errors.ts'
import type { Finding } from '../domain/finding.ts'
import { isFatalModelError } from '../domain/model.ts'
import type { Usage } from '../domain/report.ts'
import { isNear, mergeDuplicates } from '../findings/duplicates.ts'
import type { BundleJob } from '../review/pass.ts'
import { type BundleResult, failuresOf, reviewBundle } from '../review/pipeline.ts'
import type { ReviewContext } from '../review/review-context.ts'
import type { Session } from './session.ts'

/** `done`, `failed` and `total` count bundles. */
export interface Progress {
  done: number
  /** How many of the done bundles were not fully reviewed. */
  failed: number
  total: number
  findings: number
  usage: Usage
}

export interface MergedResult extends BundleResult {
  /** The findings of earlier runs that were found again, each with its new wording. */
  repeats: [prior: Finding, again: Finding][]
}

interface Options {
  /** Gives the findings of earlier runs that new findings in a file could be repeating. */
  priorFindingsFor: (path: string, found: Finding[]) => Finding[]
  onProgress: ((progress: Progress) => void) | undefined
  /** Called after each bundle, with a list of every job's result that is kept current. Unfinished jobs count as failed. */
  onResult: (results: MergedResult[]) => void
}

const EMPTY: MergedResult = { findings: [], dropped: [], summary: '', failures: [], failedPasses: [], repeats: [] }

const failedResult = ({ bundle }: BundleJob, error: unknown): MergedResult => ({
  ...EMPTY,
  failures: failuresOf(pathsOf(bundle), error),
})

async function withDuplicatesMerged(
  context: ReviewContext,
  result: BundleResult,
  priorFindingsFor: Options['priorFindingsFor'],
): Promise<MergedResult> {
  const { kept, dropped, repeats, error } = await mergeDuplicates(context.model, result.findings, priorFindingsFor)
  const merged = { ...result, findings: kept, dropped: [...result.dropped, ...dropped], repeats: [...repeats] }
  if (!error) return merged
  context.note(`Findings could not be compared, so all are kept and some may repeat others. ${messageOf(error)}`)
  const unfinished = isFatalModelError(error) ? kept.map(finding => finding.path) : []
  const failures = [...failuresOf(unfinished, error), ...result.failures]
  return { ...merged, failedPasses: [...result.failedPasses, 'duplicates'], failures }
}

/** The reviewer of one bundle can comment on a file of another, so two bundles can report the same bug. */
async function mergeAcrossBundles(context: ReviewContext, results: MergedResult[]): Promise<MergedResult[]> {
  const resultOf = new Map(results.flatMap(result => result.findings.map(finding => [finding, result] as const)))
  const neighbours = new Set(
    [...byPath([...resultOf.keys()]).values()].flatMap(inFile =>
      inFile.filter(a => inFile.some(b => resultOf.get(a) !== resultOf.get(b) && isNear(a, b))),
    ),
  )
  return [
    ...results.map(result => ({ ...result, findings: result.findings.filter(finding => !neighbours.has(finding)) })),
    await withDuplicatesMerged(context, { ...EMPTY, findings: [...neighbours] }, () => []),
  ]
}

/** Reviews bundles side by side, and merges the findings that repeat each other or those of earlier runs. */
export async function reviewBundles(
  { context, usage, concurrency, stopped }: Session,
  jobs: BundleJob[],
  { priorFindingsFor, onProgress, onResult }: Options,
): Promise<MergedResult[]> {
  const comparesFindings = !jobs.some(job => job.profile.mergesOnlyIdentical)
  const progress = { done: 0, failed: 0, total: jobs.length, findings: 0 }
  onProgress?.({ ...progress, usage: usage() })
  const results = jobs.map(job => failedResult(job, 'The run ended first.'))
  // Near the end of a budget, fewer bundles run at once. Otherwise it would be spent on many, and finish none.
  const limit = pLimit(await concurrency())
  await limit.map(jobs, async (job, index) => {
    const failed = (error: unknown): BundleResult => failedResult(job, error)
    const reviewed = stopped.aborted ? failed(stopped.reason) : await reviewBundle(context, job).catch(failed)
    const result = comparesFindings
      ? await withDuplicatesMerged(context, reviewed, priorFindingsFor)
      : { ...EMPTY, ...reviewed }
    progress.done++
    if (result.failures.length > 0) progress.failed++
    progress.findings += result.findings.length
    // After a stop all the other bundles fail at once, and one line is enough for them.
    if (!stopped.aborted || progress.done === progress.total) onProgress?.({ ...progress, usage: usage() })
    results[index] = { ...result, summary: job.wantsSummary ? result.summary : '' }
    onResult(results)
    limit.concurrency = await concurrency()
  })
  return comparesFindings ? mergeAcrossBundles(context, results) : results
}
