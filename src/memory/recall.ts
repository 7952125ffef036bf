import { isUbiquitous } from '../context/names.ts'
import type { Example, Memory } from '../domain/example.ts'
import { Bm25 } from './bm25.ts'

const MAX_EXAMPLES = 3
/** How far down BM25's ranking to look for them. */
const MAX_RANKED = 200
/** A comment is about the end of its hunk. The lines above are only shown. */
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

/** Without those that all code has. */
const distinctiveNames = (code: string): string[] =>
  [...new Set(code.match(NAME))].filter(name => !KEYWORDS.has(name.toLowerCase()) && !isUbiquitous(name))

const normaliseNames = (names: string[]): Set<string> =>
  new Set(names.map(name => name.toLowerCase().replaceAll('_', '')))

const lastLines = ({ code }: Example, lines: number): string => code.split('\n').slice(-lines).join('\n')

/** BM25 always has a nearest example, however far away it is. */
function resembles(wanted: Set<string>, example: Example): boolean {
  const namesIn = (lines: number): Set<string> => normaliseNames(distinctiveNames(lastLines(example, lines)))
  const shares = (names: Set<string>, needed: number): boolean =>
    [...names].filter(name => wanted.has(name)).length >= Math.max(needed, MIN_SHARED_NAMES)
  const [all, commented] = [namesIn(MATCHED_LINES), namesIn(1)]
  return shares(all, MIN_SHARE * Math.min(all.size, wanted.size)) || shares(commented, commented.size)
}

/** `examples` are masked and short. One that is not `allowed` is never recalled. */
export function createMemory<Item extends Example>(examples: Item[], allowed: (item: Item) => boolean): Memory {
  const index = new Bm25(examples, example => lastLines(example, MATCHED_LINES))
  const search = (code: string): { code: string; wanted: Set<string>; ranking: Item[] } => {
    const names = distinctiveNames(code)
    return { code, wanted: normaliseNames(names), ranking: index.nearest(names.join(' '), MAX_RANKED) }
  }
  let last = search('')
  return {
    recall(code, lens) {
      // A panel asks about the same code once for each lens.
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
