import type { Command } from 'commander'
import type { Git } from '../../adapters/git/git.ts'
import { sentences } from '../../agent/prompt.ts'
import { UsageError } from '../../domain/errors.ts'
import { type Forge, ForgeError, hasLogin, NO_ACCESS, type Person } from '../../domain/forge.ts'
import { withPostsOf } from '../../pull-request/other-accounts.ts'
import { log } from '../options.ts'
import { gitHubServer } from './github.ts'
import { gitLabServer } from './gitlab.ts'
import { type ForgeConnection, type ForgeServer, repositoryOn, requireToken } from './server.ts'

export interface ForgeFlags {
  remote?: string | undefined
  postedBy?: string | undefined
}

/** Where a clone's pull requests are. */
export interface ForgeLocation {
  server: ForgeServer
  repository: string
}

export interface OpenedForge extends ForgeLocation {
  token: string
  forge: Forge
}

export const addForgeFlags = (command: Command): Command =>
  command
    .option(
      '--remote <name>',
      'The git remote, or the address, of the repository that has the pull request. Default: origin.',
    )
    .option(
      '--posted-by <login>',
      'The account that Plumbline has posted as. Default: github-actions[bot], or the bot of a GitLab access token.',
    )

/** Finds the forge and the repository from a git remote. It needs no token and sends nothing. */
export async function locateForge(git: Git, env: NodeJS.ProcessEnv, remote = 'origin'): Promise<ForgeLocation> {
  const address = await git.answer(['ls-remote', '--get-url', '--end-of-options', remote])
  return repositoryOn([gitHubServer(env), gitLabServer(env)], address, {
    noRemote: "The clone has no such remote on GitHub or GitLab. Pass --remote with a remote's name or address.",
    otherHost:
      'A token goes only to a server that you name: set GITHUB_SERVER_URL for GitHub Enterprise, or GITLAB_HOST for your own GitLab.',
  })
}

/** Connects to a forge on which the posts of `postedBy`, or else of the usual bot, count as Plumbline's too. */
export async function connectForge(
  server: ForgeServer,
  connection: ForgeConnection,
  postedBy?: string,
): Promise<{ forge: Forge; isPlumbline: (author: Person) => Promise<boolean> }> {
  const { forge, isUsualAccount } = await server.connect({ onRetry: log, ...connection })
  const isPlumbline = postedBy ? async (author: Person) => hasLogin(author, postedBy) : isUsualAccount
  return { forge: withPostsOf(forge, isPlumbline), isPlumbline }
}

/** Opens the forge of a clone with the user's token. It sends nothing until the forge is used. */
export async function openForge(
  git: Git,
  env: NodeJS.ProcessEnv,
  { remote, postedBy }: ForgeFlags = {},
): Promise<OpenedForge> {
  const { server, repository } = await locateForge(git, env, remote)
  const token = requireToken(server)
  const { forge } = await connectForge(server, { repository, token }, postedBy)
  return { server, repository, token, forge }
}

/** Makes a refused request a usage error, with advice that is worded for the command line. */
export function withTokenAdvice(error: unknown, { tokenAdvice }: ForgeServer): unknown {
  if (!(error instanceof ForgeError) || !NO_ACCESS.includes(error.kind)) return error
  if (!tokenAdvice) return new UsageError(error.message)
  const mayBeMistyped = error.kind === 'not-found' && 'Check that it exists.'
  return new UsageError(sentences(error.problem, mayBeMistyped, tokenAdvice))
}
