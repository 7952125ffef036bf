import { Gitlab } from '@gitbeaker/rest'
import type { z } from 'zod'
import { ForgeError } from '../../domain/forge.ts'
import { loadOnce, toErrorText, withRetries } from '../forge-requests.ts'
import { type Credential, requestFailure } from './failure.ts'
import { openTransport, type TransportOptions } from './transport.ts'

export interface GitLabOptions extends TransportOptions {
  /** Such as `https://gitlab.com`. It has a path if GitLab is installed under one. */
  serverUrl: string
  /** The project's full path, such as `group/subgroup/name`. */
  repository: string
  /** An access token. Without one, only the merge request itself can be read. */
  token?: string | undefined
  /** The pipeline's own token, which is used if there is no access token. */
  jobToken?: string | undefined
}

interface Call<T> {
  /** Completes the sentence "Could not ...". */
  action: string
  send(api: InstanceType<typeof Gitlab<false>>, project: string): Promise<unknown>
  reply: z.ZodType<T>
}

/** Gitbeaker reads all the pages of a list. */
export const LARGE_PAGES = { perPage: 100 }
const JOB_TOKEN_PREFIX = 'glcbt-'

function credentialIn(options: GitLabOptions): Credential {
  const secret = options.token?.trim() || options.jobToken || ''
  if (!secret) return { kind: 'none', secret }
  const isJobToken = secret === options.jobToken || secret.startsWith(JOB_TOKEN_PREFIX)
  return { kind: isJobToken ? 'job-token' : 'access-token', secret }
}

function headersFor({ kind, secret }: Credential): Record<string, string> {
  if (kind === 'none') return {}
  return kind === 'job-token' ? { 'job-token': secret } : { authorization: `Bearer ${secret}` }
}

/** Every request to GitLab passes through here, to be checked and retried. */
export class Client {
  readonly options: GitLabOptions
  readonly projectUrl: string
  readonly credential: Credential
  readonly cached = loadOnce()
  readonly #api: InstanceType<typeof Gitlab<false>>

  constructor(options: GitLabOptions) {
    const host = options.serverUrl.replace(/\/+$/, '')
    this.options = options
    this.projectUrl = `${host}/${options.repository}`
    this.credential = credentialIn(options)
    const requesterFn = openTransport(headersFor(this.credential), options)
    this.#api = new Gitlab({ host, requesterFn, queryTimeout: null })
  }

  /** A call that posts something needs `findCreated`, which tells whether a try that seemed to fail did post it. */
  call<T>(call: Call<T>, findCreated?: () => Promise<T | undefined>): Promise<T> {
    return withRetries(this.options, () => this.#send(call), findCreated)
  }

  /** Makes text from outside safe for a one-line error message. */
  quote(text: string): string {
    return toErrorText(text, this.credential.secret)
  }

  async #send<T>(call: Call<T>): Promise<T> {
    const { repository, signal } = this.options
    try {
      return call.reply.parse(await call.send(this.#api, repository))
    } catch (error) {
      if (signal?.aborted) throw new ForgeError('unavailable', `Could not ${call.action}: the run was cancelled.`)
      throw requestFailure(error, call.action, this.credential)
    }
  }
}
