import { parseRemoteUrl } from '../../adapters/git/remote-url.ts'
import { UsageError } from '../../domain/errors.ts'
import type { Forge, ForgeMarkup, Person } from '../../domain/forge.ts'

export interface ForgeConnection {
  /** `owner/name`, with any subgroups. */
  repository: string
  token: string
  signal?: AbortSignal | undefined
  maxWaitMs?: number | undefined
  onRetry?: ((line: string) => void) | undefined
}

interface Connected {
  forge: Forge
  /** True for an account that Plumbline posts as when it is set up as the manual says. */
  isUsualAccount: (author: Person) => Promise<boolean>
}

/** The server that gets the token: one that the user named, or else the forge's public one, never a remote's host. */
export interface ForgeServer {
  host: string
  serverUrl: string
  /** Empty if there is none. */
  token(): string
  /** Says that there is no token, and how to give one. */
  noToken: string
  /** Says what the token must be allowed to do, where the adapter's own advice is written for a workflow. */
  tokenAdvice?: string
  /** The user name that goes with the token when git fetches. */
  gitUser: string
  markup(repository: string): ForgeMarkup
  connect(connection: ForgeConnection): Promise<Connected>
}

/** Finds the repository that a remote's address names, on the one of `servers` that has the remote's host. */
export function repositoryOn<Server extends ForgeServer>(
  servers: Server[],
  address: string | undefined,
  advice: { noRemote: string; otherHost: string },
): { server: Server; repository: string } {
  const remote = parseRemoteUrl(address ?? '')
  if (!remote) throw new UsageError(advice.noRemote)
  const server = servers.find(({ host }) => host === remote.host)
  if (!server) {
    const hosts = servers.map(({ host }) => host).join(' or ')
    throw new UsageError(`The repository is on ${remote.host}, not ${hosts}. ${advice.otherHost}`)
  }
  // A server can be installed under a path, which is then part of a remote's web address but not of its SSH address.
  const root = new URL(`${server.serverUrl}/`).pathname.slice(1)
  const hasRoot = /^https?:/i.test(address ?? '') && remote.repository.startsWith(root)
  return { server, repository: remote.repository.slice(hasRoot ? root.length : 0) }
}

export function requireToken(server: ForgeServer): string {
  const token = server.token()
  if (!token) throw new UsageError(server.noToken)
  return token
}
