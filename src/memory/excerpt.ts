import { languageOf } from '../context/languages.ts'
import type { Example } from '../domain/example.ts'
import { type Secret, type SecretScanner, withoutMaskNumbers } from '../domain/secrets.ts'
import { clip } from '../report/text.ts'
import { maskSecrets } from '../secrets/masking.ts'

const MAX_CODE_LINES = 10
const MAX_TEXT_LENGTH = 600
/** A text may come from any file, and a settings file is scanned most strictly. */
const ANY_FILE = 'any.conf'
const SOURCE_FILE = 'any.c'
/** No secret runs on across this line, into the next text. */
const DIVIDER = '\n|\n'
/** A diff's signs would hide a secret that is known by how its line starts. */
const SIGN = /^(?!-----[A-Z])[-+ ]/
const SIGNS = new RegExp(SIGN, 'gm')
/** A hunk can start in the middle of a private key, where nothing says what the lines are. */
const KEY_LINE =
  /^[ \t"']{0,40}([A-Za-z\d+/]{60,}=*|[A-Za-z\d+/=]{1,59}(?=[ \t"',+\\n]{0,8}\n.{0,40}-----END [A-Z ]{0,20}PRIVATE KEY))/dgm

type Texts = Pick<Example, 'code' | 'comment' | 'reason'> & { path?: string | undefined }

const keyLines = (text: string): Secret[] =>
  [...text.matchAll(KEY_LINE)].map(({ indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? []
    return { start, end, kind: 'private key' }
  })

/** In one scan, which costs far less than one for each. */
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

/** The end of a hunk, which is where GitHub puts the commented line. */
function lastLines(code: string): string {
  const lines = code.split('\n').slice(-MAX_CODE_LINES)
  while (lines.length > 1 && lines.join('\n').length > MAX_TEXT_LENGTH) lines.shift()
  return clip(lines.join('\n'), MAX_TEXT_LENGTH)
}

/** Fit for a file or a model: masked first, since half a secret is not recognised, and then shortened. */
export async function maskAndShorten<Item extends Texts>(items: Item[], scan: SecretScanner): Promise<Item[]> {
  const sources = items.filter(({ path }) => path && languageOf(path))
  const inSource = new Set(sources)
  const others = items.filter(item => !inSource.has(item))
  const explained = items.filter(({ reason }) => reason)
  const [reasons, comments, sourceCode, otherCode] = await Promise.all([
    maskAll(
      explained.map(({ reason = '' }) => reason),
      scan,
    ),
    maskAll(
      items.map(item => item.comment),
      scan,
    ),
    maskAll(
      sources.map(item => item.code),
      scan,
      SOURCE_FILE,
    ),
    maskAll(
      others.map(item => item.code),
      scan,
    ),
  ])
  const masked = [...sourceCode, ...otherCode]
  const codeOf = new Map([...sources, ...others].map((item, index) => [item, masked[index]]))
  const reasonOf = new Map(explained.map((item, index) => [item, clip(reasons[index] ?? '', MAX_TEXT_LENGTH)]))
  return items.map((item, index) => ({
    ...item,
    ...(item.reason && { reason: reasonOf.get(item) }),
    code: lastLines(codeOf.get(item) ?? ''),
    comment: clip(comments[index] ?? '', MAX_TEXT_LENGTH),
  }))
}
