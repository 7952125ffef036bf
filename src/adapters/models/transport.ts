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

const CHARACTERS_PER_TOKEN = 4
/** A stream with more characters than this for each token of the limit has ignored the limit, and may never end. */
const MAX_CHARACTERS_PER_TOKEN = 16

/** Aborts a call once the model has written nothing for a while. Keep-alives do not count as writing. */
export class StallTimer {
  readonly #controller = new AbortController()
  readonly signal: AbortSignal = this.#controller.signal
  readonly #timer: NodeJS.Timeout
  readonly #maxCharacters: number
  #characters = 0

  constructor(milliseconds: number, outputLimit = Infinity) {
    // `setTimeout` fires at once for a delay above about 24 days.
    this.#timer = setTimeout(() => this.#controller.abort(), Math.min(milliseconds, 2_000_000_000))
    this.#maxCharacters = outputLimit * MAX_CHARACTERS_PER_TOKEN
  }

  /** An estimate of what has been written so far. */
  get outputTokens(): number {
    return Math.ceil(this.#characters / CHARACTERS_PER_TOKEN)
  }

  record(characters: number): void {
    this.#characters += characters
    if (characters > 0 && this.#characters <= this.#maxCharacters) this.#timer.refresh()
  }

  stop(): void {
    clearTimeout(this.#timer)
  }
}
