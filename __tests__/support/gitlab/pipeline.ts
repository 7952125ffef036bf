import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { PullRequest } from '../github/pull-request.ts'
import { FAST_GIT, GIT_ENV, TestRepo } from '../repo.ts'
import type { Site } from './site.ts'
import { versionsOf } from './versions.ts'

export interface PipelineOptions {
  kind?: 'detached' | 'merged_result' | 'merge_train'
  /** How many commits the runner fetches. */
  depth?: number
}

/**
 * Starts a merge request pipeline's job as a runner does: a shallow, detached checkout in `dir`, with the job token in
 * the address of `origin`. `env` holds GitLab's predefined variables, and so no GITLAB_TOKEN.
 */
export async function startPipeline(
  site: Site,
  pull: PullRequest,
  dir: string,
  { kind = 'detached', depth = 1 }: PipelineOptions = {},
) {
  const isDetached = kind === 'detached'
  const commit = isDetached ? pull.headSha : pull.mergeSha
  const [id, projectUrl] = [site.nextId(), `${site.url}/${site.repository}`]
  const origin = `${projectUrl.replace('://', `://gitlab-ci-token:${site.jobToken}@`)}.git`
  const workspace = new TestRepo(dir)
  workspace.git('remote', 'add', 'origin', origin)
  const fetch = ['fetch', '-q', '--no-tags', `--depth=${depth}`, 'origin', `+${commit}:refs/pipelines/${id}`]
  await promisify(execFile)('git', [...FAST_GIT, ...fetch], { cwd: dir, env: { ...GIT_ENV, GIT_TERMINAL_PROMPT: '0' } })
  workspace.git('checkout', '-q', '--force', '--detach', commit)

  const env = {
    CI: 'true',
    GITLAB_CI: 'true',
    CI_SERVER_URL: site.url,
    CI_SERVER_HOST: new URL(site.url).hostname,
    CI_API_V4_URL: `${site.url}/api/v4`,
    CI_PROJECT_ID: String(site.projectId),
    CI_PROJECT_PATH: site.repository,
    CI_PROJECT_URL: projectUrl,
    CI_PROJECT_DIR: dir,
    CI_DEFAULT_BRANCH: 'main',
    CI_REPOSITORY_URL: origin,
    CI_JOB_TOKEN: site.jobToken,
    CI_JOB_ID: String(id),
    CI_JOB_URL: `${projectUrl}/-/jobs/${id}`,
    CI_PIPELINE_ID: String(id),
    CI_PIPELINE_URL: `${projectUrl}/-/pipelines/${id}`,
    CI_PIPELINE_SOURCE: 'merge_request_event',
    CI_COMMIT_SHA: commit,
    CI_MERGE_REQUEST_IID: String(pull.number),
    CI_MERGE_REQUEST_EVENT_TYPE: kind,
    CI_MERGE_REQUEST_PROJECT_ID: String(site.projectId),
    CI_MERGE_REQUEST_PROJECT_PATH: site.repository,
    CI_MERGE_REQUEST_PROJECT_URL: projectUrl,
    CI_MERGE_REQUEST_SOURCE_PROJECT_ID: String(site.projectId + Number(pull.fork)),
    CI_MERGE_REQUEST_SOURCE_PROJECT_PATH: pull.fork ? `${pull.author}/shop` : site.repository,
    CI_MERGE_REQUEST_REF_PATH: `${site.pullRefs}/${pull.number}/head`,
    CI_MERGE_REQUEST_TITLE: pull.title,
    CI_MERGE_REQUEST_DESCRIPTION: pull.body,
    CI_MERGE_REQUEST_DRAFT: String(pull.draft),
    CI_MERGE_REQUEST_LABELS: pull.labels.join(','),
    CI_MERGE_REQUEST_DIFF_BASE_SHA: versionsOf(site.repo, pull)[0]!.base,
    CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: pull.head,
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: pull.base,
    // A detached pipeline leaves these two empty.
    CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: isDetached ? '' : pull.headSha,
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: isDetached ? '' : pull.baseSha,
  }
  return { workspace, env }
}
