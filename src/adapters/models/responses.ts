import type { ResponseCreateParamsBase, ResponseInputItem } from 'openai/resources/responses/responses'
import { z } from 'zod'
import { isRecord } from '../../domain/collections.ts'
import type { Message, ToolCall } from '../../domain/model.ts'
import {
  type Accumulator,
  createCallReader,
  openAiEffort,
  failedReply,
  replayableArguments,
  type Codec,
  argumentsText,
} from './codec.ts'

/** The API refuses a lower limit. */
const MIN_OUTPUT_TOKENS = 16

const Item = z.looseObject({
  type: z.string(),
  name: z.string().optional(),
  content: z.array(z.looseObject({ text: z.string().optional(), refusal: z.string().optional() })).nullish(),
})
type Item = z.infer<typeof Item>

const Reply = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(Item),
  usage: z
    .object({
      input_tokens: z.number(),
      output_tokens: z.number(),
      input_tokens_details: z
        .object({ cached_tokens: z.number().nullish(), cache_write_tokens: z.number().nullish() })
        .nullish(),
    })
    .optional()
    .catch(undefined),
})

const encodeCall = (call: ToolCall) => ({
  type: 'function_call' as const,
  call_id: call.id,
  name: call.name,
  arguments: replayableArguments(call.arguments),
})

function encodeMessage(message: Message): ResponseInputItem[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }]
  if (message.role === 'tool') return [{ type: 'function_call_output', call_id: message.callId, output: message.text }]
  if (message.native) return message.native as ResponseInputItem[]
  const textItems = message.text ? [{ role: 'assistant' as const, content: message.text }] : []
  return [...textItems, ...message.toolCalls.map(encodeCall)]
}

/** The server stores nothing, so reasoning can be sent back only with its content and the item that follows it. */
function replayableItems(items: Item[]): Item[] | undefined {
  const kept = items.slice(0, items.findLastIndex(item => item.type !== 'reasoning') + 1)
  const lacksContent = (item: Item) => item.type === 'reasoning' && !item.encrypted_content && !item.content?.length
  return kept.some(lacksContent) ? undefined : kept
}

const LAST_EVENT = /^response\.(completed|incomplete|failed)$/

const ANSWER_DELTA = /^response\.(output_text|function_call_arguments)\.delta$/

/** The last event holds the whole reply, so earlier deltas matter only if the stream breaks. */
class ResponsesAccumulator implements Accumulator {
  readonly #items: unknown[] = []
  /** What has arrived of each item that is not finished, by its index. */
  readonly #unfinished = new Map<unknown, string>()
  #response: Record<string, unknown> | undefined

  get isClosed(): boolean {
    return this.#response !== undefined
  }

  add({ type, item, response, delta, output_index: index }: Record<string, unknown>): number {
    const status = typeof type === 'string' ? LAST_EVENT.exec(type)?.[1] : undefined
    if (status && isRecord(response)) this.#response = { status, ...response }
    if (typeof delta === 'string' && ANSWER_DELTA.test(String(type)))
      this.#unfinished.set(index, (this.#unfinished.get(index) ?? '') + delta)
    if (type !== 'response.output_item.done') return typeof delta === 'string' ? delta.length : 0
    this.#items.push(item)
    this.#unfinished.delete(index)
    // Hidden reasoning sends no deltas, so a finished item must count as progress for the stall timer.
    return 1
  }

  body(): unknown {
    if (!this.#response) return undefined
    // Some gateways do not repeat the items in the last event.
    const { output } = this.#response
    return { ...this.#response, output: Array.isArray(output) && output.length > 0 ? output : this.#items }
  }

  received(): string[] {
    const finished = this.#items.flatMap(raw => {
      const item = Item.safeParse(raw).data
      if (item?.type === 'function_call') return argumentsText(item.arguments)
      return item?.type === 'message' ? (item.content ?? []).map(part => part.text ?? '').join('') : []
    })
    return [...finished, ...this.#unfinished.values()]
  }
}

export const responses: Codec = {
  encode(model, { system, messages, tools }, { outputLimit, cacheBreakpoints, reasoning, stream }) {
    // The system prompt is an input item because `instructions` cannot carry a breakpoint.
    const marked = [
      { type: 'input_text' as const, text: system, prompt_cache_breakpoint: { mode: 'explicit' as const } },
    ]
    const prefix = system ? [{ role: 'system' as const, content: cacheBreakpoints ? marked : system }] : []
    return {
      model,
      ...(tools.length > 0 && {
        // `strict` defaults to true, which would make every optional argument required.
        tools: tools.map(({ name, description, parameters }) => ({
          type: 'function' as const,
          name,
          description,
          parameters,
          strict: false,
        })),
      }),
      input: [...prefix, ...messages.flatMap(encodeMessage)],
      store: false,
      ...(outputLimit !== undefined && { max_output_tokens: Math.max(outputLimit, MIN_OUTPUT_TOKENS) }),
      ...(reasoning && { reasoning: { effort: openAiEffort(reasoning) } }),
      ...(stream && { stream }),
    } satisfies ResponseCreateParamsBase
  },

  accumulator: () => new ResponsesAccumulator(),

  decode(body, request, { outputLimit = Infinity }) {
    const { status, incomplete_details: incomplete, output, usage } = Reply.parse(body)
    const parts = output.flatMap(item => (item.type === 'message' ? (item.content ?? []) : []))
    const refusal = parts.find(part => part.refusal !== undefined)
    if (refusal) throw failedReply('model_refusal', refusal.refusal)
    if (incomplete?.reason === 'content_filter') throw failedReply(incomplete.reason)
    if (status && status !== 'completed' && status !== 'incomplete') throw failedReply(status)

    const readCall = createCallReader(request.messages)
    const toolCalls: ToolCall[] = []
    const items = output.map(item => {
      if (item.type !== 'function_call') return item
      const call = readCall(item.call_id, item.name ?? '', item.arguments)
      toolCalls.push(call)
      return { ...item, ...encodeCall(call) }
    })
    return {
      message: {
        role: 'assistant',
        text: parts.map(part => part.text ?? '').join(''),
        toolCalls,
        native: replayableItems(items),
      },
      // llama.cpp and Ollama report a truncated reply as `completed`.
      truncated: status === 'incomplete' || (usage?.output_tokens ?? 0) >= outputLimit,
      usage: usage && {
        inputTokens: usage.input_tokens,
        cachedTokens: usage.input_tokens_details?.cached_tokens ?? 0,
        cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens || undefined,
        outputTokens: usage.output_tokens,
      },
    }
  },
}
