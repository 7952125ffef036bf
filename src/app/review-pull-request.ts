import { resolveSettings, type Settings } from '../config/settings.ts'
import { messageOf, UsageError } from '../domain/errors.ts'
import { fallbackOn, type Forge, NO_ACCESS, type PullRequest } from '../domain/forge.ts'
import { NO_PRIOR_REVIEW } from '../domain/prior-review.ts'
import { addUsage, emptyReport, NO_USAGE, type Report } from '../domain/report.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import { type CommentAction, commentActionOf, type TriggerComment } from '../pull-request/comments/comment-action.ts'
import { type Conversation, readConversation } from '../pull-request/conversation.ts'
import { priorReviewIn, type PriorReviewWithObjections, withDismissals } from '../pull-request/dismissals/dismissals.ts'
import { DEFAULT_NAME, publish, type Published, type Run } from '../pull-request/publish.ts'
import { type Push, pushSince } from '../pull-request/pushes/push.ts'
import { reconciled } from '../pull-request/reconcile.ts'
import { type Exchange, respond, send } from './reply-to-comment.ts'
import { limitedModel } from './limited-model.ts'
import { type ChangeSource, planReview } from './plan-review.ts'
import { type Progress, review } from './review-change.ts'
import type { Reviewer } from './session.ts'

/** A fetched change with its base's settings. The subject is put together only if it is needed. */
export interface OpenChange {
  settings: Settings
  head: string
  subject(): Promise<ChangeSource>
}

export interface PullRequestJob {
  pullRequest: PullRequest
  /** What started the run: an event that the `skip-` settings apply to, someone who asked for it, or a comment. */
  trigger: 'event' | 'request' | TriggerComment
  /** The settings that the caller gave. Those of the settings file come with the change. */
  given: Partial<Settings>
  run: Run
  /** `none` has no token, and `read` has one that may not be able to post. */
  access: 'none' | 'read' | 'write'
  /** Masks the reasons that people give for dismissals. */
  scan: SecretScanner
  forge(): Forge
  openChange(): Promise<OpenChange>
  connectReviewer(settings: Settings): Reviewer
  /** Gives the merged report of the shards that `reports` names. */
  readShards(locations: string[], head: string): Report
  onProgress?: ((progress: Progress) => void) | undefined
  onAnswer?: ((text: string) => void) | undefined
  /** Called before anything is posted, so that the report can be saved first. */
  onReport?: ((report: Report, settings: Settings) => void | Promise<void>) | undefined
}

export interface Outcome {
  /** Includes what another run published in the meantime. */
  report: Report
  settings: Settings
  published?: Published | undefined
  /** Why the review could not be posted. */
  postingError?: unknown
}

interface Reviewed extends Pick<Outcome, 'report' | 'settings'> {
  reviewer?: Reviewer
}

interface Work {
  subject: ChangeSource
  settings: Settings
  reviewer: Reviewer
  earlier: PriorReviewWithObjections
}

export function reasonToSkip({ draft, author, labels }: PullRequest, settings: Settings): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/^@|\[bot\]$/g, '')
  const label = labels.find(name => settings['skip-labels'].map(plain).includes(plain(name)))
  if (draft && settings['skip-drafts']) return 'The pull request is a draft. It is reviewed when it is marked ready.'
  if (settings['skip-authors'].map(plain).includes(plain(author.login)))
    return `Its author, ${author.login}, is in \`skip-authors\`.`
  return label && `Its label "${label}" is in \`skip-labels\`.`
}

async function conversationOf(job: PullRequestJob): Promise<Conversation | undefined> {
  const { given, access, pullRequest } = job
  if (access === 'none') return undefined
  const reading = readConversation(job.forge(), pullRequest.number, given.name ?? DEFAULT_NAME)
  // A token that cannot read will not post either, which is better known before any tokens are spent.
  return access === 'write' ? reading : reading.catch(fallbackOn(NO_ACCESS, undefined))
}

async function actionOf(job: PullRequestJob, reading: Promise<Conversation | undefined>): Promise<CommentAction> {
  const { trigger, given } = job
  if (typeof trigger === 'string') return { kind: 'review', full: false }
  const conversation = await reading
  if (!conversation)
    throw new UsageError("The pull request's comments could not be read. Grant `pull-requests: write`.")
  const action = await commentActionOf(trigger, conversation, job.forge())
  const isSplit = !!(given.shard ?? given.reports)
  return isSplit && (action.kind === 'answer' || action.kind === 'notice')
    ? { kind: 'nothing', reason: 'A step with `shard` or `reports` answers no comments.' }
    : action
}

function exchangeOf(job: PullRequestJob): Exchange | undefined {
  const { trigger, pullRequest, given } = job
  if (typeof trigger === 'string') return undefined
  const { name = DEFAULT_NAME, 'dry-run': dryRun = false } = given
  return { forge: job.forge(), number: pullRequest.number, name, message: trigger, dryRun }
}

export const priorReviewOf = async (
  job: PullRequestJob,
  conversation: Conversation | undefined,
): Promise<PriorReviewWithObjections> =>
  conversation ? priorReviewIn(conversation, job.forge(), job.pullRequest.author, job.scan) : NO_PRIOR_REVIEW

async function reviewAgain(job: PullRequestJob, { subject, settings, reviewer, earlier }: Work): Promise<Report> {
  const plan = await planReview(subject, settings)
  let push: Push | undefined
  try {
    push = earlier.head ? await pushSince(earlier.head, subject) : undefined
  } catch (error) {
    plan.notes.push(
      `The last reviewed commit could not be compared with this one, so every file was reviewed. ${messageOf(error)}`,
    )
  }
  return review(plan, settings, { ...reviewer, earlier, push, onProgress: job.onProgress })
}

/** Takes over what another run has published meanwhile. A model, if this job has one, tells its findings from ours. */
async function reconcile(
  job: PullRequestJob,
  report: Report,
  conversation: Conversation,
  { settings, reviewer }: Reviewed,
): Promise<Report> {
  const shown = await priorReviewOf(job, conversation)
  const remaining = settings['token-budget'] - report.usage.inputTokens - report.usage.outputTokens
  const limited = reviewer && limitedModel(reviewer.model, { ...settings, 'token-budget': remaining }, reviewer.signal)
  const result = await reconciled(report, shown, limited?.model)
  // The job that merges shards can be run again alone, long after they read who had dismissed what.
  const findings = withDismissals(result.findings, shown)
  return { ...result, findings, usage: addUsage(report.usage, limited?.usage() ?? NO_USAGE) }
}

async function reviewOrAnswer(job: PullRequestJob): Promise<Reviewed> {
  const { pullRequest, trigger } = job
  const skipped = (reason: string, settings = resolveSettings(job.given)): Outcome => ({
    report: emptyReport('skipped', reason, pullRequest.headSha),
    settings,
  })

  const reading = conversationOf(job)
  // Read while the change is fetched. A failure surfaces where it is awaited.
  reading.catch(() => undefined)
  const action = await actionOf(job, reading)
  const exchange = exchangeOf(job)
  if (action.kind === 'nothing') return skipped(action.reason)
  if (action.kind === 'notice') {
    if (exchange) await send(exchange, action.text)
    return skipped(action.text)
  }

  const change = await job.openChange()
  const { settings } = change
  const reason = trigger === 'event' && reasonToSkip(pullRequest, settings)
  if (reason) return skipped(reason, settings)
  if (settings.reports) return { report: job.readShards(settings.reports, change.head), settings }

  const reviewer = job.connectReviewer(settings)
  let heard = await priorReviewOf(job, await reading)
  let spent = NO_USAGE
  const subject = await change.subject()
  if (action.kind === 'answer' && exchange) {
    const work = { subject, settings, reviewer, earlier: heard }
    const { text, usage, dismissed } = await respond(exchange, action.posted, work)
    job.onAnswer?.(text)
    const answered = { ...skipped('This run answered a comment.').report, model: settings.model ?? '', usage }
    if (!dismissed) return { report: answered, settings }
    heard = await priorReviewOf(job, await conversationOf(job))
    spent = usage
  }

  // With no file done, every file is reviewed and every open finding is checked again.
  const isFull = !settings.incremental || (action.kind === 'review' && action.full)
  const earlier = isFull ? { ...heard, keys: {} } : heard
  const report = await reviewAgain(job, { subject, settings, reviewer, earlier })
  return { report: { ...report, usage: addUsage(spent, report.usage) }, settings, reviewer }
}

/** Does what an event or a comment asks of a pull request, and posts the result there. */
export async function reviewPullRequest(job: PullRequestJob): Promise<Outcome> {
  const reviewed = await reviewOrAnswer(job)
  const { report, settings } = reviewed
  await job.onReport?.(report, settings)
  if (settings['dry-run'] || settings.shard || report.status === 'skipped') return { report, settings }
  try {
    const published = await publish(report, {
      ...job.run,
      forge: job.forge(),
      number: job.pullRequest.number,
      name: settings.name ?? DEFAULT_NAME,
      minSeverity: settings['min-severity'],
      reconcile: (current, conversation) => reconcile(job, current, conversation, reviewed),
    })
    return { report: published.report, settings, published }
  } catch (postingError) {
    return { report, settings, postingError }
  }
}
