// This index is hand-written because MiniSearch takes seconds on a query as long as a bundle.
// scripts/benchmarks/memory.ts times this index.
import { getOrCreate } from '../domain/collections.ts'

const SATURATION = 1.2
const LENGTH_WEIGHT = 0.75
const NAME = /[\p{L}_][\p{L}\p{N}_]*/gu
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+/gu

/** `maxRetries` matches `MAX_RETRIES` in full, and `retries` in part. */
function termsOf(name: string): string[] {
  const terms = [name.replaceAll('_', ''), ...(name.match(WORD) ?? [])].map(term => term.toLowerCase())
  return [...new Set(terms)].filter(term => term.length > 1)
}

/** The indexes of the items that contain a term, in order, and how often each contains it. */
interface Postings {
  items: number[]
  counts: number[]
}

/** Okapi BM25 over the names in code. */
export class Bm25<Item> {
  readonly #items: readonly Item[]
  readonly #terms = new Map<string, Postings>()
  readonly #damping: Float64Array

  constructor(items: readonly Item[], textOf: (item: Item) => string) {
    this.#items = items
    const byName = new Map<string, Postings[]>()
    const lengths = Float64Array.from(items, (item, index) => this.#add(index, textOf(item), byName))
    const average = lengths.reduce((sum, length) => sum + length, 0) / items.length
    this.#damping = lengths.map(length => SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / average))
  }

  /** Returns the items that share a term with the query, best first. The earlier item wins a tie. */
  nearest(query: string, count: number, accepts: (item: Item) => boolean = () => true): Item[] {
    const best: { item: Item; score: number }[] = []
    this.#scores(query).forEach((score, index) => {
      if (score <= (best[count - 1]?.score ?? 0)) return
      const item = this.#items[index] as Item
      if (!accepts(item)) return
      best.splice(best.findLastIndex(other => other.score >= score) + 1, 0, { item, score })
      if (best.length > count) best.pop()
    })
    return best.map(({ item }) => item)
  }

  /** Returns the number of terms in the text. */
  #add(index: number, text: string, byName: Map<string, Postings[]>): number {
    const postingsOf = (term: string): Postings => getOrCreate(this.#terms, term, () => ({ items: [], counts: [] }))
    let length = 0
    for (const name of text.match(NAME) ?? []) {
      let all = byName.get(name)
      if (!all) byName.set(name, (all = termsOf(name).map(postingsOf)))
      for (const { items, counts } of all) {
        const last = items.length - 1
        if (last >= 0 && items[last] === index) counts[last]!++
        else {
          items.push(index)
          counts.push(1)
        }
      }
      length += all.length
    }
    return length
  }

  #scores(query: string): Float64Array {
    const scores = new Float64Array(this.#items.length)
    for (const term of new Set([...new Set(query.match(NAME))].flatMap(termsOf))) {
      const postings = this.#terms.get(term)
      if (postings) addScores(scores, postings, this.#damping)
    }
    return scores
  }
}

function addScores(scores: Float64Array, { items, counts }: Postings, damping: Float64Array): void {
  const rarity = Math.log(1 + (scores.length - items.length + 0.5) / (items.length + 0.5))
  for (let at = 0; at < items.length; at++) {
    const item = items[at]!
    const count = counts[at]!
    scores[item]! += (rarity * count) / (count + damping[item]!)
  }
}
