import { copyFileSync, existsSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { Git } from './git.ts'
import { findCommit } from './refs.ts'

/**
 * Makes a git folder that shares the objects, settings and HEAD of a clone. A fetch into it changes nothing in the
 * clone: not its refs, its objects or the boundary of a shallow history.
 */
export async function createScratchClone(git: Git, folder: string): Promise<void> {
  const paths = ['objects', 'config', 'shallow'].flatMap(name => ['--git-path', name])
  const found = await git.text(['rev-parse', '--show-object-format', '--path-format=absolute', ...paths])
  const [format, objects = '', config = '', shallow = ''] = found.split('\n')
  await git.text(['init', '--quiet', '--bare', '--template=', `--object-format=${format}`, folder])
  await git.text(['config', '--file', path.join(folder, 'config'), 'include.path', config])
  writeFileSync(path.join(folder, 'objects', 'info', 'alternates'), `${objects}\n`)
  if (existsSync(shallow)) copyFileSync(shallow, path.join(folder, 'shallow'))
  const head = await findCommit(git, 'HEAD')
  if (head) await git.with({ GIT_DIR: folder }).text(['update-ref', '--no-deref', 'HEAD', head])
}
