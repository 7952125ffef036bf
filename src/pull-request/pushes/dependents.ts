import { posix } from 'node:path'
import pLimit from 'p-limit'
import { changedRuns } from '../../context/enclosing.ts'
import { isDistinctive, isUbiquitous } from '../../context/names.ts'
import { LINES } from '../../context/tuning.ts'
import { importedNames } from '../../dispatch/relatedness.ts'
import { type ChangedFile, changedLines, type LineRange, numberOn, overlaps, splitLines } from '../../domain/change.ts'
import { getOrCreate, groupBy } from '../../domain/collections.ts'
import { around, contains } from '../../domain/line-ranges.ts'
import { stemOf } from '../../domain/paths.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { Definition, Syntax } from '../../domain/syntax.ts'
import type { Push } from './push.ts'
import { canLink, changedNamesOf, NAME, type NameIndex, namesInCode } from './shared-names.ts'

const CONCURRENCY = 50

/** The names that a changed file imports, defines and edits. */
interface FileNames {
  file: ChangedFile
  imports: string[]
  /** Every name that the file defines, before or after the change. Absent for a language without a grammar. */
  defined: Set<string> | undefined
  /** The definitions that the diff adds, removes or edits. */
  edited: Set<string>
  /** The changed lines, with the code that a reviewer is shown around them. */
  surroundings: LineRange[]
}

/** The functions that enclose a line or, if there are none, the types and values that do. */
function definitionsAt(definitions: Definition[], line: number): Definition[] {
  const enclosing = definitions.filter(definition => contains(definition, line))
  const functions = enclosing.filter(({ kind }) => kind === 'function')
  return functions.length > 0 ? functions : enclosing
}

/** Without a grammar, a line belongs to the nearest line above it that is indented less. */
function enclosingLines(lines: string[], runs: LineRange[]): string {
  const indentOf = (line = ''): number => line.search(/\S/)
  return runs
    .map(({ startLine, endLine }) => {
      const indent = Math.max(indentOf(lines[startLine - 1]), indentOf(lines[endLine - 1]))
      if (indent <= 0) return ''
      return lines.slice(0, startLine).findLast(line => line.trim() && indentOf(line) < indent) ?? ''
    })
    .join('\n')
}

type Texts = Record<'before' | 'after', string>

async function textsOf(file: ChangedFile, snapshots: Pick<Push, 'before' | 'after'>): Promise<Texts> {
  const [before = '', after = ''] = await Promise.all([
    snapshots.before.read(file.oldPath),
    snapshots.after.read(file.path),
  ])
  return { before, after }
}

/** The names that no longer appear in a file, and the names that are new to it. */
function nameChanges({ before, after }: Texts): Record<'removed' | 'added', string[]> {
  const [old, now] = [namesInCode(before), namesInCode(after)]
  return { removed: [...old].filter(name => !now.has(name)), added: [...now].filter(name => !old.has(name)) }
}

async function analyseFile(file: ChangedFile, { before, after }: Texts, syntax: Syntax): Promise<FileNames> {
  const [old, now] = await Promise.all([syntax.outline(file.oldPath, before), syntax.outline(file.path, after)])
  const touched = changedLines(file.hunks).flatMap(line => {
    const [outline, side] = line.kind === 'added' ? [now, 'RIGHT' as const] : [old, 'LEFT' as const]
    return definitionsAt(outline?.definitions ?? [], numberOn(line, side))
  })
  const runs = changedRuns(file.hunks)
  const functions = runs.flatMap(
    run => now?.definitions.filter(each => each.kind === 'function' && overlaps(each, run)) ?? [],
  )
  const isParsed = old && now
  // Moving a file affects everyone who imports it, so all its definitions count as edited.
  const edited = file.status === 'renamed' ? [...touched, ...(old?.definitions ?? [])] : touched
  return {
    file,
    imports: importedNames(after),
    defined: isParsed && new Set([...old.definitions, ...now.definitions].map(({ name }) => name)),
    edited: isParsed
      ? new Set(edited.map(({ name }) => name))
      : new Set([...changedNamesOf(file), ...namesInCode(enclosingLines(splitLines(after), runs))]),
    surroundings: [...runs.map(run => around(run, LINES.window)), ...functions],
  }
}

/** True if `name`, as the file `user` uses it, may refer to the definition in the file `definer`. */
function mayReferTo(name: string, user: FileNames, definer: Pick<FileNames, 'file'>): boolean {
  if (user.file.path === definer.file.path) return true
  if (user.defined?.has(name)) return false
  const stems = [definer.file.path, definer.file.oldPath].map(stemOf)
  if (isDistinctive(name) || stems.some(stem => user.imports.includes(stem))) return true
  return !isUbiquitous(name) && posix.dirname(user.file.path) === posix.dirname(definer.file.path)
}

/**
 * The files whose changed lines may mention a path. A common file name such as `index` counts only with its extension,
 * or through its folder's name.
 */
function referrersOf(path: string, index: NameIndex): string[] {
  const { dir, name, base } = posix.parse(path)
  const isSpecific = [...namesInCode(name)].some(word => canLink(word, ''))
  return (isSpecific ? [name] : [base, posix.basename(dir)]).flatMap(spelling => {
    const [first = [], ...others] = [...namesInCode(spelling)].map(word => new Set(index.pathsWith(word)))
    return [...first].filter(candidate => others.every(paths => paths.has(candidate)))
  })
}

interface DependencySources {
  base: Snapshot
  syntax: Syntax
  index: NameIndex
  /** True if the pull request's own change to a file differs, and false if only a merge from the base changed it. */
  isOwnEdit: (path: string) => boolean
}

/** Finds the files that must be reviewed again although their own diff is the same, because the push affects them. */
export async function dependentsOf(push: Push, files: ChangedFile[], sources: DependencySources): Promise<Set<string>> {
  const { base, syntax, index, isOwnEdit } = sources
  const limit = pLimit(CONCURRENCY)
  const pushes = await limit.map(push.files, async file => {
    const texts = await textsOf(file, push)
    return { ...(await analyseFile(file, texts, syntax)), ...nameChanges(texts), changed: changedNamesOf(file) }
  })
  const dependents = new Set<string>()
  /** For each file, the tests that make it a dependent. They wait, because parsing is slow and few files have one. */
  const tests = new Map<string, ((names: FileNames) => boolean)[]>()
  const mark = (paths: string[], isDependent: (names: FileNames) => boolean): void => {
    for (const path of paths) getOrCreate(tests, path, () => []).push(isDependent)
  }

  for (const pushed of pushes) {
    const { file } = pushed
    const isOwn = isOwnEdit(file.path) || isOwnEdit(file.oldPath)
    // The push edits the code around a file's changes.
    const runs = changedRuns(file.hunks)
    mark([file.path], names => names.surroundings.some(range => runs.some(run => overlaps(run, range))))
    for (const name of pushed.removed) mark(index.pathsWith(name), names => names.file.path === file.path)
    // The push edits a definition that a file's changes use.
    for (const name of pushed.defined ? pushed.edited : [])
      mark(index.pathsWith(name), names => (isOwn && !names.defined?.has(name)) || mayReferTo(name, names, pushed))
    // The push removes a path that a file's changes mention, such as a template's.
    if (file.status === 'deleted' || file.status === 'renamed') mark(referrersOf(file.oldPath, index), () => true)
    // No grammar recognises a column, a route or a settings key, so files are also related by the words that they
    // share. A merge adds too many words for that, so only the words that it removes count.
    const words = isOwn
      ? [...pushed.removed, ...pushed.added, ...(pushed.defined ? [] : pushed.edited)]
      : pushed.removed.filter(name => !pushed.defined || isDistinctive(name))
    const removed = new Set(pushed.defined ? [] : pushed.removed)
    for (const name of words.filter(word => canLink(word, file.path))) {
      const paths = removed.has(name) ? index.pathsWith(name) : index.pathsLinkedBy(name)
      mark(paths, names => !(names.defined?.has(name) && pushed.defined?.has(name)))
    }
  }

  // The push edits a use of a definition that a file changes.
  const uses = groupBy(
    pushes.flatMap(user => [...user.changed].map(name => ({ name, user }))),
    ({ name }) => name,
  )
  const isUsedByPush = (name: string, file: ChangedFile): boolean =>
    !!uses.get(name)?.some(({ user }) => mayReferTo(name, user, { file }))

  await limit.map(files, async file => {
    const texts = await textsOf(file, { before: base, after: push.after })
    const words = new Set(`${texts.before}\n${texts.after}`.match(NAME))
    if (!tests.has(file.path) && ![...words].some(word => isUsedByPush(word, file))) return
    const names = await analyseFile(file, texts, syntax)
    const definesUsed = !!names.defined && [...names.edited].some(name => isUsedByPush(name, file))
    if (definesUsed || tests.get(file.path)?.some(isDependent => isDependent(names))) dependents.add(file.path)
  })
  return dependents
}
