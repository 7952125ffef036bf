import type { Message, ModelRequest } from '../domain/model.ts'
import { estimateTokens } from '../domain/tokens.ts'

const FRAMING_TOKENS = 4
const sizes = new WeakMap<Message, number>()

export function messageText(message: Message): string {
  const calls = message.role === 'assistant' ? message.toolCalls : []
  return [message.text, ...calls.map(call => `${call.name} ${call.arguments}`)].join('\n').trim()
}

export function messageTokens(message: Message): number {
  const tokens = sizes.get(message) ?? estimateTokens(messageText(message)) + FRAMING_TOKENS
  sizes.set(message, tokens)
  return tokens
}

export const requestTokens = ({ system, tools, messages }: ModelRequest): number =>
  messages.reduce((sum, message) => sum + messageTokens(message), estimateTokens(system + JSON.stringify(tools)))
