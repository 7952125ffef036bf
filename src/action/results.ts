import type { Outcome } from '../app/review-pull-request.ts'
import { VERSION } from '../assets.ts'
import type { Settings } from '../config/settings.ts'
import { messageOf } from '../domain/errors.ts'
import { ForgeError, type PullRequest } from '../domain/forge.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { toSarif } from '../report/sarif.ts'
import { statusLine } from '../report/status.ts'
import { failureOf } from '../report/verdict.ts'
import type { ActionContext } from './context.ts'
import { annotate, fail, log, logReport, notice, record, warn, writeJobSummary } from './output.ts'
import { isRestricted, pushedOnto } from './target.ts'

/** Code scanning closes every alert that an upload leaves out. */
async function upload(
  context: ActionContext,
  pullRequest: PullRequest | undefined,
  report: Report,
  { name }: Settings,
): Promise<void> {
  const isOnePush = !pullRequest && pushedOnto(context)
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

function writeFiles(report: Report, settings: Settings): void {
  try {
    record(report, settings)
  } catch (error) {
    fail(`The results could not be saved. ${messageOf(error)}`)
  }
}

/** Logs a report and writes its files. This comes before posting, so that a run that is killed then loses nothing. */
export function saveReport({ event }: ActionContext, report: Report, settings: Settings): void {
  // Most comments are not meant for Plumbline, so passing over one is no news.
  if (report.status === 'skipped' && event.kind !== 'comment' && event.kind !== 'reply') notice(statusLine(report))
  else logReport(report, settings)
  writeFiles(report, settings)
}

/** Writes the job summary, uploads SARIF and sets the step's result. A failure of one does not stop the others. */
export async function deliver(
  context: ActionContext,
  pullRequest: PullRequest | undefined,
  { report, settings, published, postingError }: Outcome,
): Promise<void> {
  const { repositoryUrl, runUrl, env } = context
  const { name, shard, 'min-severity': minSeverity } = settings
  function failed(what: string, error: unknown): void {
    const isExpected = isRestricted(context, pullRequest) && error instanceof ForgeError && error.kind === 'forbidden'
    if (isExpected) warn(`${what}, because this run's token is read-only. The review is in the job summary.`)
    else fail(`${what}. ${messageOf(error)}`)
  }

  if (postingError) failed('The review could not be posted', postingError)
  for (const problem of published?.problems ?? [])
    warn(`Some comments could not be posted, but the summary has every finding. ${problem}`)
  if (published?.superseded) log('A newer run has posted its review already, so this one posted nothing.')
  else if (published) writeFiles(report, settings)
  try {
    writeJobSummary(report, { minSeverity, name, repositoryUrl, runUrl, commentUrls: published?.commentUrls }, env)
  } catch (error) {
    failed('The job summary could not be written', error)
  }
  const posts = !settings['dry-run'] && !shard && report.status !== 'skipped'
  if (posts && settings['upload-sarif'] && !published?.superseded)
    await upload(context, pullRequest, report, settings).catch((error: unknown) =>
      failed('The SARIF file could not be uploaded', error),
    )

  // The job that merges the shards judges them together.
  const failure = shard ? undefined : failureOf(report, settings)
  if (failure) fail(failure.message)
  else if (isIncomplete(report)) warn(statusLine(report))
  // Last, since the runner shows only the first ten warnings.
  if (!published && !shard) annotate(report, settings)
}
