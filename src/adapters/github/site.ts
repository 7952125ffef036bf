import { UsageError } from '../../domain/errors.ts'

/** The APIs of github.com, of Enterprise Cloud on ghe.com, or of an Enterprise Server. */
export function parseServerUrl(serverUrl: string): { host: string; apiUrl: string; graphqlUrl: string } {
  const address = serverUrl.includes('://') ? serverUrl : `https://${serverUrl}`
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new UsageError("GitHub's address is not a URL. Give one like https://github.example.com.")
  const { origin, hostname } = new URL(address)
  if (!/(^|\.)github\.com$|\.ghe\.com$/.test(hostname))
    return { host: hostname, apiUrl: `${origin}/api/v3`, graphqlUrl: `${origin}/api/graphql` }
  const host = hostname.replace(/^(api|www)\./, '')
  return { host, apiUrl: `https://api.${host}`, graphqlUrl: `https://api.${host}/graphql` }
}
