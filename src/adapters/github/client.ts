import { setTimeout as delay } from 'node:timers/promises'
import { getOctokit } from '@actions/github'
import { z } from 'zod'
import { getOrCreate } from '../../domain/collections.ts'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { ForgeError, RetriesExhaustedError } from '../../domain/forge.ts'
import { graphqlFailure, requestFailure, type RequestPurpose, RetryableError, toErrorText } from './failure.ts'

const MAX_RETRIES = 6
const FIRST_BACKOFF_MS = 500
const MAX_BACKOFF_MS = 8000
/** The limit on all the waits of one call together. */
const MAX_WAIT_MS = 5 * 60_000

function unknownOutcome(failure: RetryableError): (error: unknown) => never {
  return error => {
    const message = `${failure.message} It may have worked, so it was not sent again. ${messageOf(error)}`
    throw new ForgeError('unavailable', message)
  }
}

export interface GitHubOptions {
  token: string
  /** owner/name */
  repository: string
  apiUrl: string
  graphqlUrl: string
  sleep?: ((ms: number) => Promise<void>) | undefined
  /** Receives a log line that says why and when a request will be retried. */
  onRetry?: ((line: string) => void) | undefined
  /** The time limit for each try. */
  requestTimeoutMs?: number | undefined
  signal?: AbortSignal | undefined
}

interface RestCall<T> extends RequestPurpose {
  /** As in GitHub's REST reference. `{owner}` and `{repo}` default to this repository. */
  route: string
  params: Record<string, unknown>
  reply: z.ZodType<T>
}

interface GraphqlCall<T> extends RequestPurpose {
  query: string
  variables: Record<string, unknown>
  reply: z.ZodType<T>
}

interface ParsedResponse<T> {
  value: T
  hasNextPage: boolean
}

/** A post gets more time, so that it is not sent again while GitHub is still processing it. */
const TIMEOUT_MS = { repeatable: 15_000, post: 30_000 }
const PAGE_SIZE = 100

export function splitRepository(repository: string): { owner: string; repo: string } | undefined {
  const [, owner, repo] = /^([\w-]+)\/(?!\.\.?$)([\w.-]+)$/.exec(repository) ?? []
  return owner && repo ? { owner, repo } : undefined
}

/** Every request to GitHub passes through here, to be timed out, checked and retried. */
export class Client {
  readonly repository: { owner: string; repo: string }
  readonly #options: GitHubOptions
  readonly #cache = new Map<string, Promise<unknown>>()
  readonly #octokit: ReturnType<typeof getOctokit>

  constructor(options: GitHubOptions) {
    const repository = splitRepository(options.repository)
    if (!repository) throw new UsageError(`${JSON.stringify(options.repository)} is not a repository. Use owner/name.`)
    if (!options.token) throw new UsageError('There is no token for GitHub. Pass one as `github-token`.')
    this.repository = repository
    this.#options = options
    this.#octokit = getOctokit(options.token, { baseUrl: options.apiUrl.replace(/\/$/, ''), userAgent: 'plumbline' })
  }

  /** For calls that are harmless to repeat. */
  rest<T>(call: RestCall<T>): Promise<T> {
    return this.#retry(() => this.#sendRest(call).then(response => response.value))
  }

  /** For calls that post something. `findCreated` tells whether a try that seemed to fail did post it. */
  create<T>(call: RestCall<T>, findCreated: () => Promise<T | undefined>): Promise<T> {
    return this.#retry(() => this.#sendRest(call, TIMEOUT_MS.post).then(response => response.value), findCreated)
  }

  /** All pages of a list. `reply` describes one item. */
  async list<T>(call: RestCall<T>): Promise<T[]> {
    const reply = z.array(call.reply)
    const items: T[] = []
    for (let page = 1; ; page++) {
      const params = { ...call.params, per_page: PAGE_SIZE, page }
      const { value, hasNextPage } = await this.#retry(() => this.#sendRest({ ...call, params, reply }))
      items.push(...value)
      if (!hasNextPage || value.length === 0) return items
    }
  }

  async graphql<T>({ query, variables, reply, ...purpose }: GraphqlCall<T>): Promise<T> {
    const route = `POST ${this.#options.graphqlUrl}`
    const call = { ...purpose, route, params: { query, variables }, reply: z.object({ data: reply }) }
    return (await this.#retry(() => this.#send(call))).value.data
  }

  /** Loads a value once a run. A failure is not cached, so the next call tries again. */
  cached<T>(key: string, load: () => Promise<T>): Promise<T> {
    const forget = (error: unknown): never => {
      this.#cache.delete(key)
      throw error
    }
    return getOrCreate(this.#cache, key, () => load().catch(forget)) as Promise<T>
  }

  /** Ends early if the run is cancelled. The next request then reports the cancellation. */
  async pause(ms: number): Promise<void> {
    const { sleep, signal } = this.#options
    await (sleep ? sleep(ms) : delay(ms, undefined, { signal }).catch(() => undefined))
  }

  /** Makes text from GitHub safe for a one-line error message. */
  quote(text: string): string {
    return toErrorText(text, this.#options.token)
  }

  /**
   * Retries with exponential backoff. With `findCreated`, a request that may have worked is sent again only after that
   * look-up has shown that it did not.
   */
  async #retry<T>(send: () => Promise<T>, findCreated?: () => Promise<T | undefined>): Promise<T> {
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
        if (!givesUp) {
          this.#options.onRetry?.(`${error.message} Trying again in ${Math.ceil(waitMs / 1000)} s.`)
          await this.pause(waitMs)
        }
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

  #sendRest<T>(call: RestCall<T>, timeoutMs?: number): Promise<ParsedResponse<T>> {
    return this.#send({ ...call, params: { ...this.repository, ...call.params } }, timeoutMs)
  }

  async #send<T>(call: RestCall<T>, timeoutMs = TIMEOUT_MS.repeatable): Promise<ParsedResponse<T>> {
    const { token, signal: cancel, requestTimeoutMs = timeoutMs } = this.#options
    const timeout = AbortSignal.timeout(requestTimeoutMs)
    const signal = cancel ? AbortSignal.any([cancel, timeout]) : timeout
    const response = await this.#octokit
      .request(call.route, { ...call.params, request: { signal } })
      .catch((error: unknown) => {
        if (cancel?.aborted) throw new ForgeError('unavailable', `Could not ${call.action}: the run was cancelled.`)
        if (timeout.aborted) throw new RetryableError(`Could not ${call.action}: GitHub did not answer in time.`)
        throw requestFailure(error, call, token)
      })
    const failure = graphqlFailure(response, call, token)
    if (failure) throw failure
    // Octokit returns broken JSON as a string, so a response that was cut short also fails this check.
    const parsed = call.reply.safeParse(response.data)
    if (!parsed.success)
      throw new RetryableError(`Could not ${call.action}: GitHub's answer was cut short or malformed.`)
    return { value: parsed.data, hasNextPage: response.headers.link?.includes('rel="next"') ?? false }
  }
}
