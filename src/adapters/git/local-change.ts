import { randomUUID } from 'node:crypto'
import { copyFileSync, existsSync, statSync, utimesSync } from 'node:fs'
import path from 'node:path'
import type { Intent } from '../../domain/change.ts'
import { UsageError } from '../../domain/errors.ts'
import type { Revisions } from '../../domain/repository.ts'
import type { Checkout } from './checkout.ts'
import type { Git } from './git.ts'
import { certainMergeBase, checkRef, findCommit, parentsOf } from './refs.ts'

const MAX_SUBJECTS = 20

export interface LocalSelection {
  from?: string | undefined
  to?: string | undefined
  staged?: boolean | undefined
  /** Files whose uncommitted edits are no part of the change. */
  leftOut?: string[] | undefined
}

interface UncommittedFile {
  path: string
  /** True if the file is not in the last commit. */
  isNew: boolean
  /** True if the index has the file as it is in the working tree. */
  isStaged: boolean
}

const isNestedRepository = (name: string): boolean => name.endsWith('/')

/** The files that differ from the last commit, staged or not. Ignored files are not among them. */
export async function uncommittedFiles({ git, hasWorkTree }: Checkout): Promise<UncommittedFile[]> {
  if (!hasWorkTree) return []
  const options = ['--porcelain=v1', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty']
  return (await git.fields(['status', ...options]))
    .map(entry => ({ path: entry.slice(3), isNew: /^(\?\?|A[^A]| A)/.test(entry), isStaged: entry[1] === ' ' }))
    .filter(file => !isNestedRepository(file.path))
}

async function resolveCommit(git: Git, ref: string, flag: string): Promise<string> {
  const commit = await findCommit(git, checkRef(ref, flag))
  if (commit) return commit
  const advice = ref.includes('..')
    ? 'Give the two ends of a range as --from and --to.'
    : 'Check the spelling, or fetch it first.'
  throw new UsageError(`${flag} "${ref}" names no commit here. ${advice}`)
}

/** Undefined for a root commit. */
async function firstParent(git: Git, commit: string): Promise<string | undefined> {
  const [parent] = await parentsOf(git, commit)
  if (parent === undefined || (await findCommit(git, parent))) return parent
  throw new UsageError('This shallow clone lacks the parent of --to. Run `git fetch --deepen=1`.')
}

export const emptyTree = (git: Git): Promise<string> =>
  git.text(['hash-object', '-t', 'tree', '--stdin'], { input: '' })

export const lastCommit = async (git: Git): Promise<string> => (await findCommit(git, 'HEAD')) ?? emptyTree(git)

/** Git with an index of its own that holds `revision`. What it writes goes to the scratch folder. */
export async function scratchIndexOf({ scratchWrites, scratch }: Checkout, revision: string): Promise<Git> {
  const git = scratchWrites.with({ GIT_INDEX_FILE: path.join(scratch, randomUUID()) }).configured([
    ['core.splitIndex', 'false'],
    ['core.sparseCheckout', 'false'],
    ['index.sparse', 'false'],
  ])
  await git.text(['read-tree', revision])
  return git
}

/** Writes uncommitted work as a tree in the scratch folder, so that it can be read like a commit. */
async function writeUncommittedTree(
  { git, scratchWrites, scratch, root }: Checkout,
  { staged, leftOut = [] }: LocalSelection,
): Promise<string> {
  const realIndex = path.resolve(root, await git.text(['rev-parse', '--git-path', 'index']))
  const index = path.join(scratch, 'index')
  if (existsSync(realIndex)) {
    copyFileSync(realIndex, index)
    // Keep the index's timestamp: git compares it with each file's to notice an edit made in the same instant.
    const { atime, mtime } = statSync(realIndex)
    utimesSync(index, atime, mtime)
  }
  const scratchIndex = scratchWrites.with({ GIT_INDEX_FILE: index }).configured([
    ['core.splitIndex', 'false'],
    ['core.safecrlf', 'false'],
  ])
  if ((await scratchIndex.fields(['ls-files', '--unmerged', '-z'])).length > 0) {
    throw new UsageError(
      'A merge has unresolved conflicts. Resolve and stage them, or review commits with --from and --to.',
    )
  }
  if (!staged) {
    await scratchIndex.text(['add', '--update'])
    // As Latin-1, so that names which are not UTF-8 come back to git byte for byte.
    const listed = await scratchIndex.bytes(['ls-files', '-z', '--others', '--exclude-standard'])
    const names = listed
      .toString('latin1')
      .split('\0')
      .filter(name => !isNestedRepository(name))
    const input = Buffer.from(names.join('\0'), 'latin1')
    await scratchIndex.text(['update-index', '--add', '--replace', '-z', '--stdin'], { input })
  }
  if (leftOut.length > 0) {
    const reset = ['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul', await lastCommit(git), '--']
    await scratchIndex.with({ GIT_LITERAL_PATHSPECS: '1' }).text(reset, { input: leftOut.join('\0') })
  }
  return scratchIndex.text(['write-tree'])
}

async function mergeBase(git: Git, from: string, to: string): Promise<string> {
  const base = await certainMergeBase(git, from, to)
  if (base) return base
  throw new UsageError('--from and --to share no history in this clone. If it is shallow, run `git fetch --unshallow`.')
}

const STAGED_WITH_COMMITS = '--staged cannot be combined with --from or --to. Use one or the other.'

/** The commit `to`, or else the tree of the uncommitted work. */
export async function localHead(checkout: Checkout, selection: LocalSelection): Promise<string> {
  const { to, staged } = selection
  if (to !== undefined && staged) throw new UsageError(STAGED_WITH_COMMITS)
  if (to !== undefined) return resolveCommit(checkout.git, to, '--to')
  if (!checkout.hasWorkTree)
    throw new UsageError('This repository has no working tree, so no uncommitted work. Pass --from or --to.')
  return writeUncommittedTree(checkout, selection)
}

/** Without `to`, the change ends with the uncommitted work. */
export async function localChange(
  checkout: Checkout,
  selection: LocalSelection,
): Promise<{ revisions: Revisions; intent: Intent }> {
  const { git } = checkout
  const { from, to, staged } = selection
  if (from === undefined && to === undefined) {
    const head = await localHead(checkout, selection)
    const base = await lastCommit(git)
    return { revisions: { base, head, trusted: head }, intent: { title: '', description: '' } }
  }
  if (staged) throw new UsageError(STAGED_WITH_COMMITS)

  const last = await resolveCommit(git, to ?? 'HEAD', '--to')
  const start = from === undefined ? await firstParent(git, last) : await resolveCommit(git, from, '--from')
  const trusted = start ?? (await emptyTree(git))
  const base = from === undefined ? trusted : await mergeBase(git, trusted, last)
  const head = to === undefined ? await writeUncommittedTree(checkout, selection) : last
  return { revisions: { base, head, trusted }, intent: await intentOfCommits(git, start && base, last) }
}

/** Where there is no pull request, the commits' subjects say what the change is for. */
export async function intentOfCommits(git: Git, base: string | undefined, head: string): Promise<Intent> {
  const range = base ? `${base}..${head}` : head
  const flags = ['--no-show-signature', '--no-merges', '--encoding=UTF-8', '--reverse', '--format=%s']
  const log = await git.text(['log', ...flags, `-${MAX_SUBJECTS}`, range, '--'])
  const [title = '', ...others] = log.split('\n')
  return { title, description: others.join('\n') }
}
