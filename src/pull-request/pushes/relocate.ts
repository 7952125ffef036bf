import { distance } from 'fastest-levenshtein'
import { splitLines } from '../../domain/change.ts'
import type { Finding } from '../../domain/finding.ts'
import { normalised } from '../../domain/fingerprint.ts'
import { MAX_LINE_LENGTH } from '../../domain/limits.ts'
import { anchorAt } from '../../findings/anchor.ts'
import { headRange } from '../../findings/listing.ts'
import type { Locator, Place } from '../../findings/locate.ts'

/** A line that differs in more than this share of its characters is not a rewrite. */
const MAX_REWRITE = 0.5
const REWRITE_REACH = 1000
const COMPARED_LENGTH = 200

export const codeId = ({ side, code }: Pick<Finding, 'side' | 'code'>): string => `${side} ${normalised(code)}`

export const longestLine = (code: string): string =>
  splitLines(code)
    .map(normalised)
    .reduce((longest, line) => (line.length > longest.length ? line : longest), '')

/** Everywhere a finding's code stands now, from the top of the file. */
export function placesOf({ code, side, inDiff }: Finding, locator: Locator): Place[] {
  const wasCut = splitLines(code).some(line => line.length >= MAX_LINE_LENGTH)
  const places = locator.find(code, wasCut).filter(place => place.side === side)
  // Common code such as `return err` also stands in lines that the pull request never touched.
  return inDiff && places.some(place => place.changed) ? places.filter(place => place.changed) : places
}

export function placedAt(finding: Finding, place: Place, locator: Locator): Finding {
  const anchor = anchorAt(locator, place, place)
  return { ...finding, ...anchor, suggestion: anchor.code === finding.code ? finding.suggestion : undefined }
}

/** Gives each old line of one piece of code a place of its own: in order if there are as many, else nearest first. */
function paired(lines: number[], places: Place[]): Map<number, Place | undefined> {
  if (lines.length === places.length) return new Map(lines.map((line, index) => [line, places[index]]))
  const pairs = lines
    .flatMap(line => places.map(place => ({ line, place, gap: Math.abs(place.startLine - line) })))
    .sort((a, b) => a.gap - b.gap)
  const [chosen, taken] = [new Map<number, Place>(), new Set<Place>()]
  for (const { line, place } of pairs) {
    if (chosen.has(line) || taken.has(place)) continue
    chosen.set(line, place)
    taken.add(place)
  }
  return chosen
}

/** Each of a file's findings on the lines where its code now stands. Those whose code has changed are absent. */
export function relocated(findings: Finding[], locator: Locator): Map<Finding, Finding> {
  const byCode = new Map<string, [Finding, ...Finding[]]>()
  for (const finding of findings) byCode.set(codeId(finding), [finding, ...(byCode.get(codeId(finding)) ?? [])])
  const moved = new Map<Finding, Finding>()
  for (const twins of byCode.values()) {
    const lines = [...new Set(twins.map(finding => finding.startLine))].sort((a, b) => a - b)
    const places = paired(lines, placesOf(twins[0], locator))
    for (const finding of twins) {
      const place = places.get(finding.startLine)
      if (place) moved.set(finding, placedAt(finding, place, locator))
      else if (finding.code.trim() === '') moved.set(finding, finding)
    }
  }
  return moved
}

function likelyRewrite(finding: Finding, { lines }: Locator, was: number): number | undefined {
  const old = longestLine(finding.code).slice(0, COMPARED_LENGTH)
  const first = Math.max(was - REWRITE_REACH, 0)
  const [best] = lines
    .slice(first, was + REWRITE_REACH)
    .map((text, index) => {
      const now = normalised(text).slice(0, COMPARED_LENGTH)
      return { line: first + index + 1, unlike: distance(old, now) / Math.max(old.length, now.length) }
    })
    .filter(({ unlike }) => unlike <= MAX_REWRITE && (unlike > 0 || finding.code.includes('\n')))
    .sort((a, b) => a.unlike - b.unlike || Math.abs(a.line - was) - Math.abs(b.line - was))
  return best?.line
}

/** A finding whose code has changed keeps that code, and points at the line that most resembles it. */
export function withoutAnchor(finding: Finding, locator: Locator): Finding {
  const was = headRange(finding).startLine
  const line = likelyRewrite(finding, locator, was) ?? Math.max(Math.min(was, locator.lines.length), 1)
  const lines = finding.side === 'RIGHT' ? { startLine: line, endLine: line } : { headLine: line }
  return { ...finding, ...lines, inDiff: false, suggestion: undefined }
}
