// An in-memory index of the words in a revision. Without it, a review of 500 files takes over twice the CPU time.
// To measure that, run scripts/benchmarks/scale.ts with SEARCHES_BEFORE_INDEX in search.ts set to Infinity.
import { getOrCreate } from '../../domain/collections.ts'
import type { SearchMatch, SearchQuery } from '../../domain/repository.ts'
import { listTree, SNIFFED_BYTES } from '../git/blobs.ts'
import type { Git } from '../git/git.ts'

/** A larger tree is not indexed, because it would take too much memory. */
const MAX_TREE_BYTES = 64 * 1024 * 1024
const BUCKETS = 2 ** 20
/** Longer lines and larger files are left to `git grep`. A slow pattern can be timed out there, but not here. */
const MAX_TESTED_LENGTH = 400
const MAX_TESTED_FILE_BYTES = 256 * 1024
const COMMON_WORD_USES = 100
const LINE_FEED = 10
const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))))

export interface WordIndex {
  /** The matches by file, in order, up to one more than the limit. Undefined means that git must search that file. */
  search(query: SearchQuery, isWanted: (path: string) => boolean): Map<string, SearchMatch[] | undefined>
  bytesOf(path: string): Buffer | undefined
}

interface File {
  path: string
  start: number
  end: number
}

interface Line {
  file: File
  start: number
  end: number
}

interface Tree {
  /** Every file, one after another, each between line feeds. */
  bytes: Buffer
  files: File[]
}

async function readTree(git: Git, revision: string): Promise<Tree | undefined> {
  const ids: string[] = []
  const files: File[] = []
  let end = 0
  for (const { path, id, size } of (await listTree(git, revision, { withSizes: true })).files) {
    const start = end + '-\n'.length
    end = start + size + '\n'.length
    ids.push(id)
    files.push({ path, start, end })
  }
  if (!(end <= MAX_TREE_BYTES)) return undefined
  const bytes = Buffer.alloc(end)
  let filled = 0
  await git.bytes(['cat-file', '--batch=-', '--buffer'], {
    input: `${ids.join('\n')}\n`,
    onOutput: chunk => (filled += chunk.copy(bytes, filled)),
  })
  return filled === end ? { bytes, files } : undefined
}

function eachWord(bytes: Buffer, visit: (bucket: number, offset: number) => void): void {
  for (let offset = 0; offset < bytes.length; offset++) {
    const start = offset
    let hash = 0
    for (; IS_WORD[bytes[offset] ?? 0]; offset++) hash = Math.imul(hash ^ (bytes[offset] ?? 0), 0x01000193)
    if (offset > start) visit((hash >>> 0) % BUCKETS, start)
  }
}

/** Returns a look-up from words to sorted offsets, by hash bucket. A collision only costs more regex tests. */
function buildOffsetTable(bytes: Buffer): (words: string[]) => Map<number, Uint32Array> {
  const bounds = new Uint32Array(BUCKETS)
  const advance = (bucket: number): number => (bounds[bucket] = (bounds[bucket] ?? 0) + 1)
  eachWord(bytes, advance)
  let total = 0
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    const count = bounds[bucket] ?? 0
    bounds[bucket] = total
    total += count
  }
  const offsets = new Uint32Array(total)
  eachWord(bytes, (bucket, offset) => (offsets[advance(bucket) - 1] = offset))
  return words => {
    const runs = new Map<number, Uint32Array>()
    eachWord(Buffer.from(words.join(' ')), bucket =>
      runs.set(bucket, offsets.subarray(bounds[bucket - 1] ?? 0, bounds[bucket])),
    )
    return runs
  }
}

function mergeOffsets(runs: Uint32Array[]): Uint32Array {
  const joined = new Uint32Array(runs.reduce((sum, run) => sum + run.length, 0))
  let filled = 0
  for (const run of runs) {
    joined.set(run, filled)
    filled += run.length
  }
  return joined.sort()
}

/** Yields each line that contains an offset, once and in order. After a line that needs git, its file is skipped. */
function* linesAt({ bytes, files }: Tree, offsets: Uint32Array): Generator<Line> {
  let [index, done] = [0, 0]
  for (const offset of offsets) {
    if (offset < done) continue
    while ((files[index]?.end ?? Infinity) <= offset) index++
    const file = files[index]
    if (!file) return
    // The scan stops at the length limit, because a minified file has nearly every word, on very long lines.
    let [start, end] = [offset, offset]
    while (bytes[start - 1] !== LINE_FEED && end - start <= MAX_TESTED_LENGTH) start--
    while (bytes[end] !== LINE_FEED && end - start <= MAX_TESTED_LENGTH) end++
    const line = { file, start, end }
    done = needsGitGrep(line) ? file.end : end
    yield line
  }
}

const needsGitGrep = ({ file, start, end }: Line): boolean =>
  end - start > MAX_TESTED_LENGTH || file.end - file.start > MAX_TESTED_FILE_BYTES

/** Matches bytes, as git does. 0xA0 is replaced because JavaScript counts it as white space and git does not. */
const mayMatch = ({ bytes }: Tree, line: Line, regex: RegExp): boolean =>
  needsGitGrep(line) || regex.test(bytes.toString('latin1', line.start, line.end).replaceAll('\xA0', '\xA1'))

/** Caches which lines with a common word match `shape`, because every bundle searches for the same common words. */
function createShapeFilter(tree: Tree): (shape: string | undefined, bucket: number, run: Uint32Array) => Uint32Array {
  const cache = new Map<string, Uint32Array>()
  return (shape, bucket, run) => {
    if (shape === undefined || run.length < COMMON_WORD_USES) return run
    return getOrCreate(cache, `${bucket} ${shape}`, () => {
      const regex = new RegExp(shape, 's')
      const starts: number[] = []
      for (const line of linesAt(tree, run)) if (mayMatch(tree, line, regex)) starts.push(line.start)
      return Uint32Array.from(starts)
    })
  }
}

function lineNumber(bytes: Buffer, file: File, start: number): number {
  let line = 1
  for (let offset = file.start; offset < start; offset++) if (bytes[offset] === LINE_FEED) line++
  return line
}

/** Loads a revision into memory, so that a search tests only the lines with its words. Undefined if too large. */
export async function indexWords(git: Git, revision: string): Promise<WordIndex | undefined> {
  const tree = await readTree(git, revision)
  if (!tree) return undefined
  const { bytes } = tree
  const offsetsOf = buildOffsetTable(bytes)
  const filter = createShapeFilter(tree)
  const isBinary = ({ start, end }: File): boolean =>
    bytes.subarray(start, Math.min(start + SNIFFED_BYTES, end)).includes(0)

  const search: WordIndex['search'] = ({ pattern, words = [], shape, limit }, isWanted) => {
    const regex = new RegExp(pattern, 's')
    const found: ReturnType<WordIndex['search']> = new Map()
    let count = 0
    let skippedFile: File | undefined
    const runs = [...offsetsOf(words)].map(([bucket, run]) => filter(shape, bucket, run))
    for (const line of linesAt(tree, mergeOffsets(runs))) {
      const { file, start, end } = line
      if (count > limit) break
      if (file === skippedFile || !mayMatch(tree, line, regex)) continue
      const { path } = file
      if (!found.has(path) && (!isWanted(path) || isBinary(file))) skippedFile = file
      else if (needsGitGrep(line)) found.set(path, undefined)
      else {
        const text = bytes.toString('utf8', start, end).replace(/^\uFEFF|\r$/g, '')
        found.set(path, [...(found.get(path) ?? []), { path, line: lineNumber(bytes, file, start), text }])
        count++
      }
    }
    return found
  }
  const byPath = new Map(tree.files.map(file => [file.path, file]))
  return {
    search,
    bytesOf(path) {
      const file = byPath.get(path)
      return file && bytes.subarray(file.start, file.end - '\n'.length)
    },
  }
}
