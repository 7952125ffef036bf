import { isRecord } from '../../domain/collections.ts'

const REASON_FIELDS = [
  'error',
  'errors',
  'message',
  'msg',
  'detail',
  'details',
  'metadata',
  'raw',
  'reason',
  'loc',
  'param',
  'code',
  'error_code',
  'type',
]
const MAX_DEPTH = 6
/** Bounds the work that a huge body can cause. */
const MAX_SCANNED = 20_000
const MAX_SHOWN = 300
/** Anything shorter is a placeholder such as `x`, and hiding it would garble the message. */
const MIN_SECRET = 4

function collectStrings(value: unknown, depth: number): string[] {
  if (typeof value === 'string') return [value]
  if (depth === MAX_DEPTH) return []
  const parts: unknown[] = isRecord(value) ? REASON_FIELDS.map(key => value[key]) : Array.isArray(value) ? value : []
  return parts.flatMap(part => collectStrings(part, depth + 1))
}

/** The words and codes of an error body, whichever of the usual shapes it has. */
export const errorText = (body: unknown): string =>
  [...new Set(collectStrings(body, 0))].filter(Boolean).join('; ').slice(0, MAX_SCANNED)

/** A query can hold a key under any name, so only the one value known to be harmless is shown. */
export function redactUrl(url: URL, key: string | undefined): string {
  const query = [...url.searchParams].map(([name, value]) =>
    value ? `${name}=${name === 'api-version' ? value : '***'}` : '***',
  )
  const path = url.pathname.split('/').map(part => (part && part === key ? '***' : part))
  return url.origin + path.join('/') + (query.length > 0 ? `?${query.join('&')}` : '')
}

/** Returns a function that shortens a server's text to one line and masks any secrets that the server echoed. */
export function createRedactor(
  url: URL,
  key: string | undefined,
  headers: Record<string, string> = {},
): (text: string) => string {
  const query = [...url.searchParams].filter(([name]) => name !== 'api-version').map(([name, value]) => value || name)
  const secrets = [key ?? '', ...query, ...Object.values(headers).map(value => value.replace(/^(bearer|basic) +/i, ''))]
    .filter(secret => secret.length >= MIN_SECRET)
    .flatMap(secret => [secret, encodeURIComponent(secret)])
    .sort((a, b) => b.length - a.length)
  return text => {
    const line = secrets
      .reduce((rest, secret) => rest.replaceAll(secret, '***'), text)
      // OpenAI echoes the start and the end of a wrong key.
      .replace(/\bsk-[\w*-]{6,}/g, '***')
      .replace(/[\s\p{C}]+/gu, ' ')
      .trim()
    return line.length > MAX_SHOWN ? `${line.slice(0, MAX_SHOWN)}…` : line
  }
}
