import type { CostLimit } from '../agent/budget.ts'
import type { Settings } from '../config/settings.ts'
import { formatDollars } from '../domain/cost.ts'
import { UsageError } from '../domain/errors.ts'
import { type Model, MODEL_ROLES, type Prices } from '../domain/model.ts'

/** What a pull request has cost, in dollars. */
export interface SpentSoFar {
  earlierRuns: number
  thisRun: number
}

/** What `max-cost` leaves to spend. Shards cannot see each other, so each gets an equal part. */
export function costLimitOf({ 'max-cost': cap, shard }: Settings, spent?: SpentSoFar): CostLimit | undefined {
  if (cap === undefined) return undefined
  const { earlierRuns = 0, thisRun = 0 } = spent ?? {}
  const shards = shard?.count ?? 1
  const limit = `${shards > 1 ? "A shard's part of the" : 'The'} cost limit of ${formatDollars(cap)}`
  const before = earlierRuns > 0 ? `, of which earlier runs spent ${formatDollars(earlierRuns)},` : ''
  // A comment starts no shards.
  const again = shards > 1 ? 'run all the shards again' : 'comment `/plumbline review`'
  const cure = spent ? `then push or ${again}` : 'and run again'
  return {
    dollars: Math.max(cap - earlierRuns, 0) / shards - thisRun,
    reached: `${limit}${before} leaves too little for the next request. To go on, raise \`max-cost\`, ${cure}.`,
  }
}

/** Says what follows from a model without a known price, and how to give one. Undefined if all prices are known. */
export async function unknownPriceAdvice(prices: Prices, settings: Settings): Promise<string | undefined> {
  for (const role of [undefined, ...MODEL_ROLES]) {
    if (await prices(role)) continue
    const name = (role && settings.models?.[role]) ?? settings.model ?? 'the model'
    const example = `${role ? `${name}: ` : ''}input=3, output=15`
    const cure = `Set \`price\` in dollars for a million tokens, such as "${example}"`
    return settings['max-cost'] === undefined
      ? `No cost is shown, because the price of ${name} is not known for this provider. ${cure}.`
      : `\`max-cost\` needs the price of ${name}, which is not known for this provider. ${cure}, or remove \`max-cost\`.`
  }
  return undefined
}

/** Throws if `max-cost` is set but cannot be kept, because a model has no known price. */
export async function checkPricesKnown({ prices }: Pick<Model, 'prices'>, settings: Settings): Promise<void> {
  // A coding agent's review has no model to pay for.
  const advice = settings['max-cost'] !== undefined && prices && (await unknownPriceAdvice(prices, settings))
  if (advice) throw new UsageError(advice)
}
