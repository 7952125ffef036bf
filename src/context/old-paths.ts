import { posix } from 'node:path'
import { handWrittenPathTest } from '../dispatch/generated.ts'
import type { ChangedFile } from '../domain/change.ts'
import { groupBy } from '../domain/collections.ts'
import { lineRange } from '../domain/line-ranges.ts'
import { escapeRegExp } from '../domain/patterns.ts'
import type { Candidate, LoadedPart } from './candidates.ts'
import { showPath } from './numbered-diff.ts'
import { addedMatches, incompleteSearch, searchForContext } from './search.ts'
import { loadFile } from './source-file.ts'
import type { ContextSources } from './sources.ts'
import { LIMITS, RANK } from './tuning.ts'

/** Other code imports these files by the name of their folder. */
const NAMED_BY_FOLDER = /\/(index\.\w+|__init__\.py|mod\.rs|[^/]+\.go)$/

const literalPattern = (text: string): string => escapeRegExp(text).replace(/\p{Cc}/gu, '.')
/** Adds `\b` only beside ASCII word characters. Elsewhere, the search and JavaScript disagree on its meaning. */
const wordPattern = (text: string): string =>
  (/^\w/.test(text) ? '\\b' : '') + literalPattern(text) + (/\w$/.test(text) ? '\\b' : '')

function moduleOf(path: string): { folder: string; name: string } {
  const { dir, name } = posix.parse(NAMED_BY_FOLDER.test(path) ? posix.dirname(path) : path)
  return { folder: posix.basename(dir), name }
}

/** A pattern for `utils/a`, `utils.a`, `utils::a` and `from utils import a`, or for the name of a root file. */
function exactPathPattern(path: string): string {
  const { folder, name } = moduleOf(path)
  return folder ? `${wordPattern(folder)}(\\W{1,2}| import (.*[ (])?)${wordPattern(name)}` : wordPattern(path)
}

/** A looser pattern for `./a`, `import a`, `from .a` and `a.h`, which may also match another file of that name. */
const loosePathPattern = (path: string): string =>
  `(\\./|\\b(import|from|mod|require) \\W*)${wordPattern(moduleOf(path).name)}|${wordPattern(posix.basename(path))}`

/** A pattern for lines that already use the new path. Undefined if it would match the old path too. */
function newPathPattern({ path, oldPath }: ChangedFile): RegExp | undefined {
  const pattern = new RegExp(exactPathPattern(path))
  return pattern.test(oldPath) ? undefined : pattern
}

async function search(moved: LoadedPart[], patternOf: (path: string) => string, rank: number, sources: ContextSources) {
  const pattern = [...new Set(moved.map(({ file }) => patternOf(file.oldPath)))].join('|')
  const { matches, truncated } = await searchForContext({ pattern, limit: LIMITS.useMatches }, moved, sources)
  const isHandWritten = await handWrittenPathTest(sources.head)
  const added = addedMatches(matches, sources.change)
  const unchanged = matches.filter(match => isHandWritten(match.path) && !added.has(match))
  const mentions = moved.flatMap(({ file }) => {
    const [old, updated] = [new RegExp(patternOf(file.oldPath)), newPathPattern(file)]
    const reason = `may refer to the old path ${showPath(file.oldPath)}`
    return unchanged
      .filter(({ text }) => old.test(text) && (rank === RANK.staleUse || !updated?.test(text)))
      .slice(0, LIMITS.staleUses + LIMITS.furtherStaleUses)
      .map((match, index) => ({ ...match, reason, rank: rank - index }))
  })
  return { mentions, isCut: truncated }
}

/** The unchanged lines that may still refer to a renamed file by its old path. */
export async function oldPathMentions(parts: LoadedPart[], sources: ContextSources): Promise<Candidate[]> {
  const moved = parts.filter(({ file }) => file.status === 'renamed')
  if (moved.length === 0) return []
  // The two searches are separate, so that the many loose matches cannot crowd out the exact ones.
  const results = await Promise.all([
    search(moved, exactPathPattern, RANK.staleUse, sources),
    search(moved, loosePathPattern, RANK.counterpart, sources),
  ])
  const mentions = results.flatMap(result => result.mentions).sort((a, b) => b.rank - a.rank)
  const byPath = [...groupBy(mentions, ({ path }) => path)]
  const excerpts = await Promise.all(
    byPath.slice(0, LIMITS.readUseFiles).map(async ([path, inFile]) => {
      const source = await loadFile(sources.head, path)
      if (!source) return []
      return inFile.map(({ line, rank, reason }) => ({ rank, source, ranges: [lineRange(line)], reason }))
    }),
  )
  const isCut = byPath.length > LIMITS.readUseFiles || results.some(result => result.isCut)
  return [...incompleteSearch('uses', isCut ? moved.map(({ file }) => showPath(file.oldPath)) : []), ...excerpts.flat()]
}
