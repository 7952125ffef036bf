import { UsageError } from '../../domain/errors.ts'
import type { Git } from './git.ts'

export function checkRef(ref: string, name: string): string {
  if (ref.startsWith('-') || /\p{Cc}/u.test(ref)) {
    throw new UsageError(`${name} "${ref}" is not a ref. Give a branch, a tag or a commit.`)
  }
  return ref
}

export const findCommit = (git: Git, ref: string): Promise<string | undefined> =>
  git.answer(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])

export const isShallow = async (git: Git): Promise<boolean> =>
  (await git.text(['rev-parse', '--is-shallow-repository'])) === 'true'

/** Reads the commit object, which names its parents even in a shallow clone. */
export async function parentsOf(git: Git, commit: string): Promise<string[]> {
  const [header = ''] = (await git.text(['cat-file', 'commit', commit])).split('\n\n')
  return [...header.matchAll(/^parent (\w+)$/gm)].map(match => match[1] ?? '')
}

/** The merge base. Undefined if there is none, or if a shallow clone's missing history could hide a newer one. */
export async function certainMergeBase(git: Git, a: string, b: string): Promise<string | undefined> {
  const found = await git.answer(['merge-base', a, b])
  if (!found || !(await isShallow(git))) return found
  const ends = await git.text(['rev-list', '--max-parents=0', a, b, '--not', found])
  for (const end of ends.split('\n').filter(Boolean)) {
    if ((await parentsOf(git, end)).length > 0) return undefined
  }
  return found
}
