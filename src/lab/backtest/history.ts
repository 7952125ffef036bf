import type { LineRange } from '../../domain/change.ts'
import { getOrCreate } from '../../domain/collections.ts'
import type { Repository } from '../../domain/repository.ts'
import { type Mention, ownNumber, subjectOf } from './messages.ts'

const SHORT_ID = 7
/** A merge of one of these brings in work that had already landed, so it is no single piece of work. */
const LASTING_BRANCH =
  /^((main|master|trunk|dev(elop(ment)?)?|next|maint|stable|release)(\/.*|[-_]?v?\d.*)?|v?\d+(\.[\dx]+)*(-stable)?)$/
const MERGED_BRANCH = /^Merge (?:branch '([^']+)'|pull request #\d+ from [^/\s]+\/(\S+))/

export interface Commit {
  id: string
  parents: string[]
  /** Both times are in milliseconds. */
  authoredAt: number
  committedAt: number
  message: string
}

/** What the search for fixes reads from a clone. */
export interface Clone extends Pick<Repository, 'changedFiles' | 'withHunks'> {
  /** Every ancestor of the head, which comes first. */
  commits: Commit[]
  mergeBase(a: string, b: string): Promise<string | undefined>
  /** The commit that last changed each line, for the lines that are newer than `since`. */
  blame(commit: string, path: string, ranges: LineRange[], since: number): Promise<string[]>
}

/** What was reviewed as one piece: a pull request where the history shows it, and otherwise one commit. */
export interface PastChange {
  /** `#12` for a pull request, `!12` for a merge request. */
  number: string | undefined
  /** The change starts at the merge base of `source` and `target`. A first commit has no source. */
  source: string | undefined
  target: Commit
  landedAt: number
}

function certainNumber({ message }: Commit): string | undefined {
  const own = ownNumber(message)
  return own?.isCertain ? own.number : undefined
}

/** Whether a merge brings in one piece of work: a pull request or a topic branch. */
function isTopicMerge(commit: Commit): boolean {
  const [, named, pulled] = MERGED_BRANCH.exec(commit.message) ?? []
  if (LASTING_BRANCH.test(named ?? pulled ?? '')) return false
  return certainNumber(commit) !== undefined || /^Merge branch '[^']+'(?! of )/.test(commit.message)
}

/** Groups a clone's commits into changes, whether they were squashed, merged or rebased. */
export class History {
  readonly #commits: Map<string, Commit>
  readonly #byShortId = new Map<string, Commit[]>()
  readonly #bySubject = new Map<string, Commit[]>()
  readonly #byNumber = new Map<string, PastChange>()
  /** The commits that say "Closes #12", which may name an issue. */
  readonly #byClosed = new Map<string, Commit[]>()
  readonly #changes = new Map<Commit, PastChange>()
  /** The nearest merge of a pull request or a topic branch that brought each commit in. */
  readonly #merges = new Map<Commit, Commit | undefined>()

  constructor(commits: Commit[]) {
    this.#commits = new Map(commits.map(commit => [commit.id, commit]))
    const ordered = commits[0] ? this.#parentsFirst(commits[0]) : []
    for (const commit of ordered) {
      getOrCreate(this.#byShortId, commit.id.slice(0, SHORT_ID), () => []).push(commit)
      getOrCreate(this.#bySubject, subjectOf(commit.message), () => []).push(commit)
      this.#place(commit)
    }
    for (const commit of ordered.toReversed()) {
      const merge = this.#merges.get(commit)
      const outer = merge && this.#changes.get(merge)
      // "Closes #12" inside a merged pull request names an issue, while "(#12)" is a pull request of its own.
      if (outer?.number && !certainNumber(commit)) this.#changes.set(commit, outer)
    }
  }

  changeOf(id: string): PastChange | undefined {
    const commit = this.#commits.get(id)
    return commit && this.#changes.get(commit)
  }

  /** The change that a message refers to. A commit that was since rebased is found by the subject quoted with it. */
  resolve({ key, subject }: Mention): PastChange | undefined {
    if (!/^[\da-f]+$/.test(key)) {
      const [closer, second] = this.#byClosed.get(key) ?? []
      return this.#byNumber.get(key) ?? (closer && !second ? this.#changes.get(closer) : undefined)
    }
    const byId = this.#byShortId.get(key.slice(0, SHORT_ID))?.filter(({ id }) => id.startsWith(key)) ?? []
    const [commit, other] = byId.length === 0 && subject ? (this.#bySubject.get(subject) ?? []) : byId
    return commit && !other ? this.#changes.get(commit) : undefined
  }

  /** Whether the fix landed together with the change, so that the bug never escaped. */
  landedTogether(fix: Commit, change: PastChange): boolean {
    const [own, merge] = [this.#changes.get(fix), this.#merges.get(fix)]
    if (own === change || (own?.number && own.number === change.number)) return true
    return !change.number && merge !== undefined && merge === this.#merges.get(change.target)
  }

  /** Visits first parents first, so that a merge is credited only with the commits that were new to its branch. */
  #parentsFirst(head: Commit): Commit[] {
    const ordered: Commit[] = []
    const stack = [{ commit: head, next: 0 }]
    this.#merges.set(head, undefined)
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const { commit } = top
      const index = top.next++
      const parent = this.#commits.get(commit.parents[index] ?? '')
      if (index >= commit.parents.length) {
        ordered.push(commit)
        stack.pop()
      } else if (parent && !this.#merges.has(parent)) {
        const isMerged = index > 0 && isTopicMerge(commit)
        this.#merges.set(parent, isMerged ? commit : this.#merges.get(commit))
        stack.push({ commit: parent, next: 0 })
      }
    }
    return ordered
  }

  #place(commit: Commit): void {
    const [source, merged] = commit.parents
    const number = certainNumber(commit)
    const previous = this.changeOf(source ?? '')
    const target = this.#commits.get(merged ?? '') ?? commit
    const landing = { target, landedAt: commit.committedAt }
    // The commits of a rebased pull request follow one another, and each carries its number.
    const continues = number && !merged && previous?.number === number && previous.target.id === source
    const change = continues ? Object.assign(previous, landing) : { number, source, ...landing }
    this.#changes.set(commit, change)
    const patch = /^patch (\d+\.\d+\.\d+):/.exec(commit.message)?.[1]
    if (patch) this.#byNumber.set(patch, change)
    if (number && !this.#byNumber.has(number)) this.#byNumber.set(number, change)
    const closed = !number && ownNumber(commit.message)?.number
    if (closed) getOrCreate(this.#byClosed, closed, () => []).push(commit)
  }
}
