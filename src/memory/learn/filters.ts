import type { SecretScanner } from '../../domain/secrets.ts'
import { parseCommand } from '../../pull-request/comments/commands.ts'
import { printable } from '../../report/text.ts'

/** A comment made only of these words asks for nothing, so it is dropped without asking the model. */
const PLEASANTRIES = new Set(
  `above ack addressed again agree agreed also and as awesome below catch cool ditto done fine fixed good great here it
  job lgtm looks me nice nit ok okay perfect point resolved same see sgtm sounds sure thank thanks this thx to too ty
  updated well work yeah yep yes you`.split(/\s+/),
)

/** Removes what a reader cannot see: control characters and HTML comments. */
export const visibleText = (comment: string): string =>
  printable(comment)
    .replace(/<!--[^]*?(-->|$)/g, '')
    .trim()

export function hasSubstance(comment: string): boolean {
  const words = comment.replace(/^>.*|:[\w+-]+:|@[\w-]+/gm, '').match(/\p{L}+/gu) ?? []
  return !parseCommand(comment) && words.some(word => !PLEASANTRIES.has(word.toLowerCase()))
}

/** Keeps secrets and excluded files out of the memory. */
export interface PrivacyFilter {
  scan: SecretScanner
  isWithheld: (path: string) => boolean
}
