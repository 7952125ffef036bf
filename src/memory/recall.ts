import { isUbiquitous } from '../context/names.ts'
import type { Example, Memory } from '../domain/example.ts'
import { Bm25 } from './bm25.ts'

const MAX_EXAMPLES = 3
/** How many of BM25's best matches are considered. */
const MAX_RANKED = 200
/** Only the last lines of a hunk are matched, because that is the code that its comment is about. */
const MATCHED_LINES = 6
const MIN_SHARED_NAMES = 2
const MIN_SHARE = 0.5
const NAME = /[\p{L}_][\p{L}\p{N}_]{2,}/gu
const KEYWORDS = new Set(
  `abstract and are assert async await break case class const continue def elif else enum except export extends extern
  final finally for func function impl implements import interface let masked mut namespace not package pass private
  protected pub public raise return static struct switch the throw throws try typeof use using var while with
  yield`.split(/\s+/),
)

/** The names in the code, without keywords and very common names. */
const distinctiveNames = (code: string): string[] =>
  [...new Set(code.match(NAME))].filter(name => !KEYWORDS.has(name.toLowerCase()) && !isUbiquitous(name))

const normaliseNames = (names: string[]): Set<string> =>
  new Set(names.map(name => name.toLowerCase().replaceAll('_', '')))

/** A lesson without code is matched by the names in its text. */
const lastLines = ({ code, comment }: Example, lines: number): string =>
  (code || comment).split('\n').slice(-lines).join('\n')

/** Whether an example shares enough names with the code. BM25 alone returns its best match, however poor. */
function resembles(wanted: Set<string>, example: Example): boolean {
  const namesIn = (lines: number): Set<string> => normaliseNames(distinctiveNames(lastLines(example, lines)))
  const shares = (names: Set<string>, needed: number): boolean =>
    [...names].filter(name => wanted.has(name)).length >= Math.max(needed, MIN_SHARED_NAMES)
  const [all, commented] = [namesIn(MATCHED_LINES), namesIn(1)]
  return shares(all, MIN_SHARE * Math.min(all.size, wanted.size)) || shares(commented, commented.size)
}

/** Indexes examples that are already masked and shortened. Only those that are `allowed` are recalled. */
export function createMemory<Item extends Example>(examples: Item[], allowed: (item: Item) => boolean): Memory {
  const index = new Bm25(examples, example => lastLines(example, MATCHED_LINES))
  const search = (code: string) => {
    const names = distinctiveNames(code)
    return { code, wanted: normaliseNames(names), ranking: index.nearest(names.join(' '), MAX_RANKED) }
  }
  let last = search('')
  return {
    recall(code, lens) {
      // The last search is cached, because each commentator asks about the same code with its own lens.
      if (code !== last.code) last = search(code)
      const shown: Item[] = []
      for (const example of last.ranking) {
        if ((lens && example.lens !== lens) || shown.some(({ comment }) => comment === example.comment)) continue
        if (resembles(last.wanted, example) && allowed(example) && shown.push(example) === MAX_EXAMPLES) break
      }
      return shown
    },
  }
}
