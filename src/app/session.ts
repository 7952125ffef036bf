import type { Settings } from '../config/settings.ts'
import type { Model } from '../domain/model.ts'
import type { Syntax } from '../domain/syntax.ts'
import { type ReviewContext, ToolSupport } from '../review/review-context.ts'
import { type LimitedModel, limitedModel } from './limited-model.ts'
import type { Plan } from './plan-review.ts'
import type { RunSpend } from './pull-request/run-spend.ts'

/** What a review needs from the outside, besides the change. */
export interface ReviewServices {
  model: Model
  syntax: Syntax
  /** Aborts when the run is cancelled. */
  signal?: AbortSignal | undefined
  /** Gets a line of untrusted text whenever a request is tried again. */
  onRetry?: ((line: string) => void) | undefined
  /** Given on a pull request, whose runs share one cost limit. */
  spend?: RunSpend | undefined
  /** Answers requests from stored replies where it can. Those count towards no limit. */
  withStoredReplies?: ((model: Model) => Model) | undefined
}

export interface Session extends Pick<LimitedModel, 'usage' | 'concurrency' | 'stopped'> {
  context: ReviewContext
  notes: Set<string>
}

/** Puts the model under the run's limits, and builds the context that every step of the review gets. */
export function startSession(
  plan: Plan,
  settings: Settings,
  { model, syntax, signal, onRetry, spend, withStoredReplies }: ReviewServices,
): Session {
  const limited = limitedModel(model, settings, signal, onRetry, spend?.spentSoFar)
  const { contextWindow, usage, concurrency, stopped } = limited
  spend?.track(usage)
  const notes = new Set(plan.notes)
  const toolSupport = new ToolSupport()
  const context: ReviewContext = {
    change: plan.change,
    head: plan.head,
    base: plan.base,
    history: plan.history,
    hasExclusions: plan.hasExclusions,
    syntax,
    memory: plan.memory,
    files: new Map(plan.change.files.map(file => [file.path, file])),
    skipped: new Map(plan.files.flatMap(({ file, skipped }) => (skipped ? [[file.path, skipped]] : []))),
    diffOf: path => plan.diffOf(path),
    isWithheld: plan.isWithheld,
    model: toolSupport.watch(withStoredReplies?.(limited.model) ?? limited.model),
    contextWindow,
    language: settings.language,
    toolSupport,
    note: text => notes.add(text),
  }
  return { context, notes, usage, concurrency, stopped }
}
