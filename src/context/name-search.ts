// Searches for a name that a model asked about.
import { posix } from 'node:path'
import { handWrittenPathTest } from '../dispatch/generated.ts'
import { isProsePath, isTestPath } from '../domain/paths.ts'
import type { SearchMatch, SearchResult } from '../domain/repository.ts'
import type { Definition } from '../domain/syntax.ts'
import { languageOf } from './languages.ts'
import type { SourceFile } from './source-file.ts'
import type { ContextSources } from './sources.ts'

const MAX_MATCHES = 300
const MAX_NEARBY_FILES = 50
/** A file's name could be a glob that takes hours to match. */
const GLOB_SYNTAX = /[*?{(]/
const MAX_NAME_LENGTH = 200
const WORD = /[\p{L}\p{N}_]+(?:[-$][\p{L}\p{N}_]+)*/gu

export type NameSources = Pick<ContextSources, 'change' | 'head' | 'syntax'>

export interface Name {
  word: string
  /** The type, object or module written before the word. */
  owner: string | undefined
  /** Matches the whole word, in both PCRE and JavaScript. */
  pattern: string
}

/** Reads `name`, `name()`, `Type::name`, `obj.name` and the like. */
export function parseName(text: string): Name | undefined {
  if (text.length > MAX_NAME_LENGTH) return undefined
  const words =
    text
      .replace(/(?<=[\w>!?])\([^()]*\)|<[^<>]*>/g, '')
      .replace(/(?<=\w)\(.*/, '')
      .match(WORD) ?? []
  const word = words.at(-1)
  return word === undefined
    ? undefined
    : {
        word,
        owner: words.at(-2)?.replace(/^(?:self|this|cls)$/i, '') || undefined,
        pattern: `(?<!\\w)${word.replaceAll('$', '\\$')}(?!\\w)`,
      }
}

/** The definitions of the name in a file's outline, each with the line that holds the name. */
export function outlined({ outline, lines }: SourceFile, name: Name): (Definition & { line: number })[] {
  const pattern = new RegExp(name.pattern)
  return (outline?.definitions ?? [])
    .filter(each => each.name.replace(/^[#$]|[?!]$/, '') === name.word)
    .map(each => {
      const offset = lines.slice(each.startLine - 1, each.endLine).findIndex(text => pattern.test(text))
      return { ...each, line: each.startLine + Math.max(offset, 0) }
    })
}

/** Sorts by the first key that differs, lowest first, and otherwise keeps the order. */
export function sortByKeys<Item>(items: Item[], keysOf: (item: Item) => (number | boolean)[]): Item[] {
  return items
    .map(item => ({ item, keys: keysOf(item).map(Number) }))
    .sort((a, b) => a.keys.map((key, index) => key - (b.keys[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ item }) => item)
}

const foldersOf = (path: string): string[] => path.split('/').map((_, index, steps) => steps.slice(0, index).join('/'))

const kindOf = (path: string): unknown => languageOf(path) ?? posix.extname(path)

export interface NamePlace {
  /** 0 for code, 1 for tests, and 2 for prose and generated files. */
  tier: number
  /** No changed file is in this file's language. */
  isForeign: boolean
  /** Lower is nearer to the changed files. */
  distance: number
}

export async function placeFinder({ change, head }: NameSources): Promise<(path: string) => NamePlace> {
  const isHandWritten = await handWrittenPathTest(head)
  const changed = new Set(change.files.map(file => file.path))
  const [folders, kinds] = [new Set([...changed].flatMap(foldersOf)), new Set([...changed].map(kindOf))]
  return path => ({
    tier: isProsePath(path) || !isHandWritten(path) ? 2 : Number(isTestPath(path)),
    isForeign: !kinds.has(kindOf(path)),
    distance: changed.has(path) ? 0 : 1 + 1 / foldersOf(path).filter(folder => folders.has(folder)).length,
  })
}

/** A search is cut in the order of paths, so a cut one is repeated in the changed files and in their folders. */
export async function searchName(
  { word }: Name,
  pattern: string,
  { head, change }: NameSources,
  paths: string[] = [],
): Promise<SearchResult> {
  const query = { pattern, words: /^\w+$/.test(word) ? [word] : undefined, limit: MAX_MATCHES }
  const all = await head.search({ ...query, paths })
  if (!all.truncated || paths.length > 0) return all
  const files = change.files
    .filter(file => !GLOB_SYNTAX.test(file.path))
    .slice(0, MAX_NEARBY_FILES)
    .map(file => `/${file.path}`)
  if (files.length === 0) return all
  const folders = [...new Set(files.map(file => `${posix.dirname(file).replace(/\/$/, '')}/*${posix.extname(file)}`))]
  const nearby = await Promise.all([files, folders].map(near => head.search({ ...query, paths: near })))
  const matches = [...nearby, all].flatMap(result => result.matches)
  const distinct = new Map<string, SearchMatch>(matches.map(match => [`${match.line} ${match.path}`, match]))
  return { matches: [...distinct.values()], truncated: true }
}
