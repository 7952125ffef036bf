import type { ContentBlockParam, MessageCreateParamsBase } from '@anthropic-ai/sdk/resources/messages/messages'
import { z } from 'zod'
import type { Message, ToolCall } from '../../domain/model.ts'
import {
  type Accumulator,
  createCallReader,
  failedReply,
  replayableArguments,
  type Codec,
  type RequestParameters,
  type Fields,
  stringsIn,
  argumentsText,
} from './codec.ts'

/** The default output limit. Anthropic's API refuses a request without a limit. */
export const ANTHROPIC_OUTPUT_TOKENS = 16_000

/** For models that take a thinking budget: the share of the output limit to spend on thinking. */
const THINKING_SHARE = { low: 0.1, medium: 0.33, auto: 0.33, high: 0.66 }
const MIN_THINKING_TOKENS = 1024

const CACHE_BREAKPOINT = { cache_control: { type: 'ephemeral' } } as const

const Reply = z.object({
  content: z.array(z.looseObject({ type: z.string(), text: z.string().optional(), name: z.string().optional() })),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ explanation: z.string().nullish() }).nullish(),
  usage: z
    .object({
      input_tokens: z.number(),
      output_tokens: z.number(),
      cache_read_input_tokens: z.number().nullish(),
      cache_creation_input_tokens: z.number().nullish(),
    })
    .optional()
    .catch(undefined),
})

interface Turn {
  role: 'user' | 'assistant'
  content: ContentBlockParam[]
}

const encodeCall = (call: ToolCall) => ({
  type: 'tool_use' as const,
  id: call.id,
  name: call.name,
  input: JSON.parse(replayableArguments(call.arguments)) as unknown,
})

function encodeBlocks(message: Message, cacheBreakpoints: boolean): ContentBlockParam[] {
  if (message.role === 'tool') return [{ type: 'tool_result', tool_use_id: message.callId, content: message.text }]
  const textBlock = { type: 'text' as const, text: message.text }
  if (message.role === 'user') {
    const { text, sharedLength } = message
    if (!sharedLength || !cacheBreakpoints) return [textBlock]
    return [
      { type: 'text', text: text.slice(0, sharedLength), ...CACHE_BREAKPOINT },
      { type: 'text', text: text.slice(sharedLength) },
    ]
  }
  return (message.native as ContentBlockParam[] | undefined) ?? [textBlock, ...message.toolCalls.map(encodeCall)]
}

/** The API wants all tool results of a turn in one message, and refuses blank text blocks. */
function encodeMessages(
  messages: Message[],
  { cacheBreakpoints, replayThinking }: RequestParameters,
  hasTools: boolean,
): Turn[] {
  const turns: Turn[] = []
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user'
    const content = encodeBlocks(message, cacheBreakpoints).filter(block =>
      block.type === 'text' ? block.text.trim() !== '' : replayThinking || !block.type.endsWith('thinking'),
    )
    const last = turns.at(-1)
    if (last?.role === role) last.content.push(...content)
    else if (content.length > 0) turns.push({ role, content })
  }
  // The last two user turns get a breakpoint: the cache looks back only 20 blocks, and one turn's calls can exceed
  // that. A request without tools gets none, since it seldom has a next turn and writing to the cache costs extra.
  const marked = cacheBreakpoints && hasTools ? turns.filter(turn => turn.role === 'user').slice(-2) : []
  for (const { content } of marked) Object.assign(content.at(-1) ?? {}, CACHE_BREAKPOINT)
  return turns
}

function encodeReasoning(parameters: RequestParameters): Pick<MessageCreateParamsBase, 'thinking' | 'output_config'> {
  const { reasoning, adaptiveThinking, replayThinking, outputLimit = ANTHROPIC_OUTPUT_TOKENS } = parameters
  if (!reasoning) return {}
  if (reasoning === 'none') return { thinking: { type: 'disabled' } }
  if (adaptiveThinking) {
    return { thinking: { type: 'adaptive' }, ...(reasoning !== 'auto' && { output_config: { effort: reasoning } }) }
  }
  const budget = Math.max(Math.floor(outputLimit * THINKING_SHARE[reasoning]), MIN_THINKING_TOKENS)
  // With a thinking budget, the API requires the turn's earlier thinking blocks to be sent back.
  return budget < outputLimit && replayThinking ? { thinking: { type: 'enabled', budget_tokens: budget } } : {}
}

const fields = z.record(z.string(), z.unknown())
const StreamEvent = z.object({
  type: z.string().optional(),
  index: z.number().default(0),
  message: z.object({ usage: fields.nullish() }).optional(),
  content_block: fields.optional(),
  delta: fields.optional(),
  usage: fields.nullish(),
})

const TEXT_FIELDS = ['text', 'thinking', 'signature', 'partial_json']

class AnthropicAccumulator implements Accumulator {
  isClosed = false
  readonly #blocks = new Map<number, Fields>()
  readonly #usage: Fields = {}
  #finalDelta: Fields = {}

  add(event: Fields): number {
    const { type, index, message, content_block: started, delta = {}, usage } = StreamEvent.parse(event)
    // Usage counts are running totals, so a later count replaces an earlier one.
    for (const [key, count] of Object.entries(usage ?? message?.usage ?? {})) {
      if (typeof count === 'number') this.#usage[key] = count || (this.#usage[key] ?? 0)
    }
    if (type === 'content_block_start') this.#blocks.set(index, { ...started })
    if (type === 'message_delta' && delta.stop_reason) this.#finalDelta = delta
    if (type === 'message_stop') this.isClosed = true
    return type === 'content_block_delta' ? this.#append(index, delta) : 0
  }

  body(): unknown {
    if (!this.isClosed || !this.#finalDelta.stop_reason) return undefined
    // Arguments stay unparsed, so that the complete findings in a truncated tool call can still be read.
    const content = [...this.#blocks.values()].map(({ partial_json: input, ...block }) =>
      input ? { ...block, input } : block,
    )
    return { ...this.#finalDelta, content, usage: this.#usage }
  }

  received(): string[] {
    const blocks = [...this.#blocks.values()]
    const calls = blocks.filter(block => block.type === 'tool_use')
    return [
      stringsIn(blocks.map(block => block.text)).join(''),
      ...calls.map(call => argumentsText(call.partial_json || call.input)),
    ]
  }

  #append(index: number, delta: Fields): number {
    // This throws if the block never started, which means that part of the stream is missing.
    const block = fields.parse(this.#blocks.get(index))
    this.#blocks.set(index, block)
    let written = 0
    for (const key of TEXT_FIELDS) {
      const [existing, piece] = [block[key], delta[key]]
      if (typeof piece !== 'string') continue
      block[key] = (typeof existing === 'string' ? existing : '') + piece
      written += piece.length
    }
    return written
  }
}

export const anthropic: Codec = {
  encode: (model, { system, messages, tools }, parameters) =>
    ({
      model,
      max_tokens: parameters.outputLimit ?? ANTHROPIC_OUTPUT_TOKENS,
      ...(tools.length > 0 && {
        tools: tools.map(({ name, description, parameters: schema }) => ({
          name,
          description,
          input_schema: { ...schema, type: 'object' as const },
        })),
      }),
      ...(system && {
        system: [{ type: 'text' as const, text: system, ...(parameters.cacheBreakpoints && CACHE_BREAKPOINT) }],
      }),
      messages: encodeMessages(messages, parameters, tools.length > 0),
      ...encodeReasoning(parameters),
      ...(parameters.stream && { stream: true }),
    }) satisfies MessageCreateParamsBase,

  accumulator: () => new AnthropicAccumulator(),

  decode(body, request) {
    const { content, stop_reason: stop, stop_details: details, usage } = Reply.parse(body)
    if (stop === 'refusal') throw failedReply('model_refusal', details?.explanation)
    if (stop === 'schema_enforcement_failed' || stop === 'model_context_window_exceeded') throw failedReply(stop)

    const readCall = createCallReader(request.messages)
    const toolCalls: ToolCall[] = []
    const native = content.map(block => {
      if (block.type !== 'tool_use') return block
      const call = readCall(block.id, block.name ?? '', block.input)
      toolCalls.push(call)
      return { ...block, ...encodeCall(call) }
    })
    const text = content.map(block => (block.type === 'text' ? (block.text ?? '') : '')).join('')
    const cachedTokens = usage?.cache_read_input_tokens ?? 0
    return {
      message: { role: 'assistant', text, toolCalls, native },
      truncated: stop === 'max_tokens',
      usage: usage && {
        inputTokens: usage.input_tokens + cachedTokens + (usage.cache_creation_input_tokens ?? 0),
        cachedTokens,
        cacheWriteTokens: usage.cache_creation_input_tokens || undefined,
        outputTokens: usage.output_tokens,
      },
    }
  },
}
