import { spawnSync } from 'node:child_process'
import os from 'node:os'
import { githubMarkup } from '../../adapters/github/markup.ts'
import { parseServerUrl } from '../../adapters/github/site.ts'
import type { ForgeServer } from './server.ts'

/** The account that a workflow's own token posts as. */
export const ACTIONS_BOT = 'github-actions[bot]'
const GH_TIMEOUT_MS = 10_000

export interface GitHubServer extends ForgeServer {
  apiUrl: string
  graphqlUrl: string
}

/** `gh` runs outside the repository, because Windows would prefer a program of that name in the current folder. */
function tokenOfGh(host: string, env: NodeJS.ProcessEnv): string {
  const options = { env, cwd: os.homedir(), encoding: 'utf8', timeout: GH_TIMEOUT_MS } as const
  const { status, stdout } = spawnSync('gh', ['auth', 'token', '--hostname', host], options)
  return status === 0 ? stdout : ''
}

export function gitHubServer(env: NodeJS.ProcessEnv, address = env.GITHUB_SERVER_URL): GitHubServer {
  const { host, ...urls } = parseServerUrl(address || 'github.com')
  const serverUrl = new URL(urls.apiUrl).origin.replace(`//api.${host}`, `//${host}`)
  return {
    host,
    serverUrl,
    ...urls,
    token: () => (env.GITHUB_TOKEN || env.GH_TOKEN || tokenOfGh(host, env)).trim(),
    noToken: 'There is no token for GitHub. Set GITHUB_TOKEN, or run `gh auth login`.',
    tokenAdvice: "Use a GITHUB_TOKEN that may read the repository's contents and write its pull requests.",
    gitUser: 'x-access-token',
    markup: repository => githubMarkup(`${serverUrl}/${repository}`),
    async connect(connection) {
      const { connectGitHub } = await import('../../adapters/github/forge.ts')
      return {
        forge: connectGitHub({ ...connection, ...urls }),
        isUsualAccount: async ({ login }) => login === ACTIONS_BOT,
      }
    },
  }
}
