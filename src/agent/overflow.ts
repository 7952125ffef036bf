import type { Model, ModelReply, ModelRequest } from '../domain/model.ts'
import { requestTokens } from './size.ts'

/** Some servers drop what does not fit without a word, and only their count gives it away. */
function wasCut(request: ModelRequest, reply: ModelReply): boolean {
  const counted = reply.usage?.inputTokens ?? 0
  // A count that stops at a usual size of window needs less of a gap to be suspect.
  const fillsAWindow = Math.abs(counted - 2 ** Math.round(Math.log2(counted))) <= 4
  return counted >= 2000 && counted < requestTokens(request) * (fillsAWindow ? 0.8 : 0.55)
}

/** Marks each reply to a request that the server read only in part. */
export const detectingOverflow = (model: Model): Model => ({
  async complete(request, signal) {
    const reply = await model.complete(request, signal)
    return { ...reply, promptCut: wasCut(request, reply) }
  },
})
