import { posix } from 'node:path'
import { z } from 'zod'
import { ask } from '../agent/ask.ts'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import { around, numbersIn, oneLine } from '../context/candidate.ts'
import { clipLine, showPath } from '../context/numbered-diff.ts'
import { overlaps, splitLines } from '../domain/change.ts'
import type { Finding } from '../domain/finding.ts'
import { normalised } from '../domain/fingerprint.ts'
import type { Model } from '../domain/model.ts'
import { asPattern, namesIn } from '../domain/patterns.ts'
import type { SearchMatch, Snapshot } from '../domain/repository.ts'
import { byPath, type Sifted } from './duplicates.ts'
import { headRange, listed, without } from './listing.ts'

const MAX_NAMES = 3
const MAX_SEARCHED = 40
const MAX_PLACES = 4
const LINES_AROUND = 3
/** Reflection has seen this far from the finding. */
const SEEN_LINES = 2
const MAX_EXCERPT_LINE = 160

const verdicts = z.object({
  refuted: z.array(z.object({ id: z.coerce.number(), quote: z.string().catch(''), reason: z.string().catch('') })),
})

/** The reviewer's own search, or else the names that the finding speaks of. */
function patternsFor(finding: Finding, hint: string | undefined): string[] {
  if (hint) return [asPattern(hint)]
  const names = namesIn(`${finding.title} ${finding.message}`)
  return names.slice(0, MAX_NAMES).map(name => `\\b${name}\\b`)
}

/** A guard or a default often stands just above the line that matched. */
async function excerpt(head: Snapshot, path: string, matches: SearchMatch[]): Promise<string> {
  const lines = splitLines((await head.read(path)) ?? '')
  const ranges = matches.map(({ line }) => around(oneLine(line), LINES_AROUND))
  const shown = [...numbersIn(ranges, lines.length)]
    .sort((a, b) => a - b)
    .map(number => ({ number, text: lines[number - 1]?.trim() ?? '' }))
    .filter(({ text }) => text !== '')
  return [showPath(path), ...shown.map(({ number, text }) => `${number} ${clipLine(text, MAX_EXCERPT_LINE)}`)].join(
    '\n',
  )
}

/** The nearest matches outside the finding's own lines. A search that finds none leaves the finding as it is. */
async function lookUp(head: Snapshot, finding: Finding, patterns: string[]): Promise<string> {
  const distance = ({ path }: SearchMatch): number =>
    (posix.extname(path) === posix.extname(finding.path) ? 0 : 100) +
    posix.relative(finding.path, path).split('/').length
  const isElsewhere = ({ path, line }: SearchMatch): boolean =>
    path !== finding.path || !overlaps(headRange(finding), oneLine(line), SEEN_LINES)
  const found = await Promise.all(
    patterns.map(async pattern => {
      const { matches } = await head.search({ pattern, limit: MAX_SEARCHED }).catch(() => ({ matches: [] }))
      return matches
        .filter(isElsewhere)
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, Math.ceil(MAX_PLACES / patterns.length))
    }),
  )
  return (await Promise.all([...byPath(found.flat())].map(([path, matches]) => excerpt(head, path, matches)))).join(
    '\n',
  )
}

/** A path, a number, a brace or a bare name would be found in any search. */
function quotesALine(quote: string, evidence: string): boolean {
  const quoted = normalised(quote.trim().split('\n')[0]?.replace(/^\d+ /, '') ?? '')
  const lines = [...evidence.matchAll(/^\d+ (.+)$/gm)].map(([, code = '']) => normalised(code))
  return /\p{L}/u.test(quoted) && lines.some(code => code.includes(quoted) && 2 * quoted.length >= code.length)
}

/**
 * Looks up what findings assume about code outside the diff, and drops those that it refutes. The model must quote
 * the refuting line, and code checks that it was shown. `hints` holds the reviewer's own searches.
 */
export async function checkEvidence(
  { model, head }: { model: Model; head: Snapshot },
  findings: Finding[],
  hints: Map<Finding, string | undefined>,
): Promise<Sifted> {
  const all = await Promise.all(
    findings.map(async finding => ({
      finding,
      evidence: await lookUp(head, finding, patternsFor(finding, hints.get(finding))),
    })),
  )
  const cases = all.filter(({ evidence }) => evidence !== '')
  if (cases.length === 0) return { kept: findings, dropped: [] }
  const question = cases.map(({ finding, evidence }, index) =>
    paragraphs(listed(finding, index), section('search', evidence)),
  )
  const { refuted } = await ask(model, prompt('evidence'), paragraphs(...question), verdicts)
  const proven = refuted.filter(({ id, quote }) => quotesALine(quote, cases[id - 1]?.evidence ?? ''))
  return without(
    findings,
    new Map(proven.map(({ id, reason }) => [cases[id - 1]?.finding, `Refuted by the code: ${reason}`])),
  )
}
