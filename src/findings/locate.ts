import {
  type ChangedFile,
  type DiffLine,
  isChanged,
  isOnSide,
  type LineRange,
  numberOn,
  overlaps,
  type Side,
  splitLines,
} from '../domain/change.ts'
import { normaliseCode } from '../domain/fingerprint.ts'
import { isNotebook } from '../domain/notebook.ts'
import { withoutMaskNumbers } from '../domain/secrets.ts'

/** Shorter fragments of a line, such as `}` or `i`, are found everywhere. */
const MIN_FRAGMENT_LENGTH = 4
/** A model may quote bare code, or keep the line numbers and signs with which the diff was shown. */
const GUTTERS = [/^/, /^(\s*\d+[+ :|]|[+-])/]

interface Row {
  number: number
  normalisedText: string
}

export interface Place extends LineRange {
  side: Side
  /** The quote matches these lines in full, rather than a part of them. */
  exact: boolean
  changed: boolean
  /** The line in the head commit where the code is, or where it was before it was removed. */
  headLine: number
}

const normaliseLine = (text: string): string => normaliseCode(withoutMaskNumbers(text))

const rowOf = (number: number, text: string): Row => ({ number, normalisedText: normaliseLine(text) })

/** A file's lines, on both sides of its diff, for finding quoted code. */
export class Locator {
  readonly lines: string[]
  readonly #rows: Record<Side, Row[]>
  readonly #diffLines: Record<Side, Map<number, { line: DiffLine; hunk: number }>> = {
    LEFT: new Map(),
    RIGHT: new Map(),
  }
  readonly #commentable: boolean
  readonly #isNotebook: boolean

  constructor(file: ChangedFile | undefined, text: string) {
    this.lines = splitLines(text)
    this.#isNotebook = !!file && isNotebook(file.path)
    this.#commentable = file?.content === 'text'
    for (const [hunk, { lines }] of (file?.hunks ?? []).entries()) {
      for (const line of lines) {
        for (const side of ['LEFT', 'RIGHT'] as const)
          if (isOnSide(line, side)) this.#diffLines[side].set(numberOn(line, side), { line, hunk })
      }
    }
    const right = this.lines.map((line, index) => rowOf(index + 1, line))
    const left = [...this.#diffLines.LEFT].map(([number, { line }]) => rowOf(number, line.text))
    this.#rows = { RIGHT: right.filter(row => row.normalisedText), LEFT: left.filter(row => row.normalisedText) }
  }

  /** Finds every match, ignoring white space. With `loosely`, part of a line or the quote's first line can match. */
  find(quote: string, loosely: boolean): Place[] {
    const forms = (loosely ? GUTTERS : GUTTERS.slice(0, 1)).map(gutter =>
      quote
        .split('\n')
        .map(line => normaliseLine(line.replace(gutter, '')))
        .filter(Boolean),
    )
    // A notebook holds each line as a JSON string, and a model may quote it decoded.
    if (loosely && this.#isNotebook)
      forms.push(...forms.map(form => form.map(line => JSON.stringify(line).slice(1, -1))))
    const whole = forms.flatMap(form => this.#search(form, true))
    if (!loosely) return whole
    const partial = forms.flatMap(form => this.#search(form, false))
    return whole.length + partial.length > 0
      ? [...whole, ...partial]
      : forms.flatMap(form => this.#search(form.slice(0, 1), false))
  }

  /** The part of a range that lies in the same hunk as `line`, or undefined if that line is in none. */
  withinHunk(side: Side, range: LineRange, line: number): LineRange | undefined {
    const hunkAt = (number: number): number | undefined => this.#diffLines[side].get(number)?.hunk
    const hunk = hunkAt(line)
    if (hunk === undefined) return undefined
    let [startLine, endLine] = [line, line]
    while (startLine > range.startLine && hunkAt(startLine - 1) === hunk) startLine--
    while (endLine < range.endLine && hunkAt(endLine + 1) === hunk) endLine++
    return { startLine, endLine }
  }

  /** Whether GitHub accepts a comment on this range. */
  isInDiff(side: Side, range: LineRange): boolean {
    return this.#commentable && this.withinHunk(side, range, range.startLine)?.endLine === range.endLine
  }

  code(side: Side, { startLine, endLine }: LineRange): string {
    if (side === 'RIGHT') return this.lines.slice(startLine - 1, endLine).join('\n')
    const oldLine = (number: number): string => this.#diffLines.LEFT.get(number)?.line.text ?? ''
    return Array.from({ length: endLine - startLine + 1 }, (_, index) => oldLine(startLine + index)).join('\n')
  }

  #search(wanted: string[], exact: boolean): Place[] {
    if (wanted.length === 0 || (!exact && wanted.join('').length < MIN_FRAGMENT_LENGTH)) return []
    const matches = (row: Row | undefined, text: string): boolean | undefined =>
      exact ? row?.normalisedText === text : row?.normalisedText.includes(text)
    const places: Place[] = []
    for (const side of ['RIGHT', 'LEFT'] as const) {
      const rows = this.#rows[side]
      for (const [index, first] of rows.entries()) {
        if (!wanted.every((text, offset) => matches(rows[index + offset], text))) continue
        const matched = rows.slice(index, index + wanted.length)
        const changed = matched
          .map(row => this.#diffLines[side].get(row.number)?.line)
          .filter(line => line !== undefined)
          .find(isChanged)
        // Unchanged lines are found on the right side already.
        if (side === 'LEFT' && !changed) continue
        const headLine = side === 'LEFT' ? (changed?.newLine ?? 1) : first.number
        const endLine = matched.at(-1)?.number ?? first.number
        places.push({ side, startLine: first.number, endLine, exact, changed: !!changed, headLine })
      }
    }
    return places
  }
}

/** Prefers a match on the lines that the model named, then the nearest changed line, then the nearest line. */
export function bestPlace<Found extends Place>(places: Found[], named: LineRange): Found | undefined {
  const rank = (place: Place): number => {
    if (place.side === 'RIGHT' && overlaps(place, named)) return 0
    return (place.changed ? 1 : 3) + (place.exact ? 0 : 1)
  }
  const gap = (place: Place): number => Math.abs(place.headLine - named.startLine)
  return places.toSorted((a, b) => rank(a) - rank(b) || gap(a) - gap(b) || Number(b.exact) - Number(a.exact))[0]
}
