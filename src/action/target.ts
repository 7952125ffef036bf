import { intentOfCommits } from '../adapters/git/local-change.ts'
import { findCommit } from '../adapters/git/refs.ts'
import { Remote } from '../adapters/git/remote-change.ts'
import { openRepository } from '../adapters/git/repository.ts'
import { reasonToIgnore } from '../app/reply-to-comment.ts'
import type { ChangeSource } from '../app/plan-review.ts'
import type { OpenChange } from '../app/review-pull-request.ts'
import { readSettingsFile } from '../config/settings-file.ts'
import { resolveSettings } from '../config/settings.ts'
import { messageOf, UsageError } from '../domain/errors.ts'
import { fallbackOn, NO_ACCESS, type PullRequest } from '../domain/forge.ts'
import type { TriggerComment } from '../pull-request/comments/comment-action.ts'
import { outsideRules, workspaceRules } from '../shell/outside-rules.ts'
import { scannerFor } from '../shell/wiring.ts'
import type { ActionContext } from './context.ts'

/** What an event asks to have looked at. */
export interface Target {
  pullRequest?: PullRequest | undefined
  /** The comment that started the run. */
  message?: TriggerComment | undefined
  /** For a branch without a pull request. */
  base?: string | undefined
}

/** The default branch has nothing to be compared with but its own past. */
export function pushedOnto({ event, env, given }: ActionContext): string | undefined {
  const isOwnBase = event.kind === 'branch' && !given.base && env.GITHUB_REF === `refs/heads/${event.defaultBranch}`
  return isOwnBase ? event.before : undefined
}

async function branchTarget(context: ActionContext, defaultBranch: string | undefined): Promise<Target | string> {
  const { env, given } = context
  const branch = /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? '')?.[1]
  const open =
    branch && given['github-token']
      ? await context.forge().openPullRequestFor(branch).catch(fallbackOn(NO_ACCESS, undefined))
      : undefined
  // Against another base, the lines would not be those of the pull request's diff.
  if (open && (given.base ?? open.baseRef) === open.baseRef) return { pullRequest: open }
  const base = given.base ?? pushedOnto(context) ?? defaultBranch
  if (!base) throw new UsageError('The event names no default branch. Set `base`.')
  return base === branch ? `The run is on ${branch}, which is also its base. Set \`base\` or \`pr\`.` : { base }
}

/** A re-run repeats its event. The draft or the label of back then must not excuse the pull request as it is now. */
async function withCurrentMarks(context: ActionContext, pullRequest: PullRequest): Promise<PullRequest> {
  const { number, draft, labels } = pullRequest
  if (!context.given['github-token'] || (!draft && labels.length === 0)) return pullRequest
  const now = await context.forge().pullRequest(number).catch(fallbackOn(NO_ACCESS, pullRequest))
  return { ...pullRequest, draft: draft && now.draft, labels: labels.filter(label => now.labels.includes(label)) }
}

/** A text is the reason to do nothing. */
export async function targetOf(context: ActionContext): Promise<Target | string> {
  const { event, given } = context
  if (event.kind === 'comment' || event.kind === 'reply') {
    const message = {
      ...event.comment,
      threadStart: event.kind === 'reply' ? (event.inReplyTo ?? event.comment.id) : undefined,
    }
    return reasonToIgnore(message) ?? { message, pullRequest: await context.forge().pullRequest(event.number) }
  }
  if (event.kind === 'pull-request' && (given.pr ?? event.pullRequest.number) === event.pullRequest.number)
    return { pullRequest: await withCurrentMarks(context, event.pullRequest) }
  if (event.kind === 'merge-queue') return { pullRequest: await context.forge().pullRequest(event.number) }
  if (given.pr) return { pullRequest: await context.forge().pullRequest(given.pr) }
  if (event.kind === 'other') return event.reason
  return branchTarget(context, event.kind === 'branch' ? event.defaultBranch : undefined)
}

/** GitHub gives these runs no secrets and a token that cannot post. */
export function isRestricted({ eventName, env }: ActionContext, pullRequest: PullRequest | undefined): boolean {
  const isDependabot = (login: string | undefined): boolean => login === 'dependabot[bot]'
  if (!eventName.startsWith('pull_request')) return eventName === 'push' && isDependabot(env.GITHUB_ACTOR)
  const byDependabot = [pullRequest?.author.login, env.GITHUB_ACTOR].some(isDependabot)
  return byDependabot || (!!pullRequest?.fromFork && eventName !== 'pull_request_target')
}

async function intentOf(
  context: ActionContext,
  { number, title, body: description }: PullRequest,
): Promise<Pick<ChangeSource, 'intent' | 'notes'>> {
  try {
    const linked = context.given['github-token'] ? await context.forge().linkedIssues(number) : []
    return { intent: { title, description, issues: linked.map(issue => `${issue.title}\n${issue.body}`).join('\n') } }
  } catch (error) {
    return { intent: { title, description }, notes: [`The review did without the linked issues. ${messageOf(error)}`] }
  }
}

/** Fetches the change and reads the base's settings. */
export async function openTarget(context: ActionContext, { pullRequest, base = '' }: Target): Promise<OpenChange> {
  const { env, given, serverUrl } = context
  const credentials = { serverUrl, token: given['github-token'] ?? '' }
  const repository = await openRepository(context.workspace, env, { trustOwner: true, credentials })
  process.once('exit', () => repository.close())
  const remote = new Remote(repository.git, { serverUrl, repository: context.repository })
  const mergeSha = env.GITHUB_REF === `refs/pull/${pullRequest?.number}/merge` ? env.GITHUB_SHA : undefined
  const revisions = await (pullRequest
    ? remote.pullRequestRevisions(pullRequest, mergeSha)
    : remote.branchRevisions(base, env.GITHUB_SHA ?? ''))
  const trusted = repository.snapshot(revisions.trusted)
  const settings = resolveSettings(given, await readSettingsFile(trusted))
  return {
    settings,
    head: revisions.head,
    async subject() {
      const checkedOut = (await findCommit(repository.git, 'HEAD')) ?? revisions.head
      const untrusted = [revisions.head, checkedOut].map(revision => repository.snapshot(revision))
      const changedOnDisk = () => repository.changedFiles(revisions.trusted, checkedOut)
      const outside = await outsideRules(
        settings,
        workspaceRules({ root: repository.root, trusted, untrusted, changedOnDisk, forge: () => context.forge() }),
      )
      const { intent, notes } = pullRequest
        ? await intentOf(context, pullRequest)
        : { intent: await intentOfCommits(repository.git, revisions.base, revisions.head) }
      return {
        repository,
        revisions,
        intent,
        notes,
        outside,
        scan: scannerFor(settings),
        fetchCommit: sha => remote.commit(sha),
      }
    },
  }
}
