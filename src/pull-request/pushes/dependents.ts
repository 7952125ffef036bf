import { posix } from 'node:path'
import pLimit from 'p-limit'
import { around, contains } from '../../context/candidate.ts'
import { changedRuns } from '../../context/enclosing.ts'
import { isDistinctive, isUbiquitous } from '../../context/names.ts'
import { LINES } from '../../context/tuning.ts'
import { importedNames } from '../../dispatch/relatedness.ts'
import { type ChangedFile, changedLines, type LineRange, numberOn, overlaps, splitLines } from '../../domain/change.ts'
import { groupBy } from '../../domain/collections.ts'
import { stemOf } from '../../domain/paths.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { Definition, Syntax } from '../../domain/syntax.ts'
import type { Push } from './push.ts'
import { canLink, changedNamesOf, type NameIndex, namesInCode } from './shared-names.ts'

const FILES_AT_ONCE = 50

/** What the diff of one file does to names. */
interface Edit {
  file: ChangedFile
  imports: string[]
  /** All that the file defines, in either version. Absent for a language without a grammar. */
  defined: Set<string> | undefined
  /** The definitions that the diff adds, removes or edits. */
  edited: Set<string>
  /** The changed lines, with the code that a reviewer is shown around them. */
  surroundings: LineRange[]
  /** The names that the file held and no longer holds, and the reverse. */
  lost: string[]
  gained: string[]
}

/** The functions around a line, or where there is none, the types and values. */
function definitionsAt(definitions: Definition[], line: number): Definition[] {
  const enclosing = definitions.filter(definition => contains(definition, line))
  const functions = enclosing.filter(({ kind }) => kind === 'function')
  return functions.length > 0 ? functions : enclosing
}

/** Without a grammar, a line belongs to the nearest line above it that is indented less. */
function headingsOf(lines: string[], runs: LineRange[]): string {
  const indentOf = (line = ''): number => line.search(/\S/)
  return runs
    .map(({ startLine, endLine }) => {
      const indent = Math.max(indentOf(lines[startLine - 1]), indentOf(lines[endLine - 1]))
      if (indent <= 0) return ''
      return lines.slice(0, startLine).findLast(line => line.trim() && indentOf(line) < indent) ?? ''
    })
    .join('\n')
}

async function editOf(file: ChangedFile, snapshots: Pick<Push, 'before' | 'after'>, syntax: Syntax): Promise<Edit> {
  const [before = '', after = ''] = await Promise.all([
    snapshots.before.read(file.oldPath),
    snapshots.after.read(file.path),
  ])
  const [old, now] = await Promise.all([syntax.outline(file.oldPath, before), syntax.outline(file.path, after)])
  const touched = changedLines(file.hunks).flatMap(line => {
    const [outline, side] = line.kind === 'added' ? [now, 'RIGHT' as const] : [old, 'LEFT' as const]
    return definitionsAt(outline?.definitions ?? [], numberOn(line, side))
  })
  const runs = changedRuns(file.hunks)
  const functions = runs.flatMap(
    run => now?.definitions.filter(each => each.kind === 'function' && overlaps(each, run)) ?? [],
  )
  const [namesBefore, namesAfter] = [namesInCode(before), namesInCode(after)]
  const isParsed = old && now
  // A file that moves takes its definitions away from those who import it.
  const edited = file.status === 'renamed' ? [...touched, ...(old?.definitions ?? [])] : touched
  return {
    file,
    imports: importedNames(after),
    defined: isParsed && new Set([...old.definitions, ...now.definitions].map(({ name }) => name)),
    edited: isParsed
      ? new Set(edited.map(({ name }) => name))
      : new Set([...changedNamesOf(file), ...namesInCode(headingsOf(splitLines(after), runs))]),
    surroundings: [...runs.map(run => around(run, LINES.window)), ...functions],
    lost: [...namesBefore].filter(name => !namesAfter.has(name)),
    gained: [...namesAfter].filter(name => !namesBefore.has(name)),
  }
}

/** Whether a name in one file can be taken for the one that another file defines. */
function reaches(name: string, user: Edit, definer: Edit): boolean {
  if (user.file.path === definer.file.path) return true
  if (user.defined?.has(name)) return false
  const stems = [definer.file.path, definer.file.oldPath].map(stemOf)
  if (isDistinctive(name) || stems.some(stem => user.imports.includes(stem))) return true
  return !isUbiquitous(name) && posix.dirname(user.file.path) === posix.dirname(definer.file.path)
}

/** The files whose changed lines may name a path: by its file's name, or if that is like `index`, in full or by folder. */
function referrersOf(path: string, index: NameIndex): string[] {
  const { dir, name, base } = posix.parse(path)
  const isTelling = [...namesInCode(name)].some(word => canLink(word, ''))
  return (isTelling ? [name] : [base, posix.basename(dir)]).flatMap(spelling => {
    const [first = [], ...others] = [...namesInCode(spelling)].map(word => new Set(index.holders(word)))
    return [...first].filter(holder => others.every(holders => holders.has(holder)))
  })
}

export interface DependencySources {
  base: Snapshot
  syntax: Syntax
  index: NameIndex
  /** Whether the pull request's own change to a file differs, as opposed to what a merge brought in. */
  isOwnEdit: (path: string) => boolean
}

/** The files, among those whose own change is the same as before, whose review a push may have outdated. */
export async function dependentsOf(push: Push, files: ChangedFile[], sources: DependencySources): Promise<Set<string>> {
  const { base, syntax, index, isOwnEdit } = sources
  const limit = pLimit(FILES_AT_ONCE)
  const reviewed = await limit.map(files, file => editOf(file, { before: base, after: push.after }, syntax))
  const byPath = new Map(reviewed.map(edit => [edit.file.path, edit]))
  const definers = groupBy(
    reviewed.flatMap(edit => (edit.defined ? [...edit.edited].map(name => ({ name, edit })) : [])),
    ({ name }) => name,
  )
  const dependents = new Set<string>()
  const mark = (paths: string[], isDependent: (edit: Edit) => boolean): void => {
    for (const edit of paths.flatMap(path => byPath.get(path) ?? []))
      if (isDependent(edit)) dependents.add(edit.file.path)
  }

  await limit.map(push.files, async file => {
    const pushed = await editOf(file, push, syntax)
    const isOwn = isOwnEdit(file.path) || isOwnEdit(file.oldPath)
    // The push edits the code around a file's changes.
    const runs = changedRuns(file.hunks)
    mark([file.path], edit => edit.surroundings.some(range => runs.some(run => overlaps(run, range))))
    for (const name of pushed.lost) mark(index.holders(name), edit => edit.file.path === file.path)
    // It edits a definition that a file's changes use.
    for (const name of pushed.defined ? pushed.edited : [])
      mark(index.holders(name), edit => (isOwn && !edit.defined?.has(name)) || reaches(name, edit, pushed))
    // It edits a use of a definition that a file changes.
    for (const name of changedNamesOf(file))
      for (const { edit } of definers.get(name) ?? []) if (reaches(name, pushed, edit)) dependents.add(edit.file.path)
    // It takes away a path that a file's changes name, such as that of a template.
    if (file.status === 'deleted' || file.status === 'renamed') mark(referrersOf(file.oldPath, index), () => true)
    // No grammar knows a column, a route or a settings key, so files are also linked by their words. A merge brings
    // many, so there only those count that it takes away.
    const words = isOwn
      ? [...pushed.lost, ...pushed.gained, ...(pushed.defined ? [] : pushed.edited)]
      : pushed.lost.filter(name => !pushed.defined || isDistinctive(name))
    const lost = new Set(pushed.defined ? [] : pushed.lost)
    for (const name of words.filter(word => canLink(word, file.path))) {
      const holders = lost.has(name) ? index.holders(name) : index.linkedBy(name)
      mark(holders, edit => !(edit.defined?.has(name) && pushed.defined?.has(name)))
    }
  })
  return dependents
}
