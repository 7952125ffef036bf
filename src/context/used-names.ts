import { addedLineNumbers } from '../domain/change.ts'
import { groupBy } from '../domain/collections.ts'
import { contains } from '../domain/line-ranges.ts'
import { isTestPath } from '../domain/paths.ts'
import type { Definition, Reference } from '../domain/syntax.ts'
import type { LoadedPart } from './candidates.ts'
import { type Import, importsOf } from './imports.ts'
import { type Language, languageOf } from './languages.ts'
import { isDistinctive, isSearchable, isUbiquitous } from './names.ts'
import { RANK, TEST_PENALTY } from './tuning.ts'

const SELF = new Set(['this', 'self', 'Self', 'cls', 'static'])

/** A name that an added line uses. */
export interface UsedName {
  name: string
  rank: number
  part: LoadedPart
  language: Language
  /** Its definitions in the same file. If there are none, the repository is searched. */
  own: Definition[]
  /** `imports` holds all of the file's imports, and `origins` those that bring in the name or its receiver. */
  imports: Import[]
  origins: Import[]
  isMember: boolean
}

/** Whether the reference is to a member of `this`. In Go, the method's receiver takes the place of `this`. */
function isOwnMember({ receiver, line }: Reference, { source }: LoadedPart): boolean {
  const [only, ...rest] = receiver ?? []
  if (only === undefined || rest.length > 0) return false
  if (SELF.has(only)) return true
  if (!source.path.endsWith('.go')) return false
  const method = source.outline?.definitions.find(each => contains(each, line))
  return method?.signature.startsWith(`func(${only}`) === true
}

function rankOf({ role, name }: Reference): number {
  if (role === 'call') return RANK.calledFunction
  return role === 'type' || /^[A-Z][a-z]/.test(name) ? RANK.usedType : RANK.usedValue
}

function isWorthSearching({ name, language, origins, isMember }: UsedName, { role }: Reference): boolean {
  const isImported = origins.length > 0
  if (isUbiquitous(name)) return isImported && !isMember
  if (role === 'read') {
    // A name that is only read is usually a variable or a field, whose definition adds little.
    const isConstant = /^[A-Z][A-Z\d_]+$/.test(name)
    if (isMember) return isConstant || (isImported && /^[A-Z]/.test(name))
    if (!isImported && !/^[A-Z]/.test(name)) return language.reach === 'folder' && isDistinctive(name)
  }
  return isMember || isImported || language.reach !== 'nowhere'
}

/** The names that the added lines use. A name used in several ways is listed once, with its highest rank. */
export function usedNames(part: LoadedPart): UsedName[] {
  const { outline, path } = part.source
  const language = languageOf(path)
  if (!outline || !language) return []
  const imports = importsOf(part.source)
  const defined = groupBy(outline.definitions, definition => definition.name)
  const penalty = isTestPath(path) ? TEST_PENALTY : 0
  const found = new Map<string, UsedName>()

  for (const reference of outline.referencesOn(addedLineNumbers(part.hunks))) {
    const { name, line, role, receiver } = reference
    if (!isSearchable(name) || outline.imports.some(range => contains(range, line))) continue
    const isMember = receiver !== undefined
    const isOwn = !isMember || isOwnMember(reference, part)
    const root = isMember ? receiver[0] : name
    // Only a member can come from an import that names a whole folder.
    const canBeImported = root !== undefined && !SELF.has(root) && (isMember || language.imports !== 'folder')
    const origins = canBeImported ? imports.filter(({ words }) => words.has(root)) : []
    const isExternal = origins.length > 0 && (isMember || language.reach === 'nowhere')
    const mayBeHere = !isExternal && (isOwn || (role !== 'read' && isDistinctive(name)))
    // Inside a method, a call to another object's method of the same name does not refer to the enclosing method.
    const own = (mayBeHere ? (defined.get(name) ?? []) : []).filter(each => isOwn || !contains(each, line))
    const used = { name, rank: rankOf(reference) - penalty, part, language, own, imports, origins, isMember }
    const isUseful = own.length > 0 || isWorthSearching(used, reference)
    if (isUseful && used.rank > (found.get(name)?.rank ?? -Infinity)) found.set(name, used)
  }
  return [...found.values()]
}
