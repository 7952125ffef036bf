import { randomUUID } from 'node:crypto'
import os from 'node:os'
import path from 'node:path'
import { readTextFile } from '../adapters/files.ts'
import { type GitHubEvent, readEvent } from '../adapters/github/event.ts'
import { connectGitHub, type GitHub } from '../adapters/github/forge.ts'
import type { Settings } from '../config/settings.ts'
import { UsageError } from '../domain/errors.ts'
import { logLine } from './output.ts'

/** What the runner says about this run. */
export interface ActionContext {
  env: NodeJS.ProcessEnv
  given: Partial<Settings>
  eventName: string
  event: GitHubEvent
  workspace: string
  serverUrl: string
  repository: string
  repositoryUrl: string
  runUrl: string | undefined
  startedAt: number
  /** Connects on first use: a dry run of a public pull request needs no token. */
  forge(): GitHub
}

/** The runner numbers later uses of one action in a job, which keeps them apart with no set-up. */
function stepName({ GITHUB_ACTION = '' }: NodeJS.ProcessEnv): string | undefined {
  const number = /^__.+_(\d+)$/.exec(GITHUB_ACTION)?.[1]
  return number && `step-${number}`
}

/** The inputs, with the Action's own defaults for where results go. */
export function withActionDefaults(given: Partial<Settings>, env: NodeJS.ProcessEnv): Partial<Settings> {
  const folder = path.join(env.RUNNER_TEMP || os.tmpdir(), `plumbline-${randomUUID().slice(0, 8)}`)
  const inWorkspace = (file: string): string => path.resolve(env.GITHUB_WORKSPACE ?? '.', file)
  return {
    ...given,
    name: given.name ?? stepName(env),
    'sarif-file': inWorkspace(given['sarif-file'] ?? path.join(folder, 'plumbline.sarif')),
    'report-file': inWorkspace(
      given['report-file'] ?? path.join(folder, `report${given.shard ? `-${given.shard.index}` : ''}.json`),
    ),
  }
}

export function actionContext(given: Partial<Settings>, env: NodeJS.ProcessEnv): ActionContext {
  const {
    GITHUB_EVENT_NAME: eventName,
    GITHUB_EVENT_PATH: eventPath,
    GITHUB_REPOSITORY: repository,
    GITHUB_RUN_ID: runId,
  } = env
  if (!eventName || !eventPath || !repository)
    throw new UsageError('This is not a GitHub Actions run. Elsewhere, use the `plumbline` command.')
  const serverUrl = env.GITHUB_SERVER_URL || 'https://github.com'
  const apiUrl = env.GITHUB_API_URL || 'https://api.github.com'
  const graphqlUrl = env.GITHUB_GRAPHQL_URL || `${apiUrl}/graphql`
  let forge: GitHub | undefined
  return {
    env,
    given,
    eventName,
    event: readEvent(eventName, JSON.parse(readTextFile(eventPath).text)),
    workspace: env.GITHUB_WORKSPACE || '.',
    serverUrl,
    repository,
    repositoryUrl: `${serverUrl}/${repository}`,
    runUrl: runId && `${serverUrl}/${repository}/actions/runs/${runId}`,
    startedAt: Date.now(),
    forge: () =>
      (forge ??= connectGitHub({
        token: given['github-token'] ?? '',
        repository,
        apiUrl,
        graphqlUrl,
        onRetry: logLine,
      })),
  }
}
