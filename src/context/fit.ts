import type { ChangedFile, DiffLine, Hunk } from '../domain/change.ts'
import { getOrCreate, groupBy } from '../domain/collections.ts'
import { compareText } from '../domain/finding.ts'
import { estimateTokens } from '../domain/tokens.ts'
import { numbersIn } from './candidate.ts'
import type { Candidate, Excerpt, FileInView, OtherHunk } from './candidates.ts'
import { contextLines, numberedDiff, numberedLine, showPath } from './numbered-diff.ts'
import { ENCLOSING_SHARE } from './tuning.ts'

export interface BundleView {
  diff: string
  /** Empty when there is nothing to add. */
  related: string
  /** The files that `related` quotes, in its order. */
  relatedPaths: string[]
}

/** What is shown of one file. No line number is in both sets. */
interface Sheet {
  lines: string[]
  inDiff: Set<number>
  inRelated: Set<number>
  hunks: Hunk[]
  /** The reasons for showing the file, each with the first line that was added for it. */
  whys: Map<string, number | undefined>
}

/** The extra token pays for the line feed or the gap marker. */
const costOfText = (text: string): number => estimateTokens(text) + 1
const costOfLine = (line: DiffLine): number => costOfText(numberedLine(line))
const headNumbers = (hunks: Hunk[]): number[] =>
  hunks.flatMap(hunk => hunk.lines.flatMap(line => (line.kind === 'removed' ? [] : [line.newLine])))

/** Builds the view of a bundle: its diff, plus the context that has been added so far. */
class Page {
  readonly #subjects: FileInView[]
  readonly #sheets = new Map<string, Sheet>()
  readonly #notes = new Set<string>()

  constructor(subjects: FileInView[]) {
    this.#subjects = subjects
    for (const { file, hunks, source } of subjects) {
      const sheet = this.#sheet(file.path)
      sheet.lines = source.lines
      for (const number of headNumbers(hunks)) sheet.inDiff.add(number)
    }
  }

  /** Estimates how many tokens adding the candidate would cost. */
  costOf(candidate: Candidate): number {
    if ('note' in candidate) return this.#notes.has(candidate.note) ? 0 : costOfText(candidate.note)
    const path = 'hunk' in candidate ? candidate.file.path : candidate.source.path
    const lines = 'hunk' in candidate ? candidate.hunk.lines : this.#unseen(candidate)
    if (lines.length === 0) return 0
    const { whys } = this.#sheet(path)
    const { why = '' } = candidate
    const heading = why === '' || whys.has(why) ? '' : whys.size > 0 ? why : `### ${path} (${why})`
    return lines.reduce((sum, line) => sum + costOfLine(line), costOfText(heading))
  }

  take(candidate: Candidate): void {
    if ('note' in candidate) this.#notes.add(candidate.note)
    else if ('hunk' in candidate) this.#takeHunk(candidate)
    else this.#takeExcerpt(candidate)
  }

  view(): BundleView {
    const diffs = [...groupBy(this.#subjects, subject => subject.file)].map(([file, parts]) => {
      const { lines, inDiff } = this.#sheet(file.path)
      const hunks = parts.flatMap(part => part.hunks)
      return numberedDiff(file, hunks, { lines, numbers: inDiff })
    })
    const quoted = [...this.#sheets]
      .filter(([, sheet]) => sheet.inRelated.size > 0 || sheet.hunks.length > 0)
      .sort(([a], [b]) => compareText(a, b))
    const blocks = [[...this.#notes].join('\n'), ...quoted.map(([path, sheet]) => relatedBlock(path, sheet))]
    return {
      diff: diffs.join('\n\n'),
      related: blocks.filter(Boolean).join('\n\n'),
      relatedPaths: quoted.map(([path]) => path),
    }
  }

  #sheet(path: string): Sheet {
    const empty = (): Sheet => ({ lines: [], inDiff: new Set(), inRelated: new Set(), hunks: [], whys: new Map() })
    return getOrCreate(this.#sheets, path, empty)
  }

  #unseen({ source, ranges }: Excerpt): DiffLine[] {
    const { inDiff, inRelated } = this.#sheet(source.path)
    const all = contextLines(source.path, { lines: source.lines, numbers: numbersIn(ranges, source.lines.length) })
    return all.filter(({ newLine }) => !inDiff.has(newLine) && !inRelated.has(newLine))
  }

  #takeHunk({ file, hunk, why }: OtherHunk): void {
    const sheet = this.#sheet(file.path)
    sheet.hunks.push(hunk)
    sheet.whys.set(why, undefined)
    for (const number of headNumbers([hunk])) sheet.inRelated.add(number)
  }

  #takeExcerpt(excerpt: Excerpt): void {
    const { source, ranges, why } = excerpt
    const sheet = this.#sheet(source.path)
    const numbers = [...numbersIn(ranges, source.lines.length)]
    sheet.lines = source.lines
    // Related code that overlaps the diff becomes part of the diff, so that it is not shown in two pieces.
    if (why === undefined || numbers.some(number => sheet.inDiff.has(number))) {
      for (const number of numbers) {
        sheet.inRelated.delete(number)
        sheet.inDiff.add(number)
      }
    } else {
      for (const number of numbers) sheet.inRelated.add(number)
      sheet.whys.set(why, numbers[0])
    }
  }
}

function relatedBlock(path: string, { lines, inRelated, hunks, whys }: Sheet): string {
  const file: ChangedFile = { path, oldPath: path, status: 'modified', content: 'text', hunks }
  const numbered = numberedDiff(file, hunks, { lines, numbers: inRelated })
  // Leave out a reason whose lines have since become part of the diff.
  const standing = [...whys].flatMap(([why, line]) => (line === undefined || inRelated.has(line) ? [why] : []))
  // Reasons with the same verb are joined, as in "defines a, b".
  const byVerb = groupBy(standing.length > 0 ? standing : [...whys.keys()], why => /^\w+ (?=\S+$)/.exec(why)?.[0] ?? '')
  const phrases = [...byVerb].map(
    ([verb, group]) => verb + group.map(why => why.slice(verb.length)).join(verb ? ', ' : '; '),
  )
  return `### ${showPath(path)} (${phrases.join('; ')})${numbered.slice(numbered.indexOf('\n'))}`
}

interface Taken {
  candidate: Candidate
  cost: number
}

const tokensOf = ({ diff, related }: BundleView): number => estimateTokens(diff) + estimateTokens(related)

const isEnclosing = (candidate: Candidate): boolean => 'ranges' in candidate && candidate.why === undefined

function choose(page: Page, candidates: Candidate[], budget: number): Taken[] {
  // Within a rank the cheapest come first, so that more candidates fit.
  const ordered = candidates
    .map(candidate => ({ candidate, cost: page.costOf(candidate) }))
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => b.candidate.rank - a.candidate.rank || a.cost - b.cost)
    .map(({ candidate }) => candidate)
  const taken: Taken[] = []
  let [left, enclosingLeft] = [budget, budget * ENCLOSING_SHARE]
  for (const candidate of ordered) {
    const cost = page.costOf(candidate)
    if (cost > left || (isEnclosing(candidate) && cost > enclosingLeft)) continue
    page.take(candidate)
    taken.push({ candidate, cost })
    left -= cost
    if (isEnclosing(candidate)) enclosingLeft -= cost
  }
  return taken
}

/** The diff with the best candidates that together add no more than `budget` tokens. */
export function fit(subjects: FileInView[], candidates: Candidate[], budget: number): BundleView {
  let page = new Page(subjects)
  const limit = tokensOf(page.view()) + Math.max(budget, 0)
  const taken = choose(page, candidates, budget)
  for (;;) {
    // The estimates of the pieces may not add up to the estimate of the whole, so check the whole and trim it.
    const view = page.view()
    let excess = tokensOf(view) - limit
    if (excess <= 0) return view
    while (excess > 0) excess -= taken.pop()?.cost ?? Infinity
    page = new Page(subjects)
    for (const { candidate } of taken) page.take(candidate)
  }
}
