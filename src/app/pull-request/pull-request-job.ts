import type { Settings } from '../../config/settings.ts'
import type { DismissBy } from '../../domain/finding.ts'
import { fallbackOn, NO_ACCESS, type PullRequest } from '../../domain/forge.ts'
import { NO_PRIOR_REVIEW } from '../../domain/prior-review.ts'
import type { Report } from '../../domain/report.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import type { TriggerComment } from '../../pull-request/comments/comment-action.ts'
import { type Conversation, readConversation } from '../../pull-request/conversation.ts'
import { type PriorReviewWithObjections, readPriorReview } from '../../pull-request/dismissals/dismissals.ts'
import { type CiRun, DEFAULT_NAME, type PublishingForge } from '../../pull-request/publish.ts'
import type { ChangeSource } from '../plan-review.ts'
import type { Progress } from '../review-bundles.ts'
import type { ReviewServices } from '../session.ts'

export interface FetchedChange {
  /** The job's inputs on top of the base branch's settings file. */
  settings: Settings
  head: string
  /** Loads the rules and the linked issues, which a run that is skipped does not need. */
  loadSource(): Promise<ChangeSource>
}

/** What the caller, such as the Action, provides for one run on a pull request. */
export interface PullRequestJob {
  pullRequest: PullRequest
  /** What started the run. The `skip-` settings apply only to an `automatic` run, not to one that a person asked for. */
  trigger: 'automatic' | 'manual' | TriggerComment
  /** The settings that the caller set. They override the settings file. */
  inputs: Partial<Settings>
  run: CiRun
  /** `none` means that there is no token, and `read` that the token may be unable to post. */
  access: 'none' | 'read' | 'write'
  /** Finds the secrets to mask in people's comments. */
  scan: SecretScanner
  forge(): PublishingForge
  fetchChange(): Promise<FetchedChange>
  connectServices(settings: Settings): ReviewServices
  /** Merges the reports of the shards, which are the jobs that each reviewed a part of the change. */
  readShards(locations: string[], head: string): Report
  /** Set where a review follows anyway, so that a reply that dismisses a finding starts none. */
  answerOnly?: boolean
  onProgress?: ((progress: Progress) => void) | undefined
  onAnswer?: ((text: string) => void) | undefined
  /** Called before the review is posted, so that the report can be saved first. */
  onReport?: ((report: Report, settings: Settings) => void | Promise<void>) | undefined
}

export async function loadConversation(job: PullRequestJob): Promise<Conversation | undefined> {
  const { inputs, access, pullRequest } = job
  if (access === 'none') return undefined
  const conversation = readConversation(job.forge(), pullRequest.number, inputs.name ?? DEFAULT_NAME)
  // A token that cannot read cannot post either, so a run that must post fails now, before it pays for a review.
  return access === 'write' ? conversation : conversation.catch(fallbackOn(NO_ACCESS, undefined))
}

/** Records in a pull request's report that its gate needs a second person. If its shards asked for one, that stays. */
export const withDismissBy = (report: Report, settings: Settings): Report =>
  settings['dismiss-by'] === 'others' ? { ...report, dismissBy: 'others' } : report

export const loadPriorReview = async (
  job: PullRequestJob,
  conversation: Conversation | undefined,
  dismissBy: DismissBy | undefined,
): Promise<PriorReviewWithObjections> =>
  conversation
    ? readPriorReview(conversation, job.forge(), job.pullRequest.author, job.scan, dismissBy)
    : NO_PRIOR_REVIEW
