import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionCreateParamsBase,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions'
import { z } from 'zod'
import { isRecord } from '../../domain/collections.ts'
import type { Message, ModelReply, ToolCall } from '../../domain/model.ts'
import {
  type Accumulator,
  createCallReader,
  openAiEffort,
  failedReply,
  ApiError,
  replayableArguments,
  type Codec,
  type Fields,
  isJsonObject,
  stringsIn,
  argumentsText,
} from './codec.ts'

const count = z.number().nullish()

const Usage = z.object({
  prompt_tokens: z.number(),
  completion_tokens: z.number(),
  total_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
  prompt_cache_hit_tokens: count,
})

// Loose objects keep the fields that hold reasoning state: each provider names them differently.
const Choice = z.object({
  error: z.unknown().optional(),
  finish_reason: z.string().nullish(),
  message: z
    .looseObject({
      content: z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]).nullish(),
      refusal: z.string().nullish(),
      tool_calls: z.array(z.looseObject({ function: z.looseObject({ name: z.string() }) })).nullish(),
    })
    .nullish(),
})

const Completion = z.object({
  choices: z.array(Choice),
  usage: Usage.optional().catch(undefined),
  system_fingerprint: z.unknown().optional(),
})

/** Finish reasons, as compatible servers spell them. */
const FAILED = /content_filter|error|abort|cancel|insufficient_system_resource/i
const CUT_OFF = /length|max_tokens|context_window/i

const encodeCall = (call: ToolCall) => ({
  id: call.id,
  type: 'function' as const,
  function: { name: call.name, arguments: replayableArguments(call.arguments) },
})

function encodeMessage(message: Message): ChatCompletionMessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text }
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text }
  if (message.native) return message.native as ChatCompletionAssistantMessageParam
  const calls = message.toolCalls.map(encodeCall)
  return { role: 'assistant', content: message.text, ...(calls.length > 0 && { tool_calls: calls }) }
}

const decodeUsage = (usage: z.infer<typeof Usage>): ModelReply['usage'] => ({
  inputTokens: usage.prompt_tokens,
  cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0,
  cacheWriteTokens: usage.prompt_tokens_details?.cache_write_tokens || undefined,
  // Some servers count reasoning tokens only in `total_tokens`.
  outputTokens: Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens),
})

const CallDelta = z.looseObject({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.looseObject({ name: z.string().nullish() }).nullish(),
})
type CallDelta = z.infer<typeof CallDelta>

const Chunk = z.object({
  choices: z
    .array(
      z.object({
        index: z.number().nullish(),
        error: z.unknown().optional(),
        finish_reason: z.string().nullish(),
        delta: z.looseObject({ tool_calls: z.array(CallDelta).nullish() }).nullish(),
      }),
    )
    .nullish(),
})

/** These fields are streamed in pieces. Any other string, such as an id, comes whole and may be repeated. */
const TEXT_FIELDS = ['content', 'refusal', 'reasoning', 'reasoning_content', 'arguments', 'text', 'summary']

const asParts = (content: unknown): unknown[] =>
  Array.isArray(content) ? content : content ? [{ type: 'text', text: content }] : []

/** Joins adjacent parts of the same type, as in `content` and `reasoning_details`. Returns the characters added. */
function mergeParts(parts: unknown[], added: unknown[]): number {
  let written = 0
  for (const part of added) {
    const last = parts.at(-1)
    const continues =
      isRecord(last) && isRecord(part) && last.type === part.type && last.index === part.index && !('data' in part)
    if (!isRecord(part)) parts.push(part)
    else written += merge(continues ? last : (parts[parts.length] = {}), part)
  }
  return written
}

/** Adds a delta to `target`. Unknown fields are kept, since providers store reasoning state in fields of their own. */
function merge(target: Fields, delta: Fields): number {
  let written = 0
  for (const [key, value] of Object.entries(delta)) {
    if (key === '__proto__') continue
    const existing = Object.hasOwn(target, key) ? target[key] : undefined
    if (value === null || value === '') target[key] = existing ?? value
    else if (Array.isArray(value) || Array.isArray(existing)) {
      written += mergeParts((target[key] = asParts(existing)), asParts(value))
    } else if (isRecord(value)) written += merge((target[key] = isRecord(existing) ? existing : {}), value)
    else if (typeof value === 'string' && TEXT_FIELDS.includes(key)) {
      target[key] = (typeof existing === 'string' ? existing : '') + value
      written += value.length
    } else target[key] = value
  }
  return written
}

/** Some servers give all tool calls one index or none, so a new id or complete arguments also mark a new call. */
function startsCall(delta: CallDelta, last: CallDelta): boolean {
  if (!delta.function?.name || !last.function?.name) return false
  if (delta.id && last.id && delta.id !== last.id) return true
  return Boolean(delta.function.arguments) && isJsonObject(last.function.arguments)
}

class ChatAccumulator implements Accumulator {
  /** Always false: this protocol ends with `[DONE]`, which is not a JSON event and is handled by the caller. */
  readonly isClosed = false
  readonly #message: Fields = {}
  readonly #calls: { index: CallDelta['index']; call: CallDelta }[] = []
  readonly #envelope: Fields = {}
  #finishReason: string | undefined

  add(event: Fields): number {
    for (const key of ['usage', 'system_fingerprint']) this.#envelope[key] = event[key] ?? this.#envelope[key]
    const choice = Chunk.parse(event).choices?.find(each => !each.index)
    if (choice?.error) throw new ApiError(200, choice.error)
    this.#finishReason = choice?.finish_reason || this.#finishReason
    const { tool_calls: calls, ...rest } = choice?.delta ?? {}
    return (calls ?? []).reduce((sum, call) => sum + this.#addCall(call), merge(this.#message, rest))
  }

  body(): unknown {
    if (!this.#finishReason) return undefined
    const message = { ...this.#message, tool_calls: this.#calls.map(({ call }) => call) }
    return { ...this.#envelope, choices: [{ message, finish_reason: this.#finishReason }] }
  }

  received(): string[] {
    const text = stringsIn(asParts(this.#message.content).map(part => isRecord(part) && part.text)).join('')
    return [text, ...this.#calls.map(({ call }) => argumentsText(call.function?.arguments))]
  }

  #addCall({ index, ...delta }: CallDelta): number {
    const last = this.#calls.findLast(each => typeof index !== 'number' || each.index === index)?.call
    const call = last && !startsCall(delta, last) ? last : {}
    if (call !== last) this.#calls.push({ index, call })
    return merge(call, delta)
  }
}

export const chat: Codec = {
  encode(
    model,
    { system, messages, tools },
    { outputLimit, limitField, cacheBreakpoints, reasoning, stream, streamUsage },
  ) {
    const marked = [{ type: 'text' as const, text: system, prompt_cache_breakpoint: { mode: 'explicit' as const } }]
    const prefix = system ? [{ role: 'system' as const, content: cacheBreakpoints ? marked : system }] : []
    return {
      model,
      ...(tools.length > 0 && {
        tools: tools.map(({ name, description, parameters }) => ({
          type: 'function' as const,
          function: { name, description, parameters },
        })),
      }),
      messages: [...prefix, ...messages.map(encodeMessage)],
      [limitField]: outputLimit,
      ...(reasoning && { reasoning_effort: openAiEffort(reasoning) }),
      ...(stream && { stream }),
      ...(stream && streamUsage && { stream_options: { include_usage: true } }),
    } satisfies ChatCompletionCreateParamsBase
  },

  accumulator: () => new ChatAccumulator(),

  decode(body, request) {
    const { choices, usage, system_fingerprint: fingerprint } = Completion.parse(body)
    const choice = choices[0] ?? {}
    const finish = choice.finish_reason ?? ''
    const { tool_calls: rawCalls, ...rest } = choice.message ?? {}
    if (choice.error) throw new ApiError(200, choice.error)
    if (rest.refusal) throw failedReply('model_refusal', rest.refusal)
    if (FAILED.test(finish)) throw failedReply(finish)

    const readCall = createCallReader(request.messages)
    const calls = (rawCalls ?? []).map(raw => {
      const call = readCall(raw.id, raw.function.name, raw.function.arguments)
      return { call, native: { ...raw, ...encodeCall(call) } }
    })
    const { content } = rest
    return {
      message: {
        role: 'assistant',
        text: Array.isArray(content) ? content.map(part => part.text ?? '').join('') : (content ?? ''),
        toolCalls: calls.map(({ call }) => call),
        // Some servers send an empty `tool_calls` list, but refuse a request that contains one.
        native: { ...rest, role: 'assistant', ...(calls.length > 0 && { tool_calls: calls.map(each => each.native) }) },
      },
      truncated: CUT_OFF.test(finish),
      ...(fingerprint === 'fp_ollama' && { serverCutsPrompts: true }),
      usage: usage && decodeUsage(usage),
    }
  },
}
