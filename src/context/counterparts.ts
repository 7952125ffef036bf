import { posix } from 'node:path'
import type { Bundle } from '../domain/bundle.ts'
import type { Change, ChangedFile } from '../domain/change.ts'
import { getOrCreate, groupBy } from '../domain/collections.ts'
import { isTestPath, stemOf } from '../domain/paths.ts'
import type { OtherHunk } from './candidates.ts'
import { languageOf } from './languages.ts'
import { showPath } from './numbered-diff.ts'
import { RANK } from './tuning.ts'

const HEADER = /\.h(?:h|pp|xx)?$/
const MAX_HUNKS = 40

const kindOf = (path: string): string => (isTestPath(path) ? 'test' : HEADER.test(path) ? 'header' : 'source')

/** Cached, because every bundle of a change needs the same index. */
const indexes = new WeakMap<Change, Map<string, ChangedFile[]>>()

function filesWithSameStem(change: Change, path: string): ChangedFile[] {
  const index = getOrCreate(indexes, change, () => groupBy(change.files, file => stemOf(file.path)))
  return index.get(stemOf(path)) ?? []
}

/** Picks the file that shares the most folder names with `path`. A tie picks none. */
function closest(path: string, files: ChangedFile[]): ChangedFile[] {
  const foldersOf = (file: string): string[] => posix.dirname(file).split('/')
  const folders = new Set(foldersOf(path))
  const byShared = groupBy(files, file => foldersOf(file.path).filter(name => folders.has(name)).length)
  const top = byShared.get(Math.max(...byShared.keys())) ?? []
  return top.length === 1 ? top : []
}

/** The changes to each file's test, header or source file, if a different bundle reviews them. */
export function counterpartHunks({ parts }: Bundle, change: Change): OtherHunk[] {
  const taken = new Set(parts.map(part => part.file.path))
  return parts.flatMap(({ file: { path } }) => {
    const language = languageOf(path)
    const others = filesWithSameStem(change, path).filter(
      file => file.hunks.length > 0 && kindOf(file.path) !== kindOf(path) && languageOf(file.path) === language,
    )
    return [...groupBy(others, file => kindOf(file.path))].flatMap(([kind, files]) =>
      closest(path, files).flatMap(file => {
        if (taken.has(file.path)) return []
        taken.add(file.path)
        const reason = `${kind} for ${showPath(posix.basename(path))}; its changes are reviewed separately`
        return file.hunks.slice(0, MAX_HUNKS).map(hunk => ({ rank: RANK.counterpart, file, hunk, reason }))
      }),
    )
  })
}
