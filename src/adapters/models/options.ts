import type { Protocol, Reasoning } from '../../domain/model.ts'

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
  proxy?: { httpProxy?: string | undefined; httpsProxy?: string | undefined; noProxy?: string | undefined } | undefined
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

/** Proxy variables are often written without a scheme. */
export const proxyUrl = (text = ''): string => (text === '' || text.includes('://') ? text : `http://${text}`)

export const proxyIn = (env: NodeJS.ProcessEnv): ModelOptions['proxy'] => ({
  httpProxy: env.http_proxy ?? env.HTTP_PROXY,
  httpsProxy: env.https_proxy ?? env.HTTPS_PROXY,
  noProxy: env.no_proxy ?? env.NO_PROXY,
})

/** Unset values become empty strings, because undici reads `process.env` for any that is undefined. */
export const proxyAgentOptions = (proxy: ModelOptions['proxy'] = {}): Record<keyof typeof proxy, string> => ({
  httpProxy: proxyUrl(proxy.httpProxy),
  httpsProxy: proxyUrl(proxy.httpsProxy),
  noProxy: proxy.noProxy ?? '',
})
