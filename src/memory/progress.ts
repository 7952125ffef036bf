import { z } from 'zod'
import { MEMORY_VERSION } from './dataset.ts'

const RANGE = /(\d{1,7})(?:-(\d{1,7}))?/g

export const EMPTY_HEADER = { plumbline: 'memory', version: MEMORY_VERSION }

export const headerSchema = z.looseObject({
  /** For each repository, the pull requests that have been read, as in `1-4 7`. */
  read: z.record(z.string(), z.string().regex(/^[\d -]*$/)).optional(),
  /** A short digest of each dataset row that has been taken. */
  imported: z.string().optional(),
})
type Header = z.infer<typeof headerSchema>

const parseRanges = (ranges: string): number[] =>
  [...ranges.matchAll(RANGE)].flatMap(([, first, last = first]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, index) => Number(first) + index),
  )

function formatRanges(numbers: Set<number>): string {
  const firsts = [...numbers].filter(number => !numbers.has(number - 1)).sort((a, b) => a - b)
  const ranges = firsts.map(first => {
    let last = first
    while (numbers.has(last + 1)) last++
    return last === first ? first : `${first}-${last}`
  })
  return ranges.join(' ')
}

/** What has been learnt from already, whether or not the team has kept the rows. It is the memory's header. */
export class LearningProgress {
  readonly imported: Set<string>
  readonly #header: Header
  readonly #read: Map<string, Set<number>>

  constructor(header: Header) {
    this.#header = { ...EMPTY_HEADER, ...header }
    this.#read = new Map(
      Object.entries(header.read ?? {}).map(([name, ranges]) => [name, new Set(parseRanges(ranges))]),
    )
    this.imported = new Set(header.imported?.match(/\S+/g))
  }

  /** The numbers of a repository's pull requests that have been read. Add to it. */
  pullsReadIn(repository: string): Set<number> {
    const numbers = this.#read.get(repository.toLowerCase()) ?? new Set()
    this.#read.set(repository.toLowerCase(), numbers)
    return numbers
  }

  toJSON(): Header {
    const read = [...this.#read].flatMap(([name, numbers]) =>
      numbers.size > 0 ? [[name, formatRanges(numbers)] as const] : [],
    )
    return {
      ...this.#header,
      read: read.length > 0 ? Object.fromEntries(read) : undefined,
      imported: [...this.imported].join(' ') || undefined,
    }
  }
}
