// Stands in for node-llama-cpp. A model is "GGUF" and then a JSON list of its replies; a character is a token.
// A reply of null never ends.
import fs from 'node:fs'

const textOf = history => history.map(item => item.text ?? item.response.join('')).join('')

export async function getLlama({ logger }) {
  return {
    cpuMathCores: 1,
    createGrammar: async ({ grammar }) => grammar,
    async loadModel({ modelPath }) {
      const script = fs.readFileSync(modelPath, 'utf8').slice(4)
      if (!script.startsWith('[')) {
        logger('error', "unknown model architecture: 'new'\n")
        throw new Error('Failed to load model')
      }
      const sequence = {
        replies: JSON.parse(script),
        log: `${modelPath}.log`,
        held: [],
        tokenMeter: { usedOutputTokens: 0 },
        compareContextTokens: tokens => ({
          firstDifferentIndex: [...tokens, NaN].findIndex((token, index) => token !== sequence.held[index]),
        }),
      }
      const createContext = async ({ contextSize, flashAttention }) => ({
        contextSize,
        getSequence: () => Object.assign(sequence, { flashAttention }),
      })
      return { trainContextSize: 4096, createContext }
    },
  }
}

export class LlamaChat {
  chatWrapper = {
    generateContextState: ({ chatHistory }) => ({ contextText: { tokenize: () => textOf(chatHistory).split('') } }),
  }

  constructor({ contextSequence }) {
    this.sequence = contextSequence
  }

  async generateResponse(history, { grammar, maxTokens }) {
    fs.appendFileSync(
      this.sequence.log,
      `${JSON.stringify({ history, grammar, flashAttention: this.sequence.flashAttention })}\n`,
    )
    if (this.sequence.replies.length === 0) throw new Error('The script has no reply left')
    const whole = this.sequence.replies.shift() ?? (await new Promise(() => {}))
    const response = whole.slice(0, maxTokens)
    this.sequence.held = textOf(history).split('')
    this.sequence.tokenMeter.usedOutputTokens += response.length
    return { response, metadata: { stopReason: response === whole ? 'eogToken' : 'maxTokens' } }
  }
}
