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

/** Returns undefined for a path that is neither in the head commit nor in the change. */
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

/**
 * Uses the claim's lines if they overlap the quoted code, and otherwise the lines of that code. The range is cut to one
 * hunk, as GitHub requires.
 */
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

/**
 * Adds the claim's fix, as a one-click suggestion or only as a sketch. The caller gives `place` only if the quote shows
 * for certain which lines are meant.
 */
function withFix(finding: Finding, claim: Claim, place?: QuotedPlace): Finding {
  const text = cleanSuggestion(claim.suggestion ?? '')
  if (text === '' || text === finding.code) return finding
  const { path, startLine, endLine, side, inDiff } = finding
  const quotedAll = place?.exact && place.startLine === startLine && place.endLine === endLine
  const meantAsMany = claim.startLine === 0 || claim.endLine - claim.startLine <= endLine - startLine
  const applies =
    quotedAll && meantAsMany && side === 'RIGHT' && inDiff && fitsExactly(path, text, place.locator.lines, finding)
  return applies ? { ...finding, suggestion: text } : { ...finding, sketch: text }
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

/** If the claim's path does not exist, uses the shown file whose path ends in the same way, if there is only one. */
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

type QuotedPlace = Place & { path: string; locator: Locator }

/** Looks for the quote in the named file, and then in the other files that the model was shown. */
async function findQuote(quote: string, named: string, shownPaths: string[], open: OpenFile): Promise<QuotedPlace[]> {
  const placesIn = async (path: string): Promise<QuotedPlace[]> => {
    const locator = await open(path)
    return locator?.find(quote, true).map(place => ({ ...place, path, locator })) ?? []
  }
  const own = await placesIn(named)
  if (own.length > 0) return own
  // If the named file exists, only a distinctive quote of whole changed lines moves the finding to another file.
  const exists = await open(named)
  if (exists && quote.trim().length < MIN_DISTINCTIVE_LENGTH) return []
  const elsewhere: QuotedPlace[][] = []
  for (const path of shownPaths) elsewhere.push(await placesIn(path))
  return elsewhere.flat().filter(place => !exists || (place.changed && place.exact))
}

/** Places a claim on the code that it quotes. If the quote is not found, the finding gets no inline comment. */
export async function anchorClaim(
  claim: Claim,
  shownPaths: string[],
  open: OpenFile,
): Promise<{ finding: Finding; fileExists: boolean }> {
  const named = await resolvePath(claim, shownPaths, open)
  const places = await findQuote(claim.quote, named, shownPaths, open)
  const place = bestPlace(places, claim)
  if (!place) {
    const locator = await open(named)
    const finding = toFinding(claim, named, unanchored(claim, locator?.lines.length ?? 1))
    return { finding: withFix(finding, claim), fileExists: !!locator }
  }
  const { path, locator } = place
  const finding = toFinding(claim, path, anchorAt(locator, place, commentRange(claim, place, locator)))
  const isAmbiguous = places.some(
    other =>
      other.exact && other.side === 'RIGHT' && other.changed === place.changed && other.startLine !== place.startLine,
  )
  const isCertain = places.every(other => other.path === path) && (overlaps(place, claim) || !isAmbiguous)
  return { finding: withFix(finding, claim, isCertain ? place : undefined), fileExists: true }
}
