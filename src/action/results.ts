import type { PullRequestOutcome } from '../app/pull-request/review-pull-request.ts'
import { VERSION } from '../assets.ts'
import type { Settings } from '../config/settings.ts'
import { messageOf } from '../domain/errors.ts'
import { ForgeError, type PullRequest } from '../domain/forge.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { failureOf } from '../report/merge-gate.ts'
import { toSarif } from '../report/sarif.ts'
import { statusLine } from '../report/status.ts'
import type { ActionContext } from './context.ts'
import { annotate, fail, log, logReport, notice, warn, writeJobSummary, writeOutputs } from './output.ts'
import { commitBeforePush, isRestrictedRun } from './target.ts'

/** Uploads only a full review, because code scanning closes every alert that an upload leaves out. */
async function uploadSarif(
  context: ActionContext,
  pullRequest: PullRequest | undefined,
  report: Report,
  { name }: Settings,
): Promise<void> {
  const isOnePush = !pullRequest && commitBeforePush(context)
  if (isIncomplete(report) || isOnePush) {
    const what = isOnePush ? 'a review of one push' : 'an incomplete review'
    return warn(`The SARIF file was not uploaded: ${what} would close alerts that still stand.`)
  }
  await context.forge().uploadSarif({
    commit: report.head,
    ref: pullRequest ? `refs/pull/${pullRequest.number}/head` : (context.env.GITHUB_REF ?? ''),
    sarif: JSON.stringify(toSarif(report, { version: VERSION, name, forApi: true })),
  })
}

function writeOutputsOrFail(report: Report, settings: Settings): void {
  try {
    writeOutputs(report, settings)
  } catch (error) {
    fail(`The results could not be saved. ${messageOf(error)}`)
  }
}

/** Logs a report and writes its files. Call it before posting, so that a run killed while posting keeps its results. */
export function saveReport({ event }: ActionContext, report: Report, settings: Settings): void {
  // Most comments are not meant for Plumbline, so skipping a comment does not deserve a notice on the run.
  if (report.status === 'skipped' && event.kind !== 'comment' && event.kind !== 'reply') notice(statusLine(report))
  else logReport(report, settings)
  writeOutputsOrFail(report, settings)
}

/** Writes the job summary, uploads SARIF and sets the step's result. If one of these fails, the others still run. */
export async function finishRun(
  context: ActionContext,
  pullRequest: PullRequest | undefined,
  { report, settings, published, postingError }: PullRequestOutcome,
): Promise<void> {
  const { markup, runUrl, env } = context
  const { name, shard, 'min-severity': minSeverity } = settings
  function failUnlessReadOnly(what: string, error: unknown): void {
    const isExpected =
      isRestrictedRun(context, pullRequest) && error instanceof ForgeError && error.kind === 'forbidden'
    if (isExpected) warn(`${what}, because this run's token is read-only. The review is in the job summary.`)
    else fail(`${what}. ${messageOf(error)}`)
  }

  if (postingError) failUnlessReadOnly('The review could not be posted', postingError)
  for (const problem of published?.problems ?? [])
    warn(`Some comments could not be posted, but the summary has every finding. ${problem}`)
  if (published?.superseded) log('A newer run has posted its review already, so this one posted nothing.')
  // Publishing may have added the findings of a concurrent run to the report, so its files are written again.
  else if (published) writeOutputsOrFail(report, settings)
  try {
    writeJobSummary(report, { minSeverity, name, markup, runUrl, commentUrls: published?.commentUrls }, env)
  } catch (error) {
    fail(`The job summary could not be written. ${messageOf(error)}`)
  }
  const mayUpload = !settings['dry-run'] && !shard && report.status !== 'skipped'
  if (mayUpload && settings['upload-sarif'] && !published?.superseded)
    await uploadSarif(context, pullRequest, report, settings).catch((error: unknown) =>
      failUnlessReadOnly('The SARIF file could not be uploaded', error),
    )

  // A shard never fails on its findings: the job that merges the shards applies `fail-on` to all of them.
  const failure = shard ? undefined : failureOf(report, settings)
  if (failure) fail(failure.message)
  else if (isIncomplete(report)) warn(statusLine(report))
  // Annotations come last, because the runner shows only the first ten warnings.
  if (!published && !shard) annotate(report, settings)
}
