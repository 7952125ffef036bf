import { UsageError } from '../../domain/errors.ts'
import { PROTOCOLS, type Protocol } from '../../domain/model.ts'
import type { ModelOptions } from './options.ts'
import {
  ANTHROPIC,
  AZURE,
  BEDROCK,
  vendorUrlForModel,
  keyIssuer,
  OPENAI,
  vendorAt,
  type Vendor,
  VERTEX,
} from './vendors.ts'

export interface Endpoint {
  /** Where requests are posted, route and query included. */
  url: URL
  protocol: Protocol
  vendor: Vendor | undefined
  /** The address looks like that of a server that silently truncates long prompts. */
  cutsPrompts: boolean
  /** Vertex AI's form of the `anthropic` protocol, in which `url` names the model and the body names the version. */
  isRawPredict?: true
}

/** Ollama identifies itself only in `chat` replies. With the other protocols, only its port gives it away. */
const OLLAMA_PORT = '11434'

export const ROUTES: Record<Protocol, string> = {
  chat: '/chat/completions',
  responses: '/responses',
  anthropic: '/messages',
}

/** Vertex AI is told by its path, so that a private endpoint or a gateway in front of it works too. */
const VERTEX_LOCATION = /\/projects\/[^/]+\/locations\/[^/]+$/

/** The errors here never include the URL, which may hold a secret. */
function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw new UsageError('`base-url` is not an http or https URL. Write it like https://host/v1.')
  }
  if (url.username || url.password) {
    throw new UsageError('`base-url` holds a user name or password. Pass credentials in `api-key` or `headers`.')
  }
  if (url.hostname === 'models.github.ai') {
    throw new UsageError('GitHub Models is retired. Set `base-url` and `api-key` for another provider.')
  }
  const vendor = vendorAt(url)
  if (vendor && url.protocol === 'http:') {
    throw new UsageError(`\`base-url\` would send the key to ${vendor.name} unencrypted. Start it with https://.`)
  }
  url.hash = ''
  return url
}

function defaultUrl(model: string): string {
  const vendorUrl = vendorUrlForModel(model)
  if (vendorUrl) return vendorUrl
  if (keyIssuer(model) || model.startsWith('sk-')) {
    throw new UsageError("`model` looks like a key. Put the key in `api-key` and the model's name in `model`.")
  }
  throw new UsageError(
    `The model ${JSON.stringify(model)} is not one of OpenAI's or Anthropic's. Set \`base-url\` to the server that has it.`,
  )
}

function defaultProtocol(path: string, vendor: Vendor | undefined, protocolInUrl: Protocol | undefined): Protocol {
  if (/\/anthropic(\/v1)?$/.test(path)) return 'anthropic'
  if (vendor === AZURE && path.includes('/deployments/')) return 'chat'
  if (vendor && vendor.protocol !== 'chat') return vendor.protocol
  return protocolInUrl ?? 'chat'
}

function apiPath(path: string, url: URL, vendor: Vendor | undefined, protocol: Protocol): string {
  if (protocol === 'anthropic') return path.endsWith('/v1') ? path : `${path}/v1`
  if (vendor === AZURE && path === '/openai' && !url.searchParams.has('api-version')) return vendor.path
  return path || (vendor?.path ?? '/v1')
}

type Address = Pick<ModelOptions, 'model' | 'baseUrl' | 'protocol' | 'aws'>

function vertexEndpoint(url: URL, location: string, { model, protocol: chosen }: Address): Endpoint {
  const protocol = chosen ?? (model.startsWith('claude-') ? 'anthropic' : 'chat')
  const endpoint = { url, protocol, vendor: vendorAt(url), cutsPrompts: false }
  if (protocol !== 'anthropic') {
    url.pathname = `${location}/endpoints/openapi${ROUTES[protocol]}`
    return endpoint
  }
  // The settings file can choose the model, so its name must not be able to leave its part of the path.
  const name = encodeURIComponent(model).replaceAll('%40', '@')
  url.pathname = `${location}/publishers/anthropic/models/${name}:rawPredict`
  return { ...endpoint, isRawPredict: true }
}

/** Bedrock serves each maker's models through that maker's own API. */
function bedrockPath({ model, protocol }: Address): string {
  if (protocol ? protocol === 'anthropic' : /(^|[./])anthropic\./.test(model)) return '/anthropic'
  return BEDROCK.path + (/(^|[./])openai\.gpt-(?!oss)/.test(model) ? ROUTES.responses : '')
}

export function resolveEndpoint(options: Address): Endpoint {
  if (options.aws && !options.baseUrl) {
    throw new UsageError('`auth: aws` needs `base-url`. Write it like https://bedrock-runtime.REGION.amazonaws.com.')
  }
  const url = parseBaseUrl(options.baseUrl || defaultUrl(options.model))
  const vendor = vendorAt(url)
  const given = url.pathname.replace(/\/+$/, '') || (vendor === BEDROCK ? bedrockPath(options) : '')
  if (VERTEX_LOCATION.test(given)) return vertexEndpoint(url, given, options)
  if (vendor === VERTEX && /^(\/v1\w*)?(\/projects\/[^/]+)?$/.test(given)) {
    throw new UsageError(
      `\`base-url\` is incomplete. Write it like ${url.origin}/v1/projects/PROJECT/locations/REGION.`,
    )
  }
  const protocolInUrl = PROTOCOLS.find(name => given.endsWith(ROUTES[name]))
  const path = protocolInUrl ? given.slice(0, -ROUTES[protocolInUrl].length) : given
  const protocol = options.protocol ?? defaultProtocol(path, vendor, protocolInUrl)
  if ((vendor === OPENAI && protocol === 'anthropic') || (vendor === ANTHROPIC && protocol === 'responses')) {
    throw new UsageError(`${vendor.name} does not speak \`protocol: ${protocol}\`. Leave \`protocol\` out.`)
  }
  url.pathname = protocolInUrl === protocol ? given : apiPath(path, url, vendor, protocol) + ROUTES[protocol]
  return { url, protocol, vendor, cutsPrompts: url.port === OLLAMA_PORT }
}
