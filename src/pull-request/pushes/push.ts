import { type ChangedFile, changedLines, type DiffLine } from '../../domain/change.ts'
import type { Repository, Revisions, Snapshot } from '../../domain/repository.ts'

/** What differs between the last reviewed head and this one, merges from the base included. It is not masked. */
export interface Push {
  files: ChangedFile[]
  before: Snapshot
  after: Snapshot
  /** Of some files of the pull request, those in which the push changes no line that differs from the base. */
  onlyMergedInto(files: ChangedFile[]): Promise<string[]>
}

export interface PushSource {
  repository: Repository
  revisions: Revisions
  /** Makes the commit of an earlier review readable, where the checkout may lack it. */
  fetchCommit?: ((sha: string) => Promise<unknown>) | undefined
}

/** Both diffs end at the head, so an added line has the same number in each. */
const lineId = ({ kind, newLine, text }: DiffLine): number | string => (kind === 'added' ? newLine : text)

function areApart(own: ChangedFile, pushed: ChangedFile | undefined): boolean {
  const [ownLines, pushedLines] = [new Set(changedLines(own.hunks).map(lineId)), changedLines(pushed?.hunks ?? [])]
  return ownLines.size > 0 && pushedLines.length > 0 && !pushedLines.some(line => ownLines.has(lineId(line)))
}

/** Rejects if the earlier head is gone, or too much has changed to compare. */
export async function pushSince(earlierHead: string, source: PushSource): Promise<Push> {
  const { repository, revisions } = source
  const { base, head } = revisions
  const [before, after] = [repository.snapshot(earlierHead), repository.snapshot(head)]
  if (earlierHead === head) return { files: [], before, after, onlyMergedInto: async () => [] }
  await source.fetchCommit?.(earlierHead)
  const files = await repository.withHunks(earlierHead, head, await repository.changedFiles(earlierHead, head))
  const pushed = new Map(files.map(file => [file.path, file]))
  return {
    files,
    before,
    after,
    async onlyMergedInto(some) {
      const touched = some.filter(({ path }) => pushed.has(path))
      const own = touched.length > 0 ? await repository.withHunks(base, head, touched) : []
      return own.filter(file => areApart(file, pushed.get(file.path))).map(({ path }) => path)
    },
  }
}
