import { setTimeout as sleep } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import { type Model, ModelError, type ModelReply, type ModelRequest } from '../domain/model.ts'

const ATTEMPTS = { transient: 6, 'rate-limit': 12 }
/** When this many calls in a row have used up their attempts, the server is taken to be down and retries stop. */
const MAX_FAILED_CALLS_IN_A_ROW = 3
const FIRST_DELAY_MS = 250
const MAX_DELAY_MS = 30_000
/** The longest that a timer can wait. */
export const MAX_TIMER_MS = 2 ** 31 - 1

/** Coordinates concurrency, retries and pauses across all the model calls of a run. */
export class RateLimiter {
  readonly signal: AbortSignal
  /** The number of requests sent, including retries. */
  requests = 0
  readonly #halt = new AbortController()
  readonly #slots: LimitFunction
  readonly #maxConcurrency: number
  readonly #deadline: number
  #pause = { until: 0, cause: '' }
  #rateLimitsInARow = 0
  #failedCallsInARow = 0

  /** `stop` aborts by `deadline` at the latest, with a ModelError that says why the run ends. */
  constructor(concurrency: number, stop: AbortSignal, deadline: number) {
    this.signal = AbortSignal.any([stop, this.#halt.signal])
    this.#slots = pLimit(concurrency)
    this.#maxConcurrency = concurrency
    this.#deadline = deadline
  }

  /** Retries failed calls. Wrap this around the budget, so that every attempt is charged. */
  retrying(model: Model, onRetry: (line: string) => void): Model {
    return {
      complete: (request, signal) =>
        this.#withRetries(() => model.complete(request, signal), signal, onRetry).catch((error: unknown) => {
          if (this.signal.aborted) throw this.signal.reason
          throw signal?.aborted ? new ModelError('stopped', 'The request to the model was stopped.') : error
        }),
    }
  }

  /** Applies the concurrency limit and pauses. Wrap the server directly, so that no call can skip a pause. */
  gated(model: Model): Model {
    return { complete: (request, signal) => this.#slots(() => this.#send(model, request, this.#withRunSignal(signal))) }
  }

  async #withRetries(
    attempt: () => Promise<ModelReply>,
    signal: AbortSignal | undefined,
    onRetry: (line: string) => void,
  ): Promise<ModelReply> {
    const failures = { transient: 0, 'rate-limit': 0 }
    for (;;) {
      try {
        return await attempt()
      } catch (error) {
        if (!(error instanceof ModelError) || (error.kind !== 'transient' && error.kind !== 'rate-limit')) throw error
        if (++failures[error.kind] >= ATTEMPTS[error.kind] || this.#failedCallsInARow >= MAX_FAILED_CALLS_IN_A_ROW) {
          this.#failedCallsInARow++
          throw error
        }
        if (!this.signal.aborted) onRetry(retryLine(error, failures[error.kind] + 1, ATTEMPTS[error.kind]))
        // If the server asked for a wait, `#send` makes every call wait, so no backoff is needed here.
        if (error.kind === 'transient' && error.retryAfterMs === undefined)
          await wait(backoff(failures.transient - 1), this.#withRunSignal(signal))
      }
    }
  }

  async #send(model: Model, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    while (Date.now() < this.#pause.until) {
      if (this.#pause.until >= this.#deadline)
        throw new ModelError(
          'stopped',
          `The provider asks for a wait that outlasts \`time-limit\`. ${this.#pause.cause}`,
        )
      await wait(this.#pause.until - Date.now(), signal)
    }
    signal.throwIfAborted()
    this.requests++
    try {
      const reply = await model.complete(request, signal)
      this.#rateLimitsInARow = this.#failedCallsInARow = 0
      this.#slots.concurrency = Math.min(this.#slots.concurrency + 1, this.#maxConcurrency)
      return reply
    } catch (error) {
      // The pause must be set before the slot is freed, or a waiting call would be sent at once.
      if (error instanceof ModelError) this.#handleError(error)
      throw error
    }
  }

  #handleError(error: ModelError): void {
    if (error.kind === 'setup') this.#halt.abort(error)
    let pause = error.kind === 'transient' ? (error.retryAfterMs ?? 0) : 0
    if (error.kind === 'rate-limit') {
      // Parallel calls that hit the same rate limit count as one.
      if (Date.now() >= this.#pause.until) this.#rateLimitsInARow++
      this.#slots.concurrency = Math.ceil(this.#slots.concurrency / 2)
      pause = Math.max(error.retryAfterMs ?? backoff(this.#rateLimitsInARow + 1), FIRST_DELAY_MS)
    }
    if (Date.now() + pause > this.#pause.until) this.#pause = { until: Date.now() + pause, cause: error.message }
  }

  /** Makes a new signal each time, so that a call's listeners are released when the call ends. */
  #withRunSignal(signal: AbortSignal | undefined): AbortSignal {
    return AbortSignal.any(signal ? [this.signal, signal] : [this.signal])
  }
}

const wait = (milliseconds: number, signal: AbortSignal): Promise<void> =>
  sleep(Math.min(milliseconds, MAX_TIMER_MS), undefined, { signal })

function retryLine({ message, retryAfterMs }: ModelError, attempt: number, attempts: number): string {
  const when = retryAfterMs ? ` in ${Math.ceil(retryAfterMs / 1000)} s` : ''
  return `Trying again${when} (attempt ${attempt} of ${attempts}): ${message}`
}

const backoff = (step: number): number => Math.min(FIRST_DELAY_MS * 2 ** step, MAX_DELAY_MS) * (1 + Math.random() / 4)
