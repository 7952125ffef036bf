export type Request =
  | { kind: 'review'; full: boolean }
  | { kind: 'ask'; question: string }
  | { kind: 'dismiss'; ids: string[]; reason: string }
  | { kind: 'unknown' }

const ID = /[\da-f]{16}(?:-\d+)?\b/gi
/** Only the ids that open the command. One in the reason may be named as a finding that stands. */
const LEADING_IDS = new RegExp(`^(?:(?:[\\s,\`]|and )*${ID.source}\`?)*`, 'i')

function dismissalIn(rest: string): Request {
  const ids = LEADING_IDS.exec(rest)?.[0] ?? ''
  const reason = rest.slice(ids.length).replace(/^[\s,.:;—–-]+/, '')
  return { kind: 'dismiss', ids: ids.toLowerCase().match(ID) ?? [], reason }
}

/** The command that a comment starts with, if it starts with one. */
export function requestIn(body: string): Request | undefined {
  const command = /^\/plumbline(?:\s+(\w*)[.:,!]?|$)([^]*)/i.exec(body.trim())
  if (!command) return undefined
  const rest = command[2]?.trim() ?? ''
  switch (command[1]?.toLowerCase()) {
    case 'review':
      return { kind: 'review', full: /^(--)?full\b/i.test(rest) }
    case 'ask':
      return rest ? { kind: 'ask', question: rest } : { kind: 'unknown' }
    case 'dismiss':
      return /^[?？]/.test(rest) ? { kind: 'unknown' } : dismissalIn(rest)
    default:
      return { kind: 'unknown' }
  }
}

const PHRASE_ALONE = /^(?:intended|by design|false positive|not a bug|won['’]t fix)[.!]?$/i

/** Whether a reply turns down the finding of its thread beyond doubt: by the command, or by a documented phrase alone. */
export function isPlainRefusal(reply: string): boolean {
  const request = requestIn(reply)
  return request ? request.kind === 'dismiss' && request.ids.length === 0 : PHRASE_ALONE.test(reply.trim())
}
