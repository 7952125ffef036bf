import { posix } from 'node:path'
import { addedLineNumbers, type Change } from '../domain/change.ts'
import { messageOf } from '../domain/errors.ts'
import type { SearchMatch, SearchQuery, SearchResult } from '../domain/repository.ts'
import type { LoadedPart, Note } from './candidates.ts'
import { showPath } from './numbered-diff.ts'
import type { ContextSources } from './sources.ts'
import { RANK } from './tuning.ts'

const MAX_NAMED = 40

/** Tells the model that a search was incomplete, so that it can look the names up itself. */
export function incompleteSearch(what: 'uses' | 'definitions', names: string[]): Note[] {
  const unique = [...new Set(names)]
  const listed = unique.slice(0, MAX_NAMED).map(name => `\`${name}\``)
  const more = unique.length > MAX_NAMED ? ` and ${unique.length - MAX_NAMED} more names` : ''
  const note = `The search for ${what} of ${listed.join(', ')}${more} is incomplete. Others may exist.`
  return unique.length > 0 ? [{ rank: RANK.incompleteSearch, note }] : []
}

/** If the search fails, this notes it in the report, sets `failed` and searches only the folders of the changed files. */
export async function searchForContext(
  query: SearchQuery,
  parts: LoadedPart[],
  sources: ContextSources,
): Promise<SearchResult & { failed: boolean }> {
  try {
    return { ...(await sources.head.search(query)), failed: false }
  } catch (error) {
    const files = [...new Set(parts.map(({ file }) => file.path))]
    sources.note?.(
      `A search for related code failed (${messageOf(error)}), so the reviewer may have missed callers or definitions for ${files.map(showPath).join(', ')}.`,
    )
    const paths = files.map(file => (file.includes('/') ? `/${posix.dirname(file)}` : `/*${posix.extname(file)}`))
    const nearby = await sources.head.search({ ...query, paths }).catch(() => undefined)
    return { matches: nearby?.matches ?? [], truncated: true, failed: true }
  }
}

/** The matches that are on lines which the change added. */
export function addedMatches(matches: SearchMatch[], { files }: Change): Set<SearchMatch> {
  const paths = new Set(matches.map(match => match.path))
  const matched = files.filter(file => paths.has(file.path))
  const added = new Map(matched.map(file => [file.path, addedLineNumbers(file.hunks)]))
  return new Set(matches.filter(({ path, line }) => added.get(path)?.has(line)))
}
