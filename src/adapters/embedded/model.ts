import pLimit from 'p-limit'
import { messageOf } from '../../domain/errors.ts'
import { type Message, type Model, ModelError, type ModelReply, type ModelRequest } from '../../domain/model.ts'
import { loadBinding } from './binding.ts'
import { type Engine, startEngine } from './engine.ts'
import { Grammar } from './grammar.ts'
import type { Host } from './host.ts'
import type { ChatItem } from './llama-api.ts'
import { type ModelSource, parseModelName } from './model-source.ts'
import { resolveWeights } from './weights.ts'

const MIN_REPLY_TOKENS = 256
/** The binding drops the start of a conversation that fills its context, so a few tokens are left unused. */
const SPARE_TOKENS = 8

const chatItem = ({ role, text }: Message): ChatItem =>
  role === 'assistant' ? { type: 'model', response: [text] } : { type: 'user', text }

async function reply(engine: Engine, request: ModelRequest, signal?: AbortSignal): Promise<ModelReply> {
  signal?.throwIfAborted()
  const { system, messages, answerSchema, maxOutputTokens = Infinity } = request
  const chat: ChatItem[] = [
    { type: 'system', text: system },
    ...messages.map(chatItem),
    { type: 'model', response: [] },
  ]
  const input = engine.measure(chat)
  const room = engine.contextSize - input.inputTokens - SPARE_TOKENS
  if (room < Math.min(maxOutputTokens, MIN_REPLY_TOKENS)) {
    throw new ModelError(
      'context-length',
      `A prompt of ${input.inputTokens} tokens leaves no room in a context of ${engine.contextSize}. Raise \`context-window\`, or choose a model with a longer one.`,
    )
  }
  const grammar = answerSchema && new Grammar(answerSchema)
  const { text, truncated, outputTokens } = await engine
    .generate(chat, { grammar: grammar?.gbnf, maxTokens: Math.min(maxOutputTokens, room), signal })
    .catch((error: unknown) => {
      throw new ModelError('rejected', `The embedded model failed (${messageOf(error)}). Try another model.`)
    })
  const answer = grammar?.toJson(text) ?? text
  return { message: { role: 'assistant', text: answer, toolCalls: [] }, truncated, usage: { ...input, outputTokens } }
}

/** llama.cpp cannot be stopped while it reads a prompt, and the review should not wait for that. */
function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason)
    signal?.addEventListener('abort', abort, { once: true })
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort))
  })
}

async function prepare(source: ModelSource, window: number, host: Host, signal?: AbortSignal): Promise<Engine> {
  // The binding first: it is the smaller download, and the weights are no use without it.
  const binding = await loadBinding(host, signal)
  return startEngine(binding, await resolveWeights(source, host, signal), window, host)
}

/** Checks the name. Nothing is installed, downloaded or loaded until the first request. */
export function localModel(name: string, window: number, host: Host): Model {
  const source = parseModelName(name)
  const oneAtATime = pLimit(1)
  let engine: Promise<Engine> | undefined
  return {
    async complete(request, signal) {
      signal?.throwIfAborted()
      if (request.tools.length > 0) throw new ModelError('tools-unsupported', 'The embedded model calls no tools.')
      const ready = (engine ??= prepare(source, window, host, signal).catch((error: unknown) => {
        throw new ModelError('setup', messageOf(error))
      }))
      return unlessAborted(
        oneAtATime(async () => reply(await ready, request, signal)),
        signal,
      )
    },
  }
}
