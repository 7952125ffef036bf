import { planReview } from '../app/plan-review.ts'
import type { PullRequestJob } from '../app/pull-request/pull-request-job.ts'
import { type PullRequestOutcome, reviewPullRequest } from '../app/pull-request/review-pull-request.ts'
import { skipWithPriorFindings } from '../app/pull-request/skip-review.ts'
import type { Progress } from '../app/review-bundles.ts'
import { reviewChange } from '../app/review-change.ts'
import type { ReviewServices } from '../app/session.ts'
import { resolveSettings, type Settings } from '../config/settings.ts'
import type { PullRequest } from '../domain/forge.ts'
import { emptyReport, type Report } from '../domain/report.ts'
import { mergeShardReports } from '../shell/shards.ts'
import {
  cancellation,
  hasModelCredential,
  progressLine,
  servicesFor,
  scannerFor,
  checkResultFilesWritable,
} from '../shell/wiring.ts'
import type { ActionContext } from './context.ts'
import { fetchChange } from './fetch-change.ts'
import { log, logLine } from './output.ts'
import { finishRun, saveReport } from './results.ts'
import { findTarget, isRestrictedRun, type Target } from './target.ts'

const NO_KEY_REASON =
  'GitHub gives no secrets to this run from a fork or from Dependabot, so there is no `api-key`. Someone with write access can comment `/plumbline review`.'

const MERGE_QUEUE_REASON =
  'A run in a merge queue does not review again. It uses the findings that the pull request already has.'

const onProgress = (progress: Progress): void => log(progressLine(progress))

const connectServices = ({ env }: ActionContext, settings: Settings): ReviewServices => ({
  ...servicesFor(settings, env),
  signal: cancellation(),
  onRetry: logLine,
})

/** Finds what the event asks to review, reviews it, and reports the result to the runner. */
export async function runAction(context: ActionContext): Promise<void> {
  checkResultFilesWritable(resolveSettings(context.inputs))
  const target = await findTarget(context)
  if ('skipReason' in target)
    return finishRun(context, undefined, saveOutcome(context, emptyReport('skipped', target.skipReason)))
  await finishRun(context, target.pullRequest, await reviewTarget(context, target))
}

async function reviewTarget(context: ActionContext, target: Target): Promise<PullRequestOutcome> {
  const { inputs, event, startedAt, markup, runUrl } = context
  const { pullRequest, comment } = target
  const skipReason = reasonNotToReview(context, target)
  // A run on a branch or for a comment does not set a pull request's check, so it can skip without reporting findings.
  if (skipReason && (!pullRequest || comment))
    return saveOutcome(context, emptyReport('skipped', skipReason, pullRequest?.headSha))
  if (!pullRequest) return reviewBranch(context, target)
  const job: PullRequestJob = {
    pullRequest,
    trigger: comment ?? (event.kind === 'pull-request' ? 'automatic' : 'manual'),
    inputs,
    run: { startedAt, markup, runUrl },
    access: tokenAccess(context, pullRequest),
    scan: scannerFor(resolveSettings(inputs), context.env),
    forge: () => context.forge(),
    fetchChange: () => fetchChange(context, target),
    connectServices: settings => connectServices(context, settings),
    readShards: (locations, head) => mergeShardReports(locations, context.workspace, head),
    onProgress,
    onAnswer: log,
    onReport: (report, settings) => saveReport(context, report, settings),
  }
  if (!skipReason) return reviewPullRequest(job)
  const { report, settings } = await skipWithPriorFindings(job, skipReason)
  return saveOutcome(context, report, settings)
}

function saveOutcome(
  context: ActionContext,
  report: Report,
  settings = resolveSettings(context.inputs),
): PullRequestOutcome {
  saveReport(context, report, settings)
  return { report, settings }
}

function tokenAccess(context: ActionContext, pullRequest: PullRequest): PullRequestJob['access'] {
  const { inputs } = context
  if (!inputs['dry-run'] && !inputs.shard && !isRestrictedRun(context, pullRequest)) return 'write'
  return inputs['github-token'] ? 'read' : 'none'
}

async function reviewBranch(context: ActionContext, target: Target): Promise<PullRequestOutcome> {
  const change = await fetchChange(context, target)
  const { settings } = change
  if (settings.reports)
    return saveOutcome(context, mergeShardReports(settings.reports, context.workspace, change.head), settings)
  const services = connectServices(context, settings)
  const plan = await planReview(await change.loadSource(), settings)
  return saveOutcome(context, await reviewChange(plan, settings, { ...services, onProgress }), settings)
}

function reasonNotToReview(context: ActionContext, { pullRequest }: Target): string | undefined {
  const { event, inputs } = context
  if (event.kind === 'merge-queue') return MERGE_QUEUE_REASON
  return isRestrictedRun(context, pullRequest) && !hasModelCredential(inputs, context.env) && !inputs.reports
    ? NO_KEY_REASON
    : undefined
}
