import { z } from 'zod'
import { isRecord } from '../../domain/collections.ts'
import { type Accumulator, ApiError } from './codec.ts'

type Fields = Record<string, unknown>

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

function isWholeJson(text: unknown): boolean {
  try {
    return isRecord(typeof text === 'string' ? JSON.parse(text) : text)
  } catch {
    return false
  }
}

/**
 * Some servers give every tool call the same index, or none. So a named delta also starts a new call when its id
 * differs, or when the previous call's arguments are already complete.
 */
function startsCall(delta: CallDelta, last: CallDelta): boolean {
  if (!delta.function?.name || !last.function?.name) return false
  if (delta.id && last.id && delta.id !== last.id) return true
  return Boolean(delta.function.arguments) && isWholeJson(last.function.arguments)
}

export class ChatAccumulator implements Accumulator {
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

  #addCall({ index, ...delta }: CallDelta): number {
    const last = this.#calls.findLast(each => typeof index !== 'number' || each.index === index)?.call
    const call = last && !startsCall(delta, last) ? last : {}
    if (call !== last) this.#calls.push({ index, call })
    return merge(call, delta)
  }
}
