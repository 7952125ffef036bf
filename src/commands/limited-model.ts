import { Budget } from '../agent/budget.ts'
import type { Speaker } from '../agent/loop.ts'
import { detectingOverflow } from '../agent/overflow.ts'
import { MAX_TIMER_MS, Pacer } from '../agent/pacer.ts'
import { type Model, ModelError } from '../domain/model.ts'
import type { Usage } from '../domain/report.ts'
import type { Settings } from '../settings.ts'

const OUTPUT_SHARE = 0.25

export interface LimitedModel extends Speaker {
  usage: () => Usage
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

/** Puts a model under a run's limits of tokens, time and concurrency. */
export function limitedModel(model: Model, settings: Settings, cancelled: AbortSignal | undefined): LimitedModel {
  const [contextWindow, minutes] = [settings['context-window'], settings['time-limit']]
  const budget = new Budget(
    settings['token-budget'],
    Math.min(settings['max-output-tokens'], Math.floor(contextWindow * OUTPUT_SHARE)),
  )
  const pacer = new Pacer(settings.concurrency, stopSignal(minutes, cancelled), Date.now() + minutes * 60_000)
  return {
    model: detectingOverflow(pacer.retrying(budget.meter(pacer.gated(model)))),
    contextWindow,
    usage: () => ({ requests: pacer.requests, ...budget.spent }),
    stopped: pacer.signal,
  }
}
