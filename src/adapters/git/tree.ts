import type { Git } from './git.ts'

export interface TreeFile {
  path: string
  id: string
  /** NaN unless sizes were asked for, and for a blob that the clone lacks. */
  size: number
}

/** Submodules are left out. Sizes cost a look at every blob. */
export async function listTree(
  git: Git,
  revision: string,
  { withSizes = false } = {},
): Promise<{ files: TreeFile[]; links: TreeFile[] }> {
  const [files, links]: [TreeFile[], TreeFile[]] = [[], []]
  for (const entry of await git.fields([
    'ls-tree',
    '-r',
    ...(withSizes ? ['-l'] : []),
    '-z',
    '--full-tree',
    revision,
  ])) {
    const tab = entry.indexOf('\t')
    const [mode = '', , id = '', size] = entry.slice(0, tab).split(/ +/)
    const file = { path: entry.slice(tab + 1), id, size: Number(size) }
    if (mode.startsWith('100')) files.push(file)
    else if (mode === '120000') links.push(file)
  }
  return { files, links }
}

/** Symbolic links are left out, so no read can follow one. */
export const regularFiles = async (git: Git, revision: string, options = { withSizes: false }): Promise<TreeFile[]> =>
  (await listTree(git, revision, options)).files
