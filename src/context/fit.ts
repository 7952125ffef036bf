import { estimateTokens } from '../domain/tokens.ts'
import type { Candidate, FileInView } from './candidate.ts'
import { type BundleView, Page } from './page.ts'
import { ENCLOSING_SHARE } from './tuning.ts'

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
