import type { Answer, SeenRequest } from '../support/model-server.ts'

/** A model that takes these replies, and no others, for refusals. `otherwise` answers every other request. */
export const readingReplies =
  <Other>(refusals: string[], otherwise: (request: SeenRequest) => Other) =>
  (request: SeenRequest): Answer | Other =>
    request.system.includes('{"refusal"')
      ? { text: JSON.stringify({ refusal: refusals.some(words => request.prompt.includes(words)) }) }
      : otherwise(request)
