import { posix } from 'node:path'
import { handWrittenPathTest } from '../dispatch/generated.ts'
import { overlaps } from '../domain/change.ts'
import { groupBy } from '../domain/collections.ts'
import { sizeOf, within } from '../domain/line-ranges.ts'
import { isTestPath } from '../domain/paths.ts'
import type { Definition } from '../domain/syntax.ts'
import type { Candidate, Excerpt, LoadedPart } from './candidates.ts'
import { changedRuns, headerOf } from './enclosing.ts'
import { mayReach, segmentsNamed } from './imports.ts'
import { definitionMatcher, definitionPattern, globsOf, languageOf } from './languages.ts'
import { isDistinctive } from './names.ts'
import { incompleteSearch, searchForContext } from './search.ts'
import { loadHandWritten, type SourceFile } from './source-file.ts'
import type { ContextSources } from './sources.ts'
import { LINES, LIMITS, RANK } from './tuning.ts'
import { type UsedName, usedNames } from './used-names.ts'

const MAX_OVERLOADS = 2
/** Some matches only look like definitions, so up to this many matching files are parsed to find the real one. */
const MAX_CANDIDATE_FILES = 2

function excerptsOf(used: UsedName, source: SourceFile, definitions: Definition[]): Excerpt[] {
  // Prefer a function's body to its forward declaration.
  const withBody = definitions.filter(each => each.endLine > each.headerEndLine)
  const chosen = withBody.length > 0 ? withBody : definitions
  if (chosen.length > MAX_OVERLOADS) return []
  const runs = source === used.part.source ? changedRuns(used.part.hunks) : []
  const reason = `defines ${used.name}`
  return chosen.flatMap(definition => {
    // A definition that was changed is already shown around the diff.
    if (runs.some(run => overlaps(run, definition))) return []
    const excerpt = { rank: used.rank, source, ranges: [definition], reason }
    if (sizeOf(definition) <= LINES.shortDefinition) return [excerpt]
    const header = headerOf(definition)
    const start = within({ ...header, endLine: header.endLine + LINES.definitionStart }, definition)
    const isWorthAll = definition.kind === 'function' && sizeOf(definition) <= LINES.wholeFunction
    const rest = { ...excerpt, rank: used.rank - RANK.calledFunction + RANK.restOfFunction }
    return [{ ...excerpt, ranges: [start] }, ...(isWorthAll ? [rest] : [])]
  })
}

function highestScoring(paths: string[], score: (path: string) => number): string[] {
  const byScore = groupBy(paths, score)
  const top = Math.max(0, ...byScore.keys())
  return top > 0 ? (byScore.get(top) ?? []) : []
}

/** Picks the likeliest of the files that define the name. A distant file is picked only after a complete search. */
function likeliestFiles(used: UsedName, defining: string[], isComplete: boolean): string[] {
  const { language, origins, isMember } = used
  const from = used.part.source.path
  const paths = defining.filter(path => path !== from && (isTestPath(from) || !isTestPath(path)))
  const isBeside = (path: string): boolean => posix.dirname(path) === posix.dirname(from)
  const importedBy = (imports: UsedName['imports']): string[] =>
    highestScoring(paths, path => Math.max(0, ...imports.map(each => segmentsNamed(each, path, language))))

  if (origins.length > 0) {
    const imported = importedBy(origins)
    if (imported.length > 0 || !isComplete) return imported
    // An import that cannot reach any of these files must refer to a library.
    return paths.filter(path => origins.some(origin => mayReach(origin, path, language)))
  }
  const beside = paths.filter(isBeside)
  if (!isMember && language.reach === 'folder') return beside
  // The receiver's type is unknown, so a plain word could be a method of any class.
  if (isMember && !isDistinctive(used.name) && (defining.length > 1 || !isComplete)) return []
  const imported = importedBy(used.imports).filter(path => isBeside(path) || !isTestPath(path))
  if (imported.length > 0) return imported
  if (beside.length > 0) return beside
  return isComplete && isDistinctive(used.name) ? paths.filter(path => !isTestPath(path)) : []
}

/** Finds, in one search, the files that may define each name. */
async function locateDefinitions(names: UsedName[], sources: ContextSources) {
  if (names.length === 0) return { places: [], failed: false }
  const groups = [...groupBy(names, used => used.language)].map(([language, group]) => ({
    language,
    names: group.map(used => used.name),
  }))
  const query = {
    pattern: groups.map(group => definitionPattern(group.language, group.names)).join('|'),
    words: names.map(used => used.name),
    shape: groups.map(group => definitionPattern(group.language)).join('|'),
    paths: globsOf(groups.map(group => group.language)),
    limit: LIMITS.definitionMatches,
  }
  const parts = names.map(used => used.part)
  const { matches, truncated, failed } = await searchForContext(query, parts, sources)
  const isHandWritten = await handWrittenPathTest(sources.head)
  const matchers = new Map(groups.map(group => [group.language, definitionMatcher(group.language, group.names)]))
  const byName = groupBy(
    matches.filter(match => isHandWritten(match.path)),
    ({ path, text }) => {
      const language = languageOf(path)
      return language && matchers.get(language)?.(text)
    },
  )
  const places = names.map((used): [UsedName, string[]] => {
    const defining = new Set(byName.get(used.name)?.map(match => match.path))
    const paths = [...defining].filter(path => languageOf(path) === used.language)
    return [used, likeliestFiles(used, paths, !truncated)]
  })
  return { places, failed }
}

/** The definitions of what added lines call, construct and read. */
export async function usedDefinitions(parts: LoadedPart[], sources: ContextSources): Promise<Candidate[]> {
  const names = parts.flatMap(usedNames).sort((a, b) => b.rank - a.rank)
  const external = names.filter(used => used.own.length === 0).slice(0, LIMITS.usedNames)
  const { places, failed } = await locateDefinitions(external, sources)
  const located = places.filter(([, paths]) => paths.length <= MAX_CANDIDATE_FILES)
  const loaded = parts.map(({ source }) => source)
  const wanted = located.flatMap(([, paths]) => paths)
  const files = await loadHandWritten(loaded, wanted, LIMITS.parsedOtherFiles, sources)

  const inOtherFiles = located.flatMap(([used, paths]) => {
    const [only, ...others] = paths.flatMap(path => {
      const source = files.get(path)
      const definitions = source?.outline?.definitions.filter(each => each.name === used.name) ?? []
      return source && definitions.length > 0 ? [{ source, definitions }] : []
    })
    return only && others.length === 0 ? excerptsOf(used, only.source, only.definitions) : []
  })
  return [
    ...names.flatMap(used => excerptsOf(used, used.part.source, used.own)),
    ...incompleteSearch('definitions', failed ? external.map(used => used.name) : []),
    ...inOtherFiles,
  ]
}
