import { type Model, ModelError } from '../domain/model.ts'

/** Until the model has answered, nothing is tried again later than this after the first request. */
const RETRY_WINDOW_MS = 700

/**
 * For a run that someone is waiting for: it ends at once if the model is down, but a model that answers may take its
 * time. `checkServer` runs before the first request, and rejects if the server cannot be reached.
 */
export function withQuickFailure(
  model: Model,
  checkServer: () => Promise<void>,
): Model & { hasAnswered: () => boolean } {
  let deadline: Promise<number> | undefined
  let hasAnswered = false
  let running = 0
  return {
    ...model,
    hasAnswered: () => hasAnswered,
    async complete(request, signal) {
      const lastRetry = await (deadline ??= checkServer().then(() => Date.now() + RETRY_WINDOW_MS))
      running++
      try {
        const reply = await model.complete(request, signal)
        hasAnswered = true
        return reply
      } catch (error) {
        const isRetried = error instanceof ModelError && (error.kind === 'transient' || error.kind === 'rate-limit')
        // A server that limits parallel requests refuses some while it works on another.
        const mayBeWorking = hasAnswered || running > 1
        if (!isRetried || mayBeWorking || Date.now() + (error.retryAfterMs ?? 0) < lastRetry) throw error
        throw new ModelError('setup', error.message)
      } finally {
        running--
      }
    },
  }
}
