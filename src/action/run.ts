import { planReview } from '../app/plan-review.ts'
import { type Progress, review } from '../app/review-change.ts'
import { type Outcome, type PullRequestJob, reviewPullRequest } from '../app/review-pull-request.ts'
import type { Reviewer } from '../app/session.ts'
import { skipWithStandingFindings } from '../app/standing-findings.ts'
import { resolveSettings, type Settings } from '../config/settings.ts'
import type { PullRequest } from '../domain/forge.ts'
import { emptyReport, type Report } from '../domain/report.ts'
import { cancellation, progressLine, reviewerFor, scannerFor, writeResultFiles } from '../shell/wiring.ts'
import type { ActionContext } from './context.ts'
import { deliver, saveReport } from './results.ts'
import { log, logLine } from './output.ts'
import { mergedShards } from './shards.ts'
import { isRestricted, openTarget, type Target, targetOf } from './target.ts'

const NO_KEY =
  'GitHub gives no secrets to this run from a fork or from Dependabot, so there is no `api-key`. Someone with write access can comment `/plumbline review`.'

const IN_QUEUE = 'A merge queue reviews nothing again. It goes by the findings on the pull request.'

const onProgress = (progress: Progress): void => log(progressLine(progress))

const connectReviewer = ({ env }: ActionContext, settings: Settings): Reviewer => ({
  ...reviewerFor(settings, env),
  signal: cancellation(),
  onRetry: logLine,
})

function saved(context: ActionContext, report: Report, settings = resolveSettings(context.given)): Outcome {
  saveReport(context, report, settings)
  return { report, settings }
}

function accessOf(context: ActionContext, pullRequest: PullRequest): PullRequestJob['access'] {
  const { given } = context
  if (!given['dry-run'] && !given.shard && !isRestricted(context, pullRequest)) return 'write'
  return given['github-token'] ? 'read' : 'none'
}

async function reviewBranch(context: ActionContext, target: Target): Promise<Outcome> {
  const change = await openTarget(context, target)
  const { settings } = change
  if (settings.reports) return saved(context, mergedShards(settings.reports, context.workspace, change.head), settings)
  const reviewer = connectReviewer(context, settings)
  const plan = await planReview(await change.subject(), settings)
  return saved(context, await review(plan, settings, { ...reviewer, onProgress }), settings)
}

function reasonNotToReview(context: ActionContext, { pullRequest }: Target): string | undefined {
  const { event, given } = context
  if (event.kind === 'merge-queue') return IN_QUEUE
  return isRestricted(context, pullRequest) && !given['api-key'] && !given.reports ? NO_KEY : undefined
}

async function outcomeOf(context: ActionContext, target: Target): Promise<Outcome> {
  const { given, event, startedAt, repositoryUrl, runUrl } = context
  const { pullRequest, message } = target
  const reason = reasonNotToReview(context, target)
  if (reason && (!pullRequest || message)) return saved(context, emptyReport('skipped', reason, pullRequest?.headSha))
  if (!pullRequest) return reviewBranch(context, target)
  const job: PullRequestJob = {
    pullRequest,
    trigger: message ?? (event.kind === 'pull-request' ? 'event' : 'request'),
    given,
    run: { startedAt, repositoryUrl, runUrl },
    access: accessOf(context, pullRequest),
    scan: scannerFor(resolveSettings(given)),
    forge: () => context.forge(),
    openChange: () => openTarget(context, target),
    connectReviewer: settings => connectReviewer(context, settings),
    readShards: (locations, head) => mergedShards(locations, context.workspace, head),
    onProgress,
    onAnswer: log,
    onReport: (report, settings) => saveReport(context, report, settings),
  }
  if (!reason) return reviewPullRequest(job)
  const { report, settings } = await skipWithStandingFindings(job, reason)
  return saved(context, report, settings)
}

export async function runAction(context: ActionContext): Promise<void> {
  writeResultFiles(resolveSettings(context.given))
  const target = await targetOf(context)
  if (typeof target === 'string') return deliver(context, undefined, saved(context, emptyReport('skipped', target)))
  await deliver(context, target.pullRequest, await outcomeOf(context, target))
}
