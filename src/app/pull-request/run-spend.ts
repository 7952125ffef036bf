import { randomUUID } from 'node:crypto'
import { digest } from '../../domain/fingerprint.ts'
import { addUsage, costOf, NO_USAGE, type Report, type Usage } from '../../domain/report.ts'
import { mergeSpend, type RunCost, type Spend, totalOf, UNKNOWN_SPEND } from '../../domain/spend.ts'
import type { Conversation } from '../../pull-request/conversation.ts'
import { DEFAULT_NAME } from '../../pull-request/publish.ts'
import { lacksSummary, recordedSpend, type SpendUpdate } from '../../pull-request/spend.ts'
import type { SpentSoFar } from '../cost-limit.ts'

const ID_LENGTH = 10

/** Adds up all that one run on a pull request spends, however the run ends, and joins it to what earlier runs spent. */
export class RunSpend {
  readonly #run: Omit<RunCost, 'cost'>
  readonly #name: string
  readonly #parts: (() => Usage)[] = []
  #earlier: Spend = { runs: [] }
  #lackedSummary = false
  #merged: { runs: RunCost[]; usage: Usage } = { runs: [], usage: NO_USAGE }

  constructor(startedAt: number, name = DEFAULT_NAME) {
    this.#run = { id: digest(randomUUID(), ID_LENGTH), at: startedAt }
    this.#name = name
  }

  /** Reads what had been spent when the run began. */
  begin(conversation: Conversation | undefined): void {
    if (!conversation) return
    this.#earlier = recordedSpend(conversation, this.#name)
    this.#lackedSummary = lacksSummary(conversation)
  }

  /** Counts a model that has just been put under the run's limits. */
  track(usage: () => Usage): void {
    this.#parts.push(usage)
  }

  /** Counts the jobs that wrote this report. They keep their own ids, so a second merge adds nothing. */
  addMerged({ runs, head, usage }: Report): void {
    const whole = { id: digest([head, usage], ID_LENGTH), at: this.#run.at, cost: usage.cost }
    this.#merged = { runs: runs ?? (usage.requests > 0 ? [whole] : []), usage }
  }

  get usage(): Usage {
    return this.#parts.map(usage => usage()).reduce(addUsage, this.#merged.usage)
  }

  get runs(): RunCost[] {
    const { requests, cost } = this.#parts.map(usage => usage()).reduce(addUsage, NO_USAGE)
    return [...this.#merged.runs, ...(requests > 0 ? [{ ...this.#run, cost }] : [])]
  }

  /** Spend of an unknown amount cannot count towards `max-cost`. */
  get spentSoFar(): SpentSoFar {
    return { earlierRuns: totalOf(this.#earlier).known ?? 0, thisRun: this.usage.cost ?? 0 }
  }

  /** The pull request's spend, with this run's and with what the conversation shows `now`. */
  update(now?: Conversation): SpendUpdate {
    // A run posts its findings before its summary, so a summary that has appeared since was never lost.
    const lost = this.#lackedSummary && !now?.summary ? [UNKNOWN_SPEND] : []
    const recorded = now ? [recordedSpend(now, this.#name)] : []
    return {
      spend: mergeSpend([this.#earlier, ...recorded, ...lost, { runs: this.runs }]),
      runCost: costOf(this.usage),
    }
  }
}
