// Fits a tool's result to the client's limit, and keeps the client waiting for a slow one.
import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server'
import { LRUCache } from 'lru-cache'
import { UsageError } from '../../domain/errors.ts'
import { digest } from '../../domain/fingerprint.ts'
import { sliceBytes } from '../../report/text.ts'

/** A token is at least one byte, so this is under Claude Code's limit of 25,000 tokens for any text. */
export const MAX_RESULT_BYTES = 24_000
const MAX_KEPT_RESULTS = 100
const HEARTBEAT_MS = 10_000

export const textResult = (text: string, isError = false): CallToolResult => ({
  content: [{ type: 'text', text }],
  isError,
})

/** Gives a long text in parts, and keeps the rest until the client asks for it. */
export class LongResults {
  readonly #rests = new LRUCache<string, { text: string; start: number }>({ max: MAX_KEPT_RESULTS })

  part(text: string, start = 0): string {
    const { slice, next } = sliceBytes(text, start, MAX_RESULT_BYTES)
    if (next === undefined) return slice
    const name = digest([text, next])
    this.#rests.set(name, { text, start: next })
    return `${slice}\nThis result is not finished. To go on, call read_more with part "${name}".`
  }

  more(name: string): string {
    const rest = this.#rests.get(name)
    if (!rest) throw new UsageError('No result continues with that part. Call the tool that gave it again.')
    return this.part(rest.text, rest.start)
  }
}

/** Reports each new status, and repeats the last one, since one request to a model can outlast a client's timeout. */
export async function withProgress<Result>(
  { mcpReq }: ServerContext,
  work: (setStatus: (status: string) => void) => Promise<Result>,
): Promise<Result> {
  const progressToken = mcpReq._meta?.progressToken
  let [progress, message] = [0, 'Preparing the review']
  function notify(status = message): void {
    message = status
    if (progressToken === undefined || mcpReq.signal.aborted) return
    const params = { progressToken, progress: ++progress, message }
    // A client that has gone away must not fail the review, whose result is still cached.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined)
  }
  const heartbeat = setInterval(notify, HEARTBEAT_MS)
  try {
    return await work(notify)
  } finally {
    clearInterval(heartbeat)
  }
}
