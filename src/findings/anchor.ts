import { type ChangedFile, type LineRange, overlaps } from '../domain/change.ts'
import type { Claim, Finding } from '../domain/finding.ts'
import { fingerprintOf } from '../domain/fingerprint.ts'
import { MAX_LINE_LENGTH } from '../domain/limits.ts'
import type { Snapshot } from '../domain/repository.ts'
import { bestPlace, Locator, type Place } from './locate.ts'
import { cleanSuggestion, fitsExactly } from './suggestion.ts'

/** A comment on more lines than this no longer points at anything. */
const MAX_RANGE_LINES = 30
const MIN_DISTINCTIVE_LENGTH = 12

export interface Files {
  files: Map<string, ChangedFile>
  head: Snapshot
}

/** Undefined for a path that is neither in the head nor in the change. */
export async function locatorFor(path: string, { files, head }: Files): Promise<Locator | undefined> {
  const text = await head.read(path)
  return text === undefined && !files.has(path) ? undefined : new Locator(files.get(path), text ?? '')
}

type Anchor = Pick<Finding, 'side' | 'startLine' | 'endLine' | 'code' | 'inDiff' | 'headLine'>

export function anchorAt(locator: Locator, place: Pick<Place, 'side' | 'headLine'>, range: LineRange): Anchor {
  const { side } = place
  const code = locator
    .code(side, range)
    .split('\n')
    .map(line => line.slice(0, MAX_LINE_LENGTH))
    .join('\n')
  const { startLine, endLine } = range
  const headLine = side === 'LEFT' ? Math.min(place.headLine, locator.lines.length) || 1 : undefined
  return { side, startLine, endLine, code, inDiff: locator.isInDiff(side, range), headLine }
}

/** The named lines where the quote bears them out, else the quote's own; cut to one hunk, as GitHub requires. */
function commentRange(claim: Claim, place: Place, locator: Locator): LineRange {
  const agrees = place.side === 'RIGHT' && overlaps(place, claim)
  const startLine = agrees
    ? Math.max(Math.min(claim.startLine, place.startLine), place.startLine - MAX_RANGE_LINES / 2, 1)
    : place.startLine
  const last = agrees ? Math.min(Math.max(claim.endLine, place.endLine), locator.lines.length) : place.endLine
  const wanted = { startLine, endLine: Math.min(last, startLine + MAX_RANGE_LINES - 1) }
  for (let line = place.startLine; line <= wanted.endLine; line++) {
    const inHunk = locator.withinHunk(place.side, wanted, line)
    if (inHunk) return inHunk
  }
  return wanted
}

/** `place` is absent unless the quote tells for certain which lines are meant. */
function classifyFix(
  claim: Claim,
  finding: Finding,
  place?: Place,
  lines: string[] = [],
): Pick<Finding, 'suggestion' | 'sketch'> {
  const text = cleanSuggestion(claim.suggestion ?? '')
  if (text === '' || text === finding.code) return {}
  const { path, startLine, endLine, side, inDiff } = finding
  const quotedAll = place?.exact && place.startLine === startLine && place.endLine === endLine
  const meantAsMany = claim.startLine === 0 || claim.endLine - claim.startLine <= endLine - startLine
  const applies = quotedAll && meantAsMany && side === 'RIGHT' && inDiff && fitsExactly(path, text, lines, finding)
  return applies ? { suggestion: text } : { sketch: text }
}

function toFinding(claim: Claim, path: string, anchor: Anchor): Finding {
  const { lens, severity, title, message, rule } = claim
  const fingerprint = fingerprintOf({ path, ...anchor })
  return { path, ...anchor, lens, severity, title, message, rule, state: 'new', fingerprint }
}

const unanchored = ({ startLine }: Claim, lastLine: number): Anchor => {
  const line = Math.max(Math.min(startLine, lastLine), 1)
  return { side: 'RIGHT', startLine: line, endLine: line, code: '', inDiff: false }
}

type OpenFile = (path: string) => Promise<Locator | undefined>

/** The file that a claim names. A path that does not exist is taken for the one shown file that ends most like it. */
async function resolvePath({ path }: Claim, shownPaths: string[], open: OpenFile): Promise<string> {
  if (shownPaths.includes(path) || (await open(path))) return path
  const names = path.toLowerCase().split(/[\\/]/)
  for (let start = 0; start < names.length; start++) {
    const ending = `/${names.slice(start).join('/')}`
    const [first, second] = shownPaths.filter(shown => `/${shown.toLowerCase()}`.endsWith(ending))
    if (first !== undefined && second === undefined) return first
  }
  return path
}

interface QuoteMatch {
  path: string
  locator: Locator
  places: Place[]
}

/** Where the quote stands: in the named file if it is there, or else in the files shown with it. */
async function findQuote(claim: Claim, named: string, shownPaths: string[], open: OpenFile): Promise<QuoteMatch[]> {
  const own = await open(named)
  const ownPlaces = own?.find(claim.quote, true) ?? []
  if (own && ownPlaces.length > 0) return [{ path: named, locator: own, places: ownPlaces }]
  // To overrule the name of a file that exists takes a whole changed line that is long enough to be distinctive.
  if (own && claim.quote.trim().length < MIN_DISTINCTIVE_LENGTH) return []
  const found: QuoteMatch[] = []
  for (const path of shownPaths) {
    const locator = await open(path)
    const places = locator?.find(claim.quote, true).filter(place => !own || (place.changed && place.exact)) ?? []
    if (locator && places.length > 0) found.push({ path, locator, places })
  }
  return found
}

/** Checks the line against the quote. A quote that is found nowhere keeps its finding, but gets no inline comment. */
export async function anchorClaim(
  claim: Claim,
  shownPaths: string[],
  open: OpenFile,
): Promise<{ finding: Finding; fileExists: boolean }> {
  const named = await resolvePath(claim, shownPaths, open)
  const found = await findQuote(claim, named, shownPaths, open)
  const places = found.flatMap(quoted => quoted.places)
  const place = bestPlace(places, claim)
  const quoted = place && found.find(one => one.places.includes(place))
  if (!place || !quoted) {
    const locator = await open(named)
    const finding = toFinding(claim, named, unanchored(claim, locator?.lines.length ?? 1))
    return { finding: { ...finding, ...classifyFix(claim, finding) }, fileExists: !!locator }
  }
  const { path, locator } = quoted
  const finding = toFinding(claim, path, anchorAt(locator, place, commentRange(claim, place, locator)))
  const isAmbiguous = places.some(
    other =>
      other.exact && other.side === 'RIGHT' && other.changed === place.changed && other.startLine !== place.startLine,
  )
  const isCertain = found.length === 1 && (overlaps(place, claim) || !isAmbiguous)
  return {
    finding: { ...finding, ...classifyFix(claim, finding, isCertain ? place : undefined, locator.lines) },
    fileExists: true,
  }
}
