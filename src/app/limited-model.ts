import { withBudget } from '../agent/budget.ts'
import type { AgentModel } from '../agent/loop.ts'
import { firstOutputLimit, withOutputLimit } from '../agent/output-limit.ts'
import { withOverflowDetection } from '../agent/overflow.ts'
import { MAX_TIMER_MS, RateLimiter } from '../agent/rate-limiter.ts'
import type { Settings } from '../config/settings.ts'
import { type Model, ModelError } from '../domain/model.ts'
import { NO_USAGE, type Usage } from '../domain/report.ts'
import { costLimitOf, type SpentSoFar } from './cost-limit.ts'

export interface LimitedModel extends AgentModel {
  usage: () => Usage
  /** How many requests can run at once: `concurrency`, or fewer if the budget could not cover all their replies. */
  concurrency: () => Promise<number>
  /** Aborted, with a ModelError, once no further call will be made. */
  stopped: AbortSignal
}

function stopSignal(minutes: number, cancelled: AbortSignal | undefined): AbortSignal {
  const stop = new AbortController()
  const cancel = (): void => stop.abort(new ModelError('stopped', 'The run was cancelled.'))
  const timeUp = (): void =>
    stop.abort(new ModelError('stopped', `The time limit of ${minutes} min was reached. Raise \`time-limit\`.`))
  if (minutes < Infinity) setTimeout(timeUp, Math.min(minutes * 60_000, MAX_TIMER_MS)).unref()
  if (cancelled?.aborted) cancel()
  cancelled?.addEventListener('abort', cancel, { once: true })
  return stop.signal
}

/** Logs each note of the model's adapter once, since requests that run side by side get the same notes. */
function loggingNotes(model: Model, log: (line: string) => void): Model {
  const logged = new Set<string>()
  return {
    async complete(request, signal) {
      const reply = await model.complete(request, signal)
      for (const note of reply.notes ?? []) {
        if (!logged.has(note)) log(note)
        logged.add(note)
      }
      return reply
    },
  }
}

/**
 * Puts a model under a run's limits of tokens, cost, time and concurrency. `onRetry` is told why a request is sent
 * again. `spent` is given on a pull request, whose runs share one cost limit.
 */
export function limitedModel(
  model: Model,
  settings: Settings,
  cancelled: AbortSignal | undefined,
  onRetry: (line: string) => void = () => {},
  spent?: SpentSoFar,
): LimitedModel {
  const [contextWindow, minutes] = [settings['context-window'], settings['time-limit']]
  const limiter = new RateLimiter(settings.concurrency, stopSignal(minutes, cancelled), Date.now() + minutes * 60_000)
  const budgeted = withBudget(limiter.gated(loggingNotes(model, onRetry)), {
    tokens: settings['token-budget'],
    cost: costLimitOf(settings, spent),
    prices: model.prices,
  })
  const retried = limiter.retrying(budgeted, onRetry)
  return {
    model: withOverflowDetection(withOutputLimit(retried, settings['max-output-tokens'], contextWindow, onRetry)),
    contextWindow,
    usage: () => (limiter.requests === 0 ? NO_USAGE : { requests: limiter.requests, ...budgeted.spent }),
    async concurrency() {
      const replies = (await budgeted.outputLeft()) / firstOutputLimit(settings['max-output-tokens'], contextWindow)
      return Math.max(1, Math.min(Math.floor(replies), settings.concurrency))
    },
    stopped: limiter.signal,
  }
}
