import {
  BilledError,
  type Message,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
} from '../domain/model.ts'
import { messageTokens, requestTokens } from './token-count.ts'

/** No server's window is smaller, by its own count. */
const MIN_WINDOW = 2000
/** No tokenizer counts less than this share of the estimate. */
const MIN_SHARE = 0.55
/** A count that is this much lower than usual is checked. */
const DOUBTFUL_SHARE = 0.75
/** How far off the estimate for the text of one turn can be. */
const ESTIMATE_ERROR = 0.2
/** Any tokenizer counts well over `TOLERANCE` tokens in it. */
const PADDING = '\n0 1 2 3 4 5 6 7 8 9'.repeat(3)
const TOLERANCE = 4

/** The size of one request, by the estimate and by the server, and the size of its reply. */
interface Count {
  estimated: number
  counted: number
  output: number
}

/** The estimate can be far below the server's count, so it alone never shows that a request fits. */
const fitsAnyWindow = (estimated: number, counted: number): boolean => Math.max(estimated * 2, counted) < MIN_WINDOW

/** Most windows are a power of two, and a prompt is cut to just fit. */
const fillsAWindow = (counted: number): boolean =>
  counted >= MIN_WINDOW && 2 ** Math.ceil(Math.log2(counted)) - counted <= TOLERANCE

/** A server that drops old messages starts with the first, the task, so its count grows less than the text did. */
function mayLackTask(now: Count, before: Count, taskTokens: number, serverCutsPrompts: boolean): boolean {
  const scale = before.counted / before.estimated
  const [added, task] = [(now.estimated - before.estimated) * scale, taskTokens * scale]
  if (fitsAnyWindow(now.estimated, before.counted + added)) return false
  const missing = before.counted + added - now.counted
  const error = added * ESTIMATE_ERROR
  // Where cuts are usual, the task could also be hidden by the error, or by reasoning that went back unestimated.
  return missing > (serverCutsPrompts ? task / 2 - error - before.output : Math.max(task / 2, error))
}

/** Asks again with a longer first message. If the server counts no more than before, it does not read that far. */
async function ignoresPadding(
  model: Model,
  request: ModelRequest,
  counted: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const messages = request.messages.map((each, index) => (index === 0 ? { ...each, text: each.text + PADDING } : each))
  const { usage } = await model
    .complete({ ...request, messages, maxOutputTokens: 16 }, signal)
    .catch((error: unknown) => {
      if (!(error instanceof ModelError)) throw error
      return { usage: error instanceof BilledError ? error.usage : undefined }
    })
  // Without a count the doubt stands.
  return !usage?.inputTokens || Math.abs(usage.inputTokens - counted) <= TOLERANCE
}

/** Marks each reply to a request that the server read only in part. Such servers say nothing, but their counts show it. */
export function withOverflowDetection(model: Model): Model {
  const counts = new WeakMap<Message, Count>()
  const cutReplies = new WeakSet<Message>()
  /** Of the requests that were shown to be read whole: the largest count, and the lowest share of the estimate. */
  const proven = { counted: 0, share: 1 }

  /** For a request with no earlier turn to compare with. */
  function mayBeCut({ counted, estimated }: Count, serverCutsPrompts: boolean): boolean {
    if (serverCutsPrompts) return !fitsAnyWindow(estimated, counted) && Math.max(counted, estimated) > proven.counted
    return counted >= MIN_WINDOW && counted < estimated * proven.share * DOUBTFUL_SHARE
  }

  async function wasCut(request: ModelRequest, reply: ModelReply, signal?: AbortSignal): Promise<boolean> {
    const lastReply = request.messages.findLast(message => message.role === 'assistant')
    // A conversation only grows.
    if (lastReply && cutReplies.has(lastReply)) return true
    const { usage, serverCutsPrompts = false } = reply
    const [task] = request.messages
    if (!usage?.inputTokens || !task) return false
    const now = { estimated: requestTokens(request), counted: usage.inputTokens, output: usage.outputTokens }
    // A count far below the estimate is either a cut or no real count, and so no base for the next turn.
    if (now.counted >= now.estimated * MIN_SHARE) counts.set(reply.message, now)
    else if (now.counted >= MIN_WINDOW) return true

    const before = lastReply && counts.get(lastReply)
    const isInDoubt =
      fillsAWindow(now.counted) ||
      (before ? mayLackTask(now, before, messageTokens(task), serverCutsPrompts) : mayBeCut(now, serverCutsPrompts))
    if (!isInDoubt) return false
    if (await ignoresPadding(model, request, now.counted, signal)) return true
    proven.counted = Math.max(proven.counted, now.counted)
    proven.share = Math.min(proven.share, now.counted / now.estimated)
    return false
  }

  return {
    async complete(request, signal) {
      const reply = await model.complete(request, signal)
      const promptCut = await wasCut(request, reply, signal)
      if (promptCut) cutReplies.add(reply.message)
      return { ...reply, promptCut }
    },
  }
}
