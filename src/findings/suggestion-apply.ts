import { isUtf8 } from 'node:buffer'
import type { Finding } from '../domain/finding.ts'
import { hasMask } from '../domain/secrets.ts'
import { printable } from '../report/text.ts'
import { placeOf, replacementOf } from './suggestion-place.ts'

/** Why a suggestion was not applied. */
export const LEFT_BECAUSE = {
  applied: 'it is applied already',
  changed: 'its lines have changed since the review',
  ambiguous: 'its lines have moved or have copies, so its place is not certain; review again',
  overlap: 'it overlaps another suggestion',
  masked: 'a secret is masked in it; fix it by hand',
  invisible: 'it would add invisible or control characters',
  encoding: 'it is not plain ASCII, and the file is not UTF-8; fix it by hand',
  malformed: 'it does not say exactly which lines it replaces',
}

/** Turns a file into a string and back without loss, whatever bytes it holds. */
interface Encoding {
  /** The length of the byte order mark. */
  start: number
  decode(bytes: Buffer): string
  encode(text: string): Buffer
  /** Spells a suggestion's text as `decode` would. */
  spell(text: string): string
  isUnicode: boolean
}

function encodingOf(bytes: Buffer): Encoding {
  const mark = bytes.toString('hex', 0, 3)
  if (/^(fffe|feff)/.test(mark) && bytes.length % 2 === 0) {
    const ordered = (units: Buffer): Buffer => (mark.startsWith('feff') ? Buffer.from(units).swap16() : units)
    return {
      start: 2,
      decode: units => ordered(units).toString('utf16le'),
      encode: text => ordered(Buffer.from(text, 'utf16le')),
      spell: text => text,
      isUnicode: true,
    }
  }
  // With one character for each byte, bytes that are not UTF-8 are written back as they were.
  return {
    start: mark === 'efbbbf' ? 3 : 0,
    decode: raw => raw.toString('latin1'),
    encode: text => Buffer.from(text, 'latin1'),
    spell: text => Buffer.from(text).toString('latin1'),
    isUnicode: isUtf8(bytes),
  }
}

/** What forbids a suggestion wherever its lines are. */
function flawOf(finding: Finding, { isUnicode }: Encoding): string | undefined {
  const { side, code, startLine, endLine } = finding
  const suggestion = finding.suggestion?.replaceAll('\r\n', '\n')
  if (suggestion === undefined || side !== 'RIGHT' || !code || code.split('\n').length !== endLine - startLine + 1)
    return LEFT_BECAUSE.malformed
  if (hasMask(suggestion) || hasMask(code)) return LEFT_BECAUSE.masked
  // The person who approves a suggestion is shown only its printable characters.
  if ([...new Set(suggestion)].some(character => printable(character) !== character && !code.includes(character)))
    return LEFT_BECAUSE.invisible
  return !isUnicode && /\P{ASCII}/u.test(code + suggestion) ? LEFT_BECAUSE.encoding : undefined
}

const endingOf = (line = ''): string => (line.endsWith('\r\n') ? '\r\n' : line.endsWith('\n') ? '\n' : '')

/** Each new line ends as the old line in its position did, and the last as the last did, which may be not at all. */
function withEndings(added: string[], removed: string[], lineAbove: string | undefined): string {
  const endings = removed.map(endingOf)
  const usual = endings.findLast(Boolean) || endingOf(lineAbove) || '\n'
  return added.map((line, at) => line + (at === added.length - 1 ? endings.at(-1) : endings[at] || usual)).join('')
}

export interface EditedFile {
  bytes: Buffer
  /** For each finding, the line of the given file at which it was applied, or why it was left. */
  outcomes: Map<Finding, number | string>
}

/** Applies suggestions to one file, and changes no byte outside their lines. Of two that overlap, the first wins. */
export function applySuggestions(bytes: Buffer, findings: Finding[]): EditedFile {
  const encoding = encodingOf(bytes)
  const original = encoding.decode(bytes.subarray(encoding.start)).split(/(?<=\n)/)
  const lines = original.map(line => line.slice(0, line.length - endingOf(line).length))
  const edited = new Map<number, string>()

  function apply(finding: Finding): number | string {
    const flaw = flawOf(finding, encoding)
    if (flaw) return flaw
    const { before, after, ...place } = replacementOf(finding)
    const [removed, added] = [before.map(line => encoding.spell(line)), after.map(line => encoding.spell(line))]
    const line = placeOf({ ...place, before: removed, after: added }, lines)
    if (typeof line === 'string') return LEFT_BECAUSE[line]
    const start = line - 1
    if (removed.some((_, offset) => edited.has(start + offset))) return LEFT_BECAUSE.overlap
    for (const offset of removed.keys()) edited.set(start + offset, '')
    edited.set(start, withEndings(added, original.slice(start, start + removed.length), original[start - 1]))
    return line
  }

  const outcomes = new Map(findings.map(finding => [finding, apply(finding)]))
  const text = original.map((line, at) => edited.get(at) ?? line).join('')
  return { bytes: Buffer.concat([bytes.subarray(0, encoding.start), encoding.encode(text)]), outcomes }
}
