import { scopeMatcher } from '../../domain/globs.ts'
import type { SearchMatch, SearchQuery, SearchResult } from '../../domain/repository.ts'
import type { Git } from '../git/git.ts'
import { gitGrep } from './git-grep.ts'
import { indexWords, type WordIndex } from './word-index.ts'

/** Building the index costs about as much as this many searches without it. */
const SEARCHES_BEFORE_INDEX = 8

export interface RevisionSearch {
  search(query: SearchQuery): Promise<SearchResult>
  /** A file's bytes, if the word index has been built. */
  cachedBytes(path: string): Buffer | undefined
}

/** Searches with git at first. After several searches for words, it builds an index and uses that. */
export function createRevisionSearch(git: Git, revision: string, tracked: string[]): RevisionSearch {
  let indexing: Promise<WordIndex | undefined> | undefined
  let index: WordIndex | undefined
  let searches = 0

  const grep = async (files: string[], { pattern, limit }: SearchQuery): Promise<SearchMatch[]> =>
    files.length > 0 ? gitGrep({ git, revision, files, pattern, limit }) : []

  async function findMatches(query: SearchQuery): Promise<SearchMatch[]> {
    const isWanted = scopeMatcher(query.paths ?? [])
    if (query.words && ++searches > SEARCHES_BEFORE_INDEX)
      index = await (indexing ??= indexWords(git, revision).catch(() => undefined))
    if (!query.words || !index) return grep(tracked.filter(isWanted), query)
    const found = [...index.search(query, isWanted)]
    const leftToGit = found.flatMap(([path, matches]) => (matches ? [] : [path]))
    const byGit = await grep(leftToGit, query)
    return found.flatMap(([path, matches]) => matches ?? byGit.filter(match => match.path === path))
  }

  return {
    async search(query) {
      if (/[\0\n]/.test(query.pattern)) throw new Error('a pattern must be one line')
      const matches = await findMatches(query)
      return { matches: matches.slice(0, query.limit), truncated: matches.length > query.limit }
    },
    cachedBytes: path => index?.bytesOf(path),
  }
}
