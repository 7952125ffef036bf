import type { Price, TokenUsage } from './cost.ts'
import { LENSES } from './finding.ts'

/** The `models` setting can give each of these roles its own model. */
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
  /** The text as the model wrote it, which is not always valid JSON. */
  arguments: string
}

interface AssistantMessage {
  role: 'assistant'
  text: string
  toolCalls: ToolCall[]
  /** The message in the provider's own format, with its reasoning state. It is sent back unchanged. */
  native?: unknown
}

export interface UserMessage {
  role: 'user'
  text: string
  /** The length of the prefix that other conversations share, and that is therefore worth caching. */
  sharedLength?: number | undefined
}

export type Message = UserMessage | AssistantMessage | { role: 'tool'; callId: string; text: string }

export interface ModelRequest {
  /** The system prompt and the tools form the prefix that requests share. */
  system: string
  messages: Message[]
  tools: ToolSpec[]
  /** The most the reply may cost, reasoning included. By default, the run's output limit. */
  maxOutputTokens?: number
  modelRole?: ModelRole | undefined
  /** JSON Schema of a text answer. Only the embedded model enforces it, so the prompt must describe it too. */
  answerSchema?: Record<string, unknown> | undefined
  /** Called when a reply fails midway, with its text and the arguments of each call as far as they had arrived. */
  onAbandoned?: ((parts: string[]) => void) | undefined
}

export interface ModelReply {
  message: AssistantMessage
  /** The reply was cut off at the output limit. */
  truncated: boolean
  /** Tells the user which limit cut the reply off, and how to raise it. */
  truncationReason?: string | undefined
  /** The server silently dropped part of the request, so the model may not have seen the code. */
  promptCut?: boolean | undefined
  /** This kind of server silently drops part of any request that overflows its context window. */
  serverCutsPrompts?: boolean | undefined
  /** Lines for the log, about what the server refused before it gave this reply. */
  notes?: string[] | undefined
  /** Absent when the server reports none. */
  usage?: TokenUsage | undefined
}

/** Whether a truncated reply used nearly all of its output limit. If usage is unknown, it is assumed to have. */
export const reachedLimit = (usage: ModelReply['usage'], limit: number): boolean =>
  !usage?.outputTokens || usage.outputTokens >= limit * 0.9

/** Gives the price of the model that has a role, or of the main model. Undefined means that it is not known. */
export type Prices = (role?: ModelRole) => Promise<Price | undefined>

export interface Model {
  prices?: Prices | undefined
  complete(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply>
}

export type ModelFailure =
  /** A wrong key, model name or URL, or no credit: no later call can succeed. */
  | 'setup'
  /** The token budget, cost limit or time limit was reached, or the run was cancelled. */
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

export const isFatalModelError = (error: unknown): boolean =>
  error instanceof ModelError && (error.kind === 'stopped' || error.kind === 'setup')

export const REASONING = ['auto', 'none', 'low', 'medium', 'high'] as const
export type Reasoning = (typeof REASONING)[number]

export const PROTOCOLS = ['chat', 'responses', 'anthropic'] as const
export type Protocol = (typeof PROTOCOLS)[number]

/** Whether the name refers to the embedded model, which runs inside Plumbline's own process. */
export const isEmbedded = (name: string | undefined): boolean => /^local(:|$)/i.test(name ?? '')

/** A failed call that the provider may still bill, such as one that timed out or gave an empty answer. */
export class BilledError extends ModelError {
  /** Undefined if the server reported no usage. */
  readonly usage: ModelReply['usage']

  constructor({ kind, message, retryAfterMs }: ModelError, usage?: ModelReply['usage']) {
    super(kind, message, retryAfterMs)
    this.usage = usage
  }
}
