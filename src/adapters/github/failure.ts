import { z } from 'zod'
import { messageOf } from '../../domain/errors.ts'
import { ForgeError } from '../../domain/forge.ts'
import { RetryableError, toErrorText, UNSTATED_RATE_LIMIT_MS } from '../forge-requests.ts'

/** GitHub understood the request and will not carry it out. */
export class RefusedRequest extends ForgeError {
  /** In GitHub's own words. Never empty. */
  readonly reasons: string[]

  constructor(message: string, reasons: string[]) {
    super('invalid', message)
    this.reasons = reasons
  }
}

/** What a request is for, as its error messages say it. */
export interface RequestPurpose {
  /** Completes the sentence "Could not ...". */
  action: string
  /** The workflow permission that the request needs, if that is not `pull-requests: write`. */
  permission?: string
}

type Headers = Record<string, string | number | undefined>

const RATE_LIMIT_WORDS = /rate limit|abuse detection|submitted too quickly/i
const GRAPHQL_STATUS = new Map([
  ['FORBIDDEN', 403],
  ['INSUFFICIENT_SCOPES', 403],
  ['NOT_FOUND', 404],
  ['RATE_LIMIT', 429],
  ['RATE_LIMITED', 429],
  ['INTERNAL', 500],
  ['SERVICE_UNAVAILABLE', 503],
  ['TIMEOUT', 504],
])

const errorWithResponse = z.object({
  response: z.object({ status: z.number(), headers: z.record(z.string(), z.string()) }),
})

const detail = z.union([
  z.string(),
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.unknown().transform(item => JSON.stringify(item)),
])
const detailedError = z.object({ response: z.object({ data: z.object({ errors: z.array(detail).min(1) }) }) })

const graphqlErrors = z.object({
  errors: z
    .array(z.object({ message: z.string(), type: z.string().optional(), extensions: z.unknown().optional() }))
    .min(1),
})

/** Classifies an error from Octokit. The original is not kept, because it holds the request with its token. */
export function requestFailure(error: unknown, purpose: RequestPurpose, token: string): ForgeError {
  const reason = toErrorText(messageOf(error), token)
  const response = errorWithResponse.safeParse(error).data?.response
  if (!response) return new RetryableError(`Could not ${purpose.action}: GitHub was not reached (${reason}).`)
  const answer = `${response.status} ${reason}`.trim()
  const failure = failureFor(response.status, response.headers, answer, purpose)
  if (failure.kind !== 'invalid') return failure
  const details = detailedError.safeParse(error).data?.response.data.errors
  return new RefusedRequest(failure.message, details?.map(text => toErrorText(text, token)) ?? [answer])
}

/** GraphQL reports failures in the body of a response with status 200. */
export function graphqlFailure(
  response: { data: unknown; headers: Headers },
  purpose: RequestPurpose,
  token: string,
): ForgeError | undefined {
  const error = graphqlErrors.safeParse(response.data).data?.errors[0]
  if (!error) return undefined
  // An error with neither a type nor a code is GitHub's own "Something went wrong".
  const isServerError = !error.type && !error.extensions && !RATE_LIMIT_WORDS.test(error.message)
  const status = GRAPHQL_STATUS.get(error.type ?? '') ?? (isServerError ? 500 : 422)
  return failureFor(status, response.headers, toErrorText(error.message, token), purpose)
}

function failureFor(status: number, headers: Headers, reason: string, purpose: RequestPurpose): ForgeError {
  const { action, permission = 'pull-requests: write' } = purpose
  const cause = `Could not ${action}: GitHub answered "${reason}".`
  const waitMs = requestedWaitMs(headers)
  if (status >= 500 || status === 408) return new RetryableError(cause, true, waitMs)
  const isRateLimited = (status === 403 && waitMs !== undefined) || (status !== 404 && RATE_LIMIT_WORDS.test(reason))
  if (status === 429 || isRateLimited) return new RetryableError(cause, false, waitMs ?? UNSTATED_RATE_LIMIT_MS)
  if (status === 401) return new ForgeError('forbidden', cause, `Pass a valid token as \`github-token\`.`)
  if (status === 403) {
    return new ForgeError('forbidden', cause, `Give the workflow, or \`github-token\`, \`${permission}\`.`)
  }
  if (status === 404 || status === 410) {
    return new ForgeError('not-found', cause, `Check that it exists and that \`github-token\` can see it.`)
  }
  return new ForgeError('invalid', cause)
}

function requestedWaitMs(headers: Headers): number | undefined {
  const retryAfter = Number(headers['retry-after'])
  if (retryAfter >= 0) return retryAfter * 1000
  if (headers['x-ratelimit-remaining'] !== '0') return undefined
  // The reset time is on GitHub's clock, which the runner's may not match.
  const now = Date.parse(String(headers.date)) || Date.now()
  const untilReset = Number(headers['x-ratelimit-reset']) * 1000 - now
  return Number.isNaN(untilReset) ? UNSTATED_RATE_LIMIT_MS : Math.max(untilReset, 0) + 1000
}
