import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { UsageError } from '../../domain/errors.ts'
import { MAX_FILE_BYTES } from '../../domain/limits.ts'
import { OBJECT_ID } from '../../domain/repository.ts'
import { NOT_IN_CHANGE, type WorkingTree } from '../../domain/working-tree.ts'
import type { Checkout } from './checkout.ts'
import type { Git } from './git.ts'
import { findCommit } from './refs.ts'

/**
 * The files that have changed since the branch left `base`, or all of git's files if the clone lacks that commit. Git
 * lists nothing that is ignored, under `.git`, in a submodule or outside the repository.
 */
async function changedSince(git: Git, base: string): Promise<Set<string>> {
  const commit = OBJECT_ID.test(base) && (await findCommit(git, base))
  const start = commit && ((await git.answer(['merge-base', commit, 'HEAD'])) ?? commit)
  const tracked = start ? ['diff', '--name-only', '--no-renames', '-z', start, '--'] : ['ls-files', '-z']
  const lists = [tracked, ['ls-files', '-z', '--others', '--exclude-standard']]
  return new Set((await Promise.all(lists.map(command => git.fields(command)))).flat())
}

function replaceFile(file: string, bytes: Buffer): void {
  const { mode, uid, gid } = fs.statSync(file)
  const temporary = path.join(path.dirname(file), `.plumbline-${randomUUID()}`)
  try {
    fs.writeFileSync(temporary, bytes, { flag: 'wx', mode: 0o600 })
    const created = fs.statSync(temporary)
    if (created.uid !== uid || created.gid !== gid) fs.chownSync(temporary, uid, gid)
    fs.chmodSync(temporary, mode)
    fs.renameSync(temporary, file)
  } finally {
    fs.rmSync(temporary, { force: true })
  }
}

/** Opens the regular files that have changed since `base`, and no others. */
export async function openWorkingTree({ git, root, hasWorkTree }: Checkout, base: string): Promise<WorkingTree> {
  if (!hasWorkTree) throw new UsageError('This repository has no working tree. Run this in a clone that has one.')
  const changed = await changedSince(git, base)
  const realRoot = fs.realpathSync(root)
  function editableFile(name: string): string {
    if (!changed.has(name)) throw new Error(NOT_IN_CHANGE)
    const file = path.join(realRoot, name)
    if (!fs.existsSync(file)) throw new Error('its file is gone')
    const stats = fs.lstatSync(file)
    if (fs.realpathSync(file) !== file || !stats.isFile()) throw new Error('its path is a link or not a regular file')
    if (stats.size > MAX_FILE_BYTES) throw new Error('its file is too large')
    if (!(stats.mode & fs.constants.S_IWUSR)) throw new Error('its file is read-only')
    return file
  }
  return {
    read: name => fs.readFileSync(editableFile(name)),
    write: (name, bytes) => replaceFile(editableFile(name), bytes),
  }
}
