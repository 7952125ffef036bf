import { resolveSettings } from '../config/settings.ts'
import { isUncleared } from '../domain/finding.ts'
import { fallbackOn, NO_ACCESS } from '../domain/forge.ts'
import { emptyReport } from '../domain/report.ts'
import { readConversation } from '../pull-request/conversation.ts'
import { DEFAULT_NAME } from '../pull-request/publish.ts'
import { type Outcome, priorReviewOf, type PullRequestJob, reasonToSkip } from './review-pull-request.ts'

/**
 * For a run that reviews nothing but gives the pull request's check. Its report holds the findings of earlier runs
 * that still count, so that it cannot pass a gate which they fail. It asks no model and posts nothing.
 */
export async function skipWithStandingFindings(job: PullRequestJob, reason: string): Promise<Outcome> {
  const { pullRequest, given, access } = job
  const report = emptyReport('skipped', reason, pullRequest.headSha)
  const conversation =
    access === 'none'
      ? undefined
      : await readConversation(job.forge(), pullRequest.number, given.name ?? DEFAULT_NAME).catch(
          fallbackOn(NO_ACCESS, undefined),
        )
  if (!conversation || (!conversation.summary && conversation.posted.size === 0))
    return { report, settings: resolveSettings(given) }

  const { settings } = await job.openChange()
  // A shard does not know whether the job that merges has a gate.
  const mayGate = settings['fail-on'] !== 'none' || !!settings.shard
  if (!mayGate || reasonToSkip(pullRequest, settings)) return { report, settings }
  const { findings } = await priorReviewOf(job, conversation)
  return { report: { ...report, findings: findings.filter(isUncleared) }, settings }
}
