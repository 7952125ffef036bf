import type { ChangedFile } from '../domain/change.ts'
import type { Repository, Revisions, Snapshot } from '../domain/repository.ts'

/** What differs between the last reviewed head and this one, merges from the base included. It is not masked. */
export interface Push {
  files: ChangedFile[]
  before: Snapshot
  after: Snapshot
}

export interface PushSource {
  repository: Repository
  revisions: Revisions
  /** Makes the commit of an earlier review readable, where the checkout may lack it. */
  fetchCommit?: ((sha: string) => Promise<unknown>) | undefined
}

/** Rejects if the earlier head is gone, or too much has changed to compare. */
export async function pushSince(earlierHead: string, source: PushSource): Promise<Push> {
  const { repository, revisions } = source
  const { head } = revisions
  const [before, after] = [repository.snapshot(earlierHead), repository.snapshot(head)]
  if (earlierHead === head) return { files: [], before, after }
  await source.fetchCommit?.(earlierHead)
  const files = await repository.withHunks(earlierHead, head, await repository.changedFiles(earlierHead, head))
  return { files, before, after }
}
