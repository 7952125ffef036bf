import { LENSES } from './finding.ts'

/** Each of these can have a model of its own. */
export const MODEL_ROLES = [...LENSES, 'critic'] as const
export type ModelRole = (typeof MODEL_ROLES)[number]

export interface ToolSpec {
  name: string
  description: string
  /** JSON Schema of an object. */
  parameters: Record<string, unknown>
}

export interface ToolCall {
  id: string
  name: string
  /** As the model wrote them: not always valid JSON. */
  arguments: string
}

interface AssistantMessage {
  role: 'assistant'
  text: string
  toolCalls: ToolCall[]
  /** The provider's own form, reasoning state included, which goes back unchanged. */
  native?: unknown
}

export interface UserMessage {
  role: 'user'
  text: string
  /** So many of its first characters also open other conversations, and are worth caching. */
  sharedLength?: number | undefined
}

export type Message = UserMessage | AssistantMessage | { role: 'tool'; callId: string; text: string }

export interface ModelRequest {
  /** With the tools, the prefix that requests share. */
  system: string
  messages: Message[]
  tools: ToolSpec[]
  /** The most the reply may cost, reasoning included. By default, the run's output limit. */
  maxOutputTokens?: number
  modelRole?: ModelRole | undefined
  /** JSON Schema of an answer in text. The prompt asks for it too, since only the embedded model is held to it. */
  answerSchema?: Record<string, unknown> | undefined
}

export interface ModelReply {
  message: AssistantMessage
  /** The reply was cut off at the output limit. */
  truncated: boolean
  /** Sentences for the user: which limit cut it off, and the cure. */
  truncationReason?: string | undefined
  /** The server dropped part of the request without saying so, so the reply may not rest on the code. */
  promptCut?: boolean | undefined
  /** The server is of a kind that does so whenever a request overflows its window. */
  serverCutsPrompts?: boolean | undefined
  /** Lines for the log, about what the server refused before it gave this reply. */
  notes?: string[] | undefined
  /** Absent when the server reports none. `inputTokens` includes the cached ones. */
  usage?: { inputTokens: number; cachedTokens: number; outputTokens: number } | undefined
}

/** Whether a reply that was cut off used the room that it was given. Without a count, it is taken to have. */
export const reachedLimit = (usage: ModelReply['usage'], limit: number): boolean =>
  !usage?.outputTokens || usage.outputTokens >= limit * 0.9

export interface Model {
  complete(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply>
}

export type ModelFailure =
  /** A wrong key, model name or URL, or no credit: no later call can succeed. */
  | 'setup'
  /** The token budget or time limit was reached, or the run was cancelled. */
  | 'stopped'
  | 'rate-limit'
  /** A timeout, a server error, a broken or empty reply: worth trying again. */
  | 'transient'
  /** The request was too long, or was refused for no clear reason, so a smaller one may succeed. */
  | 'context-length'
  /** The reply did not fit the output limit, so a smaller task may succeed. */
  | 'output-limit'
  /** The provider's content filter, or the model, refused. */
  | 'blocked'
  | 'tools-unsupported'
  /** Any other refusal of this one request. */
  | 'rejected'

export class ModelError extends Error {
  readonly kind: ModelFailure
  readonly retryAfterMs: number | undefined

  constructor(kind: ModelFailure, message: string, retryAfterMs?: number) {
    super(message)
    this.kind = kind
    this.retryAfterMs = retryAfterMs
  }
}

export const endsTheRun = (error: unknown): boolean =>
  error instanceof ModelError && (error.kind === 'stopped' || error.kind === 'setup')

export const REASONING = ['auto', 'none', 'low', 'medium', 'high'] as const
export type Reasoning = (typeof REASONING)[number]

export const PROTOCOLS = ['chat', 'responses', 'anthropic'] as const
export type Protocol = (typeof PROTOCOLS)[number]

/** Whether a model's name means one that runs inside the command. */
export const isEmbedded = (name: string | undefined): boolean => /^local(:|$)/i.test(name ?? '')

/** A failed call that the provider may still bill, such as one that timed out or gave an empty answer. */
export class BilledError extends ModelError {
  /** Absent when the server did not get to say. */
  readonly usage: ModelReply['usage']

  constructor({ kind, message, retryAfterMs }: ModelError, usage?: ModelReply['usage']) {
    super(kind, message, retryAfterMs)
    this.usage = usage
  }
}
