import type { Git } from './git.ts'

interface TreeFile {
  path: string
  id: string
  /** NaN unless sizes were asked for, and for a blob that the clone lacks. */
  size: number
}

/** Lists files apart from symbolic links, so that no read follows a link. Sizes are slow, so they are optional. */
export async function listTree(
  git: Git,
  revision: string,
  { withSizes = false } = {},
): Promise<{ files: TreeFile[]; links: TreeFile[] }> {
  const [files, links]: [TreeFile[], TreeFile[]] = [[], []]
  const flags = ['-r', '-z', '--full-tree', ...(withSizes ? ['-l'] : [])]
  for (const entry of await git.fields(['ls-tree', ...flags, revision])) {
    const tab = entry.indexOf('\t')
    const [mode = '', , id = '', size] = entry.slice(0, tab).split(/ +/)
    const file = { path: entry.slice(tab + 1), id, size: Number(size) }
    if (mode.startsWith('100')) files.push(file)
    else if (mode === '120000') links.push(file)
  }
  return { files, links }
}
