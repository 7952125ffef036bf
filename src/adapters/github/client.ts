import { getOctokit } from '@actions/github'
import { z } from 'zod'
import { UsageError } from '../../domain/errors.ts'
import { ForgeError } from '../../domain/forge.ts'
import {
  loadOnce,
  pause,
  type RequestOptions,
  RetryableError,
  TIMEOUT_MS,
  toErrorText,
  withRetries,
} from '../forge-requests.ts'
import { graphqlFailure, requestFailure, type RequestPurpose } from './failure.ts'

export interface GitHubOptions extends RequestOptions {
  token: string
  /** owner/name */
  repository: string
  apiUrl: string
  graphqlUrl: string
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

const PAGE_SIZE = 100

export function splitRepository(repository: string): { owner: string; repo: string } | undefined {
  const [, owner, repo] = /^([\w-]+)\/(?!\.\.?$)([\w.-]+)$/.exec(repository) ?? []
  return owner && repo ? { owner, repo } : undefined
}

/** Every request to GitHub passes through here, to be timed out, checked and retried. */
export class Client {
  readonly repository: { owner: string; repo: string }
  readonly #options: GitHubOptions
  readonly cached = loadOnce()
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
    return withRetries(this.#options, () => this.#sendRest(call).then(response => response.value))
  }

  /** For calls that post something. `findCreated` tells whether a try that seemed to fail did post it. */
  create<T>(call: RestCall<T>, findCreated: () => Promise<T | undefined>): Promise<T> {
    return withRetries(
      this.#options,
      () => this.#sendRest(call, TIMEOUT_MS.post).then(response => response.value),
      findCreated,
    )
  }

  /** All pages of a list. `reply` describes one item. */
  async list<T>(call: RestCall<T>): Promise<T[]> {
    const reply = z.array(call.reply)
    const items: T[] = []
    for (let page = 1; ; page++) {
      const params = { ...call.params, per_page: PAGE_SIZE, page }
      const { value, hasNextPage } = await withRetries(this.#options, () => this.#sendRest({ ...call, params, reply }))
      items.push(...value)
      if (!hasNextPage || value.length === 0) return items
    }
  }

  async graphql<T>({ query, variables, reply, ...purpose }: GraphqlCall<T>): Promise<T> {
    const route = `POST ${this.#options.graphqlUrl}`
    const call = { ...purpose, route, params: { query, variables }, reply: z.object({ data: reply }) }
    return (await withRetries(this.#options, () => this.#send(call))).value.data
  }

  /** Ends early if the run is cancelled. The next request then reports the cancellation. */
  pause(ms: number): Promise<void> {
    return pause(ms, this.#options)
  }

  /** Makes text from GitHub safe for a one-line error message. */
  quote(text: string): string {
    return toErrorText(text, this.#options.token)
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
