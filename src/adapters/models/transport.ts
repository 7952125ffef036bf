import { EnvHttpProxyAgent, fetch } from 'undici'
import { proxyAgentOptions } from '../proxy.ts'
import { signedHeaders } from './aws.ts'
import { ApiError, type Fields, parseIfJson } from './codec.ts'
import type { Endpoint } from './endpoint.ts'
import type { ModelOptions } from './options.ts'
import { ANTHROPIC, AZURE, BEDROCK } from './vendors.ts'

const ANTHROPIC_VERSION = '2026-10-21'
const GET_TIMEOUT_MS = 15_000

/** Resolves to the text of a 2xx reply as it arrives, and rejects with `ApiError` for any other status. */
export type Post = (body: Fields, signal: AbortSignal) => Promise<AsyncIterable<string> | string[]>

export function keyHeaders(
  { url, protocol, vendor, isRawPredict }: Endpoint,
  key: string | undefined,
): Record<string, string> {
  if (!key) return {}
  // Azure's older deployment URLs treat a bearer token as an Entra ID token, not as an API key.
  if (vendor === AZURE && !url.pathname.includes('/v1/')) return { 'api-key': key }
  // Bedrock refuses a request that has both headers.
  if (vendor === BEDROCK && protocol === 'anthropic') return { 'x-api-key': key }
  // Some Anthropic-compatible hosts read only `authorization`, and others only `x-api-key`.
  const both = protocol === 'anthropic' && vendor !== ANTHROPIC && !isRawPredict
  return { authorization: `Bearer ${key}`, ...(both && { 'x-api-key': key }) }
}

function requestFor({ url, isRawPredict }: Endpoint, fields: Fields): { url: URL; body: string } {
  if (!isRawPredict) return { url, body: JSON.stringify(fields) }
  const { model: _, ...rest } = fields
  const target = new URL(url)
  if (fields.stream) target.pathname = url.pathname.replace(/:rawPredict$/, ':streamRawPredict')
  return { url: target, body: JSON.stringify({ anthropic_version: ANTHROPIC_VERSION, ...rest }) }
}

function connectionTo(endpoint: Endpoint, options: ModelOptions) {
  const given = Object.entries(options.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value] as const)
  return {
    // Both timeouts would otherwise end a slow reply after 300 s.
    dispatcher: new EnvHttpProxyAgent({ ...proxyAgentOptions(options.proxy), headersTimeout: 0, bodyTimeout: 0 }),
    headers: {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'user-agent': 'plumbline',
      ...(endpoint.protocol === 'anthropic' && !endpoint.isRawPredict && { 'anthropic-version': ANTHROPIC_VERSION }),
      ...keyHeaders(endpoint, options.apiKey),
      ...Object.fromEntries(given),
    },
    // A followed redirect would carry every header but Authorization, and the code under review, to another host.
    redirect: 'manual' as const,
  }
}

/** Reads something that the model's server may or may not offer. Undefined on any failure. */
export const getJson = (url: URL, endpoint: Endpoint, options: ModelOptions): Promise<unknown> =>
  fetch(url, { ...connectionTo(endpoint, options), signal: AbortSignal.timeout(GET_TIMEOUT_MS) })
    .then(response => response.json())
    .catch(() => undefined)

export function openTransport(endpoint: Endpoint, options: ModelOptions): Post {
  const connection = connectionTo(endpoint, options)
  return async (fields, signal) => {
    const { url, body } = requestFor(endpoint, fields)
    const headers = options.aws ? await signedHeaders(options.aws, url, connection.headers, body) : connection.headers
    const response = await fetch(url, { ...connection, method: 'POST', headers, body, signal })
    if (response.ok) return response.body?.pipeThrough(new TextDecoderStream()) ?? []
    throw new ApiError(response.status, parseIfJson(await response.text().catch(() => '')), response.headers)
  }
}
