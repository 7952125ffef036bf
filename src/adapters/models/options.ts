import type { Protocol, Reasoning } from '../../domain/model.ts'
import type { ProxySettings } from '../proxy.ts'

/** A value that the environment lacks is an empty string. */
export type AwsLogin = Record<'accessKeyId' | 'secretAccessKey' | 'sessionToken' | 'region', string>

export interface ModelOptions {
  model: string
  /** Maps an option's usual name to the name that error messages should use for this model. */
  names?: Record<string, string> | undefined
  apiKey?: string | undefined
  /** Signs each request, in place of a key. */
  aws?: AwsLogin | undefined
  baseUrl?: string | undefined
  protocol?: Protocol | undefined
  /** Sent with every request. They override default headers of the same name. */
  headers?: Record<string, string> | undefined
  /** Added to the top level of every request body. */
  extraBody?: Record<string, unknown> | undefined
  /** `auto` by default. */
  reasoning?: Reasoning | undefined
  /** How long the model may go without writing anything. */
  requestTimeoutMs: number
  proxy?: ProxySettings | undefined
}

/** These variables are the only source: no profile, credentials file or metadata service is ever asked. */
export const awsLoginIn = (env: NodeJS.ProcessEnv): AwsLogin => ({
  accessKeyId: env.AWS_ACCESS_KEY_ID?.trim() ?? '',
  secretAccessKey: env.AWS_SECRET_ACCESS_KEY?.trim() ?? '',
  sessionToken: env.AWS_SESSION_TOKEN?.trim() ?? '',
  region: (env.AWS_REGION || env.AWS_DEFAULT_REGION)?.trim() ?? '',
})

export const awsSecrets = (login: AwsLogin | undefined): string[] =>
  login ? [login.accessKeyId, login.secretAccessKey, login.sessionToken] : []
