import { UsageError } from '../../domain/errors.ts'
import { MAX_CHANGED_FILES } from '../../domain/limits.ts'
import type { Checkout } from './checkout.ts'
import { GitError } from './git.ts'
import { emptyTree, scratchIndexOf } from './local-change.ts'

export const NAME_FEWER_PATHS = 'Review it in parts, as with `--all src/api`.'

/**
 * The tree that `head` would be without the files under `paths`, so that they are the whole change. Paths are git's
 * pathspecs, relative to `folder`. No path means every file.
 */
export async function treeWithout(checkout: Checkout, head: string, paths: string[], folder: string): Promise<string> {
  const git = await scratchIndexOf(checkout, head)
  const listing = paths.length > 0 ? git.with({}, folder) : git
  const names = await listing
    .bytes(['ls-files', '-z', '--full-name', '--error-unmatch', '--', ...paths])
    .catch((error: unknown) => {
      if (!(error instanceof GitError)) throw error
      throw new UsageError(
        `--all found no file for one of: ${paths.join(', ')}. Name files or folders that git does not ignore, relative to ${folder}.`,
      )
    })
  const count = names.toString('latin1').split('\0').length - 1
  if (count > MAX_CHANGED_FILES)
    throw new UsageError(`The code has ${count} files, over the limit of ${MAX_CHANGED_FILES}. ${NAME_FEWER_PATHS}`)
  if (paths.length === 0) return emptyTree(git)
  await git.text(['update-index', '--force-remove', '-z', '--stdin'], { input: names })
  return git.text(['write-tree'])
}
