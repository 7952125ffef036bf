import { LRUCache } from 'lru-cache'
import { splitLines } from '../domain/change.ts'
import { isNotebook, notebookSource } from '../domain/notebook.ts'
import type { SearchMatch, Snapshot } from '../domain/repository.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import type { MaskNumbers } from './mask-numbers.ts'
import { KEPT_LINE_LENGTH, type MaskedText, maskSecrets } from './masking.ts'

const CACHED_CHARACTERS = 12_000_000
/** The factor by which a search is widened when too many of its matches are hidden. */
const LIMIT_GROWTH = 16

/** Wraps a snapshot so that reads and searches do not see the outputs of notebooks. */
function withoutOutputs(snapshot: Snapshot): Snapshot {
  const read: Snapshot['read'] = async path => {
    const text = await snapshot.read(path)
    return text && isNotebook(path) ? notebookSource(text) : text
  }
  return {
    ...snapshot,
    read,
    async search(query) {
      const { matches, truncated } = await snapshot.search(query)
      const paths = [...new Set(matches.map(match => match.path))].filter(isNotebook)
      const notebooks = new Map(
        await Promise.all(paths.map(async path => [path, splitLines((await read(path)) ?? '')] as const)),
      )
      const shown = matches.flatMap(match => {
        const lines = notebooks.get(match.path)
        const text = lines?.[match.line - 1]
        return !lines ? match : text ? { ...match, text } : []
      })
      return { matches: shown, truncated }
    },
  }
}

/** Wraps a commit so that withheld files do not exist and secrets are masked. Models read commits only through this. */
export function redactSnapshot(
  commit: Snapshot,
  scan: SecretScanner,
  isWithheld: (path: string) => boolean,
  numbers?: MaskNumbers,
): Snapshot {
  const snapshot = withoutOutputs(commit)
  const isOpen = (path: string): boolean => !isWithheld(path)
  const cache = new LRUCache<string, MaskedText>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ text }) => text.length + 1,
  })
  const readMasked = async (path: string): Promise<MaskedText | undefined> => {
    const known = cache.get(path)
    if (known || !isOpen(path)) return known
    const text = await snapshot.read(path)
    if (text === undefined) return undefined
    const result = await maskSecrets(path, text, scan, KEPT_LINE_LENGTH, numbers)
    cache.set(path, result)
    return result
  }
  // These are kept after the texts leave the cache, because every search needs them for every matching file.
  const hidden = new Map<string, Promise<Set<number> | undefined>>()
  const hiddenLines = (path: string): Promise<Set<number> | undefined> => {
    const lines = hidden.get(path) ?? readMasked(path).then(text => text && new Set(text.lines.keys()))
    hidden.set(path, lines)
    lines.catch(() => hidden.delete(path))
    return lines
  }
  /** Drops matches on lines with a secret. Otherwise, repeated searches could reveal it one character at a time. */
  const firstVisible = async (matches: SearchMatch[], count: number): Promise<SearchMatch[]> => {
    const open = matches.filter(match => isOpen(match.path))
    let visible: SearchMatch[] = []
    for (let start = 0; start < open.length && visible.length < count; start += count) {
      const some = open.slice(start, start + count)
      const names = [...new Set(some.map(match => match.path))]
      const files = new Map(await Promise.all(names.map(async path => [path, await hiddenLines(path)] as const)))
      visible = visible.concat(some.filter(({ path, line }) => files.get(path)?.has(line) === false))
    }
    return visible
  }
  let paths: Promise<string[]> | undefined
  return {
    paths: () => (paths ??= snapshot.paths().then(all => all.filter(isOpen))),
    read: async path => (await readMasked(path))?.text,
    // Search until enough matches are visible, so that hidden ones neither crowd them out nor show in `truncated`.
    async search(query) {
      for (let limit = query.limit + 1; ; limit *= LIMIT_GROWTH) {
        const found = await snapshot.search({ ...query, limit })
        const visible = await firstVisible(found.matches, query.limit + 1)
        const truncated = visible.length > query.limit
        if (truncated || !found.truncated) return { matches: visible.slice(0, query.limit), truncated }
      }
    },
  }
}
