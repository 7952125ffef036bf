import { resolveSettings } from '../config/settings.ts'
import { countsForFailOn } from '../domain/finding.ts'
import { emptyReport } from '../domain/report.ts'
import { loadConversation, loadPriorReview, type PullRequestJob } from './pull-request-job.ts'
import { type PullRequestOutcome, reasonToSkip } from './review-pull-request.ts'

/**
 * Skips the review, but reports the findings of earlier runs that still count for `fail-on`. Otherwise a skipped run
 * would turn the pull request's failed check into a pass. It calls no model and posts nothing.
 */
export async function skipWithPriorFindings(job: PullRequestJob, reason: string): Promise<PullRequestOutcome> {
  const { pullRequest, inputs, access } = job
  const report = emptyReport('skipped', reason, pullRequest.headSha)
  // This run posts nothing, so a token that cannot read the comments is not an error.
  const conversation = access === 'none' ? undefined : await loadConversation({ ...job, access: 'read' })
  if (!conversation || (!conversation.summary && conversation.posted.size === 0))
    return { report, settings: resolveSettings(inputs) }

  const { settings } = await job.fetchChange()
  // A shard cannot know whether the job that merges the shards sets `fail-on`.
  const { overrides } = settings
  const mayFail =
    settings['fail-on'] !== 'none' || !!overrides?.some(override => override['fail-on']) || !!settings.shard
  if (!mayFail || reasonToSkip(pullRequest, settings)) return { report, settings }
  const { findings } = await loadPriorReview(job, conversation)
  return { report: { ...report, overrides, findings: findings.filter(countsForFailOn) }, settings }
}
