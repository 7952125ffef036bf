import { posix } from 'node:path'
import { handWrittenPathTest } from '../dispatch/generated.ts'
import { groupBy } from '../domain/collections.ts'
import { around, lineRange } from '../domain/line-ranges.ts'
import { isTestPath } from '../domain/paths.ts'
import type { Candidate, LoadedPart } from './candidates.ts'
import { changedNames } from './changed-names.ts'
import { globsOf, languageOf } from './languages.ts'
import { findMentions, type Mentions } from './mentions.ts'
import { isDistinctive } from './names.ts'
import { incompleteSearch } from './search.ts'
import { loadHandWritten, type SourceFile } from './source-file.ts'
import type { ContextSources } from './sources.ts'
import { LINES, LIMITS, RANK } from './tuning.ts'

const CHANGE_DESCRIPTIONS = { removed: 'was removed or renamed', signature: 'has a new signature', body: 'changed' }

/** Whether a file's mentions refer to this definition. An ambiguous name needs a clue, such as its type or module. */
function refersToDefinition({ isAmbiguous, part, owner, language }: Mentions, file: SourceFile): boolean {
  if (languageOf(file.path) !== language) return !isAmbiguous
  const { dir, name } = posix.parse(part.file.path)
  if (!isAmbiguous || file.path === part.file.path) return true
  if (language.reach === 'folder' && posix.dirname(file.path) === dir) return true
  const clue = language.reach === 'folder' ? `/${posix.basename(dir)}"` : (owner ?? name)
  return file.lines.some(line => line.includes(clue))
}

function usageNote({ name, change, matches, isComplete, isAmbiguous, part }: Mentions): Candidate[] {
  if (!isComplete || (isAmbiguous && matches.length > 0)) return []
  // It is normal that no code uses a test.
  if (matches.length === 0 && isTestPath(part.file.path)) return []
  const line = change === 'removed' ? 'line' : 'unchanged line'
  const count = matches.length === 1 ? `1 ${line} mentions` : `${matches.length} ${line}s mention`
  const outcome = matches.length === 0 ? `no ${line} in the repository uses` : count
  return [{ rank: RANK.note, note: `\`${name}\` ${CHANGE_DESCRIPTIONS[change]}; ${outcome} it.` }]
}

function excerptsOf(uses: Mentions, files: Map<string, SourceFile>): Candidate[] {
  const { name, change } = uses
  const reason = change === 'body' ? `calls ${name}` : `uses ${name}, which ${CHANGE_DESCRIPTIONS[change]}`
  const relevant = [...groupBy(uses.matches, match => match.path)].flatMap(([path, matches]) => {
    const source = files.get(path)
    return source && refersToDefinition(uses, source) ? matches.map(({ line }) => ({ source, line })) : []
  })
  const limit = change === 'body' ? LIMITS.callers : LIMITS.staleUses + LIMITS.furtherStaleUses
  return relevant.slice(0, limit).map(({ source, line }, index) => {
    if (change !== 'body' && index >= LIMITS.staleUses) {
      return { rank: RANK.furtherStaleUse, source, ranges: [lineRange(line)], reason }
    }
    const rank = change === 'body' ? RANK.caller : uses.isAmbiguous ? RANK.counterpart : RANK.staleUse
    return { rank, source, ranges: [around(lineRange(line), LINES.aroundUse)], reason }
  })
}

/** Finds remaining uses of names that were removed or have a new signature, and a few callers of changed functions. */
export async function remainingUses(parts: LoadedPart[], sources: ContextSources): Promise<Candidate[]> {
  const names = await changedNames(parts, sources)
  const rare = names
    .filter(({ name, change }) => change !== 'body' && isDistinctive(name))
    .slice(0, LIMITS.changedNames)
  // Common names get their own search, so that their many matches cannot cut the search for rare names short.
  const others = [
    ...names.filter(({ name, change }) => change !== 'body' && !isDistinctive(name)),
    ...names.filter(({ name, change }) => change === 'body' && isDistinctive(name)),
  ].slice(0, LIMITS.changedNames)
  const globs = globsOf(others.map(each => each.language))
  const searched = await Promise.all([findMentions(rare, sources), findMentions(others, sources, globs)])
  const found = searched.flat().filter(({ change, isAmbiguous }) => change !== 'body' || !isAmbiguous)

  const isHandWritten = await handWrittenPathTest(sources.head)
  // The nearest files of every name come before the farther files of any.
  const wanted = found
    .flatMap(({ matches, change }) => {
      const paths = [...new Set(matches.map(match => match.path))].filter(isHandWritten)
      return paths.slice(0, change === 'body' ? LIMITS.callers : undefined).map((path, order) => ({ path, order }))
    })
    .sort((a, b) => a.order - b.order)
    .map(({ path }) => path)
  const loaded = parts.map(({ source }) => source)
  const files = await loadHandWritten(loaded, wanted, LIMITS.readUseFiles, { head: sources.head })
  const asked = new Set([...rare, ...others])
  const unfinished = [
    ...searched.flat().filter(({ searchFailed }) => searchFailed),
    ...names.filter(name => name.change !== 'body' && !asked.has(name)),
  ].map(({ name }) => name)
  return [
    ...incompleteSearch('uses', unfinished),
    ...found.flatMap(uses => [...usageNote(uses), ...excerptsOf(uses, files)]),
  ]
}
