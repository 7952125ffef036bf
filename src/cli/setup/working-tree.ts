import type { Checkout } from '../../adapters/git/checkout.ts'
import { localChange } from '../../adapters/git/local-change.ts'
import { openRepository } from '../../adapters/git/repository.ts'
import { UsageError } from '../../domain/errors.ts'
import type { Snapshot } from '../../domain/repository.ts'

/** Opens the files of a working tree as a review would see them, for as long as `use` runs. */
export async function withWorkingTree<Result>(
  folder: string,
  env: NodeJS.ProcessEnv,
  use: (tree: Snapshot, checkout: Checkout) => Promise<Result>,
): Promise<Result> {
  const repository = await openRepository(folder, env)
  try {
    if (!repository.hasWorkTree) throw new UsageError('This repository has no working tree. Run this in a clone of it.')
    const { revisions } = await localChange(repository, {})
    return await use(repository.snapshot(revisions.head), repository)
  } finally {
    repository.close()
  }
}
