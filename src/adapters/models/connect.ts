import { UsageError } from '../../domain/errors.ts'
import type { Model } from '../../domain/model.ts'
import { proxyUrl } from '../proxy.ts'
import { checkAwsLogin } from './aws.ts'
import { resolveEndpoint, type Endpoint } from './endpoint.ts'
import type { ModelOptions } from './options.ts'
import { remoteModel } from './remote-model.ts'
import { BEDROCK, keyIssuer } from './vendors.ts'

export type { ModelOptions }

const KEY_HEADER = /^(authorization|api-key|x-api-key|x-goog-api-key)$/i
const CONVERSATION_FIELDS = ['model', 'messages', 'input', 'system', 'instructions', 'tools', 'stream']
const LIMIT_FIELDS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens']

function checkKey({ apiKey, headers = {} }: ModelOptions, { vendor }: Endpoint): void {
  if (!apiKey) {
    if (!vendor || Object.entries(headers).some(([name, value]) => KEY_HEADER.test(name) && value)) return
    const orRole = vendor === BEDROCK ? ' To use an AWS role instead, set `auth: aws`.' : ''
    throw new UsageError(`${vendor.name} needs a key. Set \`api-key\`, or PLUMBLINE_API_KEY for the command.${orRole}`)
  }
  if (/[^!-~]/.test(apiKey)) {
    throw new UsageError('`api-key` holds whitespace or a character that no key has. Copy the key again, on its own.')
  }
  const issuer = keyIssuer(apiKey)
  if (vendor && issuer && issuer !== vendor.name) {
    throw new UsageError(
      `\`api-key\` is a key from ${issuer}, but the request would go to ${vendor.name}. ` +
        `Use a key from ${vendor.name}, or set \`model\` and \`base-url\` for the key's provider.`,
    )
  }
}

function checkHeaders(headers: Record<string, string> = {}): void {
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
      throw new UsageError('A name in `headers` is not a valid header name. Write each line as `Name: value`.')
    }
    if (/[^\t -~]/.test(value)) {
      throw new UsageError(`The value of ${name} in \`headers\` is not one line of ASCII. Copy it again.`)
    }
  }
}

function checkExtraBody(extraBody: Record<string, unknown> = {}): void {
  for (const field of Object.keys(extraBody)) {
    if (LIMIT_FIELDS.includes(field)) {
      throw new UsageError(`\`extra-body\` sets ${field}, which the token budget controls. Use \`max-output-tokens\`.`)
    }
    if (CONVERSATION_FIELDS.includes(field)) {
      throw new UsageError(`\`extra-body\` sets ${field}, which Plumbline has to control. Remove that field.`)
    }
  }
}

function checkProxy({ httpProxy, httpsProxy }: ModelOptions['proxy'] = {}): void {
  if ([httpProxy, httpsProxy].some(proxy => proxy && !URL.canParse(proxyUrl(proxy)))) {
    throw new UsageError('HTTP_PROXY or HTTPS_PROXY is not a URL. Write it like http://host:port.')
  }
}

/** Validates the options without sending anything. The returned model never retries: that is the caller's job. */
export function connectModel(options: ModelOptions): Model {
  if (!options.model.trim())
    throw new UsageError(
      "No model is named. Set `model`, or PLUMBLINE_MODEL for the command. A local review does not use a CI job's model.",
    )
  const endpoint = resolveEndpoint(options)
  checkHeaders(options.headers)
  checkExtraBody(options.extraBody)
  checkProxy(options.proxy)
  if (options.aws) checkAwsLogin(options.aws, options, endpoint)
  else checkKey(options, endpoint)
  return remoteModel(endpoint, options)
}
