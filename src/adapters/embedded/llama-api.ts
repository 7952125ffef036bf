// The part of node-llama-cpp's interface that is used. The package is not a dependency, so its own types are absent.

export type ChatItem = { type: 'system' | 'user'; text: string } | { type: 'model'; response: string[] }

interface LlamaModel {
  trainContextSize: number
  tokenizer: unknown
  createContext(options: { contextSize: number; threads: number; flashAttention: 'auto' | false }): Promise<{
    contextSize: number
    getSequence(): Sequence
  }>
}

interface Sequence {
  compareContextTokens(tokens: number[]): { firstDifferentIndex: number }
  tokenMeter: { usedOutputTokens: number }
}

interface Llama {
  cpuMathCores: number
  maxThreads: number
  loadModel(options: { modelPath: string }): Promise<LlamaModel>
  createGrammar(options: { grammar: string }): Promise<unknown>
}

interface LlamaChat {
  chatWrapper: {
    generateContextState(options: { chatHistory: ChatItem[] }): {
      contextText: { tokenize(tokenizer: unknown): number[] }
    }
  }
  generateResponse(
    history: ChatItem[],
    options: {
      grammar: unknown
      maxTokens: number
      temperature: number
      repeatPenalty: false
      budgets: { thoughtTokens: number }
      signal: AbortSignal | undefined
    },
  ): Promise<{ response: string; metadata: { stopReason: string } }>
}

export interface Binding {
  getLlama(options: {
    gpu: string | false
    build: 'never'
    progressLogs: false
    logLevel: 'error'
    logger: (level: string, message: string) => void
  }): Promise<Llama>
  LlamaChat: new (options: { contextSequence: Sequence }) => LlamaChat
}
