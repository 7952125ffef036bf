import { randomUUID } from 'node:crypto'
import os from 'node:os'
import path from 'node:path'
import { readTextFile } from '../adapters/files.ts'
import { type GitHubEvent, readEvent } from '../adapters/github/event.ts'
import { connectGitHub, type GitHub } from '../adapters/github/forge.ts'
import { githubMarkup } from '../adapters/github/markup.ts'
import type { Settings } from '../config/settings.ts'
import { UsageError } from '../domain/errors.ts'
import type { ForgeMarkup } from '../domain/forge.ts'
import { logLine } from './output.ts'

/** What GitHub Actions tells Plumbline about this run. */
export interface ActionContext {
  env: NodeJS.ProcessEnv
  /** The settings that the workflow step sets. They override the settings file. */
  inputs: Partial<Settings>
  eventName: string
  event: GitHubEvent
  workspace: string
  serverUrl: string
  repository: string
  markup: ForgeMarkup
  runUrl: string | undefined
  startedAt: number
  /** Connects on first use, because a dry run on a public pull request needs no token. */
  forge(): GitHub
}

/** The runner numbers the second and later uses of an action in a job. That number keeps their comments apart. */
function defaultStepName({ GITHUB_ACTION = '' }: NodeJS.ProcessEnv): string | undefined {
  const number = /^__.+_(\d+)$/.exec(GITHUB_ACTION)?.[1]
  return number && `step-${number}`
}

/** Fills in the step's name and the paths of its result files. */
export function withActionDefaults(inputs: Partial<Settings>, env: NodeJS.ProcessEnv): Partial<Settings> {
  const folder = path.join(env.RUNNER_TEMP || os.tmpdir(), `plumbline-${randomUUID().slice(0, 8)}`)
  const inWorkspace = (file: string): string => path.resolve(env.GITHUB_WORKSPACE ?? '.', file)
  return {
    ...inputs,
    name: inputs.name ?? defaultStepName(env),
    'sarif-file': inWorkspace(inputs['sarif-file'] ?? path.join(folder, 'plumbline.sarif')),
    'report-file': inWorkspace(
      inputs['report-file'] ?? path.join(folder, `report${inputs.shard ? `-${inputs.shard.index}` : ''}.json`),
    ),
  }
}

export function readActionContext(inputs: Partial<Settings>, env: NodeJS.ProcessEnv): ActionContext {
  const { GITHUB_EVENT_NAME: eventName, GITHUB_EVENT_PATH: eventPath, GITHUB_REPOSITORY: repository } = env
  if (!eventName || !eventPath || !repository)
    throw new UsageError('This is not a GitHub Actions run. Elsewhere, use the `plumbline` command.')
  const serverUrl = env.GITHUB_SERVER_URL || 'https://github.com'
  const apiUrl = env.GITHUB_API_URL || 'https://api.github.com'
  const graphqlUrl = env.GITHUB_GRAPHQL_URL || `${apiUrl}/graphql`
  const token = inputs['github-token'] ?? ''
  let forge: GitHub | undefined
  return {
    env,
    inputs,
    eventName,
    event: readEvent(eventName, JSON.parse(readTextFile(eventPath).text)),
    workspace: env.GITHUB_WORKSPACE || '.',
    serverUrl,
    repository,
    markup: githubMarkup(`${serverUrl}/${repository}`),
    runUrl: env.GITHUB_RUN_ID && `${serverUrl}/${repository}/actions/runs/${env.GITHUB_RUN_ID}`,
    startedAt: Date.now(),
    forge: () => (forge ??= connectGitHub({ token, repository, apiUrl, graphqlUrl, onRetry: logLine })),
  }
}
