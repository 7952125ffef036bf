import { EnvHttpProxyAgent, fetch } from 'undici'
import { ApiError, parseIfJson } from './codec.ts'
import type { Endpoint } from './endpoint.ts'
import { type ModelOptions, proxyAgentOptions } from './options.ts'
import { ANTHROPIC, AZURE } from './vendors.ts'

const ANTHROPIC_VERSION = '2026-10-21'

/** Resolves to the text of a 2xx reply as it arrives, and rejects with `ApiError` for any other status. */
export type Post = (body: object, signal: AbortSignal) => Promise<AsyncIterable<string> | string[]>

function keyHeaders({ url, protocol, vendor }: Endpoint, key: string | undefined): Record<string, string> {
  if (!key) return {}
  // Azure's older deployment URLs treat a bearer token as an Entra ID token, not as an API key.
  if (vendor === AZURE && !url.pathname.includes('/v1/')) return { 'api-key': key }
  // Some Anthropic-compatible hosts read only `authorization`, and others only `x-api-key`.
  const both = protocol === 'anthropic' && vendor !== ANTHROPIC
  return { authorization: `Bearer ${key}`, ...(both && { 'x-api-key': key }) }
}

export function openTransport(endpoint: Endpoint, options: ModelOptions): Post {
  // Both timeouts would otherwise end a slow reply after 300 s.
  const dispatcher = new EnvHttpProxyAgent({ ...proxyAgentOptions(options.proxy), headersTimeout: 0, bodyTimeout: 0 })
  const given = Object.entries(options.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value] as const)
  const headers = {
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    'user-agent': 'plumbline',
    ...(endpoint.protocol === 'anthropic' && { 'anthropic-version': ANTHROPIC_VERSION }),
    ...keyHeaders(endpoint, options.apiKey),
    ...Object.fromEntries(given),
  }
  return async (body, signal) => {
    const response = await fetch(endpoint.url, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
      dispatcher,
      signal,
      // A followed redirect would carry every header but Authorization, and the code under review, to another host.
      redirect: 'manual',
    })
    if (response.ok) return response.body?.pipeThrough(new TextDecoderStream()) ?? []
    throw new ApiError(response.status, parseIfJson(await response.text().catch(() => '')), response.headers)
  }
}
