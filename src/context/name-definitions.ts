import { posix } from 'node:path'
import type { LineRange } from '../domain/change.ts'
import { byPath } from '../domain/collections.ts'
import { contains, lineRange, sizeOf } from '../domain/line-ranges.ts'
import { isProsePath } from '../domain/paths.ts'
import type { SearchMatch } from '../domain/repository.ts'
import { definitionMatcher, languageOf } from './languages.ts'
import { blockAt, functionAround, withComment } from './layout.ts'
import { type Name, type NameSources, outlined, placeFinder, searchName, sortByKeys } from './name-search.ts'
import { isComment, loadFile, type SourceFile } from './source-file.ts'

const MAX_PARSED_FILES = 10
const MAX_OWNER_MATCHES = 30
/** A longer line is not a hand-written definition, and would make the patterns slow. */
const MAX_LINE_LENGTH = 400
const raw = String.raw

/** Lines that define NAME in most languages. */
const DECLARES = [
  raw`\b(?:fn|fun|func|function|def[a-z]*|sub|proc|macro|macro_rules|command|class|interface|trait|object|module|type|typealias)[!*]? +(?:(?:-\S+|<[^>]*>|\([^)]*\)) +)*(?:\w+[.:#])*NAME`,
  raw`\b(?:struct|enum|union) +NAME *(?:[{:(<]|$)`,
  raw`^\s*(?:[a-z]+ )*(?:const|val|var|let|local|readonly|export|alias|set(?: -\w+)*) +(?:mut +|\w:|\$)?NAME`,
  raw`^(?:[A-Za-z_][^=(;]*[ *&:])?NAME *\([^;]*$|^\} *NAME|^NAME *[:?]?=`,
].join('|')
/** Lines that may define a field, a variable or a member of an enum. */
const MAY_DECLARE = [
  raw`^\s*(?:(?:self|this)\.|@)NAME *(?::[^=]*)?=(?!=)`,
  raw`^\s*(?!(?:return|else|case|goto|throw|import|from|use|delete|yield|await)\b)(?:\w[\w:<>,.?\[\]() ]*[\s*&]+)?NAME\??\s*(?:[;,{]|\[\w*\]|:(?!:)|=(?!=)|//|/\*|$)`,
  raw`^\s*NAME\s+[\w*\[]|\(\*NAME\)|^\s*[A-Z_]+\b.*[ \t*(]NAME[ \t,)]`,
].join('|')
const TYPED_FIELD = /^\s*\w+: .*[,;]$/

/** How surely a line defines the name, surest first. */
const CERTAINTY = { definition: 0, prototype: 1, assignment: 2, local: 3, mention: 4 }

export interface FoundDefinition {
  source: SourceFile
  /** The line that holds the name. */
  line: number
  /** The definition with its comment, and the header of the type that it is in. */
  ranges: LineRange[]
  /** It belongs to the type or module that was written before the name. */
  isOwned: boolean
}

export interface Definitions {
  /** The likeliest first. */
  found: FoundDefinition[]
  /** The lines only look as if they might define the name. */
  isGuess: boolean
  /** Lines that may define the name in files that were not opened, or any mentions if nothing was found. */
  others: SearchMatch[]
  truncated: boolean
}

const patternFor = (patterns: string, name: Name): string => patterns.replaceAll('NAME', () => name.pattern)

/** Returns a test for lines that look like a definition of the name in any language. */
export function declarationTest(name: Name, patterns = DECLARES): (text: string) => boolean {
  const pattern = new RegExp(patternFor(patterns, name))
  return text => text.length <= MAX_LINE_LENGTH && !isComment(text) && pattern.test(text)
}

function certaintyByText(name: Name): (match: SearchMatch) => number {
  const [declares, mayDeclare] = [declarationTest(name), declarationTest(name, MAY_DECLARE)]
  return ({ path, text }) => {
    const language = /^\w+$/.test(name.word) ? languageOf(path) : undefined
    if (declares(text) || (language && !isComment(text) && definitionMatcher(language, [name.word])(text)))
      return CERTAINTY.definition
    return mayDeclare(text) ? CERTAINTY.assignment : CERTAINTY.mention
  }
}

function definitionsIn(source: SourceFile, matches: (SearchMatch & { certainty: number })[], name: Name) {
  const { lines, outline } = source
  const scopesOf = (line: number) => (outline?.definitions ?? []).filter(each => contains(each, line))
  const parsed = outlined(source, name).map(each => {
    const isPrototype =
      each.kind === 'function' && each.endLine === each.headerEndLine && /;\s*$/.test(lines[each.endLine - 1] ?? '')
    return { line: each.line, range: each, certainty: isPrototype ? CERTAINTY.prototype : CERTAINTY.definition }
  })
  const guessed = matches
    .filter(({ line, certainty }) => certainty < CERTAINTY.mention && !parsed.some(each => contains(each.range, line)))
    .filter(({ line }) => !outline?.imports.some(range => contains(range, line)))
    .map(({ line, text, certainty }) => {
      const scope = scopesOf(line).at(-1)?.kind ?? (functionAround(lines, line) && 'function')
      const isLocal = scope === 'function' && !/^\s*(?:self\.|this\.|@|# *define)/.test(text)
      const isField = scope === 'type' || (!outline && !scope && TYPED_FIELD.test(text))
      const range = blockAt(lines, line)
      return { line, range, certainty: isField ? CERTAINTY.definition : isLocal ? CERTAINTY.local : certainty }
    })
  return [...parsed, ...guessed].map(({ line, range, certainty }) => {
    const type = scopesOf(line).findLast(each => each.kind === 'type' && sizeOf(each) > sizeOf(range))
    const ranges = [...(type ? [lineRange(type.headerEndLine)] : []), withComment(lines, range)]
    const surroundings = `${type?.name ?? posix.parse(source.path).name} ${lines[line - 1]}`.toLowerCase().split(/\W+/)
    return { source, line, ranges, certainty, isOwned: surroundings.includes(name.owner?.toLowerCase() ?? '.') }
  })
}

/** Returns a test for the files that define the name's owner, or that are named after it. */
async function ownerFileTest(
  { owner }: Name,
  { head }: NameSources,
  paths?: string[],
): Promise<(path: string) => boolean> {
  if (!owner || !/^\w+$/.test(owner)) return () => false
  const pattern = raw`\b(?:class|struct|enum|trait|interface|impl|module|package|type|const) ${owner}\b`
  const { matches } = await head.search({ pattern, words: [owner], paths, limit: MAX_OWNER_MATCHES })
  const defining = new Set(matches.map(match => match.path))
  return path => defining.has(path) || posix.parse(path).name.toLowerCase() === owner.toLowerCase()
}

export async function findDefinitions(name: Name, sources: NameSources, paths?: string[]): Promise<Definitions> {
  const search = (pattern: string) => searchName(name, pattern, sources, paths)
  const mentions = await search(name.pattern)
  // The uses of a common name can crowd out its definition. The look-ahead keeps git from trying these on every line.
  const narrower = await Promise.all(
    (mentions.truncated ? [DECLARES, MAY_DECLARE] : []).map(each =>
      search(patternFor(`^(?=.*NAME).*?(?:${each})`, name)).catch(() => mentions),
    ),
  )
  const distinct = new Map(
    [mentions, ...narrower].flatMap(each => each.matches).map(match => [`${match.line} ${match.path}`, match]),
  )
  const [placeOf, certaintyOf] = [await placeFinder(sources), certaintyByText(name)]
  const isOwnerFile = await ownerFileTest(name, sources, paths)
  const matches = sortByKeys(
    [...distinct.values()].map(match => ({ ...match, certainty: certaintyOf(match) })),
    ({ path, certainty }) => {
      const { tier, isForeign, distance } = placeOf(path)
      return [!isOwnerFile(path), tier === 2, certainty, isForeign, tier, distance]
    },
  )
  // Prose often reads like a definition, so it counts only when no code holds the name.
  const inCode = matches.filter(({ path }) => !isProsePath(path))
  const files = [...byPath(inCode.length > 0 ? inCode : matches)]
  const opened = await Promise.all(
    files.slice(0, MAX_PARSED_FILES).map(async ([path, inFile]) => {
      const source = await loadFile(sources.head, path, sources.syntax)
      return source ? definitionsIn(source, inFile, name) : []
    }),
  )
  const ranked = sortByKeys(opened.flat(), ({ source: { path }, certainty, isOwned, line }) => {
    const { tier, isForeign, distance } = placeOf(path)
    return [
      tier === 2,
      certainty === CERTAINTY.local,
      !isOwned,
      !isOwnerFile(path),
      isForeign,
      certainty,
      tier,
      distance,
      line,
    ]
  })
  const best = ranked[0]?.certainty ?? CERTAINTY.mention
  const unopened = best === CERTAINTY.mention ? matches : files.slice(MAX_PARSED_FILES).flatMap(([, inFile]) => inFile)
  return {
    found: ranked.filter(({ certainty }) => certainty <= best),
    isGuess: best > CERTAINTY.prototype,
    others: unopened.filter(({ certainty }) => certainty <= best),
    truncated: mentions.truncated,
  }
}
