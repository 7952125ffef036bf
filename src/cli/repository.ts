import os from 'node:os'
import type { Checkout, CheckoutOptions } from '../adapters/git/checkout.ts'
import { localChange } from '../adapters/git/local-change.ts'
import { type GitRepository, openRepository } from '../adapters/git/repository.ts'
import { UsageError } from '../domain/errors.ts'
import type { Snapshot } from '../domain/repository.ts'

const SIGNALS = ['SIGINT', 'SIGTERM'] as const
const KILLED_BY_SIGNAL = 128

/** Closes the checkout if a signal ends the process, because its scratch folder holds copies of the code. */
function closeAndExit(checkout: Checkout, signal: NodeJS.Signals): void {
  const isHandledByReview = process.listenerCount(signal) > 1
  if (isHandledByReview) return
  checkout.close()
  process.exit(KILLED_BY_SIGNAL + os.constants.signals[signal])
}

/** Opens a repository for as long as `use` runs. */
export async function withRepository<Result>(
  folder: string,
  env: NodeJS.ProcessEnv,
  options: CheckoutOptions,
  use: (repository: GitRepository) => Promise<Result>,
): Promise<Result> {
  const repository = await openRepository(folder, env, options)
  const onSignal = (signal: NodeJS.Signals): void => closeAndExit(repository, signal)
  for (const signal of SIGNALS) process.on(signal, onSignal)
  try {
    return await use(repository)
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal)
    repository.close()
  }
}

/** Opens the files of a working tree as a review would see them, for as long as `use` runs. */
export function withWorkingSnapshot<Result>(
  folder: string,
  env: NodeJS.ProcessEnv,
  use: (tree: Snapshot, checkout: Checkout) => Promise<Result>,
): Promise<Result> {
  return withRepository(folder, env, {}, async repository => {
    if (!repository.hasWorkTree) throw new UsageError('This repository has no working tree. Run this in a clone of it.')
    const { revisions } = await localChange(repository, {})
    return use(repository.snapshot(revisions.head), repository)
  })
}
