import type { LineRange } from '../domain/change.ts'
import { around, contains, lineRange, sizeOf, within } from '../domain/line-ranges.ts'
import type { SearchMatch } from '../domain/repository.ts'
import { functionAround } from './layout.ts'
import { declarationTest } from './name-definitions.ts'
import { type Name, type NameSources, outlined, placeFinder, searchName, sortByKeys } from './name-search.ts'
import { addedMatches } from './search.ts'
import { isComment, loadFile, type SourceFile } from './source-file.ts'

const MAX_PARSED_FILES = 12
const SHORT_FUNCTION_LINES = 25
const HEADER_LINES = 4
const LINES_AROUND_USE = 4

export interface Use extends SearchMatch {
  /** The code around the use. Absent for a comment, an import or a definition, and for a file that was not opened. */
  excerpt?: { source: SourceFile; ranges: LineRange[] }
}

function rangesAround({ outline, lines }: SourceFile, line: number): LineRange[] {
  const window = around(lineRange(line), LINES_AROUND_USE)
  const scopes = outline?.definitions.filter(each => contains(each, line)) ?? []
  const parsed = scopes.findLast(each => each.kind === 'function') ?? scopes.at(-1)
  const scope = parsed ?? outline?.closures.findLast(each => contains(each, line)) ?? functionAround(lines, line)
  if (!scope) return [around(lineRange(line), LINES_AROUND_USE / 2)]
  if (sizeOf(scope) <= SHORT_FUNCTION_LINES) return [scope]
  const headerEnd = Math.min(parsed?.headerEndLine ?? scope.startLine, scope.startLine + HEADER_LINES - 1)
  return [{ startLine: scope.startLine, endLine: headerEnd }, within(window, scope)]
}

/** Every line that holds the name. Code comes before tests, and lines that the diff shows come after the others. */
export async function findUsers(
  name: Name,
  sources: NameSources,
  paths?: string[],
): Promise<{ uses: Use[]; truncated: boolean }> {
  const { matches, truncated } = await searchName(name, name.pattern, sources, paths)
  const [placeOf, declares, added] = [
    await placeFinder(sources),
    declarationTest(name),
    addedMatches(matches, sources.change),
  ]
  const ranked = sortByKeys(matches, match => {
    const { tier, isForeign, distance } = placeOf(match.path)
    const lacksOwner = name.owner !== undefined && !match.text.includes(name.owner)
    return [isComment(match.text), tier, isForeign, lacksOwner, added.has(match), distance]
  })
  const wanted = [...new Set(ranked.map(match => match.path))]
    .filter(path => placeOf(path).tier < 2)
    .slice(0, MAX_PARSED_FILES)
  const opened = new Map(
    await Promise.all(
      wanted.map(async path => {
        const source = await loadFile(sources.head, path, sources.syntax)
        return [path, source && { source, defining: outlined(source, name).map(each => each.line) }] as const
      }),
    ),
  )
  const uses = ranked.map((match): Use => {
    const { source, defining } = opened.get(match.path) ?? {}
    if (!source || isComment(match.text)) return match
    const isDefinition = source.outline ? defining?.includes(match.line) : declares(match.text)
    if (isDefinition || source.outline?.imports.some(range => contains(range, match.line))) return match
    return { ...match, excerpt: { source, ranges: rangesAround(source, match.line) } }
  })
  return { uses, truncated }
}
