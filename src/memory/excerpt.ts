import { languageOf } from '../context/languages.ts'
import type { Example } from '../domain/example.ts'
import { type Secret, type SecretScanner, withoutMaskNumbers } from '../domain/secrets.ts'
import { clip } from '../report/text.ts'
import { maskSecrets } from '../secrets/masking.ts'

const MAX_CODE_LINES = 10
const MAX_TEXT_LENGTH = 600
/** The file name to scan under when a text's origin is unknown. Configuration files get the strictest scan. */
const ANY_FILE = 'any.conf'
const SOURCE_FILE = 'any.c'
/** Separates texts that are scanned together, so that no match spans two of them. */
const DIVIDER = '\n|\n'
/** A diff's line prefixes are removed for the scan, because some secrets are recognised by how a line starts. */
const SIGN = /^(?!-----[A-Z])[-+ ]/
const SIGNS = new RegExp(SIGN, 'gm')
/** Matches the body lines of a private key, because a hunk can start after the key's BEGIN line. */
const KEY_LINE =
  /^[ \t"']{0,40}([A-Za-z\d+/]{60,}=*|[A-Za-z\d+/=]{1,59}(?=[ \t"',+\\n]{0,8}\n.{0,40}-----END [A-Z ]{0,20}PRIVATE KEY))/dgm

type Texts = Pick<Example, 'code' | 'comment' | 'reason'> & { path?: string | undefined }

const keyLines = (text: string): Secret[] =>
  [...text.matchAll(KEY_LINE)].map(({ indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? []
    return { start, end, kind: 'private key' }
  })

/** Masks the secrets in many texts with a single scan, which is much faster than one scan per text. */
export async function maskAll(texts: string[], scan: SecretScanner, kind = ANY_FILE): Promise<string[]> {
  const unsigned = texts.join(DIVIDER).replace(SIGNS, '')
  const { lines: masked } = await maskSecrets(kind, unsigned, async (path, text) => [
    ...keyLines(text),
    ...(await scan(path, text)),
  ])
  if (masked.size === 0) return texts
  let number = 0
  return texts.map(text => {
    const lines = text.split('\n').map(line => {
      const replacement = masked.get(++number)
      return replacement === undefined ? line : (SIGN.exec(line)?.[0] ?? '') + withoutMaskNumbers(replacement)
    })
    number++
    return lines.join('\n')
  })
}

/** Keeps the end of a hunk, because GitHub puts the commented line last. */
function lastLines(code: string): string {
  const lines = code.split('\n').slice(-MAX_CODE_LINES)
  while (lines.length > 1 && lines.join('\n').length > MAX_TEXT_LENGTH) lines.shift()
  return clip(lines.join('\n'), MAX_TEXT_LENGTH)
}

/** Masking comes before shortening, because the scanner would not recognise a truncated secret. */
export async function maskAndShorten<Item extends Texts>(items: Item[], scan: SecretScanner): Promise<Item[]> {
  const maskField = async (some: Item[], field: 'code' | 'comment' | 'reason', kind?: string) => {
    const texts = some.map(item => item[field] ?? '')
    const masked = await maskAll(texts, scan, kind)
    return new Map(some.map((item, index) => [item, masked[index]]))
  }
  const sources = new Set(items.filter(({ path }) => path && languageOf(path)))
  const others = items.filter(item => !sources.has(item))
  const explained = items.filter(({ reason }) => reason)
  const [reasons, comments, sourceCode, otherCode] = await Promise.all([
    maskField(explained, 'reason'),
    maskField(items, 'comment'),
    maskField([...sources], 'code', SOURCE_FILE),
    maskField(others, 'code'),
  ])
  return items.map(item => ({
    ...item,
    ...(item.reason && { reason: clip(reasons.get(item) ?? '', MAX_TEXT_LENGTH) }),
    code: lastLines(sourceCode.get(item) ?? otherCode.get(item) ?? ''),
    comment: clip(comments.get(item) ?? '', MAX_TEXT_LENGTH),
  }))
}
