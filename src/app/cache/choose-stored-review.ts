// A clone's cache holds the reviews of many changes. This picks the one, if any, that a new review can build on.
import { isOpen } from '../../domain/finding.ts'
import type { Report } from '../../domain/report.ts'
import type { Repository } from '../../domain/repository.ts'
import type { LocalWork, ReviewStore } from '../../domain/review-store.ts'
import { keysByPath, type Plan } from '../plan-review.ts'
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

/** Keeps the findings in unchanged files. The other files may only have been committed, so theirs must not show as fixed. */
function unchangedPart(stored: StoredReview, isSame: (path: string) => boolean): StoredReview {
  const { files, findings } = stored.report
  // The reviewer of one of these files may be the one that found what has left.
  const reliedOn = new Set(findings.flatMap(({ path, reliesOn = [] }) => (isSame(path) ? [] : reliesOn)))
  const report: Report = {
    ...stored.report,
    summary: '',
    files: files.map(file => (reliedOn.has(file.path) ? { ...file, outcome: 'failed' } : file)),
    findings: findings.filter(({ path }) => isSame(path)),
  }
  return { ...stored, report }
}

/** Undefined if the stored review is of another change, whose findings would wrongly show as open or as fixed. */
async function asCandidate(stored: StoredReview, { work, repository, plan }: Search): Promise<Candidate | undefined> {
  const { files, findings, base } = stored.report
  const now = keysByPath(plan)
  const then = new Map(files.map(({ path, key }) => [path, key]))
  const isSame = (path: string): boolean => then.get(path) === now.get(path)
  const shared = files.filter(({ path }) => now.has(path))
  const matches = shared.filter(({ path, outcome }) => outcome !== 'failed' && isSame(path)).length
  const candidate = { stored, shared: shared.length, matches }
  if (shared.length === 0) return undefined
  if (work.existingPaths) return candidate
  // Another branch did not fix a finding by never having had that code.
  const standsHere = (path: string): boolean => now.has(path) && isSame(path)
  if (stored.branch !== work.branch && !findings.filter(isOpen).every(({ path }) => standsHere(path))) return undefined
  if (base === plan.change.base) return candidate
  // A rebase leaves a change as it is, but committing moves work into the base.
  const moved = await repository.changedFiles(base, plan.change.base).catch(() => undefined)
  if (moved?.every(({ path, oldPath }) => isSame(path) && isSame(oldPath))) return candidate
  return matches > 0 ? { stored: unchangedPart(stored, standsHere), shared: matches, matches } : undefined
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
