import { randomUUID } from 'node:crypto'
import type { Settings } from '../../config/settings.ts'
import { BilledError, type Model, ModelError, type ModelReply, type ModelRequest } from '../../domain/model.ts'
import { formatNumber } from '../../report/text.ts'
import type { Check } from './check.ts'

export interface ModelUnderCheck {
  name: string
  model: Model
  /** The window that the server says it runs the model with. */
  statedWindow(isOllama: boolean): Promise<number | undefined>
}

const TOOL_REQUEST: ModelRequest = {
  system: 'You are checking that tool calls work.',
  messages: [{ role: 'user', text: 'Call the tool `confirm` once, with `word` set to "ready".' }],
  tools: [
    {
      name: 'confirm',
      description: 'Confirms that you can call a tool.',
      parameters: { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] },
    },
  ],
}
/** Enough for a model to reason first. */
const TOOL_REPLY_TOKENS = 3000
/** More than 4,096, the window that local servers most often start with. */
const PROBE_WORDS = 5000
const PROBE_FILLER = 'one small word after the other'.split(' ')

const NO_TOOL_CALL =
  'The model answered without calling the tool. Choose a `model` that can call tools (with llama.cpp, a chat template that has them), or set `effort: fast`.'

async function attempt(model: Model, request: ModelRequest): Promise<ModelReply | ModelError> {
  return model.complete(request).catch((error: unknown) => {
    if (error instanceof ModelError) return error
    throw error
  })
}

function checkTools(answer: ModelReply | ModelError, { effort }: Settings): Omit<Check, 'subject'> {
  const isError = answer instanceof ModelError
  if (!isError && answer.message.toolCalls.some(call => call.name === 'confirm')) {
    return { result: 'ok', text: 'The model called the tool that it was asked to.' }
  }
  if (effort === 'fast') return { result: 'note', text: 'The model called no tool, and `effort: fast` needs none.' }
  if (isError ? answer.kind === 'output-limit' : answer.truncated) {
    return { result: 'note', text: 'Not shown: the short reply was cut off before any call. Try `--reasoning low`.' }
  }
  return { result: 'failed', text: isError ? answer.message : NO_TOOL_CALL }
}

function compareWindows(stated: number, setting: number): Omit<Check, 'subject'> {
  const told = `The server gives the model ${formatNumber(stated)} tokens`
  if (stated >= setting) return { result: 'ok', text: `${told}, and \`context-window\` is ${formatNumber(setting)}.` }
  return {
    result: 'failed',
    text: `${told}, but \`context-window\` is ${formatNumber(setting)}. Set \`context-window: ${stated}\`, or give the server a larger window.`,
  }
}

/** Every word is at least one token, so a server that counts fewer tokens than words has dropped some. */
async function probeWindow(model: Model, setting: number): Promise<Omit<Check, 'subject'>> {
  const words = Math.min(PROBE_WORDS, Math.floor(setting * 0.75))
  const filler = Array.from({ length: words }, (_, index) => PROBE_FILLER[index % PROBE_FILLER.length]).join(' ')
  // The random start keeps a prompt cache from lowering the count.
  const text = `${randomUUID()}\n${filler}\nReply with "ok".`
  const answer = await attempt(model, {
    system: '',
    messages: [{ role: 'user', text }],
    tools: [],
    maxOutputTokens: 64,
  })
  const cure = 'Give the server a larger window (for Ollama, OLLAMA_CONTEXT_LENGTH), and set `context-window` to it.'
  const probe = `a request of ${formatNumber(words)} words`
  if (answer instanceof ModelError && answer.kind === 'context-length') {
    return { result: 'failed', text: `The server refused ${probe}: ${answer.message}` }
  }
  const counted = answer instanceof ModelError && !(answer instanceof BilledError) ? 0 : answer.usage?.inputTokens
  if (counted && counted < words) {
    return { result: 'failed', text: `The server read only ${formatNumber(counted)} tokens of ${probe}. ${cure}` }
  }
  const shown = counted
    ? `It read ${formatNumber(counted)} tokens whole, and no more was tried.`
    : `Nothing was shown, because it ${answer instanceof ModelError ? `failed on ${probe} (${answer.message})` : 'counts no tokens'}.`
  return {
    result: 'note',
    text: `The server does not tell its window. ${shown} Check that the model has the ${formatNumber(setting)} tokens of \`context-window\`.`,
  }
}

/** Sends one small request, and a second only if the server does not tell its window. Nothing is retried. */
export async function* checkModel(subject: ModelUnderCheck, settings: Settings): AsyncGenerator<Check> {
  const { name, model } = subject
  const setting = settings['context-window']
  const answer = await attempt(model, { ...TOOL_REQUEST, maxOutputTokens: TOOL_REPLY_TOKENS })
  const isError = answer instanceof ModelError
  if (isError && answer.kind !== 'tools-unsupported' && answer.kind !== 'output-limit') {
    return yield { subject: 'key and model', result: 'failed', text: answer.message }
  }
  const login = settings.auth
    ? 'with your AWS credentials'
    : settings['api-key']
      ? 'with your key'
      : 'without `api-key`'
  yield { subject: 'key and model', result: 'ok', text: `The server answered for ${name}, ${login}.` }
  for (const text of (!isError && answer.notes) || []) yield { subject: 'key and model', result: 'note', text }
  yield { subject: 'tool calls', ...checkTools(answer, settings) }

  const stated = await subject.statedWindow(!isError && !!answer.serverCutsPrompts)
  yield { subject: 'context window', ...(stated ? compareWindows(stated, setting) : await probeWindow(model, setting)) }
}
