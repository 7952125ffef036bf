import type { ModelRequest, Protocol, Reasoning } from '../../domain/model.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { ANTHROPIC_OUTPUT_TOKENS } from './anthropic.ts'
import type { RequestParameters } from './codec.ts'
import type { Endpoint } from './endpoint.ts'
import type { ModelOptions } from './options.ts'
import {
  parseMaxOutput,
  MIN_REPLY_TOKENS,
  parsePromptTokens,
  mentionsNumber,
  parseContextWindow,
} from './output-limit.ts'
import { AZURE, OPENAI } from './vendors.ts'

/** Below this output limit, reasoning would leave no room for the answer. */
const MIN_REASONING_LIMIT = 2048
/** An output limit that nearly every server accepts. */
const SAFE_OUTPUT_LIMIT = 16_384
/** No server has a window this small. */
const MIN_WINDOW = 500
/** After this many rejections in a row, the set-up must be wrong, so fallbacks and splits are no longer tried. */
const MAX_REFUSED = { fallbacks: 8, splits: 40 }

const UNKNOWN_FIELD = /unsupported|not supported|unknown|unrecogni[sz]ed|not permitted|not allowed|unexpected/i
const MENTIONS_REASONING = /reasoning|thinking|effort|output_config|adaptive/i

/** One change to a refused request. A call makes each kind of change at most once. */
export interface Adjustment {
  kind: string
  change: Partial<RequestParameters>
  /** The error did not ask for this change. One success may be chance, so the change is kept only after two. */
  isFallback?: true
}

const changesReasoning = (change: Partial<RequestParameters>): boolean =>
  'reasoning' in change || 'adaptiveThinking' in change

function hasCacheBreakpoints(model: string): boolean {
  const [, major = 0, minor = 0] = /^gpt-(\d+)(?:\.(\d+))?/.exec(model) ?? []
  return Number(major) > 5 || (Number(major) === 5 && Number(minor) >= 6)
}

const promptTokens = ({ system, messages, tools }: ModelRequest): number =>
  estimateTokens(
    [
      system,
      JSON.stringify(tools),
      ...messages.flatMap(message => [
        message.text,
        ...(message.role === 'assistant' ? message.toolCalls.map(call => call.arguments) : []),
      ]),
    ].join('\n'),
  )

const textLength = ({ messages }: ModelRequest): number => messages.reduce((sum, { text }) => sum + text.length, 0)

/** If `extra-body` configures reasoning, no setting is added, because servers reject two settings that disagree. */
function reasoningOf({ reasoning = 'auto', extraBody = {} }: ModelOptions): Reasoning | undefined {
  return reasoning === 'auto' && MENTIONS_REASONING.test(JSON.stringify(extraBody)) ? undefined : reasoning
}

/** Learns from a server's errors which request parameters it accepts. Concurrent calls share one instance. */
export class Negotiation {
  readonly #protocol: Protocol
  readonly #defaults: Omit<RequestParameters, 'outputLimit'>
  #maxOutput = Infinity
  #window: number | undefined
  /** What the server has accepted so far. An unexplained rejection is not blamed on any of these. */
  readonly #accepted = { outputLimit: 0, size: 0, reasoning: false, stream: false }
  readonly #fallbacksThatHelped = new Set<string>()
  #refusedInARow = 0

  constructor({ protocol, vendor }: Endpoint, options: ModelOptions) {
    this.#protocol = protocol
    this.#defaults = {
      // Ollama silently ignores `max_completion_tokens`, so other servers start with `max_tokens`.
      limitField: vendor === OPENAI || vendor === AZURE ? 'max_completion_tokens' : 'max_tokens',
      cacheBreakpoints: protocol === 'anthropic' || (vendor === OPENAI && hasCacheBreakpoints(options.model)),
      replayThinking: true,
      reasoning: reasoningOf(options),
      adaptiveThinking: true,
      stream: true,
      streamUsage: true,
    }
  }

  parametersFor(request: ModelRequest): RequestParameters {
    const wanted = request.maxOutputTokens ?? (this.#protocol === 'anthropic' ? ANTHROPIC_OUTPUT_TOKENS : undefined)
    const room = this.#window ? Math.max(this.#window - promptTokens(request), MIN_REPLY_TOKENS) : Infinity
    const outputLimit = wanted === undefined ? undefined : Math.floor(Math.min(wanted, this.#maxOutput, room))
    const hasNoRoomToReason = this.#defaults.reasoning === 'auto' && (outputLimit ?? Infinity) < MIN_REASONING_LIMIT
    return { ...this.#defaults, outputLimit, ...(hasNoRoomToReason && { reasoning: undefined }) }
  }

  /** The changes that an error message asks for by naming a field, most likely first. */
  *requestedBy(reason: string, sent: RequestParameters, body: string): Generator<Adjustment> {
    if (sent.cacheBreakpoints && /cache_control|prompt_cache_breakpoint/.test(reason)) {
      yield { kind: 'cache', change: { cacheBreakpoints: false } }
    }
    // Thinking blocks are valid only with the messages before them, and compressing the history rewrites those.
    if (/thinking\W{1,2}block/i.test(reason) && /"type":"(redacted_)?thinking"/.test(body)) {
      yield { kind: 'replay', change: { replayThinking: false } }
    }
    if (sent.outputLimit !== undefined && reason.includes(sent.limitField) && UNKNOWN_FIELD.test(reason)) {
      const limitField = sent.limitField === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens'
      yield { kind: 'field', change: { limitField } }
    }
    yield* this.lowerLimits(reason, sent)
    if (sent.reasoning && MENTIONS_REASONING.test(reason)) yield* this.#lessReasoning(sent)
    if (sent.stream && sent.streamUsage && /stream_?options|include_usage/i.test(reason)) {
      yield { kind: 'usage', change: { streamUsage: false } }
    }
    if (sent.stream && /\bstream/i.test(reason)) yield { kind: 'stream', change: { stream: false } }
  }

  /** Lower output limits to try, worked out from the numbers in an error message. */
  *lowerLimits(reason: string, { outputLimit: limit }: RequestParameters): Generator<Adjustment> {
    if (limit === undefined) return
    const window = parseContextWindow(reason)
    if (window) {
      // vLLM does not report the prompt's full size. Without an output limit it uses whatever room is left.
      const uncounted = /at least \d+ input tokens|upper bound/.test(reason)
      const room = window - parsePromptTokens(reason, limit)
      if (!mentionsNumber(reason, limit) || !(uncounted || (room >= MIN_REPLY_TOKENS && room < limit))) return
      this.#window = window
      yield { kind: 'window', change: { outputLimit: uncounted ? undefined : room } }
      return
    }
    const maximum = parseMaxOutput(reason, limit)
    if (maximum) yield { kind: 'maximum', change: { outputLimit: maximum } }
    // The error mentions the limit but gives no maximum, so try half.
    if (mentionsNumber(reason, limit) && limit >= 2 * MIN_REPLY_TOKENS) {
      yield { kind: `half of ${limit}`, change: { outputLimit: Math.floor(limit / 2) } }
    }
  }

  /** For an error that names no field: drops, one at a time, the features that this server has never accepted. */
  *fallbacks(sent: RequestParameters, isTooLong: boolean): Generator<Adjustment> {
    if (this.#refusedInARow >= MAX_REFUSED.fallbacks && !isTooLong) return
    const isFallback = true
    // Many servers count the output limit towards the size of a request.
    if ((sent.outputLimit ?? 0) > Math.max(SAFE_OUTPUT_LIMIT, this.#accepted.outputLimit)) {
      yield { kind: 'modest', change: { outputLimit: SAFE_OUTPUT_LIMIT }, isFallback }
    }
    if (isTooLong) return
    if (sent.reasoning && !this.#accepted.reasoning) {
      yield { kind: 'reasoning', change: { reasoning: undefined }, isFallback }
    }
    if (sent.stream && !this.#accepted.stream) yield { kind: 'stream', change: { stream: false }, isFallback }
  }

  /** Some servers stream without a finish reason. Their replies are known to be complete only when not streamed. */
  *withoutFinishReason(): Generator<Adjustment> {
    if (!this.#accepted.stream) yield { kind: 'stream', change: { stream: false }, isFallback: true }
  }

  /** Keeps, for later calls, the changes that led to a reply. */
  accept(request: ModelRequest, sent: RequestParameters, applied: Adjustment[]): void {
    const accepted = this.#accepted
    // If the server has accepted reasoning before, it objected only to this request, so reasoning stays on.
    const kept = applied.filter(
      ({ change, isFallback }) => !isFallback && !(accepted.reasoning && changesReasoning(change)),
    )
    accepted.outputLimit = Math.max(accepted.outputLimit, sent.outputLimit ?? 0)
    accepted.size = Math.max(accepted.size, textLength(request))
    accepted.reasoning ||= sent.reasoning !== undefined
    accepted.stream ||= sent.stream
    this.#refusedInARow = 0

    const last = applied.at(-1)
    if (last?.isFallback) {
      if (this.#fallbacksThatHelped.has(last.kind)) kept.push(last)
      this.#fallbacksThatHelped.add(last.kind)
    }
    for (const { kind, change } of kept) {
      const { outputLimit = Infinity, replayThinking: _, ...persistent } = change
      Object.assign(this.#defaults, persistent)
      // Other changes to the output limit depend on the prompt's size, so they are not kept.
      if (kind === 'maximum' || kind === 'modest') this.#maxOutput = Math.min(this.#maxOutput, outputLimit)
    }
  }

  /** Records an unexplained rejection, and returns whether a smaller request may succeed. */
  mayBeTooLong(request: ModelRequest): boolean {
    const isWorthSplitting = ++this.#refusedInARow <= MAX_REFUSED.splits
    return isWorthSplitting && textLength(request) > this.#accepted.size && promptTokens(request) >= MIN_WINDOW
  }

  *#lessReasoning(sent: RequestParameters): Generator<Adjustment> {
    if (this.#protocol === 'anthropic' && sent.adaptiveThinking && sent.reasoning !== 'none') {
      yield { kind: 'thinking budget', change: { adaptiveThinking: false } }
    }
    yield { kind: 'reasoning', change: { reasoning: undefined } }
  }
}
