import { z } from 'zod'
import { groupBy } from './collections.ts'
import { sumCosts } from './cost.ts'
import { compareText } from './finding.ts'

/** Older runs are kept as one sum, so that the record stays small. */
const MAX_RUNS = 100

/** What one run that made requests cost. */
export const runCostSchema = z.object({
  id: z.string(),
  /** When the run began, in milliseconds. */
  at: z.number(),
  /** In dollars. Absent if it is not known. */
  cost: z.number().min(0).optional(),
})
export type RunCost = z.infer<typeof runCostSchema>

/** What a pull request has cost. It lists runs and keeps no counter, so copies can be merged without counting twice. */
export const spendSchema = z.object({
  runs: z.array(runCostSchema),
  /** The known cost of all runs that began up to the time `through`. */
  older: z.object({ through: z.number(), cost: z.number().min(0).optional() }).optional(),
  /** There was spend that is in neither `runs` nor `older`. */
  hasGap: z.boolean().optional(),
})
export type Spend = z.infer<typeof spendSchema>

export const UNKNOWN_SPEND: Spend = { runs: [], hasGap: true }

/** Undefined if no part is known. */
function knownCost(parts: ({ cost?: number | undefined } | undefined)[]): number | undefined {
  const known = parts.flatMap(part => part?.cost ?? [])
  return known.length > 0 ? sumCosts(known) : undefined
}

/** A run records its cost each time that it posts, so the highest is the latest. */
function latestOf(id: string, copies: RunCost[]): RunCost {
  const costs = copies.flatMap(({ cost }) => cost ?? [])
  const at = Math.min(...copies.map(copy => copy.at))
  return costs.length < copies.length ? { id, at } : { id, at, cost: Math.max(...costs) }
}

export function mergeSpend(copies: Spend[]): Spend {
  const [older] = copies.flatMap(copy => copy.older ?? []).sort((a, b) => b.through - a.through)
  const runs = [
    ...groupBy(
      copies.flatMap(copy => copy.runs),
      run => run.id,
    ),
  ]
    .map(([id, same]) => latestOf(id, same))
    .filter(({ at }) => !older || at > older.through)
    .sort((a, b) => a.at - b.at || compareText(a.id, b.id))
  const through = runs.at(-MAX_RUNS - 1)?.at ?? -Infinity
  const summed = runs.filter(({ at }) => at <= through)
  return {
    runs: runs.slice(summed.length),
    older: summed.length > 0 ? { through, cost: knownCost([older, ...summed]) } : older,
    hasGap: copies.some(copy => copy.hasGap) || summed.some(({ cost }) => cost === undefined) || undefined,
  }
}

export interface SpendTotal {
  /** The sum of the costs that are known. Absent if none is. */
  known: number | undefined
  /** There was also spend of an unknown amount. */
  hasUnknown: boolean
}

export const totalOf = ({ runs, older, hasGap = false }: Spend): SpendTotal => ({
  known: knownCost([older, ...runs]),
  hasUnknown: hasGap || runs.some(({ cost }) => cost === undefined),
})

export const isPriced = (spend: Spend): boolean => totalOf(spend).known !== undefined
