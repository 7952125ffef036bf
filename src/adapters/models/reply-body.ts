import { createParser } from 'eventsource-parser'
import { isRecord } from '../../domain/collections.ts'
import { type Accumulator, ApiError } from './codec.ts'

/** The stream ended before the server said that the reply was finished. */
export class IncompleteStream extends Error {
  /** The stream did end with `[DONE]`, so only the finish reason is missing. */
  readonly wasClosed: boolean

  constructor(wasClosed: boolean) {
    super('Incomplete stream')
    this.wasClosed = wasClosed
  }
}

export class HtmlResponse extends Error {}

/** A server can report a failure under status 200. */
function throwIfError(body: unknown): unknown {
  const first: unknown = Array.isArray(body) ? body[0] : body
  if (isRecord(first) && (first.error || first.detail || first.object === 'error' || first.type === 'error')) {
    throw new ApiError(200, first)
  }
  return body
}

/** Reads server-sent events, or plain JSON if there are none: a server may ignore `stream`, or mislabel its reply. */
export async function readBody(
  chunks: AsyncIterable<string> | string[],
  accumulator: Accumulator,
  onOutput: (characters: number) => void,
): Promise<unknown> {
  let [plain, isStream, isDone] = ['', false, false]
  const parser = createParser({
    onEvent({ event: name, data }) {
      isStream = true
      if (isDone || data.trim() === '') return
      if (data.trim() === '[DONE]') return void (isDone = true)
      const event = throwIfError(JSON.parse(data))
      if (name === 'error') throw new ApiError(200, event)
      if (isRecord(event)) onOutput(accumulator.add(event))
      isDone = accumulator.isClosed
    },
  })
  for await (const chunk of chunks) {
    if (!isStream) plain += chunk
    parser.feed(chunk)
    if (isDone) break
  }
  // Some servers omit the blank line after the last event. A truncated event still fails to parse.
  parser.feed('\n\n')
  if (!isStream) {
    if (plain.trimStart().startsWith('<')) throw new HtmlResponse()
    return throwIfError(JSON.parse(plain))
  }
  const body = accumulator.body()
  if (body === undefined) throw new IncompleteStream(isDone)
  return throwIfError(body)
}
