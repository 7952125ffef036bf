import {
  BilledError,
  type Message,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
} from '../domain/model.ts'
import { messageTokens, requestTokens } from './token-count.ts'

/** The smallest context window that any server has, in tokens as the server counts them. */
const MIN_WINDOW = 2000
/** A server that reads a whole request counts at least this share of the tokens that Plumbline estimates. */
const MIN_SHARE = 0.55
/** A request is checked if the server counts less than this share of the tokens that earlier requests predict. */
const DOUBTFUL_SHARE = 0.75
/** The share by which the estimate of one turn's tokens can be wrong. */
const ESTIMATE_ERROR = 0.2
/** Text that any tokenizer counts as well over `TOLERANCE` tokens. */
const PADDING = '\n0 1 2 3 4 5 6 7 8 9'.repeat(3)
/** Two counts that differ by at most this many tokens are taken as equal. */
const TOLERANCE = 4

/** The tokens of one request, as Plumbline estimated them and as the server counted them, and those of its reply. */
interface Count {
  estimated: number
  counted: number
  output: number
}

/** The estimate is doubled here, because the server may count far more tokens than Plumbline estimates. */
const fitsAnyWindow = (estimated: number, counted: number): boolean => Math.max(estimated * 2, counted) < MIN_WINDOW

/** Most window sizes are a power of two, so a count at or just below one suggests that the prompt was cut to fit. */
const fillsAWindow = (counted: number): boolean =>
  counted >= MIN_WINDOW && 2 ** Math.ceil(Math.log2(counted)) - counted <= TOLERANCE

/** A server that drops old messages drops the task first. Its count then grows less than the conversation has grown. */
function mayLackTask(now: Count, before: Count, taskTokens: number, serverCutsPrompts: boolean): boolean {
  const scale = before.counted / before.estimated
  const [added, task] = [(now.estimated - before.estimated) * scale, taskTokens * scale]
  if (fitsAnyWindow(now.estimated, before.counted + added)) return false
  const missing = before.counted + added - now.counted
  const error = added * ESTIMATE_ERROR
  // A dropped task can be offset by the estimate's error, or by the model's reasoning, which is sent back but not
  // estimated. So on a server that is known to cut prompts, a smaller gap is enough for a check.
  return missing > (serverCutsPrompts ? task / 2 - error - before.output : Math.max(task / 2, error))
}

/** Repeats the request with a longer first message. If the count stays the same, the server is cutting the prompt. */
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
  // If the server gives no count, nothing shows that it read the whole prompt, so the prompt is treated as cut.
  return !usage?.inputTokens || Math.abs(usage.inputTokens - counted) <= TOLERANCE
}

/** Sets `promptCut` on a reply if the server silently cut the request to fit its window, as its token counts show. */
export function withOverflowDetection(model: Model): Model {
  const counts = new WeakMap<Message, Count>()
  const cutReplies = new WeakSet<Message>()
  /** The largest count, and the lowest ratio of count to estimate, among the requests that passed the padding check. */
  const proven = { counted: 0, share: 1 }

  /** Decides whether to check a request that has no earlier turn to compare with. */
  function mayBeCut({ counted, estimated }: Count, serverCutsPrompts: boolean): boolean {
    if (serverCutsPrompts) return !fitsAnyWindow(estimated, counted) && Math.max(counted, estimated) > proven.counted
    return counted >= MIN_WINDOW && counted < estimated * proven.share * DOUBTFUL_SHARE
  }

  async function wasCut(request: ModelRequest, reply: ModelReply, signal?: AbortSignal): Promise<boolean> {
    const lastReply = request.messages.findLast(message => message.role === 'assistant')
    // A conversation only grows, so once one of its requests has been cut, every later request is cut too.
    if (lastReply && cutReplies.has(lastReply)) return true
    const { usage, serverCutsPrompts = false } = reply
    const [task] = request.messages
    if (!usage?.inputTokens || !task) return false
    const now = { estimated: requestTokens(request), counted: usage.inputTokens, output: usage.outputTokens }
    // A count far below the estimate means a cut prompt or a server that does not count, so it is not kept to compare.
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
