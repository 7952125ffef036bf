// A pull request has one earlier review. A clone has those of many changes, of which at most one is built on.
import { isOpen } from '../domain/finding.ts'
import type { Repository } from '../domain/repository.ts'
import type { LocalWork, ReviewStore } from '../domain/review-store.ts'
import type { Plan } from './plan-review.ts'
import { type StoredReview, storedReviewSchema } from './stored-review.ts'

const MAX_CANDIDATES = 8

interface Search {
  store: ReviewStore
  /** Starts the names of the reviews that had the same reviewer. */
  prefix: string
  /** The name of the last review of this very branch, base and selection. */
  ownName: string
  work: LocalWork
  repository: Repository
  plan: Plan
}

interface Candidate {
  stored: StoredReview
  /** How many files it has in common with this change. */
  shared: number
  /** How many of those it finished, and have not changed since. */
  matches: number
}

/** Undefined if the stored review is of another change, whose findings would wrongly show as open or as fixed. */
async function asCandidate(stored: StoredReview, { work, repository, plan }: Search): Promise<Candidate | undefined> {
  const { files, findings, base } = stored.report
  const now = new Map(plan.files.map(({ file, key }) => [file.path, key]))
  const then = new Map(files.map(({ path, key }) => [path, key]))
  const isSame = (path: string): boolean => then.get(path) === now.get(path)
  const shared = files.filter(({ path }) => now.has(path))
  const matches = shared.filter(({ path, outcome }) => outcome !== 'failed' && isSame(path)).length
  const candidate = { stored, shared: shared.length, matches }
  if (shared.length === 0) return undefined
  if (work.existingPaths) return candidate
  // Another branch did not fix a finding by never having had that code.
  const standsHere = ({ path }: { path: string }): boolean => now.has(path) && isSame(path)
  if (stored.branch !== work.branch && !findings.filter(isOpen).every(standsHere)) return undefined
  if (base === plan.change.base) return candidate
  // A rebase leaves a change as it is. Committing moves work into the base, which fixes none of its findings.
  const moved = await repository.changedFiles(base, plan.change.base).catch(() => undefined)
  return moved?.every(({ path, oldPath }) => isSame(path) && isSame(oldPath)) ? candidate : undefined
}

/** Finds the stored review of this change that leaves the least to do, but none that is older than its own last one. */
export async function chooseStoredReview(search: Search): Promise<StoredReview | undefined> {
  const { store, prefix, ownName, work } = search
  const candidates: Candidate[] = []
  for (const name of store.list(prefix).filter((name, index) => index < MAX_CANDIDATES || name === ownName)) {
    const stored = store.read(name, storedReviewSchema)
    const candidate = stored && (await asCandidate(stored, search))
    if (candidate) candidates.push(candidate)
    if (candidate && name === ownName) break
  }
  const isOnBranch = ({ stored }: Candidate): number => Number(stored.branch === work.branch)
  return candidates.sort((a, b) => b.matches - a.matches || isOnBranch(b) - isOnBranch(a) || b.shared - a.shared)[0]
    ?.stored
}
