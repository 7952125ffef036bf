import { UsageError } from '../../domain/errors.ts'
import { ForgeError, NO_ACCESS, type PullRequest } from '../../domain/forge.ts'
import { gitLabServer } from '../forge/gitlab.ts'
import { connectForge, type ForgeFlags } from '../forge/open-forge.ts'
import type { PullRequestTarget } from './target.ts'

const FETCH_ADVICE = "Check that the job token may read the merge request's project, or set `GIT_DEPTH: 0` on the job."

function required(env: NodeJS.ProcessEnv, name: string): string {
  const value = env[name]
  if (value) return value
  throw new UsageError(
    `This merge request pipeline has no ${name}. In a container of your own, pass on every CI_ variable.`,
  )
}

/** With merged results or a merge train, CI_COMMIT_SHA is a trial merge, which may hold other people's changes. */
const headIn = (env: NodeJS.ProcessEnv): string =>
  env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || required(env, 'CI_COMMIT_SHA')

/** What a pipeline knows without a token. The description is cut at 2,700 characters, and the author is unknown. */
const describedBy = (env: NodeJS.ProcessEnv): PullRequest => ({
  number: Number(env.CI_MERGE_REQUEST_IID),
  title: env.CI_MERGE_REQUEST_TITLE ?? '',
  body: env.CI_MERGE_REQUEST_DESCRIPTION ?? '',
  author: { login: '', isBot: false },
  baseRef: required(env, 'CI_MERGE_REQUEST_TARGET_BRANCH_NAME'),
  baseSha: required(env, 'CI_MERGE_REQUEST_DIFF_BASE_SHA'),
  headSha: headIn(env),
  fromFork: env.CI_MERGE_REQUEST_SOURCE_PROJECT_PATH !== env.CI_MERGE_REQUEST_PROJECT_PATH,
  draft: env.CI_MERGE_REQUEST_DRAFT === 'true',
  labels: env.CI_MERGE_REQUEST_LABELS?.split(',').filter(Boolean) ?? [],
})

/** Finds the merge request that a GitLab pipeline runs for. */
export async function targetInPipeline({ postedBy }: ForgeFlags, env: NodeJS.ProcessEnv): Promise<PullRequestTarget> {
  // Without this, the token of a self-managed server would go to gitlab.com.
  required(env, 'CI_SERVER_URL')
  const server = gitLabServer(env)
  const { serverUrl } = server
  const [repository, token] = [required(env, 'CI_MERGE_REQUEST_PROJECT_PATH'), server.token()]
  const runsInFork = required(env, 'CI_PROJECT_PATH') !== repository
  const { forge } = await connectForge(server, { repository, token }, postedBy)
  const current = await forge.pullRequest(Number(env.CI_MERGE_REQUEST_IID)).catch((error: unknown) => {
    // The variables do not name the author, who could then dismiss a finding with a click. So they stand in for the
    // API only where no comments will be read.
    const readsNoComments = error instanceof ForgeError && (!token || NO_ACCESS.includes(error.kind))
    if (readsNoComments) return describedBy(env)
    throw error
  })
  // A fork that may not fetch from the project has the commit at which its branch began, but perhaps no later one.
  const baseSha = (runsInFork && env.CI_MERGE_REQUEST_DIFF_BASE_SHA) || current.baseSha
  const project = `${serverUrl}/${repository}.git`
  // The job token fetches, so that a GITLAB_TOKEN that has expired costs the comments but not the review.
  const credentials = { serverUrl, user: 'gitlab-ci-token', token: env.CI_JOB_TOKEN ?? '' }
  return {
    server,
    repository,
    token,
    forge,
    // The pipeline's result stands for its own commit, whatever has been pushed since.
    pullRequest: { ...current, headSha: headIn(env), baseSha },
    checkout: { trustOwner: true, credentials },
    origin: {
      ...(runsInFork ? { sources: [project], fork: 'origin' } : { sources: ['origin', project] }),
      advice: FETCH_ADVICE,
    },
    pipeline: {
      url: env.CI_PIPELINE_URL,
      // Marking a draft as ready starts no pipeline, so a skipped draft could be merged with a pass and no review.
      defaults: { 'skip-drafts': false },
      runsInFork,
    },
  }
}
