import { reasonToIgnore } from '../app/pull-request/reply-to-comment.ts'
import { UsageError } from '../domain/errors.ts'
import { fallbackOn, NO_ACCESS, type PullRequest } from '../domain/forge.ts'
import type { TriggerComment } from '../pull-request/comments/comment-action.ts'
import type { ActionContext } from './context.ts'

/** What this run is to review: a pull request or a branch. */
export interface Target {
  pullRequest?: PullRequest | undefined
  /** The comment that started the run. */
  comment?: TriggerComment | undefined
  /** What to compare a branch with, if it has no pull request. */
  base?: string | undefined
}

interface Skip {
  skipReason: string
}

/** For a push to the default branch, returns the commit before the push, since that branch has no other base. */
export function commitBeforePush({ event, env, inputs }: ActionContext): string | undefined {
  const isOwnBase = event.kind === 'branch' && !inputs.base && env.GITHUB_REF === `refs/heads/${event.defaultBranch}`
  return isOwnBase ? event.before : undefined
}

async function findBranchTarget(context: ActionContext, defaultBranch: string | undefined): Promise<Target | Skip> {
  const { env, inputs } = context
  const branch = /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? '')?.[1]
  const open =
    branch && inputs['github-token']
      ? await context.forge().openPullRequestFor(branch).catch(fallbackOn(NO_ACCESS, undefined))
      : undefined
  // The pull request is ignored if `base` names another branch, because the findings would not match its diff.
  if (open && (inputs.base ?? open.baseRef) === open.baseRef) return { pullRequest: open }
  const base = inputs.base ?? commitBeforePush(context) ?? defaultBranch
  if (!base) throw new UsageError('The event names no default branch. Set `base`.')
  if (base !== branch) return { base }
  return { skipReason: `The run is on ${branch}, which is also its base. Set \`base\` or \`pr\`.` }
}

/** A re-run gets its original event again, so a draft state or label that has since been removed must not count. */
async function refreshDraftAndLabels(context: ActionContext, pullRequest: PullRequest): Promise<PullRequest> {
  const { number, draft, labels } = pullRequest
  if (!context.inputs['github-token'] || (!draft && labels.length === 0)) return pullRequest
  const current = await context.forge().pullRequest(number).catch(fallbackOn(NO_ACCESS, pullRequest))
  return {
    ...pullRequest,
    draft: draft && current.draft,
    labels: labels.filter(label => current.labels.includes(label)),
  }
}

/** Works out from the event what to review, or why there is nothing to do. */
export async function findTarget(context: ActionContext): Promise<Target | Skip> {
  const { event, inputs } = context
  if (event.kind === 'comment' || event.kind === 'reply') {
    const threadStartId = event.kind === 'reply' ? (event.inReplyTo ?? event.comment.id) : undefined
    const comment = { ...event.comment, threadStartId }
    const skipReason = reasonToIgnore(comment)
    return skipReason ? { skipReason } : { comment, pullRequest: await context.forge().pullRequest(event.number) }
  }
  if (event.kind === 'pull-request' && (inputs.pr ?? event.pullRequest.number) === event.pullRequest.number)
    return { pullRequest: await refreshDraftAndLabels(context, event.pullRequest) }
  if (event.kind === 'merge-queue') return { pullRequest: await context.forge().pullRequest(event.number) }
  if (inputs.pr) return { pullRequest: await context.forge().pullRequest(inputs.pr) }
  if (event.kind === 'other') return { skipReason: event.reason }
  return findBranchTarget(context, event.kind === 'branch' ? event.defaultBranch : undefined)
}

/** True for runs from a fork or from Dependabot, which GitHub gives no secrets and a read-only token. */
export function isRestrictedRun({ eventName, env }: ActionContext, pullRequest: PullRequest | undefined): boolean {
  const isDependabot = (login: string | undefined): boolean => login === 'dependabot[bot]'
  if (!eventName.startsWith('pull_request')) return eventName === 'push' && isDependabot(env.GITHUB_ACTOR)
  const byDependabot = [pullRequest?.author.login, env.GITHUB_ACTOR].some(isDependabot)
  return byDependabot || (!!pullRequest?.fromFork && eventName !== 'pull_request_target')
}
