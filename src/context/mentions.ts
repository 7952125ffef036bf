import { posix } from 'node:path'
import { isTestPath } from '../domain/paths.ts'
import type { SearchMatch } from '../domain/repository.ts'
import type { ChangedName } from './changed-names.ts'
import { anyOf, definitionMatcher, languageOf } from './languages.ts'
import { isDistinctive } from './names.ts'
import { addedMatches, searchForContext } from './search.ts'
import { isComment } from './source-file.ts'
import type { ContextSources } from './sources.ts'
import { LIMITS } from './tuning.ts'

/** A type before the name, or a Go interface's result after it, makes a line a declaration. */
const TYPE_BEFORE =
  /^(?!\s*(?:return|await|yield|throw|new|go|defer|if|else|while|case|assert|raise)\b)\s*\w[\w :<>]*[ *&]$/
const RESULT_AFTER = /^\t\w+\([^()]*\) [\w(*[]/
const MAX_PREFIX_LENGTH = 200

export interface Mentions extends ChangedName {
  /** The lines that may need updating after the change, nearest first. */
  matches: SearchMatch[]
  /** The name may also belong to an unrelated definition. */
  isAmbiguous: boolean
  /** The search read every file and was not cut short. */
  isComplete: boolean
  searchFailed: boolean
}

/** A new signature affects every mention of a name, but a new body affects only calls. */
function patternOf({ name, change }: ChangedName): string {
  const end = change === 'body' ? '\\(' : /\w$/.test(name) ? '\\b' : ''
  return `\\b${anyOf([name])}${end}`
}

function distance(from: string, to: string): number {
  const steps = from === to ? 0 : posix.dirname(from) === posix.dirname(to) ? 1 : 2
  return steps + (isTestPath(to) ? 3 : 0)
}

function isCall({ text }: SearchMatch, name: string): boolean {
  const before = text.slice(0, text.indexOf(`${name}(`))
  return before.length <= MAX_PREFIX_LENGTH && !TYPE_BEFORE.test(before) && !RESULT_AFTER.test(text)
}

/** Finds the mentions of all the names in one search. `paths` limits the files that are searched. */
export async function findMentions(
  names: ChangedName[],
  sources: ContextSources,
  paths?: string[],
): Promise<Mentions[]> {
  if (names.length === 0) return []
  const words = names.map(({ name }) => name)
  const query = { pattern: names.map(patternOf).join('|'), words, paths, limit: LIMITS.useMatches }
  const parts = names.map(({ part }) => part)
  const result = await searchForContext(query, parts, sources)
  // Search again in halves, so that the many uses of one name cannot crowd out the only use of another.
  if (result.truncated && !result.failed && names.length > 1 && names.some(({ change }) => change !== 'body')) {
    const middle = Math.ceil(names.length / 2)
    const halves = [names.slice(0, middle), names.slice(middle)]
    return (await Promise.all(halves.map(half => findMentions(half, sources, paths)))).flat()
  }
  const added = addedMatches(result.matches, sources.change)

  return names.flatMap(changed => {
    const { name, change, language } = changed
    const from = changed.part.file.path
    const pattern = new RegExp(patternOf(changed))
    const defines = definitionMatcher(language, [name])
    const all = result.matches.filter(match => pattern.test(match.text))
    const definitions = all.filter(match => languageOf(match.path) === language && defines(match.text))
    // The definition still exists: it was only moved, or part of the file failed to parse.
    if (change === 'removed' && definitions.some(match => match.path === from || added.has(match))) return []

    // Any mention of a removed name is stale, even in an added line or a comment.
    const isUse = (match: SearchMatch): boolean =>
      change === 'removed' ||
      (!added.has(match) && !isComment(match.text) && (change === 'signature' || isCall(match, name)))
    const isItself = ({ path, line }: SearchMatch): boolean => path === from && changed.headerLines.has(line)
    const matches = all
      .filter(match => isUse(match) && !isItself(match))
      .sort((a, b) => distance(from, a.path) - distance(from, b.path))
    const isAmbiguous =
      !isDistinctive(name) || definitions.some(match => match.path !== from && !isTestPath(match.path))
    const isComplete = !result.truncated && paths === undefined && !sources.hasExclusions
    return [{ ...changed, matches, isAmbiguous, isComplete, searchFailed: result.failed }]
  })
}
