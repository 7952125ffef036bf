import { UsageError } from '../../domain/errors.ts'
import { fallbackOn, NO_ACCESS, type PullRequest } from '../../domain/forge.ts'
import { gitLabServer } from '../forge/gitlab.ts'
import { connectForge, type ForgeFlags } from '../forge/open-forge.ts'
import type { Target } from './target.ts'

const FETCH_ADVICE = "Check that the job token may read the merge request's project, or set `GIT_DEPTH: 0` on the job."

function required(env: NodeJS.ProcessEnv, name: string): string {
  const value = env[name]
  if (value) return value
  throw new UsageError(
    `This merge request pipeline has no ${name}. In a container of your own, pass on every CI_ variable.`,
  )
}

/** What a pipeline knows without a token. The description is cut at 2,700 characters, and the author is unknown. */
const describedBy = (env: NodeJS.ProcessEnv): PullRequest => ({
  number: Number(env.CI_MERGE_REQUEST_IID),
  title: env.CI_MERGE_REQUEST_TITLE ?? '',
  body: env.CI_MERGE_REQUEST_DESCRIPTION ?? '',
  author: { login: '', isBot: false },
  baseRef: required(env, 'CI_MERGE_REQUEST_TARGET_BRANCH_NAME'),
  baseSha: required(env, 'CI_MERGE_REQUEST_DIFF_BASE_SHA'),
  // With merged results or a merge train, CI_COMMIT_SHA is a trial merge, which may hold other people's changes.
  headSha: env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || required(env, 'CI_COMMIT_SHA'),
  fromFork: env.CI_MERGE_REQUEST_SOURCE_PROJECT_PATH !== env.CI_MERGE_REQUEST_PROJECT_PATH,
  draft: env.CI_MERGE_REQUEST_DRAFT === 'true',
  labels: env.CI_MERGE_REQUEST_LABELS?.split(',').filter(Boolean) ?? [],
})

/** Finds the merge request that a GitLab pipeline runs for. */
export async function targetInPipeline({ postedBy }: ForgeFlags, env: NodeJS.ProcessEnv): Promise<Target> {
  // Without this, the token of a self-managed server would go to gitlab.com.
  required(env, 'CI_SERVER_URL')
  const server = gitLabServer(env)
  const { serverUrl } = server
  const [repository, token] = [required(env, 'CI_MERGE_REQUEST_PROJECT_PATH'), server.token()]
  const described = describedBy(env)
  const runsInFork = required(env, 'CI_PROJECT_PATH') !== repository
  const { forge } = await connectForge(server, { repository, token }, postedBy)
  // Comments are never read without the author, whose clicks count for less. Without a token, there are none to read.
  const current = await forge
    .pullRequest(described.number)
    .catch(token ? fallbackOn(NO_ACCESS, described) : () => described)
  const project = `${serverUrl}/${repository}.git`
  // The job token fetches, so that a GITLAB_TOKEN that has expired costs the comments but not the review.
  const credentials = { serverUrl, user: 'gitlab-ci-token', token: env.CI_JOB_TOKEN ?? '' }
  return {
    server,
    repository,
    token,
    forge,
    // The pipeline's result stands for its own commit, whatever has been pushed since.
    pullRequest: { ...current, headSha: described.headSha, baseSha: described.baseSha },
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
