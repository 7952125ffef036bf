import { BilledError, type Model, type ModelReply, type ModelRequest, reachedLimit } from '../domain/model.ts'

/** Reasoning models think for up to about 33,000 tokens before they answer. */
const DEFAULT_LIMIT = 48_000
const WINDOW_SHARE = 3 / 8

export const firstOutputLimit = (userLimit: number | undefined, contextWindow: number): number =>
  userLimit ?? Math.min(DEFAULT_LIMIT, Math.floor(contextWindow * WINDOW_SHARE))

/** Gives each request an output limit. The user's limit never changes, but the default doubles after a cut-off. */
export function withOutputLimit(
  model: Model,
  userLimit: number | undefined,
  contextWindow: number,
  onRetry: (line: string) => void,
): Model {
  let limit = firstOutputLimit(userLimit, contextWindow)
  const maxLimit = userLimit ?? limit * 2

  async function complete(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply> {
    if (request.maxOutputTokens !== undefined) return model.complete(request, signal)
    const sentLimit = limit
    try {
      const reply = await model.complete({ ...request, maxOutputTokens: sentLimit }, signal)
      // A reply that was cut off may still be useful, so it is returned and only later requests get more room.
      if (reply.truncated && reachedLimit(reply.usage, sentLimit)) limit = maxLimit
      return reply
    } catch (error) {
      const needsRoom =
        error instanceof BilledError && error.kind === 'output-limit' && reachedLimit(error.usage, sentLimit)
      if (!needsRoom || sentLimit === maxLimit) throw error
      limit = maxLimit
      onRetry(`Trying again with room for ${maxLimit} tokens: the model used ${sentLimit} before it began to answer.`)
      return complete(request, signal)
    }
  }
  return { complete }
}
