import { isRecord } from '../../domain/collections.ts'
import type { Message, ModelReply, ModelRequest, Reasoning, ToolCall } from '../../domain/model.ts'

export type Fields = Record<string, unknown>

/** The parts of a request that servers disagree about. */
export interface RequestParameters {
  outputLimit: number | undefined
  /** Chat Completions has two names for the limit. */
  limitField: 'max_tokens' | 'max_completion_tokens'
  cacheBreakpoints: boolean
  /** Whether Anthropic's thinking blocks are sent back in later requests. */
  replayThinking: boolean
  /** Undefined uses the model's default. */
  reasoning: Reasoning | undefined
  /** False for older Claude models, which take a budget of thinking tokens instead. */
  adaptiveThinking: boolean
  stream: boolean
  /** Chat Completions counts the tokens of a stream only when asked to. */
  streamUsage: boolean
}

/** Builds, from the events of one stream, the body that the server would have sent without streaming. */
export interface Accumulator {
  /** Returns how many characters the model wrote in this event. A keep-alive has none. */
  add(event: Fields): number
  /** True once the protocol's last event has arrived. */
  readonly isClosed: boolean
  /** Undefined until the server has said why the reply ended. */
  body(): unknown
  /** The text and the arguments of each tool call, as far as they have arrived. Reasoning is left out. */
  received(): string[]
}

/** Translates between the domain and one protocol. */
export interface Codec {
  encode(model: string, request: ModelRequest, parameters: RequestParameters): object
  /** Throws `ApiError` for a reply that reports a failure, and zod's error for one of another shape. */
  decode(body: unknown, request: ModelRequest, parameters: RequestParameters): ModelReply
  accumulator(): Accumulator
}

export const stringsIn = (values: unknown[]): string[] => values.filter(value => typeof value === 'string')

export type ReplyHeaders = Pick<Headers, 'get'>

/** The server answered, but with an error. */
export class ApiError extends Error {
  readonly status: number
  readonly body: unknown
  readonly headers: ReplyHeaders | undefined

  constructor(status: number, body: unknown, headers?: ReplyHeaders) {
    super(`Status ${status}`)
    this.status = status
    this.body = body
    this.headers = headers
  }
}

/** A failure that came with status 200, put in the form of an error body. */
export const failedReply = (code: string, message?: string | null): ApiError => new ApiError(200, { code, message })

/** OpenAI's protocols have no `auto` effort, so `medium` is sent instead. */
export const openAiEffort = (reasoning: Reasoning): Exclude<Reasoning, 'auto'> =>
  reasoning === 'auto' ? 'medium' : reasoning

/** Returns the text itself if it is not JSON, as when a gateway's error is plain text or a web page. */
export function parseIfJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

export const isJsonObject = (value: unknown): boolean =>
  isRecord(typeof value === 'string' ? parseIfJson(value) : value)

/** Replaces malformed arguments by `{}`. Servers parse past tool calls, so bad JSON would fail every later turn. */
export const replayableArguments = (text: string): string => (isJsonObject(text) ? text : '{}')

/** Servers give a call's arguments as text or as an object. */
export const argumentsText = (input: unknown): string =>
  typeof input === 'string' ? input || '{}' : JSON.stringify(input ?? {})

/** Returns a function that reads the tool calls of one reply. A call with a missing or repeated id gets a new id. */
export function createCallReader(history: Message[]): (id: unknown, name: string, input: unknown) => ToolCall {
  const earlier = new Set(history.flatMap(message => (message.role === 'tool' ? [message.callId] : [])))
  const taken = new Set<string>()
  let count = 0
  const freshId = (): string => {
    let id: string
    // Mistral's chat templates accept only ids of nine letters and digits.
    do id = `call${String(++count).padStart(5, '0')}`
    while (earlier.has(id) || taken.has(id))
    return id
  }
  return (given, name, input) => {
    const id = typeof given === 'string' && given !== '' && !taken.has(given) ? given : freshId()
    taken.add(id)
    return { id, name, arguments: argumentsText(input) }
  }
}
