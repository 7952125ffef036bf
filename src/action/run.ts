import { planReview } from '../app/plan-review.ts'
import type { Progress } from '../app/review-bundles.ts'
import { reviewChange } from '../app/review-change.ts'
import { type Outcome, type PullRequestJob, reviewPullRequest } from '../app/review-pull-request.ts'
import type { Reviewer } from '../app/session.ts'
import { skipWithStandingFindings } from '../app/standing-findings.ts'
import { resolveSettings, type Settings } from '../config/settings.ts'
import type { PullRequest } from '../domain/forge.ts'
import { emptyReport, type Report } from '../domain/report.ts'
import { cancellation, progressLine, reviewerFor, scannerFor, writeResultFiles } from '../shell/wiring.ts'
import type { ActionContext } from './context.ts'
import { fetchChange } from './fetch-change.ts'
import { log, logLine } from './output.ts'
import { finishRun, saveReport } from './results.ts'
import { mergeShardReports } from './shards.ts'
import { findTarget, isRestrictedRun, type Target } from './target.ts'

const NO_KEY_REASON =
  'GitHub gives no secrets to this run from a fork or from Dependabot, so there is no `api-key`. Someone with write access can comment `/plumbline review`.'

const MERGE_QUEUE_REASON = 'A merge queue reviews nothing again. It goes by the findings on the pull request.'

const onProgress = (progress: Progress): void => log(progressLine(progress))

const connectReviewer = ({ env }: ActionContext, settings: Settings): Reviewer => ({
  ...reviewerFor(settings, env),
  signal: cancellation(),
  onRetry: logLine,
})

/** Finds what the event asks to review, reviews it, and reports the result to the runner. */
export async function runAction(context: ActionContext): Promise<void> {
  // Checks that the result files can be written, so that a bad path fails before the review is paid for.
  writeResultFiles(resolveSettings(context.inputs))
  const target = await findTarget(context)
  if ('skipReason' in target)
    return finishRun(context, undefined, saveOutcome(context, emptyReport('skipped', target.skipReason)))
  await finishRun(context, target.pullRequest, await reviewTarget(context, target))
}

async function reviewTarget(context: ActionContext, target: Target): Promise<Outcome> {
  const { inputs, event, startedAt, repositoryUrl, runUrl } = context
  const { pullRequest, comment } = target
  const skipReason = reasonNotToReview(context, target)
  // A run on a branch or for a comment does not set a pull request's check, so it can skip without reporting findings.
  if (skipReason && (!pullRequest || comment))
    return saveOutcome(context, emptyReport('skipped', skipReason, pullRequest?.headSha))
  if (!pullRequest) return reviewBranch(context, target)
  const job: PullRequestJob = {
    pullRequest,
    trigger: comment ?? (event.kind === 'pull-request' ? 'event' : 'request'),
    inputs,
    run: { startedAt, repositoryUrl, runUrl },
    access: tokenAccess(context, pullRequest),
    scan: scannerFor(resolveSettings(inputs)),
    forge: () => context.forge(),
    fetchChange: () => fetchChange(context, target),
    connectReviewer: settings => connectReviewer(context, settings),
    readShards: (locations, head) => mergeShardReports(locations, context.workspace, head),
    onProgress,
    onAnswer: log,
    onReport: (report, settings) => saveReport(context, report, settings),
  }
  if (!skipReason) return reviewPullRequest(job)
  const { report, settings } = await skipWithStandingFindings(job, skipReason)
  return saveOutcome(context, report, settings)
}

function saveOutcome(context: ActionContext, report: Report, settings = resolveSettings(context.inputs)): Outcome {
  saveReport(context, report, settings)
  return { report, settings }
}

function tokenAccess(context: ActionContext, pullRequest: PullRequest): PullRequestJob['access'] {
  const { inputs } = context
  if (!inputs['dry-run'] && !inputs.shard && !isRestrictedRun(context, pullRequest)) return 'write'
  return inputs['github-token'] ? 'read' : 'none'
}

async function reviewBranch(context: ActionContext, target: Target): Promise<Outcome> {
  const change = await fetchChange(context, target)
  const { settings } = change
  if (settings.reports)
    return saveOutcome(context, mergeShardReports(settings.reports, context.workspace, change.head), settings)
  const reviewer = connectReviewer(context, settings)
  const plan = await planReview(await change.loadSource(), settings)
  return saveOutcome(context, await reviewChange(plan, settings, { ...reviewer, onProgress }), settings)
}

function reasonNotToReview(context: ActionContext, { pullRequest }: Target): string | undefined {
  const { event, inputs } = context
  if (event.kind === 'merge-queue') return MERGE_QUEUE_REASON
  return isRestrictedRun(context, pullRequest) && !inputs['api-key'] && !inputs.reports ? NO_KEY_REASON : undefined
}
