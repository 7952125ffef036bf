import { resolveSettings, type Settings } from '../../config/settings.ts'
import { countsForFailOn } from '../../domain/finding.ts'
import type { PullRequest } from '../../domain/forge.ts'
import { emptyReport, type Report } from '../../domain/report.ts'
import { type Conversation, hasReview } from '../../pull-request/conversation.ts'
import { loadConversation, loadPriorReview, type PullRequestJob, withDismissBy } from './pull-request-job.ts'

interface Skipped {
  report: Report
  settings: Settings
}

export function reasonToSkip({ draft, author, labels }: PullRequest, settings: Settings): string | undefined {
  const normalise = (name: string): string => name.toLowerCase().replace(/^@|\[bot\]$/g, '')
  const label = labels.find(name => settings['skip-labels'].map(normalise).includes(normalise(name)))
  if (draft && settings['skip-drafts'])
    return 'The change is a draft. The first run after it is marked ready reviews it.'
  if (settings['skip-authors'].map(normalise).includes(normalise(author.login)))
    return `Its author, ${author.login}, is in \`skip-authors\`.`
  return label && `Its label "${label}" is in \`skip-labels\`.`
}

/** Gives a skipped run's report the findings of earlier runs that still count for `fail-on`. */
export async function withPriorFindings(
  job: PullRequestJob,
  { report, settings }: Skipped,
  conversation: Promise<Conversation | undefined> | Conversation,
): Promise<Skipped> {
  const { overrides, 'dismiss-by': dismissBy } = settings
  // A shard cannot know whether the job that merges the shards sets `fail-on`.
  const mayFail =
    settings['fail-on'] !== 'none' || !!overrides?.some(override => override['fail-on']) || !!settings.shard
  // A `skip-` setting lifts the gate, unless that needs a second person: an author can add a label alone.
  if (!mayFail || (reasonToSkip(job.pullRequest, settings) && dismissBy !== 'others')) return { report, settings }
  const { findings } = await loadPriorReview(job, await conversation, dismissBy)
  return {
    report: withDismissBy({ ...report, overrides, findings: findings.filter(countsForFailOn) }, settings),
    settings,
  }
}

/**
 * Skips the review, but reports the findings of earlier runs that still count for `fail-on`. Otherwise a skipped run
 * would turn the pull request's failed check into a pass. It calls no model and posts nothing.
 */
export async function skipWithPriorFindings(job: PullRequestJob, reason: string): Promise<Skipped> {
  const { pullRequest, inputs, access } = job
  const report = emptyReport('skipped', reason, pullRequest.headSha)
  // This run posts nothing, so a token that cannot read the comments is not an error.
  const conversation = access === 'none' ? undefined : await loadConversation({ ...job, access: 'read' })
  if (!conversation || !hasReview(conversation)) return { report, settings: resolveSettings(inputs) }
  const { settings } = await job.fetchChange()
  return withPriorFindings(job, { report, settings }, conversation)
}
