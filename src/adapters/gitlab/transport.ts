// Gitbeaker's own transport does not fit: it sends a post again after a 502, ignores `Retry-After`, cannot be
// cancelled, and follows a redirect to any host with the token. So it gets this one, which sends each request once.
import type { Gitlab } from '@gitbeaker/rest'
import { EnvHttpProxyAgent, fetch } from 'undici'
import { type RequestOptions, TIMEOUT_MS } from '../forge-requests.ts'
import { proxyAgentOptions, proxyIn } from '../proxy.ts'

type Requester = InstanceType<typeof Gitlab>['requester']

export interface TransportOptions extends RequestOptions {
  /** Holds the proxy variables. */
  env: NodeJS.ProcessEnv
}

/** An answer with any status but 2xx. */
export class HttpError extends Error {
  readonly status: number
  readonly headers: Record<string, string>
  readonly text: string

  constructor(status: number, headers: Record<string, string>, text: string) {
    super(`Status ${status}`)
    this.status = status
    this.headers = headers
    this.text = text
  }
}

const toQuery = (params: Record<string, unknown>): URLSearchParams =>
  new URLSearchParams(
    Object.entries(params).map(([name, value]): [string, string] => [
      name.replace(/[A-Z]/g, letter => `_${letter.toLowerCase()}`),
      String(value),
    ]),
  )

/** Makes Gitbeaker's `requesterFn`. */
export function openTransport(
  credentials: Record<string, string>,
  { env, signal: cancel, requestTimeoutMs }: TransportOptions,
): (resource: { url: string }) => Requester {
  const dispatcher = new EnvHttpProxyAgent(proxyAgentOptions(proxyIn(env)))
  const sender =
    (base: string, method: string): Requester['get'] =>
    async (endpoint, { searchParams = {}, body } = {}) => {
      const url = new URL(endpoint, base.replace(/\/?$/, '/'))
      url.search = toQuery(searchParams).toString()
      const timeout = AbortSignal.timeout(requestTimeoutMs ?? TIMEOUT_MS[method === 'POST' ? 'post' : 'repeatable'])
      const hasBody = method === 'POST' || method === 'PUT'
      const response = await fetch(url, {
        method,
        headers: { 'user-agent': 'plumbline', ...credentials, ...(hasBody && { 'content-type': 'application/json' }) },
        ...(hasBody && { body: JSON.stringify(body) }),
        dispatcher,
        signal: cancel ? AbortSignal.any([cancel, timeout]) : timeout,
        redirect: 'manual',
      })
      const [headers, text] = [Object.fromEntries(response.headers), await response.text()]
      if (!response.ok) throw new HttpError(response.status, headers, text)
      // The client checks the answer against a schema.
      return { status: response.status, headers, body: (text ? JSON.parse(text) : null) as never }
    }
  return ({ url }) => ({
    get: sender(url, 'GET'),
    post: sender(url, 'POST'),
    put: sender(url, 'PUT'),
    patch: sender(url, 'PATCH'),
    delete: sender(url, 'DELETE'),
  })
}
