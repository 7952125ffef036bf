// A stored review covers only finished files. Storing each reply also keeps what a stopped run paid for on the others.
import { z } from 'zod'
import { groupBy } from '../../domain/collections.ts'
import { digest } from '../../domain/fingerprint.ts'
import { isFatalModelError, type Model } from '../../domain/model.ts'
import type { ReviewStore } from '../../domain/review-store.ts'

const KEY_LENGTH = 32

const entrySchema = z.object({
  version: z.literal(1),
  /** A hash of the whole request. */
  key: z.string(),
  reply: z.looseObject({
    message: z.looseObject({
      role: z.literal('assistant'),
      text: z.string(),
      toolCalls: z.array(z.looseObject({ id: z.string(), name: z.string(), arguments: z.string() })),
    }),
    truncated: z.boolean(),
  }),
})

export interface StoredReplies {
  /** Answers a request that a stopped run also made with the reply that it got, and stores each new reply at once. */
  withStoredReplies: (model: Model) => Model
  /** Deletes the replies unless this run was stopped too, so that the next one asks again about a file that failed. */
  close(isCancelled: boolean): void
}

export function openStoredReplies(store: ReviewStore, name: string): StoredReplies {
  const earlier = groupBy(store.readAppended(name, entrySchema), ({ key }) => key)
  let wasStopped = false
  return {
    withStoredReplies: model => ({
      async complete(request, signal) {
        const key = digest(request, KEY_LENGTH)
        const stored = earlier.get(key)?.shift()
        if (stored) return stored.reply
        let hasLostParts = false
        const onAbandoned = (parts: string[]): void => {
          hasLostParts = true
          request.onAbandoned?.(parts)
        }
        const reply = await model.complete({ ...request, onAbandoned }, signal).catch((error: unknown) => {
          wasStopped ||= isFatalModelError(error)
          throw error
        })
        // An attempt that broke off may have held findings that this reply lacks.
        if (!hasLostParts) store.append(name, { version: 1, key, reply })
        return reply
      },
    }),
    close(isCancelled) {
      if (!wasStopped && !isCancelled) store.remove(name)
    },
  }
}
