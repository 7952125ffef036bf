import { posix } from 'node:path'
import type { Snapshot } from './repository.ts'

const MAX_LINKS = 8

/** Resolves the symbolic links in a path. Returns undefined if they leave the repository or form a loop. */
export async function resolveLinks(snapshot: Snapshot, path: string, followed = 0): Promise<string | undefined> {
  const names = posix.normalize(path).replace(/\/$/, '').split('/')
  if (followed > MAX_LINKS || names[0] === '..' || names[0] === '') return undefined
  for (let count = 1; count <= names.length; count++) {
    const target = await snapshot.links?.target(names.slice(0, count).join('/'))
    if (target === undefined) continue
    if (posix.isAbsolute(target)) return undefined
    return resolveLinks(snapshot, posix.join(...names.slice(0, count - 1), target, ...names.slice(count)), followed + 1)
  }
  return names.join('/')
}

/** The returned `path` has its links resolved. `text` is undefined for a missing, withheld or binary file. */
export type LinkReader = (path: string) => Promise<{ path: string; text: string | undefined }>

/** Reads files through their symbolic links, but never a withheld file or one outside the commit. */
export const linkReader =
  (snapshot: Snapshot, isWithheld: (path: string) => boolean): LinkReader =>
  async path => {
    const real = await resolveLinks(snapshot, path)
    if (real === undefined || real === '.') return { path, text: undefined }
    return { path: real, text: isWithheld(real) ? undefined : await snapshot.read(real) }
  }
