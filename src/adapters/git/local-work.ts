import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import path from 'node:path'
import { chunksOf } from '../../domain/collections.ts'
import type { LocalWork, TreeEdit } from '../../domain/review-store.ts'
import type { Checkout } from './checkout.ts'
import { lastCommit, type LocalSelection, scratchIndexOf, uncommittedFiles } from './local-change.ts'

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
    editsSince: start => editsBetween(checkout, start, head),
    treeOf: (start, edits) => treeOf(checkout, start, edits),
    async pathsEditedLater() {
      const files = end === 'working tree' ? [] : await uncommittedFiles(checkout)
      return files.flatMap(file => (end === 'index' && file.isStaged ? [] : file.path))
    },
  }
}
