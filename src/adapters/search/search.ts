import { scopeMatcher } from '../../domain/globs.ts'
import type { SearchMatch, SearchQuery, SearchResult } from '../../domain/repository.ts'
import type { Git } from '../git/git.ts'
import { gitGrep } from './git-grep.ts'
import type { Narrower } from './ripgrep.ts'
import { indexWords, type WordIndex } from './word-index.ts'

/** An index costs about as much as this many searches without one. */
const SEARCHES_BEFORE_INDEX = 8

interface Searcher {
  git: Git
  narrow: Narrower
  revision: string
  tracked: string[]
}

type Wanted = (path: string) => boolean

async function byRipgrep(
  { git, narrow, revision, tracked }: Searcher,
  { pattern, limit }: SearchQuery,
  isWanted: Wanted,
): Promise<SearchMatch[]> {
  const possible = await narrow(revision, pattern)
  const files = (possible ? tracked.filter(path => possible.has(path)) : tracked).filter(isWanted)
  return files.length > 0 ? gitGrep({ git, revision, files, pattern, limit }) : []
}

async function byIndex(
  { git, revision }: Searcher,
  query: SearchQuery,
  isWanted: Wanted,
  index: WordIndex,
): Promise<SearchMatch[]> {
  const found = index.search(query, isWanted)
  const files = [...found].flatMap(([path, matches]) => (matches ? [] : [path]))
  const byGit = files.length > 0 ? await gitGrep({ git, revision, files, ...query }) : []
  return [...found].flatMap(([path, matches]) => matches ?? byGit.filter(match => match.path === path))
}

export interface RevisionSearch {
  search(query: SearchQuery): Promise<SearchResult>
  /** A file's bytes, once the index holds them. */
  held(path: string): Buffer | undefined
}

/** Each bundle looks up names, so without an index a large change would read the repository over and over. */
export function revisionSearch(searcher: Searcher): RevisionSearch {
  let indexing: Promise<WordIndex | undefined> | undefined
  let built: WordIndex | undefined
  let searches = 0
  return {
    async search(query) {
      const { pattern, paths, words, limit } = query
      if (/[\0\n]/.test(pattern)) throw new Error('a pattern must be one line')
      const isWanted = scopeMatcher(paths ?? [])
      if (words && ++searches > SEARCHES_BEFORE_INDEX)
        built = await (indexing ??= indexWords(searcher.git, searcher.revision).catch(() => undefined))
      const matches = await (words && built
        ? byIndex(searcher, query, isWanted, built)
        : byRipgrep(searcher, query, isWanted))
      return { matches: matches.slice(0, limit), truncated: matches.length > limit }
    },
    held: path => built?.bytesOf(path),
  }
}
