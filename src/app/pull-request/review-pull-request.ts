import { resolveSettings, type Settings } from '../../config/settings.ts'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { emptyReport, type Report } from '../../domain/report.ts'
import {
  chooseCommentAction,
  type CommentAction,
  INCREMENTAL_REVIEW,
  type TriggerComment,
} from '../../pull-request/comments/comment-action.ts'
import type { Conversation } from '../../pull-request/conversation.ts'
import { type PriorReviewWithObjections, withDismissals } from '../../pull-request/dismissals/dismissals.ts'
import type { LessonOffer } from '../../pull-request/dismissals/refusals.ts'
import { DEFAULT_NAME, publish, type Published } from '../../pull-request/publish.ts'
import { type Push, pushSince } from '../../pull-request/pushes/push.ts'
import { mergeConcurrentFindings } from '../../pull-request/reconcile.ts'
import { recordSpend } from '../../pull-request/spend.ts'
import { keepKeysOfLostLeads } from '../lead-keys.ts'
import { limitedModel } from '../limited-model.ts'
import { planReview } from '../plan-review.ts'
import { reviewChange } from '../review-change.ts'
import type { ReviewServices } from '../session.ts'
import { postReply } from './post-reply.ts'
import { loadConversation, loadPriorReview, type PullRequestJob, withDismissBy } from './pull-request-job.ts'
import { answerComment, type ReviewSetup } from './reply-to-comment.ts'
import { RunSpend } from './run-spend.ts'
import { reasonToSkip, withPriorFindings } from './skip-review.ts'
import { type LessonTarget, offerLesson } from './teach.ts'

export interface PullRequestOutcome {
  /** Includes the findings that a concurrent run has published. */
  report: Report
  settings: Settings
  published?: Published | undefined
  /** Why the review could not be posted. */
  postingError?: unknown
}

interface ReviewResult extends Pick<PullRequestOutcome, 'report' | 'settings'> {
  /** Absent if the run had no use for a model. */
  services?: ReviewServices
}

/** Does what an event or a comment asks of a pull request, and posts the result there. */
export async function reviewPullRequest(job: PullRequestJob): Promise<PullRequestOutcome> {
  const spend = new RunSpend(job.run.startedAt, job.inputs.name)
  const result = await reviewOrAnswer(job, spend).catch(async (error: unknown) => {
    await addToTotal(job, spend)
    throw error
  })
  const { report, settings } = result
  await job.onReport?.(report, settings)
  if (report.status === 'skipped') await addToTotal(job, spend)
  if (settings['dry-run'] || settings.shard || report.status === 'skipped') return { report, settings }
  try {
    const published = await publish(report, {
      ...job.run,
      forge: job.forge(),
      number: job.pullRequest.number,
      name: settings.name ?? DEFAULT_NAME,
      minSeverity: settings['min-severity'],
      reconcile: (current, conversation) => reconcile(job, { ...result, report: current }, conversation),
      spend: conversation => spend.update(conversation),
    })
    return { report: published.report, settings, published }
  } catch (postingError) {
    await addToTotal(job, spend)
    return { report, settings, postingError }
  }
}

/** Updates the summary's total after a run that paid for something, but posted no review. */
async function addToTotal(job: PullRequestJob, spend: RunSpend): Promise<void> {
  const { name = DEFAULT_NAME, 'dry-run': dryRun, shard } = job.inputs
  if (dryRun || shard || spend.runs.length === 0) return
  const summary = { forge: job.forge(), number: job.pullRequest.number, name }
  // If this fails, the next run takes the spend from this run's reply.
  await recordSpend(summary, spend.update()).catch(() => undefined)
}

async function reviewOrAnswer(job: PullRequestJob, spend: RunSpend): Promise<ReviewResult> {
  const { pullRequest, trigger } = job
  const skipped = (reason: string, settings = resolveSettings(job.inputs)): ReviewResult => ({
    report: emptyReport('skipped', reason, pullRequest.headSha),
    settings,
  })

  // The conversation loads while the change is fetched. A failure is thrown later, where it is awaited.
  const conversation = loadConversation(job)
  conversation.catch(() => undefined)
  const comment = typeof trigger === 'string' ? undefined : trigger
  const action = comment ? await decideOnComment(job, comment, await conversation) : INCREMENTAL_REVIEW
  if (action.kind === 'ignore') return skipped(action.reason)
  if (action.kind === 'notice') {
    if (comment) await postReply(replyTarget(job, comment), action.text)
    return skipped(action.text)
  }

  const change = await job.fetchChange()
  const { settings } = change
  const skipReason = trigger === 'automatic' && reasonToSkip(pullRequest, settings)
  if (skipReason) return withPriorFindings(job, skipped(skipReason, settings), conversation)
  if (settings.reports) {
    const report = job.readShards(settings.reports, change.head)
    spend.begin(await conversation)
    spend.addMerged(report)
    return { report: withDismissBy(report, settings), settings }
  }

  const services = { ...job.connectServices(settings), spend }
  spend.begin(await conversation)
  let prior = await loadPriorReview(job, await conversation, settings['dismiss-by'])
  const setup = { source: await change.loadSource(), settings, services }
  if (action.kind === 'answer' && comment) {
    const { text, dismissed } = await answerComment(replyTarget(job, comment), action.posted, prior, setup)
    job.onAnswer?.(text)
    const answered = {
      ...skipped('This run answered a comment.').report,
      model: settings.model ?? '',
      usage: spend.usage,
    }
    if (!dismissed || job.answerOnly) return { report: answered, settings }
    // The comment dismissed a finding, so the run goes on to update the summary and the check.
    prior = await loadPriorReview(job, await loadConversation(job), settings['dismiss-by'])
  }

  const isFull = !settings.incremental || (action.kind === 'review' && action.full)
  const report = withDismissBy(await reviewSince(isFull ? withoutReviewedFiles(prior) : prior, setup, job), settings)
  return { report: { ...report, usage: spend.usage, runs: settings.shard && spend.runs }, settings, services }
}

/** Forgets which files have been reviewed, so that every file and every open finding is looked at again. */
const withoutReviewedFiles = (prior: PriorReviewWithObjections): PriorReviewWithObjections => ({ ...prior, keys: {} })

async function decideOnComment(
  job: PullRequestJob,
  comment: TriggerComment,
  conversation: Conversation | undefined,
): Promise<CommentAction> {
  if (!conversation)
    throw new UsageError("The pull request's comments could not be read. Grant `pull-requests: write`.")
  const action = await chooseCommentAction(comment, conversation, job.forge())
  const isSharded = !!(job.inputs.shard ?? job.inputs.reports)
  return isSharded && (action.kind === 'answer' || action.kind === 'notice')
    ? { kind: 'ignore', reason: 'A step with `shard` or `reports` answers no comments.' }
    : action
}

export function replyTarget(job: PullRequestJob, comment: TriggerComment): LessonTarget {
  const { name = DEFAULT_NAME, 'dry-run': dryRun = false } = job.inputs
  const { number, baseRef, author } = job.pullRequest
  return { forge: job.forge(), number, name, comment, dryRun, baseRef, author, markup: job.run.markup }
}

/** Reviews the change, reusing the parts of the prior review that later pushes have not affected. */
async function reviewSince(
  prior: PriorReviewWithObjections,
  { source, settings, services }: ReviewSetup,
  job: PullRequestJob,
): Promise<Report> {
  const plan = await planReview(source, settings)
  keepKeysOfLostLeads(plan.files, prior)
  let push: Push | undefined
  try {
    push = prior.head ? await pushSince(prior.head, source) : undefined
  } catch (error) {
    plan.notes.push(
      `The last reviewed commit could not be compared with this one, so every file was reviewed. ${messageOf(error)}`,
    )
  }
  const offer: LessonOffer = lesson => offerLesson(replyTarget(job, lesson.comment), lesson, source, services.spend)
  return reviewChange(plan, settings, {
    ...services,
    priorReview: prior,
    push,
    wantsOverview: true,
    onProgress: job.onProgress,
    offerLesson: settings['dry-run'] || settings.shard ? undefined : offer,
  })
}

/** Updates the report with the findings and dismissals that have reached the pull request since this run began. */
async function reconcile(
  job: PullRequestJob,
  { report, settings, services }: ReviewResult,
  conversation: Conversation,
): Promise<Report> {
  const published = await loadPriorReview(job, conversation, report.dismissBy)
  const remaining = settings['token-budget'] - report.usage.inputTokens - report.usage.outputTokens
  const limited =
    services &&
    limitedModel(
      services.model,
      { ...settings, 'token-budget': remaining },
      services.signal,
      services.onRetry,
      services.spend?.spentSoFar,
    )
  if (limited) services.spend?.track(limited.usage)
  const merged = await mergeConcurrentFindings(report, published, limited?.model)
  // The job that merges shards can be re-run alone, long after the shards read the dismissals.
  const findings = withDismissals(merged.findings, published)
  return { ...merged, findings, usage: services?.spend?.usage ?? report.usage }
}
