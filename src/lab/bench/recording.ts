import { setImmediate as nextTurn } from 'node:timers/promises'
import { z } from 'zod'
import { messageText } from '../../agent/token-count.ts'
import { digest } from '../../domain/fingerprint.ts'
import { type Model, ModelError, type ModelReply, type ModelRequest } from '../../domain/model.ts'

const toolCall = z.object({ id: z.string(), name: z.string(), arguments: z.string() })
const reply = z.object({
  message: z.object({
    role: z.literal('assistant'),
    text: z.string(),
    toolCalls: z.array(toolCall),
    native: z.unknown().optional(),
  }),
  truncated: z.boolean(),
  usage: z
    .object({
      inputTokens: z.number(),
      cachedTokens: z.number(),
      cacheWriteTokens: z.number().optional(),
      outputTokens: z.number(),
    })
    .optional(),
})
/** The model's replies, keyed by the digest of their request. */
export const repliesSchema = z.record(z.string(), reply)
type Replies = Record<string, ModelReply>

/** Whether the server would refuse the same request again. */
const isPermanent = (error: unknown): error is ModelError =>
  error instanceof ModelError && (error.kind === 'context-length' || error.kind === 'tools-unsupported')

/** Records one review's model replies. A request that was answered in an earlier attempt is not sent again. */
export class Recording {
  readonly replies: Replies = {}
  readonly #refusals = new Map<string, ModelError>()
  readonly #modelId: string
  readonly #earlier: Replies
  #hasAsked = false
  #hasReused = false

  /** `modelId` is part of every key, so that one model's replies are never reused for another. */
  constructor(modelId: string, earlier: Replies = {}) {
    this.#modelId = modelId
    this.#earlier = earlier
  }

  /** Whether every reply came from the earlier attempt. */
  get isRepeat(): boolean {
    return !this.#hasAsked && Object.keys(this.replies).length > 0
  }

  /** Whether any reply came from the earlier attempt. */
  get hasReused(): boolean {
    return this.#hasReused
  }

  wrap(model: Model): Model {
    return {
      prices: model.prices,
      complete: async (request, signal) => {
        const key = this.#keyOf(request)
        const known = this.#earlier[key]
        this.#hasReused ||= !!known
        try {
          const answer = known ?? (await model.complete(request, signal))
          this.#hasAsked ||= !known
          return (this.replies[key] ??= answer)
        } catch (error) {
          if (isPermanent(error)) this.#refusals.set(key, error)
          else this.#hasAsked = true
          throw error
        }
      },
    }
  }

  /**
   * Counts the longest chain of model calls that depend on one another. It runs `work` again on the recorded replies,
   * answering all waiting requests at once in each round. `work` must wait for nothing but the model (see `memoize`).
   * Returns undefined if `work` makes a request that was not recorded.
   */
  async longestChain(work: (model: Model) => Promise<unknown>): Promise<number | undefined> {
    const open: (() => void)[] = []
    const state = { rounds: 0, finished: false, diverged: false }
    const complete = async (request: ModelRequest): Promise<ModelReply> => {
      await new Promise<void>(resolve => open.push(resolve))
      const key = this.#keyOf(request)
      const [known, refusal] = [this.replies[key], this.#refusals.get(key)]
      if (known) return known
      state.diverged ||= !refusal
      throw refusal ?? new ModelError('rejected', 'This request has no recorded reply.')
    }
    const release = async (): Promise<void> => {
      while (!state.finished) {
        await nextTurn()
        state.rounds += Number(open.length > 0)
        for (const answer of open.splice(0)) answer()
      }
    }
    await Promise.all([work({ complete }).finally(() => (state.finished = true)), release()])
    return state.diverged ? undefined : state.rounds
  }

  #keyOf({ system, tools, modelRole, messages }: ModelRequest): string {
    const transcript = messages.map(message => [message.role, messageText(message)])
    return digest([this.#modelId, system, tools, modelRole, transcript])
  }
}

/** Wraps an object so that its methods cache their results by argument. */
export function memoize<Port extends object>(port: Port): Port {
  const answers = new Map<string, unknown>()
  return new Proxy(port, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name)
      if (typeof member !== 'function') return member
      return (...args: unknown[]): unknown => {
        // Calls that take a callback are not cached, because a digest cannot tell callbacks apart.
        if (args.some(arg => typeof arg === 'function')) return Reflect.apply(member, target, args)
        const key = digest([name, args])
        if (!answers.has(key)) answers.set(key, Reflect.apply(member, target, args))
        return answers.get(key)
      }
    },
  })
}
