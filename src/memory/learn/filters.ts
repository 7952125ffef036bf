import type { SecretScanner } from '../../domain/secrets.ts'
import { requestIn } from '../../pull-request/comments/commands.ts'
import { printable } from '../../report/text.ts'

/** A comment made of these alone asks for nothing, or only points to another. The model weeds out the rest. */
const PLEASANTRIES = new Set(
  `above ack addressed again agree agreed also and as awesome below catch cool ditto done fine fixed good great here it
  job lgtm looks me nice nit ok okay perfect point resolved same see sgtm sounds sure thank thanks this thx to too ty
  updated well work yeah yep yes you`.split(/\s+/),
)

/** What a reader of the comment saw. */
export const visibleText = (comment: string): string =>
  printable(comment)
    .replace(/<!--[^]*?(-->|$)/g, '')
    .trim()

export function hasSubstance(comment: string): boolean {
  const words = comment.replace(/^>.*|:[\w+-]+:|@[\w-]+/gm, '').match(/\p{L}+/gu) ?? []
  return !requestIn(comment) && words.some(word => !PLEASANTRIES.has(word.toLowerCase()))
}

/** What keeps secrets out of the memory. */
export interface PrivacyFilter {
  scan: SecretScanner
  isClosed: (path: string) => boolean
}
