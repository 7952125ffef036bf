import { z } from 'zod'
import type { Accumulator } from './codec.ts'

type Fields = Record<string, unknown>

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

export class AnthropicAccumulator implements Accumulator {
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
