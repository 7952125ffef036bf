import type { Command } from 'commander'
import { connectGitHub } from '../adapters/github/forge.ts'
import { connectHistory } from '../adapters/github/history.ts'
import { repositoryAt, siteAt } from '../adapters/github/site.ts'
import { count, problemOf } from '../config/values.ts'
import { UsageError } from '../domain/errors.ts'
import { ForgeError } from '../domain/forge.ts'
import type { GitHubSource } from '../memory/from-github.ts'

export interface GitHubFlags {
  github?: string
  githubUrl?: string
  pulls: number
  postedBy: string
  benchDataset?: string
  benchPulls: number
}

const positive = (flag: string) => (value: string) => {
  const result = count(1).safeParse(value)
  if (result.success) return result.data
  throw new UsageError(problemOf(flag, value, result.error))
}

export const addGitHubFlags = (command: Command): Command =>
  command
    .option('--github <owner/name>', 'The repository to learn from. Default: that of the remote `origin`.')
    .option('--github-url <url>', 'The address of GitHub Enterprise. Or set GITHUB_SERVER_URL.')
    .option('--pulls <count>', 'Learn from this many of the newest closed pull requests.', positive('--pulls'), 1000)
    .option('--posted-by <login>', "The login that Plumbline's comments are posted under.", 'github-actions[bot]')
    .option('--bench-dataset <file>', 'Also write the newest of those pull requests as a dataset for `bench`.')
    .option('--bench-pulls <count>', 'How many pull requests that dataset gets.', positive('--bench-pulls'), 50)

export const gitHubToken = (env: NodeJS.ProcessEnv): string | undefined => (env.GITHUB_TOKEN || env.GH_TOKEN)?.trim()

/** A remote names the repository, but never the host that gets the token. */
function repositoryOn(host: string, address: string | undefined): string {
  const found = address === undefined ? undefined : repositoryAt(address)
  if (!found)
    throw new UsageError('There is no GitHub repository to learn from. Pass --github owner/name, or --dataset FILE.')
  if (found.host === host) return found.repository
  throw new UsageError(
    `The repository is on ${found.host}, not ${host}. For GitHub Enterprise pass --github-url, or else --github owner/name.`,
  )
}

export function gitHubSource(
  { github, githubUrl, pulls, postedBy }: GitHubFlags,
  remote: string | undefined,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): GitHubSource {
  const { host, ...urls } = siteAt(githubUrl || env.GITHUB_SERVER_URL || 'github.com')
  const repository = github && !repositoryAt(github) ? github : repositoryOn(host, github ?? remote)
  const token = gitHubToken(env)
  if (!token) throw new UsageError('There is no token for GitHub. Set GITHUB_TOKEN, for example to `$(gh auth token)`.')
  const options = { ...urls, token, repository, signal }
  return {
    name: `${host}/${repository}`,
    history: connectHistory(options),
    forge: connectGitHub(options),
    postedBy,
    pulls,
  }
}

/** The adapter's own advice is for a workflow. */
export function rethrowAsUsageError(error: unknown): never {
  if (!(error instanceof ForgeError) || (error.kind !== 'forbidden' && error.kind !== 'not-found')) throw error
  throw new UsageError(
    `${error.problem} Check the repository's name, and use the token of someone with write access to it.`,
  )
}
