import os from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { USE_SERVER_HINT } from './binding.ts'
import type { Host } from './host.ts'
import type { Binding, ChatItem } from './llama-api.ts'
import type { Weights } from './weights.ts'

const SAMPLE_MS = 250

interface Generation {
  /** In GBNF. */
  grammar: string | undefined
  maxTokens: number
  signal: AbortSignal | undefined
}

/** A loaded model. It serves one conversation at a time, and reuses the prefix shared with the previous one. */
export interface Engine {
  contextSize: number
  measure(chat: ChatItem[]): { inputTokens: number; cachedTokens: number }
  generate(
    chat: ChatItem[],
    generation: Generation,
  ): Promise<{ text: string; truncated: boolean; outputTokens: number }>
}

async function idleCores(): Promise<number> {
  const idle = (): number => os.cpus().reduce((sum, { times }) => sum + times.idle, 0)
  const [before, start] = [idle(), performance.now()]
  await sleep(SAMPLE_MS)
  return Math.max(Math.floor((idle() - before) / (performance.now() - start) + 0.25), 1)
}

export async function startEngine(binding: Binding, weights: Weights, window: number, host: Host): Promise<Engine> {
  // llama.cpp's errors give no cause. It logs the cause a moment later.
  const logged: string[] = []
  const failure = (what: string, advice: string) => async (error: unknown) => {
    await sleep(100)
    const cause = stripVTControlCharacters(logged[0] ?? messageOf(error)).replace(/\s+/g, ' ')
    throw new UsageError(`${what} (${cause.trim()}). ${advice}`)
  }
  const llama = await binding
    .getLlama({
      gpu: host.gpu !== 'none' && host.gpu,
      build: 'never',
      progressLogs: false,
      logLevel: 'error',
      logger: (_, message) => logged.push(message),
    })
    .catch(
      failure('llama.cpp does not run on this machine', `Check PLUMBLINE_GPU if it is set, or ${USE_SERVER_HINT}.`),
    )
  const model = await llama
    .loadModel({ modelPath: weights.file })
    .catch(failure(`${weights.name} could not be loaded`, 'Download it again, or choose another model.'))
  const threads = host.threads ?? Math.min(llama.cpuMathCores, os.availableParallelism())
  // On the CPU, flash attention rounds differently for each number of threads, which would change the answer.
  const flashAttention = host.gpu !== 'none' && 'auto'
  const context = await model
    .createContext({ contextSize: Math.min(window, model.trainContextSize), threads, flashAttention })
    .catch(failure(`There is no room for a context of ${window} tokens`, 'Lower `context-window`.'))
  host.print(`Running ${weights.name} on ${host.gpu === 'none' ? 'the CPU' : `the GPU (${host.gpu})`}.`)
  const sequence = context.getSequence()
  const chatSession = new binding.LlamaChat({ contextSequence: sequence })
  return {
    contextSize: context.contextSize,
    measure(chatHistory) {
      const tokens = chatSession.chatWrapper.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer)
      return { inputTokens: tokens.length, cachedTokens: sequence.compareContextTokens(tokens).firstDifferentIndex }
    },
    async generate(chat, { grammar, maxTokens, signal }) {
      // Threads busy-wait for each other, so one thread without an idle core slows all of them many times over.
      llama.maxThreads = host.threads ?? (await idleCores())
      const before = sequence.tokenMeter.usedOutputTokens
      const { response, metadata } = await chatSession.generateResponse(chat, {
        grammar: grammar && (await llama.createGrammar({ grammar })),
        maxTokens,
        temperature: 0,
        // A penalty would keep the model from quoting code exactly.
        repeatPenalty: false,
        budgets: { thoughtTokens: Math.floor(maxTokens / 2) },
        signal,
      })
      const outputTokens = sequence.tokenMeter.usedOutputTokens - before
      return { text: response, truncated: metadata.stopReason === 'maxTokens', outputTokens }
    },
  }
}
