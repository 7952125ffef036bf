import {
  BilledError,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  reachedLimit,
} from '../domain/model.ts'
import { ESTIMATE_MARGIN } from '../domain/tokens.ts'
import { messageTokens, requestTokens } from './token-count.ts'

/** A reply that is shorter than this could hold no useful answer. */
const MIN_OUTPUT_TOKENS = 256

/** Until a reply shows how the server counts, parallel calls assume that it counts twice the estimate. */
const UNKNOWN_TOKENIZER_FACTOR = 2

type TokenUsage = NonNullable<ModelReply['usage']>

/** Counts what a run spends, and reserves the most that a call can cost before it is made. */
export class Budget {
  readonly spent: TokenUsage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 }
  readonly #limit: number
  readonly #calls = new Set<Promise<unknown>>()
  #reserved = 0
  /** The estimate for all input charged so far, to compare with the server's own count. */
  #estimatedInput = 0

  constructor(limit: number) {
    this.#limit = limit
  }

  meter(model: Model): Model {
    return { complete: (request, signal) => this.#complete(model, request, signal) }
  }

  async #complete(model: Model, request: ModelRequest, signal: AbortSignal | undefined): Promise<ModelReply> {
    const [estimate, wanted] = [requestTokens(request), request.maxOutputTokens ?? Infinity]
    // Calls in flight usually cost far less than they reserved, so waiting for them frees tokens.
    while (this.#tokensLeftAfter(this.#withTokenizerAllowance(estimate)) < wanted && this.#calls.size > 0)
      await Promise.race(this.#calls)
    const maxOutputTokens = Math.min(wanted, this.#tokensLeftAfter(estimate))
    if (maxOutputTokens < Math.min(MIN_OUTPUT_TOKENS, wanted)) throw this.#exhaustedError()

    const reservation = this.#maxInputTokens(this.#withTokenizerAllowance(estimate)) + maxOutputTokens
    this.#reserved += reservation
    const call = model.complete({ ...request, maxOutputTokens }, signal)
    const settled = call
      .then(
        reply => this.#charge(estimate, reply.usage, messageTokens(reply.message)),
        (error: unknown) => error instanceof BilledError && this.#charge(estimate, error.usage, 0),
      )
      .finally(() => {
        this.#reserved -= reservation
        this.#calls.delete(settled)
      })
    this.#calls.add(settled)
    await settled
    const wasCutByBudget = (usage: ModelReply['usage']): boolean =>
      maxOutputTokens < wanted && reachedLimit(usage, maxOutputTokens)
    const reply = await call.catch((error: unknown) => {
      const isCut = error instanceof BilledError && error.kind === 'output-limit'
      throw isCut && wasCutByBudget(error.usage) ? this.#exhaustedError() : error
    })
    if (!reply.truncated || !wasCutByBudget(reply.usage)) return reply
    return { ...reply, truncationReason: this.#exhaustedError().message }
  }

  #withTokenizerAllowance(estimate: number): number {
    return this.#estimatedInput > 0 ? estimate : estimate * UNKNOWN_TOKENIZER_FACTOR
  }

  /** Scales the estimate up if earlier replies showed that the server's tokenizer counts more. */
  #maxInputTokens(estimate: number): number {
    const scale = this.#estimatedInput > 0 ? Math.max(this.spent.inputTokens / this.#estimatedInput, 1) : 1
    return Math.ceil(estimate * scale * ESTIMATE_MARGIN)
  }

  #tokensLeftAfter(estimate: number): number {
    return (
      this.#limit - this.spent.inputTokens - this.spent.outputTokens - this.#reserved - this.#maxInputTokens(estimate)
    )
  }

  /** The estimate is charged for whatever the server did not count. */
  #charge(estimate: number, counted: TokenUsage | undefined, estimatedOutput: number): void {
    this.#estimatedInput += estimate
    this.spent.inputTokens += counted?.inputTokens || estimate
    this.spent.cachedTokens += counted?.cachedTokens ?? 0
    this.spent.outputTokens += counted?.outputTokens || estimatedOutput
  }

  #exhaustedError(): ModelError {
    return new ModelError(
      'stopped',
      `The budget of ${this.#limit} tokens ran out. Raise \`token-budget\`, or narrow the review with \`exclude\`.`,
    )
  }
}
