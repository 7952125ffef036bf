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
export function withBudget(model: Model, limit: number): Model & { spent: TokenUsage } {
  const spent = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 }
  const calls = new Set<Promise<unknown>>()
  let reserved = 0
  /** The estimate for all input charged so far, to compare with the server's own count. */
  let estimatedInput = 0

  const exhausted = `The budget of ${limit} tokens ran out. Raise \`token-budget\`, or narrow the review with \`exclude\`.`
  const withTokenizerAllowance = (estimate: number): number =>
    estimatedInput > 0 ? estimate : estimate * UNKNOWN_TOKENIZER_FACTOR
  const tokensLeftAfter = (estimate: number): number =>
    limit - spent.inputTokens - spent.outputTokens - reserved - maxInputTokens(estimate)

  async function complete(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply> {
    const [estimate, wanted] = [requestTokens(request), request.maxOutputTokens ?? Infinity]
    // Calls in flight usually cost far less than they reserved, so waiting for them frees tokens.
    while (tokensLeftAfter(withTokenizerAllowance(estimate)) < wanted && calls.size > 0) await Promise.race(calls)
    const maxOutputTokens = Math.min(wanted, tokensLeftAfter(estimate))
    if (maxOutputTokens < Math.min(MIN_OUTPUT_TOKENS, wanted)) throw new ModelError('stopped', exhausted)

    const reservation = maxInputTokens(withTokenizerAllowance(estimate)) + maxOutputTokens
    reserved += reservation
    const call = model.complete({ ...request, maxOutputTokens }, signal)
    const settled = call
      .then(
        reply => charge(estimate, reply.usage, messageTokens(reply.message)),
        (error: unknown) => error instanceof BilledError && charge(estimate, error.usage, 0),
      )
      .finally(() => {
        reserved -= reservation
        calls.delete(settled)
      })
    calls.add(settled)
    await settled
    const wasCutByBudget = (usage: ModelReply['usage']): boolean =>
      maxOutputTokens < wanted && reachedLimit(usage, maxOutputTokens)
    const reply = await call.catch((error: unknown) => {
      const isCut = error instanceof BilledError && error.kind === 'output-limit'
      throw isCut && wasCutByBudget(error.usage) ? new ModelError('stopped', exhausted) : error
    })
    if (!reply.truncated || !wasCutByBudget(reply.usage)) return reply
    return { ...reply, truncationReason: exhausted }
  }

  /** Scales the estimate up if earlier replies showed that the server's tokenizer counts more. */
  function maxInputTokens(estimate: number): number {
    const scale = estimatedInput > 0 ? Math.max(spent.inputTokens / estimatedInput, 1) : 1
    return Math.ceil(estimate * scale * ESTIMATE_MARGIN)
  }

  /** The estimate is charged for whatever the server did not count. */
  function charge(estimate: number, counted: TokenUsage | undefined, estimatedOutput: number): void {
    estimatedInput += estimate
    spent.inputTokens += counted?.inputTokens || estimate
    spent.cachedTokens += counted?.cachedTokens ?? 0
    spent.outputTokens += counted?.outputTokens || estimatedOutput
  }

  return { complete, spent }
}
