import { changedLines, overlaps } from '../domain/change.ts'
import { groupBy } from '../domain/collections.ts'
import { contains, numbersIn } from '../domain/line-ranges.ts'
import { isTestPath } from '../domain/paths.ts'
import type { Definition, Outline } from '../domain/syntax.ts'
import type { LoadedPart } from './candidates.ts'
import { changedRuns, headerOf } from './enclosing.ts'
import { type Language, languageOf } from './languages.ts'
import { isSearchable, isUbiquitous } from './names.ts'
import { loadFile } from './source-file.ts'
import type { ContextSources } from './sources.ts'
import { LIMITS } from './tuning.ts'

/** A definition whose users the change may affect. A renamed definition counts as removed. */
export interface ChangedName {
  name: string
  change: 'removed' | 'signature' | 'body'
  part: LoadedPart
  language: Language
  /** The type that it is a member of. */
  owner: string | undefined
  /** The lines that declare it in the file's new version. */
  headerLines: Set<number>
}

/** The definitions that other code can use, which leaves out everything nested in a function. */
function visibleDefinitions({ definitions }: Outline): (Definition & { owner: string | undefined })[] {
  const open: Definition[] = []
  return definitions.flatMap(definition => {
    while (open.length > 0 && (open.at(-1)?.endLine ?? 0) < definition.endLine) open.pop()
    const outer = open.at(-1)
    if (definition.endLine > definition.startLine) open.push(definition)
    const isUseful = outer?.kind !== 'function' && isSearchable(definition.name) && !isUbiquitous(definition.name)
    return isUseful ? [{ ...definition, owner: outer?.name.replace(/^impl /, '') }] : []
  })
}

function changedNamesIn(part: LoadedPart, language: Language, before: Outline | undefined): ChangedName[] {
  const { source, hunks } = part
  const changed = changedLines(hunks)
  const current = groupBy(source.outline?.definitions ?? [], definition => definition.name)
  const found = new Map<string, ChangedName>()
  const add = ({ name, owner }: Pick<ChangedName, 'name' | 'owner'>, change: ChangedName['change']): void => {
    if (found.has(name)) return
    const headerLines = numbersIn((current.get(name) ?? []).map(headerOf), source.lines.length)
    found.set(name, { name, change, part, language, owner, headerLines })
  }

  const old = before ? visibleDefinitions(before) : []
  const touched = new Set(changed.map(line => line.oldLine))
  const removed = new Set(changed.flatMap(line => (line.kind === 'removed' ? [line.oldLine] : [])))
  const isTouched = ({ startLine, headerEndLine }: Definition, lines: Set<number>): boolean =>
    Array.from({ length: headerEndLine - startLine + 1 }).some((_, index) => lines.has(startLine + index))
  for (const definition of old) {
    const now = current.get(definition.name)
    if (!now && isTouched(definition, removed)) add(definition, 'removed')
    const isRewritten = definition.kind === 'function' && now?.every(each => each.signature !== definition.signature)
    if (isRewritten && isTouched(definition, touched)) add(definition, 'signature')
  }

  if (!source.outline || isTestPath(source.path)) return [...found.values()]
  const runs = changedRuns(hunks)
  for (const definition of visibleDefinitions(source.outline)) {
    const isEdited = runs.some(run => overlaps(run, definition) && !contains(run, definition.startLine))
    if (definition.kind === 'function' && isEdited) add(definition, 'body')
  }
  return [...found.values()]
}

/** Whether the old version must be parsed too: lines were removed, or were added inside a signature. */
function needsBase({ hunks, source, file }: LoadedPart): boolean {
  if (!source.outline) return file.status === 'deleted'
  const runs = changedRuns(hunks)
  return (
    changedLines(hunks).some(line => line.kind === 'removed') ||
    source.outline.definitions.some(({ startLine, headerEndLine }) =>
      runs.some(run => startLine < run.startLine && run.startLine <= headerEndLine),
    )
  )
}

export async function changedNames(parts: LoadedPart[], { base, syntax }: ContextSources): Promise<ChangedName[]> {
  const compared = new Set(parts.filter(needsBase).slice(0, LIMITS.parsedBaseFiles))
  const found = await Promise.all(
    parts.map(async part => {
      const language = languageOf(part.file.path)
      if (!language) return []
      const before = compared.has(part) ? await loadFile(base, part.file.oldPath, syntax) : undefined
      return changedNamesIn(part, language, before?.outline)
    }),
  )
  return found.flat()
}
