import { gitlabMarkup } from '../../adapters/gitlab/markup.ts'
import { UsageError } from '../../domain/errors.ts'
import type { ForgeServer } from './server.ts'

export function gitLabServer(env: NodeJS.ProcessEnv): ForgeServer {
  const given = env.CI_SERVER_URL || env.GITLAB_HOST || 'gitlab.com'
  const address = given.includes('://') ? given : `https://${given}`
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new UsageError("GitLab's address is not a URL. Set GITLAB_HOST to one like https://gitlab.example.com.")
  const { origin, hostname, pathname } = new URL(address)
  const serverUrl = origin + pathname.replace(/(\/api\/v4)?\/*$/, '')
  return {
    host: hostname,
    serverUrl,
    token: () => env.GITLAB_TOKEN?.trim() ?? '',
    noToken: 'There is no token for GitLab. Set GITLAB_TOKEN to an access token with the `api` scope.',
    gitUser: 'oauth2',
    markup: repository => gitlabMarkup(`${serverUrl}/${repository}`),
    async connect(connection) {
      const { connectGitLab } = await import('../../adapters/gitlab/forge.ts')
      const forge = connectGitLab({ ...connection, serverUrl, jobToken: env.CI_JOB_TOKEN, env })
      return { forge, isUsualAccount: forge.isTokenBot }
    },
  }
}
