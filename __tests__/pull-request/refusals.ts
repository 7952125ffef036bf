import type { Answer, SeenRequest } from '../support/model-server.ts'
import { passOf } from '../support/scripted-reviewer.ts'

/** A model that takes these replies, and no others, for refusals. `otherwise` answers every other request. */
export const classifyingReplies =
  <Other>(refusals: string[], otherwise: (request: SeenRequest) => Other) =>
  (request: SeenRequest): Answer | Other =>
    passOf(request) === 'refusal'
      ? { text: JSON.stringify({ refusal: refusals.some(words => request.prompt.includes(words)) }) }
      : otherwise(request)
