import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionCreateParamsBase,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions'
import { z } from 'zod'
import type { Message, ModelReply, ToolCall } from '../../domain/model.ts'
import { ChatAccumulator } from './chat-stream.ts'
import { createCallReader, openAiEffort, failedReply, ApiError, replayableArguments, type Codec } from './codec.ts'

const count = z.number().nullish()

const Usage = z.object({
  prompt_tokens: z.number(),
  completion_tokens: z.number(),
  total_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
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
  // Some servers count reasoning tokens only in `total_tokens`.
  outputTokens: Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens),
})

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
