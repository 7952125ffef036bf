import { UsageError } from '../../domain/errors.ts'

/** The APIs of github.com, of Enterprise Cloud on ghe.com, or of an Enterprise Server. */
export function parseServerUrl(serverUrl: string): { host: string; apiUrl: string; graphqlUrl: string } {
  const address = serverUrl.includes('://') ? serverUrl : `https://${serverUrl}`
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new UsageError("GitHub's address is not a URL. Pass one like --github-url https://github.example.com.")
  const { origin, hostname } = new URL(address)
  if (!/(^|\.)github\.com$|\.ghe\.com$/.test(hostname))
    return { host: hostname, apiUrl: `${origin}/api/v3`, graphqlUrl: `${origin}/api/graphql` }
  const host = hostname.replace(/^(api|www)\./, '')
  return { host, apiUrl: `https://api.${host}`, graphqlUrl: `https://api.${host}/graphql` }
}

/** Parses a git remote's address, written as a URL or as for `scp`. Any credentials in it are dropped. */
export function parseRemoteUrl(remote: string): { host: string; repository: string } | undefined {
  const [, host, repository] =
    /^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+\/|[:/]\/?)([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(remote) ?? []
  return host && repository ? { host: host.toLowerCase().replace(/^(ssh|www)\./, ''), repository } : undefined
}
