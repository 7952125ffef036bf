import { SETTINGS } from '../../config/settings.ts'
import { parseValue } from '../../config/values.ts'
import { UsageError } from '../../domain/errors.ts'
import { isEmbedded, type Protocol } from '../../domain/model.ts'

/**
 * Gives the value of a flag. If the flag is absent, it takes the default, or asks the user until `parse` accepts the
 * answer. `parse` refuses one with a UsageError.
 */
export type Ask = <Value>(
  flag: string,
  question: string,
  parse: (answer: string) => Value,
  fallback?: string,
) => Promise<Value>

/** How the job gets its credential: from a stored secret, or by logging in to a cloud. */
export type Login = 'key' | 'aws' | 'google'

interface Provider {
  login?: Login
  model?: string
  address?: (ask: Ask) => Promise<string>
  /** What to speak to a gateway in front of it, whose address does not tell. */
  protocol?: Protocol
}

export interface ModelConnection {
  login: Login
  model: string
  baseUrl?: string | undefined
  protocol?: Protocol | undefined
  contextWindow?: number | undefined
}

export const AWS_REGION = /^[a-z]+(-[a-z]+)+-\d+$/

/** An answer goes into a workflow and a shell command, so it must be one plain word. */
export function askWord(ask: Ask, form: RegExp, flag: string, question: string, fallback?: string): Promise<string> {
  const parse = (answer: string): string => {
    if (form.test(answer)) return answer
    throw new UsageError(`--${flag} has the wrong form. ${question}${fallback ? `, such as ${fallback}` : ''}.`)
  }
  return ask(flag, question, parse, fallback)
}

async function bedrockAddress(ask: Ask): Promise<string> {
  return `https://bedrock-runtime.${await askWord(ask, AWS_REGION, 'region', 'Give the AWS region', 'us-east-1')}.amazonaws.com`
}

async function vertexAddress(ask: Ask): Promise<string> {
  const project = await askWord(ask, /^\w[\w.:-]*$/, 'project', "Give the Google Cloud project's id")
  const region = await askWord(ask, /^[a-z][a-z\d-]*$/, 'region', 'Give the Vertex AI region', 'global')
  const hosts: Record<string, string> = { global: 'aiplatform', us: 'aiplatform.us.rep', eu: 'aiplatform.eu.rep' }
  return `https://${hosts[region] ?? `${region}-aiplatform`}.googleapis.com/v1/projects/${project}/locations/${region}`
}

const BEDROCK = { model: 'global.anthropic.claude-sonnet-5-5', address: bedrockAddress }

/** Each default model has a known price, so that cost and `max-cost` work from the start. */
const PROVIDERS: Record<string, Provider> = {
  anthropic: { model: 'claude-sonnet-5-5', protocol: 'anthropic' },
  openai: { model: 'gpt-6.1-sol', protocol: 'responses' },
  bedrock: { ...BEDROCK, login: 'aws' },
  'bedrock-key': BEDROCK,
  vertex: { model: 'claude-sonnet-5-5', address: vertexAddress, login: 'google' },
  azure: { address: ask => ask('base-url', 'Give the address, like https://RESOURCE.openai.azure.com', checkAddress) },
  gemini: { address: async () => 'https://generativelanguage.googleapis.com/v1beta/openai' },
  openrouter: { address: async () => 'https://openrouter.ai/api/v1' },
  deepseek: { model: 'deepseek-flash', address: async () => 'https://api.deepseek.com' },
  other: { address: ask => ask('base-url', "Give the server's address, like https://host/v1", checkAddress) },
}

export const PROVIDER_NAMES = Object.keys(PROVIDERS)

function checkAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined
  const hasSecret =
    url?.username || url?.password || [...(url?.searchParams.keys() ?? [])].some(key => key !== 'api-version')
  if (hasSecret) throw new UsageError('--base-url has a login or a query, which must not be committed. Leave that out.')
  if (url && /^https?:\/\/[\w.:/?=@%~[\]-]+$/i.test(address)) return address
  throw new UsageError('--base-url is not a plain http or https address. Write it like https://host/v1.')
}

const checkWindow = (answer: string): number =>
  parseValue(SETTINGS['context-window'].schema, '--context-window', answer)

/**
 * Asks only what the chosen provider needs. `given` has the flags that any provider accepts. Without `canLogIn`, only
 * providers that take a stored key are offered.
 */
export async function chooseConnection(
  ask: Ask,
  given: { baseUrl?: string | undefined; contextWindow?: string | undefined },
  canLogIn: boolean,
): Promise<ModelConnection> {
  const offered = PROVIDER_NAMES.filter(name => canLogIn || !PROVIDERS[name]?.login)
  const question = `Choose a provider: ${offered.join(', ')} (such as Ollama or a gateway)`
  const parseProvider = (answer: string): Provider => {
    const name = answer.toLowerCase()
    const provider = PROVIDER_NAMES.includes(name) ? PROVIDERS[name] : undefined
    if (!provider) throw new UsageError(`There is no provider ${JSON.stringify(name)}. ${question}.`)
    if (!offered.includes(name)) throw new UsageError(`\`init\` writes a cloud login only for GitHub. ${question}.`)
    return provider
  }
  const provider = await ask('provider', question, parseProvider, given.baseUrl && 'other')
  const baseUrl = given.baseUrl ? checkAddress(given.baseUrl) : await provider.address?.(ask)
  const model = await askWord(ask, /^\w[\w./:@+-]*$/, 'model', "Give the model's name", provider.model)
  if (isEmbedded(model)) throw new UsageError('The embedded model runs only in a terminal. Choose another --model.')
  const needsWindow = provider === PROVIDERS.other || given.contextWindow
  return {
    login: provider.login ?? 'key',
    model,
    baseUrl,
    protocol: baseUrl ? provider.protocol : undefined,
    contextWindow: needsWindow
      ? await ask('context-window', "Give the model's window in tokens", checkWindow, '128000')
      : undefined,
  }
}
