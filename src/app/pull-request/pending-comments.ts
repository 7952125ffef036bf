import type { Settings } from '../../config/settings.ts'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { ForgeError } from '../../domain/forge.ts'
import { ModelError } from '../../domain/model.ts'
import { addUsage, NO_USAGE, type Usage } from '../../domain/report.ts'
import { shortCommit } from '../../domain/repository.ts'
import { parseCommand } from '../../pull-request/comments/commands.ts'
import { chooseCommentAction, type TriggerComment } from '../../pull-request/comments/comment-action.ts'
import { allComments, commentsWithThreads, type Conversation } from '../../pull-request/conversation.ts'
import { parseReplyMarker } from '../../pull-request/markers.ts'
import { codeSpan } from '../../report/sanitize.ts'
import { filesWithOutcome } from '../../report/text.ts'
import { postReply } from './post-reply.ts'
import { loadConversation, type PullRequestJob } from './pull-request-job.ts'
import { reasonToIgnore } from './reply-to-comment.ts'
import { type PullRequestOutcome, replyTarget, reviewPullRequest } from './review-pull-request.ts'

type Warn = (line: string) => void

interface PendingComments {
  /** The comments that need a reply of their own. */
  toAnswer: TriggerComment[]
  reviewRequests: { comment: TriggerComment; full: boolean }[]
}

/** The comments that may be meant for Plumbline and have no reply from it, oldest first. */
function unansweredComments(conversation: Conversation): TriggerComment[] {
  const answered = new Set(allComments(conversation).map(comment => parseReplyMarker(comment)?.to))
  return commentsWithThreads(conversation)
    .filter(comment => !answered.has(comment.id) && !reasonToIgnore(comment))
    .sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt))
}

async function findPendingComments(job: PullRequestJob): Promise<PendingComments> {
  const pending: PendingComments = { toAnswer: [], reviewRequests: [] }
  const conversation = await loadConversation(job)
  if (!conversation) return pending
  for (const comment of unansweredComments(conversation)) {
    const action = await chooseCommentAction(comment, conversation, job.forge())
    if (action.kind === 'ignore') continue
    if (action.kind !== 'review') pending.toAnswer.push(comment)
    // Any other comment that asks for a review is a dismissal, which every run reads anyway.
    else if (parseCommand(comment.body)?.kind === 'review') pending.reviewRequests.push({ comment, full: action.full })
  }
  return pending
}

const withSettings = (job: PullRequestJob, overrides: Partial<Settings>): PullRequestJob => ({
  ...job,
  inputs: { ...job.inputs, ...overrides },
  async fetchChange() {
    const change = await job.fetchChange()
    return { ...change, settings: { ...change.settings, ...overrides } }
  },
})

/** A reply that fails must not cost the review. Any other kind of error is a bug, and stops the run. */
const warnOfFailure =
  (warn: Warn) =>
  (error: unknown): undefined => {
    if (![ModelError, ForgeError, UsageError].some(kind => error instanceof kind)) throw error
    warn(`A comment could not be answered. ${messageOf(error)}`)
  }

/** Stops at the first failure, which would probably repeat. The next run takes up the rest. */
async function answerEach(job: PullRequestJob, comments: TriggerComment[], warn: Warn): Promise<Usage> {
  const answerer = { ...withSettings(job, { reports: undefined }), answerOnly: true, onReport: undefined }
  let usage = NO_USAGE
  for (const trigger of comments) {
    // Each answer is a run of its own in the record of what the pull request has cost.
    const run = { ...job.run, startedAt: Date.now() }
    const outcome = await reviewPullRequest({ ...answerer, run, trigger }).catch(warnOfFailure(warn))
    if (!outcome) break
    usage = addUsage(usage, outcome.report.usage)
  }
  return usage
}

/** A review that someone asked for is not skipped. */
function onRequest(job: PullRequestJob, { reviewRequests }: PendingComments): PullRequestJob {
  const isFull = reviewRequests.some(({ full }) => full)
  return { ...withSettings(job, isFull ? { incremental: false } : {}), trigger: 'manual' }
}

/** The reply is what keeps a later run from obeying the same command again. */
async function acknowledge(
  job: PullRequestJob,
  { reviewRequests }: PendingComments,
  { report }: PullRequestOutcome,
): Promise<void> {
  // A command may have come after the shards began.
  const wasFull = filesWithOutcome(report, 'reused').length === 0
  const text = `Plumbline has run on commit ${codeSpan(shortCommit(report.head))}. Its summary comment has the result.`
  for (const { comment, full } of reviewRequests) if (wasFull || !full) await postReply(replyTarget(job, comment), text)
}

/**
 * Reviews a pull request where a comment starts no run. It first takes up, once each, the commands and replies that
 * were written since the last run.
 */
export async function reviewWithPendingComments(job: PullRequestJob, warn: Warn): Promise<PullRequestOutcome> {
  const pending = await findPendingComments(job)
  // Shards leave the answers to the run that merges their reports.
  const answerUsage = await answerEach(job, job.inputs.shard ? [] : pending.toAnswer, warn)
  const outcome = await reviewPullRequest(pending.reviewRequests.length > 0 ? onRequest(job, pending) : job)
  if (outcome.published?.superseded === false) await acknowledge(job, pending, outcome).catch(warnOfFailure(warn))
  return { ...outcome, report: { ...outcome.report, usage: addUsage(answerUsage, outcome.report.usage) } }
}
