import { reachedLimit, type ModelReply } from '../../domain/model.ts'

/** If less room than this is left for the reply, the prompt must shrink instead of the output limit. */
export const MIN_REPLY_TOKENS = 1000

const MENTIONS_LIMIT = /max_(completion_|output_)?tokens|maxOutputTokens/

const numbersIn = (reason: string): number[] => (reason.match(/(?<![\w.-])\d+(?![\w-])/g) ?? []).map(Number)
const captureNumber = (pattern: RegExp, reason: string): number => Number(pattern.exec(reason)?.[1])

export const mentionsNumber = (reason: string, limit: number): boolean => numbersIn(reason).includes(limit)

/** The context window that an error message states, or NaN. */
export const parseContextWindow = (reason: string): number =>
  captureNumber(/(?:context length is|\+ \d+ >) (\d+)/, reason)

/** The prompt size that an error message states when prompt and output limit overflow the window, or NaN. */
export const parsePromptTokens = (reason: string, limit: number): number =>
  captureNumber(/requested (?:about )?(\d+) tokens/, reason) - limit ||
  captureNumber(/\b(\d+) (?:input tokens|\+ \d+ >)/, reason)

/** The largest output limit that an error message allows. Undefined if the message is about something else. */
export function parseMaxOutput(reason: string, limit: number): number | undefined {
  const lower = numbersIn(reason).filter(number => number >= MIN_REPLY_TOKENS && number < limit)
  if (!MENTIONS_LIMIT.test(reason) || lower.length === 0) return undefined
  return Math.max(...lower) - (reason.includes('(exclusive)') ? 1 : 0)
}

/** Says which limit truncated a reply, since raising `max-output-tokens` does not help with the server's own limit. */
export function truncationReason(
  wanted: number | undefined,
  sent: number | undefined,
  usage: ModelReply['usage'],
): string {
  const otherwise = 'Lower `reasoning`, raise that limit on the server, or use another `model`.'
  if (sent !== undefined && !reachedLimit(usage, sent)) {
    return `The server ended the reply after ${usage?.outputTokens} tokens, at a limit of its own that is below \`max-output-tokens\`. ${otherwise}`
  }
  if (sent === undefined || sent < (wanted ?? sent)) {
    return `The reply was cut off at ${sent === undefined ? 'the most' : `${sent} tokens, the most`} that the server accepts. ${otherwise}`
  }
  return `The reply was cut off at ${sent} tokens. Raise \`max-output-tokens\`, or lower \`reasoning\`.`
}
