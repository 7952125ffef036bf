import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import path from 'node:path'
import { chunksOf } from '../../domain/collections.ts'
import type { Revisions } from '../../domain/repository.ts'
import type { LocalWork, TreeEdit } from '../../domain/review-store.ts'
import type { Checkout } from './checkout.ts'
import { lastCommit, type LocalSelection, scratchIndexOf, uncommittedFiles } from './local-change.ts'
import { findCommit } from './refs.ts'

async function editsBetween({ objects }: Checkout, from: string, to: string): Promise<TreeEdit[]> {
  if (from === to) return []
  const flags = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none']
  const fields = await objects.fields(['diff-tree', ...flags, from, to, '--'])
  return [...chunksOf(fields, 2)].map(([header = '', file = '']) => {
    const [, mode = '', , id = ''] = header.split(' ')
    return { path: file, mode, id }
  })
}

async function treeOf(checkout: Checkout, ...[commit, edits]: Parameters<LocalWork['treeOf']>): Promise<string> {
  if (edits.length === 0) return commit
  const git = await scratchIndexOf(checkout, commit)
  const withText = edits.filter(({ text }) => text !== undefined)
  const files = withText.map(({ text = '' }) => {
    const file = path.join(checkout.scratch, randomUUID())
    writeFileSync(file, text)
    return `${file}\n`
  })
  const written = await git.text(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input: files.join('') })
  const ids = new Map(written.split('\n').map((id, index) => [withText[index], id]))
  const input = edits.map(edit => `${edit.mode} ${ids.get(edit) ?? edit.id}\t${edit.path}\0`).join('')
  await git.text(['update-index', '-z', '--index-info'], { input })
  return git.text(['write-tree'])
}

/**
 * The base for the staged tree `head`, which is the last commit unless a merge is under way. Then the base also has the
 * files that were taken whole from the other branch, so that the change is only what neither branch has.
 */
export async function withMergedFiles(checkout: Checkout, { base, head }: Revisions): Promise<string> {
  const other = await findCommit(checkout.git, 'MERGE_HEAD')
  if (!other) return base
  const differing = new Set((await editsBetween(checkout, other, head)).map(edit => edit.path))
  const taken = (await editsBetween(checkout, base, head)).filter(edit => !differing.has(edit.path))
  return treeOf(checkout, base, taken)
}

/** `head` is what `localChange` made of the selection. */
export async function localWork(checkout: Checkout, { to, staged }: LocalSelection, head: string): Promise<LocalWork> {
  const { git, root } = checkout
  const [clone, ref, commit] = await Promise.all([
    git.text(['rev-parse', '--path-format=absolute', '--git-common-dir']),
    git.answer(['rev-parse', '--verify', '--symbolic-full-name', to ?? 'HEAD']),
    to === undefined ? lastCommit(git) : head,
  ])
  const end = to !== undefined ? 'commit' : staged ? 'index' : 'working tree'
  return {
    clone,
    branch: ref?.startsWith('refs/') ? ref : `${commit} in ${root}`,
    commit,
    end,
    includesCommit: async other => (await git.answer(['merge-base', other, commit]).catch(() => undefined)) === other,
    editsSince: start => editsBetween(checkout, start, head),
    treeOf: (start, edits) => treeOf(checkout, start, edits),
    async pathsEditedLater() {
      const files = end === 'working tree' ? [] : await uncommittedFiles(checkout)
      return files.flatMap(file => (end === 'index' && file.isStaged ? [] : file.path))
    },
  }
}
