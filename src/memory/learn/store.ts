import { z } from 'zod'
import { parseJson } from '../../agent/json.ts'
import { getOrCreate } from '../../domain/collections.ts'
import { UsageError } from '../../domain/errors.ts'
import type { Lens } from '../../domain/finding.ts'
import { digest, normaliseCode } from '../../domain/fingerprint.ts'
import { MAX_FILE_BYTES } from '../../domain/limits.ts'
import { malformed } from '../dataset-records.ts'
import { MEMORY_VERSION } from '../dataset.ts'
import { MAX_PARTS, type MemoryEntry, memoryFilePaths, parseMemory, serializeEntry } from '../memory-file.ts'

const RANGE = /(\d{1,7})(?:-(\d{1,7}))?/g
/** Leaves room for the header and for the team's edits. */
const PART_BYTES = MAX_FILE_BYTES * 0.75
const HEADER = /"plumbline"\s*:\s*"memory"/
const ID_LENGTH = 10

const EMPTY_HEADER = { plumbline: 'memory', version: MEMORY_VERSION }

const headerSchema = z.looseObject({
  /** For each repository, the pull requests that have been read, as in `1-4 7`. */
  read: z.record(z.string(), z.string().regex(/^[\d -]*$/)).optional(),
  /** A short digest of each dataset row that has been imported. */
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

/** Records which sources have been read, so that rows which the team deletes are not added again. */
class LearningProgress {
  readonly imported: Set<string>
  readonly #header: Header
  readonly #read = new Map<string, Set<number>>()

  constructor(header: Header) {
    this.#header = { ...EMPTY_HEADER, ...header }
    for (const [name, ranges] of Object.entries(header.read ?? {})) this.#read.set(name, new Set(parseRanges(ranges)))
    this.imported = new Set(header.imported?.match(/\S+/g))
  }

  /** The numbers of a repository's pull requests that have been read. The caller adds to the returned set. */
  pullsReadIn(repository: string): Set<number> {
    return getOrCreate(this.#read, repository.toLowerCase(), () => new Set())
  }

  toJSON(): Header {
    const read = [...this.#read].filter(([, numbers]) => numbers.size > 0)
    const ranges = read.map(([name, numbers]) => [name, formatRanges(numbers)] as const)
    return {
      ...this.#header,
      read: read.length > 0 ? Object.fromEntries(ranges) : undefined,
      imported: [...this.imported].join(' ') || undefined,
    }
  }
}

export interface MemoryFiles {
  read(path: string): string | undefined
  /** Must be atomic, so that an interrupted run leaves no partial file. */
  write(path: string, text: string): void
}

interface Part {
  path: string
  /** The file's lines. The header and dropped rows are blanked, so that other lines keep their indexes. */
  lines: string[]
  lineEnd: string
  bytes: number
  header: string
  isChanged: boolean
}

export const entryId = ({ code, comment }: Pick<MemoryEntry, 'code' | 'comment'>): string =>
  digest([normaliseCode(code), normaliseCode(comment).toLowerCase()], ID_LENGTH)

/** The memory files, open for `learn` to edit. Rows that `learn` does not touch keep their bytes and order. */
export class MemoryStore {
  readonly progress: LearningProgress
  readonly #files: MemoryFiles
  readonly #parts: Part[]
  readonly #places = new Map<MemoryEntry, { part: Part; index: number }>()
  readonly #ids = new Set<string>()

  constructor(path: string, files: MemoryFiles) {
    this.#files = files
    this.#parts = memoryFilePaths(path).map(name => this.#open(name, files.read(name) ?? ''))
    this.progress = new LearningProgress(headerSchema.parse(JSON.parse(this.#parts[0]!.header)))
  }

  get entries(): MemoryEntry[] {
    return [...this.#places.keys()]
  }

  /** Adds an entry, unless the memory already has the same comment on the same code. */
  add(entry: MemoryEntry): void {
    const id = entryId(entry)
    if (this.#ids.has(id)) return
    const line = serializeEntry(entry)
    const bytes = Buffer.byteLength(line) + 1
    const part = this.#parts.find(({ bytes: used }) => used + bytes <= PART_BYTES)
    if (!part)
      throw new UsageError(`The memory is full, at ${MAX_PARTS} files. Delete old rows, or learn from fewer comments.`)
    this.#ids.add(id)
    this.#places.set(entry, { part, index: part.lines.push(line) - 1 })
    part.bytes += bytes
    part.isChanged = true
  }

  /** Sets an entry's lens, or removes the entry if `lens` is undefined. */
  setLens(entry: MemoryEntry, lens: Lens | undefined): void {
    const place = this.#places.get(entry)
    if (!place) return
    const { part, index } = place
    part.lines[index] = lens ? JSON.stringify({ ...(JSON.parse(part.lines[index] ?? '') as object), lens }) : ''
    part.isChanged = true
    if (lens) entry.lens = lens
    else this.#places.delete(entry)
  }

  /** Writes the first file last, so that its header never records progress whose rows were not saved. */
  save(): void {
    for (const part of this.#parts.toReversed()) {
      const header = part === this.#parts[0] ? JSON.stringify(this.progress) : part.header
      if (!part.isChanged && header === part.header) continue
      this.#files.write(part.path, [header, ...part.lines.filter(Boolean), ''].join(part.lineEnd))
      Object.assign(part, { header, isChanged: false })
    }
  }

  #open(path: string, text: string): Part {
    const entries = parseMemory({ path, text })
    const lines = text.split(/\r\n?|\n/)
    const at = lines.findIndex(line => HEADER.test(line))
    const fields = at === -1 ? EMPTY_HEADER : parseJson(lines[at] ?? '')
    if (!headerSchema.safeParse(fields).success)
      throw malformed(path, at + 1, 'the header is damaged. Restore it from git, or remove `read` and `imported`.')
    if (at !== -1) lines[at] = ''
    const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
    const header = JSON.stringify(fields)
    const part = { path, lines, lineEnd, bytes: Buffer.byteLength(text), header, isChanged: false }
    for (const entry of entries) {
      this.#places.set(entry, { part, index: entry.line - 1 })
      this.#ids.add(entryId(entry))
    }
    return part
  }
}
