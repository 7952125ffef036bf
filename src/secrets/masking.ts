import type { ChangedFile } from '../domain/change.ts'
import { digest } from '../domain/fingerprint.ts'
import { MAX_WHOLE_LINE_LENGTH } from '../domain/limits.ts'
import {
  CONFIDENCES,
  MASK,
  numberedMask,
  type Secret,
  type SecretScanner,
  withoutMaskNumbers,
} from '../domain/secrets.ts'
import { MaskNumbers } from './mask-numbers.ts'

/** Lines are cut to this length before scanning. It is well beyond the length that a model is shown. */
export const KEPT_LINE_LENGTH = 2 * MAX_WHOLE_LINE_LENGTH

export type FoundSecret = Secret & {
  /** The line on which the secret starts. */
  line: number
  value: string
}

export interface ScannedText {
  /** Every line ending is a line feed. */
  text: string
  /** Sorted by position, and never overlapping. */
  secrets: FoundSecret[]
}

export interface MaskedText {
  /** The line numbers are the same as in the original. */
  text: string
  /** The new text of every line that held a secret or was cut, by line number. */
  lines: Map<number, string>
  secrets: FoundSecret[]
}

const uncertainty = ({ confidence }: Secret): number =>
  confidence ? CONFIDENCES.indexOf(confidence) : CONFIDENCES.length

/** Merges overlapping secrets. The one found with the most confidence gives the result its kind. */
function mergeOverlapping(secrets: Secret[]): Secret[] {
  const result: Secret[] = []
  for (const secret of secrets.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1)
    if (!last || secret.start >= last.end) {
      result.push({ ...secret })
      continue
    }
    last.end = Math.max(last.end, secret.end)
    if (uncertainty(secret) < uncertainty(last))
      Object.assign(last, { kind: secret.kind, confidence: secret.confidence })
  }
  return result
}

const countLineBreaks = (text: string): number => text.split('\n').length - 1

export async function findSecrets(path: string, original: string, scan: SecretScanner): Promise<ScannedText> {
  const text = original.replaceAll('\r\n', '\n')
  let [position, line] = [0, 1]
  const secrets = mergeOverlapping(await scan(path, text)).map(secret => {
    const value = text.slice(secret.start, secret.end)
    const first = secret.start + Math.max(value.search(/\S/), 0)
    line += countLineBreaks(text.slice(position, first))
    position = first
    return { ...secret, value, line }
  })
  return { text, secrets }
}

/** Each line of a multi-line secret gets its own mask, so that line numbers do not shift. */
const VALUE_LINE = /\S(?:[^\n]*\S)?/g

export const maskedValues = (scanned: ScannedText | undefined): string[] =>
  scanned?.secrets.flatMap(({ value }) => value.match(VALUE_LINE) ?? []) ?? []

/** Masks values that are known to be secret. The longest go first, because one may hold another. */
export const maskValues = (text: string, values: string[]): string =>
  [...new Set(values)].sort((a, b) => b.length - a.length).reduce((rest, value) => rest.replaceAll(value, MASK), text)

function replaceSecrets({ text, secrets }: ScannedText, maskOf: (value: string) => string): string {
  const parts = secrets.map(
    ({ start, value }, index) => text.slice(secrets[index - 1]?.end ?? 0, start) + value.replace(VALUE_LINE, maskOf),
  )
  return parts.join('') + text.slice(secrets.at(-1)?.end ?? 0)
}

function maskedText(original: string, masked: string, secrets: FoundSecret[], lineLength: number): MaskedText {
  const originalLines = original.split(/\r?\n/)
  const maskedLines = masked.split('\n').map(line => line.slice(0, lineLength))
  const lines = new Map<number, string>()
  for (const [index, line] of maskedLines.entries()) if (line !== originalLines[index]) lines.set(index + 1, line)
  return { text: maskedLines.join('\n'), lines, secrets }
}

function withMasks(path: string, scanned: ScannedText, numbers: MaskNumbers): string {
  if (scanned.secrets.length === 0) return scanned.text
  // Several texts, such as comments, can share a `path`, so their non-secret content also seeds the numbers.
  const numberOf = numbers.forText(digest([path, replaceSecrets(scanned, () => '')]))
  return replaceSecrets(scanned, value => numberedMask(numberOf(value)))
}

export const applyMasks = (path: string, scanned: ScannedText, numbers: MaskNumbers): MaskedText =>
  maskedText(scanned.text, withMasks(path, scanned, numbers), scanned.secrets, KEPT_LINE_LENGTH)

/** Finds and masks the secrets in a text. Lines are first cut to `lineLength`, which bounds the cost of the scan. */
export async function maskSecrets(
  path: string,
  original: string,
  scan: SecretScanner,
  lineLength = KEPT_LINE_LENGTH,
  numbers = new MaskNumbers(),
): Promise<MaskedText> {
  const lines = original.split(/\r?\n/).map(line => line.slice(0, lineLength))
  const scanned = await findSecrets(path, lines.join('\n'), scan)
  return maskedText(original, withMasks(path, scanned, numbers), scanned.secrets, Infinity)
}

/** Masks text that is not a file, such as a comment. Its masks have no numbers. */
export const maskProse = async (kind: string, text: string, scan: SecretScanner): Promise<string> =>
  withoutMaskNumbers((await maskSecrets(kind, text, scan)).text)

/**
 * Masks hunks from the masked whole files, because a hunk can start in the middle of a private key. If a version is
 * missing, the lines from that version are left out.
 */
export function maskHunks(
  file: ChangedFile,
  before: MaskedText | undefined,
  after: MaskedText | undefined,
): ChangedFile {
  const hunks = file.hunks.map(hunk => ({
    lines: hunk.lines
      .filter(line => (line.kind === 'removed' ? before : after))
      .map(line => {
        const asNew = line.kind === 'removed' ? undefined : after?.lines.get(line.newLine)
        const masked = asNew ?? (line.kind === 'added' ? undefined : before?.lines.get(line.oldLine))
        return masked === undefined ? line : { ...line, text: masked }
      }),
  }))
  return { ...file, hunks: hunks.filter(hunk => hunk.lines.length > 0) }
}
