import { printable } from '../../report/text.ts'

type Command =
  | { kind: 'review'; full: boolean }
  | { kind: 'ask'; question: string }
  | { kind: 'dismiss'; ids: string[]; reason: string }
  | { kind: 'remember'; words: string }
  | { kind: 'help' }
  | { kind: 'unknown' }

const ID = /[\da-f]{16}(?:-\d+)?\b/gi
/** Only the ids right after the command are dismissed, because the reason may mention a finding that is valid. */
const LEADING_IDS = new RegExp(`^(?:(?:[\\s,\`]|and )*${ID.source}\`?)*`, 'i')

/** GitLab's fenced quotation, a quoted line, and an HTML comment. */
const NOT_OWN_WORDS = /^ *>>> *$[^]*?(?:^ *>>> *$|(?![^]))|^[ \t]*>.*\n?|<!--[^]*?(?:-->|(?![^]))/gm

/** A comment's text without what it quotes, which anyone may have written, and without what no reader sees. */
export const ownWords = (text: string): string => printable(text).replace(NOT_OWN_WORDS, '').trim()

function parseDismissal(rest: string): Command {
  const ids = LEADING_IDS.exec(rest)?.[0] ?? ''
  const reason = rest.slice(ids.length).replace(/^[\s,.:;—–-]+/, '')
  return { kind: 'dismiss', ids: ids.toLowerCase().match(ID) ?? [], reason }
}

/** Parses the `/plumbline` command at the start of a comment, if there is one. */
export function parseCommand(body: string): Command | undefined {
  const match = /^\/plumbline(?:\s+(\w*)[.:,!]?|$)([^]*)/i.exec(body.trim())
  if (!match) return undefined
  const rest = match[2]?.trim() ?? ''
  switch (match[1]?.toLowerCase()) {
    case 'review':
      return { kind: 'review', full: /^(--)?full\b/i.test(rest) }
    case 'ask':
      return rest ? { kind: 'ask', question: rest } : { kind: 'unknown' }
    case 'dismiss':
      return /^[?？]/.test(rest) ? { kind: 'unknown' } : parseDismissal(rest)
    case 'remember':
      return /[\p{L}\p{N}]/u.test(ownWords(rest)) ? { kind: 'remember', words: ownWords(rest) } : { kind: 'unknown' }
    case 'help':
      return { kind: 'help' }
    default:
      return { kind: 'unknown' }
  }
}

const REFUSAL_PHRASE = /^(?:intended|by design|false positive|not a bug|won['’]t fix)[.!]?$/i

/** True if a reply rejects its thread's finding beyond doubt: by the command, or by a documented phrase alone. */
export function isExplicitRefusal(reply: string): boolean {
  const command = parseCommand(reply)
  return command ? command.kind === 'dismiss' && command.ids.length === 0 : REFUSAL_PHRASE.test(reply.trim())
}
