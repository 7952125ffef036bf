import { messageOf } from '../../domain/errors.ts'
import { ForgeError, RetriesExhaustedError } from '../../domain/forge.ts'
import { RetryableError } from './failure.ts'

const MAX_RETRIES = 6
const FIRST_BACKOFF_MS = 500
const MAX_BACKOFF_MS = 8000
/** The limit on all the waits of one call together. */
const MAX_WAIT_MS = 5 * 60_000

/**
 * Retries with exponential backoff. With `findCreated`, a request that may have worked is sent again only after that
 * look-up has shown that it did not.
 */
export async function withRetries<T>(
  send: () => Promise<T>,
  pause: (ms: number, cause: string) => Promise<void>,
  findCreated?: () => Promise<T | undefined>,
): Promise<T> {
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
      const givesUp = waitedMs > MAX_WAIT_MS || retries === MAX_RETRIES
      // The pause comes before the look-up, so that a write that is still being processed has time to appear.
      if (!givesUp) await pause(waitMs, error.message)
      const created = mayHaveWorked ? await findCreated?.().catch(unknownOutcome(error)) : undefined
      if (created !== undefined) return created
      if (waitedMs > MAX_WAIT_MS) {
        const advice = `The rate limit lasts another ${Math.ceil(waitMs / 60_000)} min; run again then.`
        throw new ForgeError('unavailable', `${error.message} ${advice}`)
      }
      if (givesUp)
        throw new RetriesExhaustedError(`${error.message} Gave up after ${retries + 1} tries; run again later.`)
    }
  }
}

function unknownOutcome(failure: RetryableError): (error: unknown) => never {
  return error => {
    const message = `${failure.message} It may have worked, so it was not sent again. ${messageOf(error)}`
    throw new ForgeError('unavailable', message)
  }
}
