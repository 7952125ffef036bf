import { z } from 'zod'
import { messageOf } from '../../domain/errors.ts'
import { ForgeError } from '../../domain/forge.ts'
import { RetryableError, toErrorText, UNSTATED_RATE_LIMIT_MS } from '../forge-requests.ts'
import { parseIfJson } from '../models/codec.ts'
import { HttpError } from './transport.ts'

/** What a client signs in with. `secret` is empty for `none`. */
export interface Credential {
  kind: 'access-token' | 'job-token' | 'none'
  secret: string
}

const SET_TOKEN = 'Set GITLAB_TOKEN to an access token with the `api` scope and at least the Reporter role.'
export const WITHOUT_ACCESS_TOKEN = {
  'job-token': `GITLAB_TOKEN is not set in this job, or holds CI_JOB_TOKEN, which cannot comment. ${SET_TOKEN} A protected variable does not reach this pipeline.`,
  none: SET_TOKEN,
}

const errorBody = z.object({
  message: z.unknown().optional(),
  error: z.string().optional(),
  error_description: z.string().optional(),
})

/** An error page from a proxy is HTML, and says no more than its status. */
function reasonIn({ status, text }: HttpError): string {
  const { message = '', error, error_description: description } = errorBody.safeParse(parseIfJson(text)).data ?? {}
  const words = [error, description].filter(Boolean).join(': ') || message
  const reason = typeof words === 'string' ? words : JSON.stringify(words)
  return reason.startsWith(String(status)) ? reason : `${status} ${reason}`
}

function requestedWaitMs({ headers }: HttpError): number | undefined {
  const retryAfter = Number(headers['retry-after'])
  return retryAfter >= 0 ? retryAfter * 1000 : undefined
}

function accessCure(status: number, reason: string, { kind }: Credential): string {
  if (kind !== 'access-token') return WITHOUT_ACCESS_TOKEN[kind]
  if (status === 404) return 'Check that it exists, and that the account of GITLAB_TOKEN is a member of the project.'
  if (/insufficient_scope/.test(reason)) return 'Create GITLAB_TOKEN anew with the `api` scope.'
  if (/expired|revoked/i.test(reason)) return 'Rotate the token, and put the new one in GITLAB_TOKEN.'
  if (status === 401) return `GitLab does not know this token, or it has expired. ${SET_TOKEN}`
  return 'Give the account of GITLAB_TOKEN at least the Reporter role in the project.'
}

/** Classifies what a request threw. `action` completes the sentence "Could not ...". */
export function requestFailure(error: unknown, action: string, credential: Credential): ForgeError {
  const quote = (text: string): string => toErrorText(text, credential.secret)
  const failed = `Could not ${action}:`
  if (error instanceof SyntaxError || error instanceof z.ZodError)
    return new RetryableError(`${failed} GitLab's answer was cut short or malformed.`)
  if (error instanceof Error && error.name === 'TimeoutError')
    return new RetryableError(`${failed} GitLab did not answer in time.`)
  if (!(error instanceof HttpError)) {
    const reason = messageOf((error instanceof Error && error.cause) || error)
    return new RetryableError(`${failed} GitLab was not reached (${quote(reason)}).`)
  }

  const { status, headers } = error
  const reason = quote(reasonIn(error))
  const cause = `${failed} GitLab answered "${reason}".`
  if (status === 429) return new RetryableError(cause, false, requestedWaitMs(error) ?? UNSTATED_RATE_LIMIT_MS)
  // 409 is a lock that another request holds.
  if (status >= 500 || status === 408 || status === 409) return new RetryableError(cause, true, requestedWaitMs(error))
  if (status < 400) {
    const target = quote(headers.location?.split('?')[0] ?? 'another address')
    const cure = "The token follows no redirect. Use the server's own address and the project's current path."
    return new ForgeError('invalid', `${failed} GitLab redirects to ${target}.`, cure)
  }
  if (![401, 403, 404].includes(status)) return new ForgeError('invalid', cause)
  return new ForgeError(status === 404 ? 'not-found' : 'forbidden', cause, accessCure(status, reason, credential))
}
