import type { ChangedFile, DiffLine, Hunk } from '../domain/change.ts'
import { getOrCreate, groupBy, sumBy } from '../domain/collections.ts'
import { compareText } from '../domain/finding.ts'
import { numbersIn } from '../domain/line-ranges.ts'
import { estimateTokens } from '../domain/tokens.ts'
import type { Candidate, Excerpt, LoadedPart, OtherHunk } from './candidates.ts'
import { contextLines, numberedDiff, numberedLine, showPath } from './numbered-diff.ts'
import { ENCLOSING_SHARE, MIN_OPTIONAL_SHARE } from './tuning.ts'

export interface BundleView {
  diff: string
  /** Empty when there is nothing to add. */
  related: string
  /** The files that `related` quotes, in its order. */
  relatedPaths: string[]
}

/** What is shown of one file. No line number is in both sets. */
interface ShownFile {
  lines: string[]
  inDiff: Set<number>
  inRelated: Set<number>
  hunks: Hunk[]
  /** The reasons for showing the file, each with the first line that was added for it. */
  reasons: Map<string, number | undefined>
}

/** The extra token pays for the line feed or the gap marker. */
const costOfText = (text: string): number => estimateTokens(text) + 1
const costOfLine = (line: DiffLine): number => costOfText(numberedLine(line))
const newLineNumbers = (hunks: Hunk[]): number[] =>
  hunks.flatMap(hunk => hunk.lines.flatMap(line => (line.kind === 'removed' ? [] : [line.newLine])))

/** Builds the view of a bundle: its diff, plus the context that has been added so far. */
class ViewBuilder {
  readonly #parts: LoadedPart[]
  readonly #files = new Map<string, ShownFile>()
  readonly #notes = new Set<string>()

  constructor(parts: LoadedPart[]) {
    this.#parts = parts
    for (const { file, hunks, source } of parts) {
      const shown = this.#file(file.path)
      shown.lines = source.lines
      for (const number of newLineNumbers(hunks)) shown.inDiff.add(number)
    }
  }

  /** Estimates how many tokens adding the candidate would cost. */
  costOf(candidate: Candidate): number {
    if ('note' in candidate) return this.#notes.has(candidate.note) ? 0 : costOfText(candidate.note)
    const path = 'hunk' in candidate ? candidate.file.path : candidate.source.path
    const lines = 'hunk' in candidate ? candidate.hunk.lines : this.#linesNotShown(candidate)
    if (lines.length === 0) return 0
    const { reasons } = this.#file(path)
    const { reason = '' } = candidate
    const heading = reason === '' || reasons.has(reason) ? '' : reasons.size > 0 ? reason : `### ${path} (${reason})`
    return lines.reduce((sum, line) => sum + costOfLine(line), costOfText(heading))
  }

  add(candidate: Candidate): void {
    if ('note' in candidate) this.#notes.add(candidate.note)
    else if ('hunk' in candidate) this.#addHunk(candidate)
    else this.#addExcerpt(candidate)
  }

  view(): BundleView {
    const diffs = [...groupBy(this.#parts, part => part.file)].map(([file, ofFile]) => {
      const { lines, inDiff } = this.#file(file.path)
      const hunks = ofFile.flatMap(part => part.hunks)
      return numberedDiff(file, hunks, { lines, numbers: inDiff })
    })
    const quoted = [...this.#files]
      .filter(([, shown]) => shown.inRelated.size > 0 || shown.hunks.length > 0)
      .sort(([a], [b]) => compareText(a, b))
    const blocks = [[...this.#notes].join('\n'), ...quoted.map(([path, shown]) => renderRelated(path, shown))]
    return {
      diff: diffs.join('\n\n'),
      related: blocks.filter(Boolean).join('\n\n'),
      relatedPaths: quoted.map(([path]) => path),
    }
  }

  #file(path: string): ShownFile {
    return getOrCreate(this.#files, path, () => ({
      lines: [],
      inDiff: new Set(),
      inRelated: new Set(),
      hunks: [],
      reasons: new Map(),
    }))
  }

  #linesNotShown({ source, ranges }: Excerpt): DiffLine[] {
    const { inDiff, inRelated } = this.#file(source.path)
    const all = contextLines(source.path, { lines: source.lines, numbers: numbersIn(ranges, source.lines.length) })
    return all.filter(({ newLine }) => !inDiff.has(newLine) && !inRelated.has(newLine))
  }

  #addHunk({ file, hunk, reason }: OtherHunk): void {
    const shown = this.#file(file.path)
    shown.hunks.push(hunk)
    shown.reasons.set(reason, undefined)
    for (const number of newLineNumbers([hunk])) shown.inRelated.add(number)
  }

  #addExcerpt(excerpt: Excerpt): void {
    const { source, ranges, reason } = excerpt
    const shown = this.#file(source.path)
    const numbers = [...numbersIn(ranges, source.lines.length)]
    shown.lines = source.lines
    // Related code that overlaps the diff becomes part of the diff, so that it is not shown in two pieces.
    if (reason === undefined || numbers.some(number => shown.inDiff.has(number))) {
      for (const number of numbers) {
        shown.inRelated.delete(number)
        shown.inDiff.add(number)
      }
    } else {
      for (const number of numbers) shown.inRelated.add(number)
      shown.reasons.set(reason, numbers[0])
    }
  }
}

function renderRelated(path: string, { lines, inRelated, hunks, reasons }: ShownFile): string {
  const file: ChangedFile = { path, oldPath: path, status: 'modified', content: 'text', hunks }
  const numbered = numberedDiff(file, hunks, { lines, numbers: inRelated })
  // Leave out a reason whose lines have since become part of the diff.
  const current = [...reasons].flatMap(([reason, line]) => (line === undefined || inRelated.has(line) ? [reason] : []))
  // Reasons with the same verb are joined, as in "defines a, b".
  const byVerb = groupBy(
    current.length > 0 ? current : [...reasons.keys()],
    reason => /^\w+ (?=\S+$)/.exec(reason)?.[0] ?? '',
  )
  const phrases = [...byVerb].map(
    ([verb, group]) => verb + group.map(reason => reason.slice(verb.length)).join(verb ? ', ' : '; '),
  )
  return `### ${showPath(path)} (${phrases.join('; ')})${numbered.slice(numbered.indexOf('\n'))}`
}

const tokensOf = ({ diff, related }: BundleView): number => estimateTokens(diff) + estimateTokens(related)

const isEnclosing = (candidate: Candidate): boolean => 'ranges' in candidate && candidate.reason === undefined

function chooseCandidates(builder: ViewBuilder, candidates: Candidate[], budget: number, enclosingShare: number) {
  // Within a rank the cheapest come first, so that more candidates fit.
  const ordered = candidates
    .map(candidate => ({ candidate, cost: builder.costOf(candidate) }))
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => b.candidate.rank - a.candidate.rank || a.cost - b.cost)
  const chosen: typeof ordered = []
  let [left, enclosingLeft] = [budget, budget * enclosingShare]
  for (const { candidate } of ordered) {
    const cost = builder.costOf(candidate)
    if (cost > left || (isEnclosing(candidate) && cost > enclosingLeft)) continue
    builder.add(candidate)
    chosen.push({ candidate, cost })
    left -= cost
    if (isEnclosing(candidate)) enclosingLeft -= cost
  }
  return chosen
}

interface Wanted {
  /** Shown whatever the `budget`, as long as they fit in `maxTokens`. */
  required: Candidate[]
  /** The best of these are shown, in what the required ones leave of the `budget`. */
  optional: Candidate[]
  budget: number
  maxTokens: number
}

/** The diff with as much of the wanted context as fits. */
export function fitToBudget(parts: LoadedPart[], { required, optional, budget, maxTokens }: Wanted): BundleView {
  let builder = new ViewBuilder(parts)
  const diffTokens = tokensOf(builder.view())
  const chosen = chooseCandidates(builder, required, maxTokens, 1)
  const spent = sumBy(chosen, ({ cost }) => cost)
  const left = Math.min(Math.max(budget - spent, budget * MIN_OPTIONAL_SHARE), maxTokens - spent)
  chosen.push(...chooseCandidates(builder, optional, left, ENCLOSING_SHARE))
  const limit = diffTokens + Math.max(spent + left, 0)
  for (;;) {
    // The estimates of the pieces may not add up to the estimate of the whole, so check the whole and trim it.
    const view = builder.view()
    let excess = tokensOf(view) - limit
    if (excess <= 0) return view
    while (excess > 0) excess -= chosen.pop()?.cost ?? Infinity
    builder = new ViewBuilder(parts)
    for (const { candidate } of chosen) builder.add(candidate)
  }
}
