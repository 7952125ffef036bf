import { type ChangedFile, changedLines, type DiffLine } from '../../domain/change.ts'
import type { Repository, Revisions, Snapshot } from '../../domain/repository.ts'

/** Everything that changed since the last reviewed commit, including merges from the base. Secrets are not masked. */
export interface Push {
  files: ChangedFile[]
  before: Snapshot
  after: Snapshot
  /** The paths of those `files` in which the push only merged in changes from the base. */
  onlyMergedInto(files: ChangedFile[]): Promise<string[]>
}

export interface PushSource {
  repository: Repository
  revisions: Revisions
  /** Fetches the last reviewed commit, which a shallow checkout may lack. */
  fetchCommit?: ((sha: string) => Promise<unknown>) | undefined
}

/** Both diffs end at the head, so an added line has the same number in each. */
const lineId = ({ kind, newLine, text }: DiffLine): number | string => (kind === 'added' ? newLine : text)

function shareNoLines(own: ChangedFile, pushed: ChangedFile | undefined): boolean {
  const [ownLines, pushedLines] = [new Set(changedLines(own.hunks).map(lineId)), changedLines(pushed?.hunks ?? [])]
  return ownLines.size > 0 && pushedLines.length > 0 && !pushedLines.some(line => ownLines.has(lineId(line)))
}

/** Rejects if the last reviewed commit is gone, or if too much has changed to compare. */
export async function pushSince(priorHead: string, source: PushSource): Promise<Push> {
  const { repository, revisions } = source
  const { base, head } = revisions
  const [before, after] = [repository.snapshot(priorHead), repository.snapshot(head)]
  if (priorHead === head) return { files: [], before, after, onlyMergedInto: async () => [] }
  await source.fetchCommit?.(priorHead)
  const files = await repository.withHunks(priorHead, head, await repository.changedFiles(priorHead, head))
  const pushed = new Map(files.map(file => [file.path, file]))
  return {
    files,
    before,
    after,
    async onlyMergedInto(candidates) {
      const touched = candidates.filter(({ path }) => pushed.has(path))
      const own = touched.length > 0 ? await repository.withHunks(base, head, touched) : []
      return own.filter(file => shareNoLines(file, pushed.get(file.path))).map(({ path }) => path)
    },
  }
}
