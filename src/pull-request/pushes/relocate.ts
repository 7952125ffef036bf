import { distance } from 'fastest-levenshtein'
import { splitLines } from '../../domain/change.ts'
import type { Finding } from '../../domain/finding.ts'
import { normaliseCode } from '../../domain/fingerprint.ts'
import { MAX_LINE_LENGTH } from '../../domain/limits.ts'
import { anchorAt } from '../../findings/anchor.ts'
import { headRange } from '../../findings/listing.ts'
import type { Locator, Place } from '../../findings/locate.ts'
import { withOccurrence } from '../../findings/suggestion-place.ts'

/** A line that differs in more than this share of its characters is not taken for an edited version of the old line. */
const MAX_DIFFERENCE = 0.5
const SEARCH_DISTANCE = 1000
const COMPARED_LENGTH = 200

export const codeId = ({ side, code }: Pick<Finding, 'side' | 'code'>): string => `${side} ${normaliseCode(code)}`

export const longestLine = (code: string): string =>
  splitLines(code)
    .map(normaliseCode)
    .reduce((longest, line) => (line.length > longest.length ? line : longest), '')

/** Finds every place where a finding's code appears now, from the top of the file. */
export function findPlaces({ code, side, inDiff }: Finding, locator: Locator): Place[] {
  const wasCut = splitLines(code).some(line => line.length >= MAX_LINE_LENGTH)
  const places = locator.find(code, wasCut).filter(place => place.side === side)
  // Common code such as `return err` also appears in lines that the pull request never touched.
  return inDiff && places.some(place => place.changed) ? places.filter(place => place.changed) : places
}

export function moveTo(finding: Finding, place: Place, locator: Locator): Finding {
  const anchor = anchorAt(locator, place, place)
  const suggestion = anchor.code === finding.code ? finding.suggestion : undefined
  return withOccurrence({ ...finding, ...anchor, suggestion }, locator.lines)
}

/** Pairs the old lines of identical code with its new places: in order if the counts match, or else nearest first. */
function pairLinesWithPlaces(lines: number[], places: Place[]): Map<number, Place | undefined> {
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

/**
 * Maps each of a file's findings to a copy on its code's current lines. Findings whose code has changed are left out.
 */
export function relocateFindings(findings: Finding[], locator: Locator): Map<Finding, Finding> {
  const byCode = new Map<string, [Finding, ...Finding[]]>()
  for (const finding of findings) byCode.set(codeId(finding), [finding, ...(byCode.get(codeId(finding)) ?? [])])
  const moved = new Map<Finding, Finding>()
  for (const sameCode of byCode.values()) {
    const lines = [...new Set(sameCode.map(finding => finding.startLine))].sort((a, b) => a - b)
    const places = pairLinesWithPlaces(lines, findPlaces(sameCode[0], locator))
    for (const finding of sameCode) {
      const place = places.get(finding.startLine)
      if (place) moved.set(finding, moveTo(finding, place, locator))
      else if (finding.code.trim() === '') moved.set(finding, finding)
    }
  }
  return moved
}

function findSimilarLine(finding: Finding, { lines }: Locator, oldLine: number): number | undefined {
  const old = longestLine(finding.code).slice(0, COMPARED_LENGTH)
  const first = Math.max(oldLine - SEARCH_DISTANCE, 0)
  const [best] = lines
    .slice(first, oldLine + SEARCH_DISTANCE)
    .map((text, index) => {
      const now = normaliseCode(text).slice(0, COMPARED_LENGTH)
      return { line: first + index + 1, difference: distance(old, now) / Math.max(old.length, now.length) }
    })
    .filter(({ difference }) => difference <= MAX_DIFFERENCE && (difference > 0 || finding.code.includes('\n')))
    .sort((a, b) => a.difference - b.difference || Math.abs(a.line - oldLine) - Math.abs(b.line - oldLine))
  return best?.line
}

/** For a finding whose code has changed: points it at the most similar line, and keeps the old code in it. */
export function moveToSimilarLine(finding: Finding, locator: Locator): Finding {
  const oldLine = headRange(finding).startLine
  const line = findSimilarLine(finding, locator, oldLine) ?? Math.max(Math.min(oldLine, locator.lines.length), 1)
  const lines = finding.side === 'RIGHT' ? { startLine: line, endLine: line } : { headLine: line }
  return { ...finding, ...lines, inDiff: false, suggestion: undefined }
}
