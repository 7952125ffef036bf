import { getOrCreate } from '../domain/collections.ts'
import type { Message, ModelRequest } from '../domain/model.ts'
import { estimateTokens } from '../domain/tokens.ts'

const FRAMING_TOKENS = 4
const sizes = new WeakMap<Message, number>()

export function messageText(message: Message): string {
  const calls = message.role === 'assistant' ? message.toolCalls : []
  return [message.text, ...calls.map(call => `${call.name} ${call.arguments}`)].join('\n').trim()
}

export const messageTokens = (message: Message): number =>
  getOrCreate(sizes, message, () => estimateTokens(messageText(message)) + FRAMING_TOKENS)

export const requestTokens = ({ system, tools, messages }: ModelRequest): number =>
  messages.reduce((sum, message) => sum + messageTokens(message), estimateTokens(system + JSON.stringify(tools)))
