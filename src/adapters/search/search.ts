import { scopeMatcher } from '../../domain/globs.ts'
import type { SearchMatch, SearchQuery, SearchResult } from '../../domain/repository.ts'
import type { Git } from '../git/git.ts'
import { gitGrep } from './git-grep.ts'
import type { CandidateFinder } from './ripgrep.ts'
import { indexWords, type WordIndex } from './word-index.ts'

/** Building the index costs about as much as this many searches without it. */
const SEARCHES_BEFORE_INDEX = 8

interface SearchTarget {
  git: Git
  findCandidates: CandidateFinder
  revision: string
  tracked: string[]
}

type PathFilter = (path: string) => boolean

async function searchWithRipgrep(
  { git, findCandidates, revision, tracked }: SearchTarget,
  { pattern, limit }: SearchQuery,
  isWanted: PathFilter,
): Promise<SearchMatch[]> {
  const possible = await findCandidates(revision, pattern)
  const files = (possible ? tracked.filter(path => possible.has(path)) : tracked).filter(isWanted)
  return files.length > 0 ? gitGrep({ git, revision, files, pattern, limit }) : []
}

async function searchWithIndex(
  { git, revision }: SearchTarget,
  query: SearchQuery,
  isWanted: PathFilter,
  index: WordIndex,
): Promise<SearchMatch[]> {
  const found = index.search(query, isWanted)
  const files = [...found].flatMap(([path, matches]) => (matches ? [] : [path]))
  const byGit = files.length > 0 ? await gitGrep({ git, revision, files, ...query }) : []
  return [...found].flatMap(([path, matches]) => matches ?? byGit.filter(match => match.path === path))
}

export interface RevisionSearch {
  search(query: SearchQuery): Promise<SearchResult>
  /** A file's bytes, if the word index has been built. */
  cachedBytes(path: string): Buffer | undefined
}

/** Searches with ripgrep and git at first. After several searches for words, it builds an index and uses that. */
export function createRevisionSearch(target: SearchTarget): RevisionSearch {
  let indexing: Promise<WordIndex | undefined> | undefined
  let built: WordIndex | undefined
  let searches = 0
  return {
    async search(query) {
      const { pattern, paths, words, limit } = query
      if (/[\0\n]/.test(pattern)) throw new Error('a pattern must be one line')
      const isWanted = scopeMatcher(paths ?? [])
      if (words && ++searches > SEARCHES_BEFORE_INDEX)
        built = await (indexing ??= indexWords(target.git, target.revision).catch(() => undefined))
      const matches = await (words && built
        ? searchWithIndex(target, query, isWanted, built)
        : searchWithRipgrep(target, query, isWanted))
      return { matches: matches.slice(0, limit), truncated: matches.length > limit }
    },
    cachedBytes: path => built?.bytesOf(path),
  }
}
