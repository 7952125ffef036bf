import type { Protocol } from '../../domain/model.ts'

/** A known hosted service. It needs a key, and its URL may be given without a path. */
export interface Vendor {
  name: string
  host: RegExp
  /** Where the API sits when the URL gives only the host. */
  path: string
  protocol: Protocol
}

export const OPENAI: Vendor = { name: 'OpenAI', host: /(^|\.)api\.openai\.com$/, path: '/v1', protocol: 'responses' }
export const ANTHROPIC: Vendor = {
  name: 'Anthropic',
  host: /^api\.anthropic\.com$/,
  path: '/v1',
  protocol: 'anthropic',
}
export const AZURE: Vendor = {
  name: 'Azure',
  host: /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/,
  path: '/openai/v1',
  protocol: 'responses',
}
/** The groups of `host` are the API and the region. It also matches private (VPC) endpoints. */
export const BEDROCK: Vendor = {
  name: 'Amazon Bedrock',
  host: /(?:^|\.)bedrock-(runtime|mantle)(?:-fips)?\.([a-z\d-]+)\.(?:vpce\.)?(?:amazonaws\.(?:com|com\.cn|eu)|api\.aws)$/,
  path: '/openai/v1',
  protocol: 'chat',
}
export const VERTEX: Vendor = {
  name: 'Google',
  host: /^(?:[a-z\d-]+-)?aiplatform(?:\.\w+\.rep)?\.googleapis\.com$/,
  path: '/v1',
  protocol: 'chat',
}

const VENDORS: Vendor[] = [
  OPENAI,
  ANTHROPIC,
  AZURE,
  BEDROCK,
  VERTEX,
  { name: 'Google', host: /^generativelanguage\.googleapis\.com$/, path: '/v1beta/openai', protocol: 'chat' },
  { name: 'OpenRouter', host: /^openrouter\.ai$/, path: '/api/v1', protocol: 'chat' },
  { name: 'DeepSeek', host: /^api\.deepseek\.com$/, path: '/v1', protocol: 'chat' },
]

export const vendorAt = (url: URL): Vendor | undefined => VENDORS.find(vendor => vendor.host.test(url.hostname))

/** Matches model families instead of listing names, so that new models work. OpenAI does not serve `gpt-oss`. */
export function vendorUrlForModel(model: string): string | undefined {
  if (model.startsWith('claude-')) return 'https://api.anthropic.com'
  if (/^(ft:)?(gpt-(?!oss)|chatgpt-|codex-|o\d+(-|:|$))/.test(model)) return 'https://api.openai.com'
  return undefined
}

/** A bare `sk-` is left out: many vendors and gateways use it. */
const KEY_ISSUERS: [RegExp, string][] = [
  [/^sk-ant-/, 'Anthropic'],
  [/^sk-or-/, 'OpenRouter'],
  [/^sk-(proj|svcacct|admin)-/, 'OpenAI'],
  [/^(AIza|ya29\.)/, 'Google'],
  [/^(ABSK|bedrock-api-key-)/, 'Amazon Bedrock'],
  [/^gsk_/, 'Groq'],
  [/^xai-/, 'xAI'],
  [/^hf_/, 'Hugging Face'],
  [/^(gh[opsu]_|github_pat_)/, 'GitHub'],
]

export const keyIssuer = (key: string): string | undefined => KEY_ISSUERS.find(([prefix]) => prefix.test(key))?.[1]
