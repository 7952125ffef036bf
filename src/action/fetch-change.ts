import type { Git } from '../adapters/git/git.ts'
import { Remote } from '../adapters/git/remote-change.ts'
import { openRepository } from '../adapters/git/repository.ts'
import type { FetchedChange } from '../app/pull-request/pull-request-job.ts'
import { openFetchedChange } from '../shell/fetched-change.ts'
import type { ActionContext } from './context.ts'
import type { Target } from './target.ts'

const FETCH_ADVICE = 'Check `github-token` and grant it `contents: read`, or set `fetch-depth: 0` on actions/checkout.'

/** `origin`, unless that points to another repository: the base must never come from a fork. */
async function fetchSource(git: Git, { serverUrl, repository }: ActionContext): Promise<string> {
  const url = await git.answer(['config', '--get', 'remote.origin.url'])
  const name = url?.toLowerCase().replace(/(\.git)?\/?$/, '')
  const isSameRepository =
    name && (/^(\/|file:)/.test(name) || ['/', ':'].some(mark => name.endsWith(mark + repository.toLowerCase())))
  return isSameRepository ? 'origin' : `${serverUrl}/${repository}`
}

/** Fetches the commits to compare into the workspace. */
export async function fetchChange(context: ActionContext, { pullRequest, base = '' }: Target): Promise<FetchedChange> {
  const { env, inputs, serverUrl } = context
  const credentials = { serverUrl, token: inputs['github-token'] ?? '' }
  const repository = await openRepository(context.workspace, env, { trustOwner: true, credentials })
  process.once('exit', () => repository.close())
  const sources = [await fetchSource(repository.git, context)]
  const remote = new Remote(repository.git, { sources, advice: FETCH_ADVICE })
  const mergeSha = env.GITHUB_REF === `refs/pull/${pullRequest?.number}/merge` ? env.GITHUB_SHA : undefined
  const revisions = await (pullRequest
    ? remote.pullRequestRevisions(pullRequest, mergeSha)
    : remote.branchRevisions(base, env.GITHUB_SHA ?? ''))
  return openFetchedChange({ repository, remote, revisions, pullRequest }, context)
}
