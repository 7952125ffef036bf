// What the clients of all forges share: retries that never post twice, time limits, and safe error text.
import { setTimeout as delay } from 'node:timers/promises'
import { getOrCreate } from '../domain/collections.ts'
import { messageOf } from '../domain/errors.ts'
import { ForgeError, RetriesExhaustedError } from '../domain/forge.ts'

const MAX_RETRIES = 6
const FIRST_BACKOFF_MS = 500
const MAX_BACKOFF_MS = 8000
const MAX_WAIT_MS = 5 * 60_000
const MAX_REASON_LENGTH = 400
export const UNSTATED_RATE_LIMIT_MS = 60_000
/** A post gets more time, so that it is not sent again while the forge is still processing it. */
export const TIMEOUT_MS = { repeatable: 15_000, post: 30_000 }

export interface RequestOptions {
  sleep?: ((ms: number) => Promise<void>) | undefined
  /** Receives a log line that says why and when a request will be retried. */
  onRetry?: ((line: string) => void) | undefined
  /** The limit on all the waits of one call together. */
  maxWaitMs?: number | undefined
  /** The time limit for each try. */
  requestTimeoutMs?: number | undefined
  signal?: AbortSignal | undefined
}

/** A failure that is worth another try. */
export class RetryableError extends ForgeError {
  /** False only where the forge is known to have done nothing. */
  readonly mayHaveWorked: boolean
  /** How long the forge asks the client to wait. */
  readonly waitMs: number | undefined

  constructor(message: string, mayHaveWorked = true, waitMs?: number) {
    super('unavailable', message)
    this.mayHaveWorked = mayHaveWorked
    this.waitMs = waitMs
  }
}

/** Masks the token, and shortens the text to one line. */
export const toErrorText = (text: string, token: string): string =>
  (token ? text.replaceAll(token, '***') : text).replace(/\s+/g, ' ').trim().slice(0, MAX_REASON_LENGTH)

const firstLine = (body: string): string | undefined => body.trimStart().split('\n', 1)[0]?.trimEnd()

/** A post is recognised by its first line. */
export const startAlike = (a: string, b: string): boolean => firstLine(a) === firstLine(b)

/** Ends early if the run is cancelled. The next request then reports the cancellation. */
export async function pause(ms: number, { sleep, signal }: RequestOptions): Promise<void> {
  await (sleep ? sleep(ms) : delay(ms, undefined, { signal }).catch(() => undefined))
}

function unknownOutcome(failure: RetryableError): (error: unknown) => never {
  return error => {
    const message = `${failure.message} It may have worked, so it was not sent again. ${messageOf(error)}`
    throw new ForgeError('unavailable', message)
  }
}

/**
 * Retries with exponential backoff. With `findCreated`, a request that may have worked is sent again only after that
 * look-up has shown that it did not.
 */
export async function withRetries<T>(
  options: RequestOptions,
  send: () => Promise<T>,
  findCreated?: () => Promise<T | undefined>,
): Promise<T> {
  const { maxWaitMs = MAX_WAIT_MS } = options
  let mayHaveWorked = false
  let waitedMs = 0
  for (let retries = 0; ; retries++) {
    try {
      return await send()
    } catch (error) {
      if (!(error instanceof RetryableError)) throw error
      mayHaveWorked ||= error.mayHaveWorked
      const waitMs = error.waitMs ?? Math.min(FIRST_BACKOFF_MS * 2 ** retries, MAX_BACKOFF_MS)
      waitedMs += waitMs
      const givesUp = waitedMs > maxWaitMs || retries === MAX_RETRIES
      // The pause comes before the look-up, so that a write that is still being processed has time to appear.
      if (!givesUp) {
        options.onRetry?.(`${error.message} Trying again in ${Math.ceil(waitMs / 1000)} s.`)
        await pause(waitMs, options)
      }
      const created = mayHaveWorked ? await findCreated?.().catch(unknownOutcome(error)) : undefined
      if (created !== undefined) return created
      if (waitedMs > maxWaitMs) {
        const advice = `The rate limit lasts another ${Math.ceil(waitMs / 60_000)} min; run again then.`
        throw new ForgeError('unavailable', `${error.message} ${advice}`)
      }
      if (givesUp)
        throw new RetriesExhaustedError(`${error.message} Gave up after ${retries + 1} tries; run again later.`)
    }
  }
}

/** Makes a cache that loads each key once a run. A failure is not cached, so the next call tries again. */
export function loadOnce(): <T>(key: string, load: () => Promise<T>) => Promise<T> {
  const cache = new Map<string, Promise<unknown>>()
  return <T>(key: string, load: () => Promise<T>) => {
    const forget = (error: unknown): never => {
      cache.delete(key)
      throw error
    }
    return getOrCreate(cache, key, () => load().catch(forget)) as Promise<T>
  }
}
