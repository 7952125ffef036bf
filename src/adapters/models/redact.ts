// Keeps keys out of error messages.
import { awsSecrets, type ModelOptions } from './options.ts'

const MAX_SHOWN = 300
/** Anything shorter is a placeholder such as `x`, and hiding it would garble the message. */
const MIN_SECRET = 4

/** A query can hold a key under any name, so only the one value known to be harmless is shown. */
export function redactUrl(url: URL, key: string | undefined): string {
  const query = [...url.searchParams].map(([name, value]) =>
    value ? `${name}=${name === 'api-version' ? value : '***'}` : '***',
  )
  const path = url.pathname.split('/').map(part => (part && part === key ? '***' : part))
  return url.origin + path.join('/') + (query.length > 0 ? `?${query.join('&')}` : '')
}

/** Returns a function that shortens a server's text to one line and masks any secrets that the server echoed. */
export function createRedactor(url: URL, { apiKey = '', aws, headers = {} }: ModelOptions): (text: string) => string {
  const query = [...url.searchParams].filter(([name]) => name !== 'api-version').map(([name, value]) => value || name)
  const inHeaders = Object.values(headers).map(value => value.replace(/^(bearer|basic) +/i, ''))
  const secrets = [apiKey, ...awsSecrets(aws), ...query, ...inHeaders]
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
