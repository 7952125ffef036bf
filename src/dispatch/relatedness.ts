import { posix } from 'node:path'
import { groupBy } from '../domain/collections.ts'
import { compareText } from '../domain/finding.ts'
import { isTestPath, stemOf } from '../domain/paths.ts'

export const IMPORT_LINE = /^\s*(import|from|use|using|require|#\s*include)\b|\bfrom ['"]|\brequire\(|^\t"[\w./-]+"$/
const IMPORT_HEADER_LENGTH = 6000
const HEADER_FILE = /\.(h|hh|hpp|hxx)$/i

/** The words in a file's import lines. In any language, they suffice to tell which changed files it uses. */
export function importedNames(text: string): string[] {
  const lines = text.slice(0, IMPORT_HEADER_LENGTH).split('\n')
  const imports = lines.filter(line => IMPORT_LINE.test(line)).join(' ')
  return [...new Set(imports.toLowerCase().match(/[\w-]{3,}/g))]
}

/** Maps each key to its item, or to undefined if several items share the key. */
function uniqueBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item | undefined> {
  const index = new Map<string, Item | undefined>()
  for (const item of items) index.set(keyOf(item), index.has(keyOf(item)) ? undefined : item)
  return index
}

/**
 * Groups files by folder, putting a test or a header with its source file. The groups are ordered so that each is
 * followed by the groups that it imports.
 */
export function groupRelatedFiles<File extends { path: string; imports: string[] }>(files: File[]): File[][] {
  const isCompanion = (file: File): boolean => isTestPath(file.path) || HEADER_FILE.test(file.path)
  const sourceFiles = files.filter(file => !isCompanion(file))
  const sources = uniqueBy(sourceFiles, file => stemOf(file.path))
  const folderOf = (file: File): string =>
    posix.dirname((isCompanion(file) ? (sources.get(stemOf(file.path)) ?? file) : file).path)

  const placed = files.map(file => ({ file, folder: folderOf(file), stem: stemOf(file.path) }))
  placed.sort(
    (a, b) => compareText(a.folder, b.folder) || compareText(a.stem, b.stem) || compareText(a.file.path, b.file.path),
  )
  const groups = groupBy(placed, ({ folder }) => folder)

  const packages = uniqueBy([...groups.keys()], folder => posix.basename(folder).toLowerCase())
  const foldersNamed = (name: string): string[] => {
    const source = sources.get(name)
    const folder = source ? folderOf(source) : packages.get(name)
    return folder === undefined ? [] : [folder]
  }
  const ordered: File[][] = []
  const pending = [...groups.keys()].reverse()
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const group = groups.get(folder)?.map(({ file }) => file)
    if (!group) continue
    groups.delete(folder)
    ordered.push(group)
    pending.push(...new Set(group.flatMap(file => file.imports.flatMap(foldersNamed))))
  }
  return ordered
}
