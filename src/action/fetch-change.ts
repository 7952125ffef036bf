import { intentOfCommits } from '../adapters/git/local-change.ts'
import { findCommit } from '../adapters/git/refs.ts'
import { Remote } from '../adapters/git/remote-change.ts'
import { openRepository } from '../adapters/git/repository.ts'
import type { ChangeSource } from '../app/plan-review.ts'
import type { FetchedChange } from '../app/review-pull-request.ts'
import { readSettingsFile } from '../config/settings-file.ts'
import { resolveSettings } from '../config/settings.ts'
import { messageOf } from '../domain/errors.ts'
import type { PullRequest } from '../domain/forge.ts'
import { loadExternalRules, workspaceRules } from '../shell/external-rules.ts'
import { loadLinterResults } from '../shell/linter-results.ts'
import { scannerFor } from '../shell/wiring.ts'
import type { ActionContext } from './context.ts'
import type { Target } from './target.ts'

/** Reads what the pull request says that it does: its title, its description and the issues that it closes. */
async function readIntent(
  context: ActionContext,
  { number, title, body: description }: PullRequest,
): Promise<Pick<ChangeSource, 'intent' | 'notes'>> {
  try {
    const linked = context.inputs['github-token'] ? await context.forge().linkedIssues(number) : []
    return { intent: { title, description, issues: linked.map(issue => `${issue.title}\n${issue.body}`).join('\n') } }
  } catch (error) {
    return { intent: { title, description }, notes: [`The review did without the linked issues. ${messageOf(error)}`] }
  }
}

/** Fetches the commits to compare. Settings and rules come from the base, so a change cannot weaken its own review. */
export async function fetchChange(context: ActionContext, { pullRequest, base = '' }: Target): Promise<FetchedChange> {
  const { env, inputs, serverUrl } = context
  const credentials = { serverUrl, token: inputs['github-token'] ?? '' }
  const repository = await openRepository(context.workspace, env, { trustOwner: true, credentials })
  process.once('exit', () => repository.close())
  const remote = new Remote(repository.git, { serverUrl, repository: context.repository })
  const mergeSha = env.GITHUB_REF === `refs/pull/${pullRequest?.number}/merge` ? env.GITHUB_SHA : undefined
  const revisions = await (pullRequest
    ? remote.pullRequestRevisions(pullRequest, mergeSha)
    : remote.branchRevisions(base, env.GITHUB_SHA ?? ''))
  const trusted = repository.snapshot(revisions.trusted)
  const settings = resolveSettings(inputs, await readSettingsFile(trusted))
  return {
    settings,
    head: revisions.head,
    async loadSource() {
      const checkedOut = (await findCommit(repository.git, 'HEAD')) ?? revisions.head
      const untrusted = [revisions.head, checkedOut].map(revision => repository.snapshot(revision))
      const changedOnDisk = () => repository.changedFiles(revisions.trusted, checkedOut)
      const externalRules = await loadExternalRules(
        settings,
        workspaceRules({ root: repository.root, trusted, untrusted, changedOnDisk, forge: () => context.forge() }),
      )
      const { intent, notes } = pullRequest
        ? await readIntent(context, pullRequest)
        : { intent: await intentOfCommits(repository.git, revisions.base, revisions.head) }
      const scan = scannerFor(settings, context.env)
      const linterResults = await loadLinterResults(settings, context.workspace, repository, revisions.head)
      const fetchCommit = (sha: string): Promise<string> => remote.commit(sha)
      return { repository, revisions, intent, notes, externalRules, linterResults, scan, fetchCommit }
    },
  }
}
