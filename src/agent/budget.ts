import { highestCost, type Price, sumCosts, type TokenUsage } from '../domain/cost.ts'
import {
  BilledError,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type Prices,
  reachedLimit,
} from '../domain/model.ts'
import type { Usage } from '../domain/report.ts'
import { ESTIMATE_MARGIN } from '../domain/tokens.ts'
import { messageTokens, requestTokens } from './token-count.ts'

/** A reply that is shorter than this could hold no useful answer. */
const MIN_OUTPUT_TOKENS = 256

/** Until a reply shows how the server counts, parallel calls assume that it counts twice the estimate. */
const UNKNOWN_TOKENIZER_FACTOR = 2

export interface CostLimit {
  dollars: number
  /** Tells the user that the limit is reached, and how to go on. */
  reached: string
}

export class CostLimitError extends ModelError {
  constructor(message: string) {
    super('stopped', message)
  }
}

interface Budget {
  tokens: number
  cost?: CostLimit | undefined
  prices?: Prices | undefined
}

interface BudgetedModel extends Model {
  spent: Omit<Usage, 'requests'>
  /** How many output tokens the unspent part of the budget covers. */
  outputLeft(): Promise<number>
}

/** How many output tokens these dollars buy after the input. Without a price, none are sure to be covered. */
function affordableOutput(price: Price | undefined, inputTokens: number, dollars: number): number {
  if (!price) return 0
  const inputCost = highestCost(price, inputTokens, 0)
  const perToken = (highestCost(price, inputTokens, 1000) - inputCost) / 1000
  if (inputCost > dollars) return 0
  return perToken > 0 ? Math.floor((dollars - inputCost) / perToken) : Infinity
}

/** Counts what a run spends, in tokens and dollars, and reserves the most that a call can cost before it is made. */
export function withBudget(model: Model, budget: Budget): BudgetedModel {
  const spent: Omit<Usage, 'requests'> = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 }
  const calls = new Set<Promise<unknown>>()
  const reserved = { tokens: 0, dollars: 0 }
  /** The estimate for all input charged so far, to compare with the server's own count. */
  let estimatedInput = 0

  const exhausted = `The budget of ${budget.tokens} tokens leaves too little for the next request. Raise \`token-budget\`, or narrow the review with \`exclude\`.`
  const withTokenizerAllowance = (estimate: number): number =>
    estimatedInput > 0 ? estimate : estimate * UNKNOWN_TOKENIZER_FACTOR

  /** The output tokens that are left after a request's input, and the error of the limit that leaves the fewest. */
  function roomAfter(
    estimate: number,
    price: Price | undefined,
    held = reserved,
  ): { tokens: number; error: () => ModelError } {
    const [input, { cost }] = [maxInputTokens(estimate), budget]
    const tokens = budget.tokens - spent.inputTokens - spent.outputTokens - held.tokens - input
    const paid = cost ? affordableOutput(price, input, cost.dollars - (spent.cost ?? 0) - held.dollars) : Infinity
    return cost && paid < tokens
      ? { tokens: paid, error: () => new CostLimitError(cost.reached) }
      : { tokens, error: () => new ModelError('stopped', exhausted) }
  }

  async function complete(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply> {
    const price = await budget.prices?.(request.modelRole)
    const [estimate, wanted] = [requestTokens(request), request.maxOutputTokens ?? Infinity]
    // Calls in flight usually cost far less than they reserved, so waiting for them frees tokens.
    while (calls.size > 0 && roomAfter(withTokenizerAllowance(estimate), price).tokens < wanted)
      await Promise.race(calls)
    const room = roomAfter(estimate, price)
    const maxOutputTokens = Math.min(wanted, room.tokens)
    if (maxOutputTokens < Math.min(MIN_OUTPUT_TOKENS, wanted)) throw room.error()

    const input = maxInputTokens(withTokenizerAllowance(estimate))
    const dollars = budget.cost && price ? highestCost(price, input, maxOutputTokens) : 0
    reserved.tokens += input + maxOutputTokens
    reserved.dollars += dollars
    if (!price) spent.cost = undefined
    const call = model.complete({ ...request, maxOutputTokens }, signal)
    const settled = call
      .then(
        reply => charge(price, estimate, reply.usage, messageTokens(reply.message)),
        (error: unknown) => error instanceof BilledError && charge(price, estimate, error.usage, 0),
      )
      .finally(() => {
        reserved.tokens -= input + maxOutputTokens
        reserved.dollars -= dollars
        calls.delete(settled)
      })
    calls.add(settled)
    await settled
    const wasCutByBudget = (usage: ModelReply['usage']): boolean =>
      maxOutputTokens < wanted && reachedLimit(usage, maxOutputTokens)
    const reply = await call.catch((error: unknown) => {
      const isCut = error instanceof BilledError && error.kind === 'output-limit'
      throw isCut && wasCutByBudget(error.usage) ? room.error() : error
    })
    if (!reply.truncated || !wasCutByBudget(reply.usage)) return reply
    return { ...reply, truncationReason: room.error().message }
  }

  /** Scales the estimate up if earlier replies showed that the server's tokenizer counts more. */
  function maxInputTokens(estimate: number): number {
    const scale = estimatedInput > 0 ? Math.max(spent.inputTokens / estimatedInput, 1) : 1
    return Math.ceil(estimate * scale * ESTIMATE_MARGIN)
  }

  /** The estimate is charged for whatever the server did not count. */
  function charge(
    price: Price | undefined,
    estimate: number,
    counted: TokenUsage | undefined,
    estimatedOutput: number,
  ): void {
    const usage = {
      cachedTokens: 0,
      ...counted,
      inputTokens: counted?.inputTokens || estimate,
      outputTokens: counted?.outputTokens || estimatedOutput,
    }
    estimatedInput += estimate
    spent.inputTokens += usage.inputTokens
    spent.cachedTokens += usage.cachedTokens
    spent.outputTokens += usage.outputTokens
    spent.cost = sumCosts([spent.cost, price?.(usage)])
  }

  const outputLeft = async (): Promise<number> =>
    roomAfter(0, budget.cost && (await budget.prices?.()), { tokens: 0, dollars: 0 }).tokens

  return { complete, spent, outputLeft }
}
