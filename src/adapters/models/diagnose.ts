import { isRecord } from '../../domain/collections.ts'
import type { ModelFailure, Protocol } from '../../domain/model.ts'
import type { ApiError, ReplyHeaders } from './codec.ts'
import type { Endpoint } from './endpoint.ts'
import type { ModelOptions } from './options.ts'
import { VERTEX } from './vendors.ts'

export interface Diagnosis {
  kind: ModelFailure
  advice: string
  /** The key or the account's credit is at fault, so the error is fatal even if earlier calls succeeded. */
  isAccountProblem?: true
}

/** Matches error codes and whole phrases, because ordinary rate limit errors also mention quotas and billing. */
const BILLING =
  /insufficient[_ ](quota|balance|credits)|credit[_ ]balance|(spend|usage)_limit_(exceeded|reached)|billing_(error|hard_limit|not_active)|API usage limits/i
const BAD_KEY =
  /api key not valid|api key expired|valid api key|(invalid|incorrect)[_ ]api[_ ]key|authentication_error|security token included in the request|signature we calculated/i
const BLOCKED =
  /model_refusal|content[_ ](filter|management|policy|exists risk)|policy_?violation|invalid_prompt|bio_policy|requires moderation/i
/** This need not be complete: an unrecognised rejection also leads to smaller requests, after more attempts. */
const TOO_LONG =
  /context[_ ](length|window|size|limit)|(prompt|input) is too long|maximum model length|input (length|token count)|request[_ ]too[_ ]large/i
const NO_SUCH_MODEL =
  /model_not_found|DeploymentNotFound|model not exist|not a valid model|(invalid|unknown) model|model identifier is invalid|on-demand throughput|model \S{1,200} (not found|does not exist)/i

const OTHER_MODEL = 'choose a `model` that can call tools, or set `effort: fast`.'
const TOOL_HINTS: [RegExp, string][] = [
  [/enable-auto-tool-choice|tool-call-parser/, 'Start vLLM with --enable-auto-tool-choice and --tool-call-parser.'],
  [/--jinja/, 'Start llama-server with --jinja and a chat template that has tools.'],
  [/does not support tools/i, `On Ollama, \`ollama show\` lists "tools" for a model that has them; ${OTHER_MODEL}`],
  [/support tool use/i, `On OpenRouter, filter the model list by "tools"; ${OTHER_MODEL}`],
  [
    /(tools?|function)[_ ]?(use|calls?|calling)?\W{0,3}(is |are )?not (supported|enabled)|not support (tool|function)|(unsupported|unrecognized|unknown) (param(eter)?|request argument supplied|field)\W{1,4}tools\b/i,
    `The server has no tool calling for this model: ${OTHER_MODEL}`,
  ],
]

const REASON_FIELDS = [
  'error',
  'errors',
  'message',
  'Message',
  'msg',
  'detail',
  'details',
  'metadata',
  'raw',
  'reason',
  'loc',
  'param',
  'code',
  'error_code',
  'type',
]
const MAX_DEPTH = 6
/** Bounds the work that a huge body can cause. */
const MAX_SCANNED = 20_000

function collectStrings(value: unknown, depth: number): string[] {
  if (typeof value === 'string') return [value]
  if (depth === MAX_DEPTH) return []
  const parts: unknown[] = isRecord(value) ? REASON_FIELDS.map(key => value[key]) : Array.isArray(value) ? value : []
  return parts.flatMap(part => collectStrings(part, depth + 1))
}

/** The words and codes of an error body, whichever of the usual shapes it has. */
export const errorText = (body: unknown): string =>
  [...new Set(collectStrings(body, 0))].filter(Boolean).join('; ').slice(0, MAX_SCANNED)

/** The HTTP status, or for an error sent with status 200, the status that its body implies. */
export function statusOf({ status, body }: ApiError): number {
  if (status >= 300) return status
  const error = isRecord(body) && isRecord(body.error) ? body.error : body
  const code = isRecord(error) ? Number(error.code) : NaN
  if (code >= 400 && code < 600) return code
  const reason = errorText(body)
  if (/rate_limit/.test(reason)) return 429
  return /invalid_request|bad_?request|invalid_?parameter/i.test(reason) ? 400 : 500
}

export function diagnose(apiError: ApiError, protocol: Protocol, sentTools: boolean): Diagnosis {
  const status = statusOf(apiError)
  const reason = errorText(apiError.body)
  const setup = (advice: string): Diagnosis => ({ kind: 'setup', advice })

  if (status < 400) return setup('Redirects are not followed; set `base-url` to the final address.')
  // OpenRouter reserves credit for each running request and frees it afterwards, so waiting helps.
  if (status === 402 && (retryAfterMs(apiError.headers) !== undefined || /in.flight/.test(reason))) {
    return { kind: 'rate-limit', advice: 'Lower `concurrency` or `max-output-tokens`, or add credit for `api-key`.' }
  }
  if (/anthropic-workspace-id/i.test(reason)) {
    const advice =
      "Add `anthropic-workspace-id: ID` to `headers` with a workspace's id, or use an `api-key` made for one workspace."
    return { ...setup(advice), isAccountProblem: true }
  }
  if (status === 402 || BILLING.test(reason))
    return {
      ...setup('Add credit, or raise the spending limit of the account that `api-key` belongs to.'),
      isAccountProblem: true,
    }
  if (status === 401 || BAD_KEY.test(reason))
    return {
      ...setup('Set `api-key` to a valid key for this server, or PLUMBLINE_API_KEY for the command.'),
      isAccountProblem: true,
    }
  if (BLOCKED.test(reason)) {
    return {
      kind: 'blocked',
      advice: "Relax the provider's content filter, `exclude` the files, or use another `model`.",
    }
  }
  if (status === 403) return setup('Check that `api-key` may use this `model`.')
  // A single request above the tokens-per-minute limit also gets a 429, and waiting does not help there.
  if (status === 429 && !/request too large/i.test(reason)) {
    return { kind: 'rate-limit', advice: 'Lower `concurrency`, or raise the rate limit for `api-key`.' }
  }
  if (protocol === 'chat' && /v1\/responses|responses api/i.test(reason)) return setup('Set `protocol: responses`.')
  const hint = sentTools ? TOOL_HINTS.find(([symptom]) => symptom.test(reason)) : undefined
  if (hint) return { kind: 'tools-unsupported', advice: hint[1] }
  if (status === 413 || TOO_LONG.test(reason)) {
    return { kind: 'context-length', advice: 'Set `context-window` to what the server allows.' }
  }
  if (NO_SUCH_MODEL.test(reason)) return setup('Set `model` to a name that this server has.')
  if ([404, 405, 410, 501].includes(status)) return setup('Check `model`, `base-url` and `protocol`.')
  if ([408, 409].includes(status) || status >= 500) return { kind: 'transient', advice: 'Try again later.' }
  return { kind: 'rejected', advice: 'Check that `model`, `protocol` and `extra-body` suit this server.' }
}

/** Replaces the advice about `api-key` where no key was sent, or where it is a short-lived token. */
export function loginAdvice(status: number, diagnosis: Diagnosis, endpoint: Endpoint, options: ModelOptions): string {
  if (diagnosis.kind !== 'setup') return diagnosis.advice
  if (options.aws && (status === 401 || status === 403)) {
    return diagnosis.isAccountProblem
      ? 'The AWS credentials are wrong or have expired. Get new ones that last longer than `time-limit`.'
      : 'Check that the AWS role may invoke this `model` in this region.'
  }
  if (status !== 401) return diagnosis.advice
  if (!options.apiKey) {
    return 'No `api-key` was given. Set it, or PLUMBLINE_API_KEY for the command, and check the name of its secret.'
  }
  return endpoint.vendor === VERTEX || endpoint.isRawPredict
    ? 'Set `api-key` to a fresh access token, as `gcloud auth print-access-token` prints. A token lasts an hour.'
    : diagnosis.advice
}

export function retryAfterMs(headers: ReplyHeaders | undefined): number | undefined {
  const after = headers?.get('retry-after') || 'none'
  const delays = [Number(headers?.get('retry-after-ms') || NaN), Number(after) * 1000, Date.parse(after) - Date.now()]
  const delay = delays.find(Number.isFinite)
  return delay === undefined ? undefined : Math.max(0, Math.ceil(delay))
}

/** Diagnoses a request that got no response. The innermost `cause` of the error says what happened. */
export function diagnoseConnection(error: unknown): Diagnosis & { reason: string } {
  let cause = error
  for (let depth = 0; depth < 10 && cause instanceof Error && cause.cause instanceof Error; depth++) cause = cause.cause
  const code = isRecord(cause) && typeof cause.code === 'string' ? cause.code : ''
  const reason = (cause instanceof Error && !code.startsWith('ERR_SSL') && cause.message) || code || 'no reason given'
  const setup = (advice: string) => ({ kind: 'setup' as const, reason, advice })

  if (code === 'ENOTFOUND' || reason === 'bad port') return setup('Check the host and port in `base-url`.')
  if (/^ERR_SSL_(WRONG_VERSION|PACKET_LENGTH)/.test(code))
    return setup('Check whether `base-url` should start with http://.')
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return setup("Check `base-url`, or name your CA's file in NODE_EXTRA_CA_CERTS.")
  if (/Proxy response \(40[37]\)/.test(reason)) return setup('Check HTTPS_PROXY and NO_PROXY.')
  return { kind: 'transient', reason, advice: 'Check that the server is running and that `base-url` is right.' }
}
