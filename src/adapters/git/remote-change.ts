import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf, UsageError } from '../../domain/errors.ts'
import type { PullRequest } from '../../domain/forge.ts'
import { OBJECT_ID, type Revisions, shortCommit } from '../../domain/repository.ts'
import type { Git } from './git.ts'
import { certainMergeBase, checkRef, findCommit, isShallow, parentsOf } from './refs.ts'

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc']
/** The fetch depths to try in turn. Git takes the last number to mean the whole history. */
const DEPTHS = [20, 200, 2000, 2 ** 31 - 1]
const FETCH_ATTEMPTS = 3
const PERMANENT_FAILURE =
  /couldn't find remote ref|not our ref|does not appear to be|not found|Authentication|Username|40[13]/

export interface FetchSources {
  /** Remotes or addresses of the repository that the change is for, tried in turn. */
  sources: string[]
  /** Asked last, and only for commits by their id: a branch of a fork must never stand for the base. */
  fork?: string
  /** What to do if nothing can be fetched. */
  advice: string
}

/** Fetches what a shallow checkout lacks, into the object store only: nothing is checked out. */
export class Remote {
  /** What a reader of the review should know about the commits that were chosen. */
  readonly notes: string[] = []
  readonly #git: Git
  readonly #origin: FetchSources

  constructor(git: Git, origin: FetchSources) {
    this.#git = git
    this.#origin = origin
  }

  /** `mergeSha` is GitHub's test merge, where the event names one. */
  async pullRequestRevisions({ headSha, baseSha, baseRef }: PullRequest, mergeSha?: string): Promise<Revisions> {
    const head = await this.#commit(headSha)
    // The event's base commit can be older than what the author has merged in, so the branch's tip is used.
    const tip =
      (await this.#testMergeBase(head, mergeSha)) ??
      (await this.#fetchRef(`refs/heads/${baseRef}`).catch(() => undefined))
    if (tip === undefined)
      this.notes.push(
        `The base branch could not be fetched, so settings and rules come from its commit ${shortCommit(baseSha)}.`,
      )
    const current = tip === undefined ? undefined : await this.#revisionsBetween(await this.#commit(tip), head)
    const isMergedAlready = current?.base === head
    return current && !isMergedAlready ? current : this.#revisionsBetween(await this.#commit(baseSha), head)
  }

  async branchRevisions(base: string, headSha: string): Promise<Revisions> {
    checkRef(base, '`base`')
    const isRefspec = /[:*]|^[+^]/.test(base)
    let cause = ''
    const fetched = isRefspec
      ? undefined
      : await this.#fetchRef(base.replace(/^origin\//, '')).catch((error: unknown) => {
          cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : ''
          return undefined
        })
    const tip = fetched ?? (await findCommit(this.#git, base)) ?? (await findCommit(this.#git, `origin/${base}`))
    if (!tip)
      throw new UsageError(
        `\`base\` "${base}" could not be fetched${cause}. Give a branch, a tag or a full commit id of this repository.`,
      )
    return this.#revisionsBetween(tip, await this.#commit(headSha))
  }

  /** The first parent of GitHub's test merge, if checked out. Its id is compared, since an author can fake one. */
  async #testMergeBase(head: string, mergeSha: string | undefined): Promise<string | undefined> {
    const checkedOut = await findCommit(this.#git, 'HEAD')
    const [first, second] = checkedOut && checkedOut === mergeSha ? await parentsOf(this.#git, checkedOut) : []
    return second === head ? first : undefined
  }

  async #revisionsBetween(tip: string, head: string): Promise<Revisions> {
    let base = await certainMergeBase(this.#git, tip, head)
    for (const depth of DEPTHS) {
      if (base || !(await isShallow(this.#git))) break
      await this.#fetch([tip, head], depth)
      base = await certainMergeBase(this.#git, tip, head)
    }
    if (!base) throw new UsageError('The change shares no history with its base. Check the base branch.')
    return { base, head, trusted: tip }
  }

  /**
   * Fetches a commit if it is missing, even one that a force-push replaced. Its parents are not fetched, because a
   * deeper fetch would move the boundary of a shallow history and could hide the merge base.
   */
  commit(sha: string): Promise<string> {
    return this.#commit(sha, 1)
  }

  async #commit(sha: string, depth?: number): Promise<string> {
    if (!OBJECT_ID.test(sha))
      throw new UsageError(`"${sha}" is not a full commit id. Check the event that started this run.`)
    // In a blobless checkout, git would fetch a missing commit by itself, with its whole history.
    if (!(await findCommit(this.#git.with({ GIT_NO_LAZY_FETCH: '1' }), sha))) await this.#fetch([sha], depth)
    return sha
  }

  async #fetchRef(ref: string): Promise<string | undefined> {
    await this.#fetch([ref], DEPTHS[0], this.#origin.sources)
    return findCommit(this.#git, 'FETCH_HEAD')
  }

  async #fetch(
    wanted: string[],
    depth = DEPTHS[0],
    sources = this.#origin.sources.concat(this.#origin.fork ?? []),
  ): Promise<void> {
    const depthFlag = (await isShallow(this.#git)) ? [`--depth=${depth}`] : []
    let cause: unknown
    for (const source of sources) {
      try {
        return await this.#withRetries([...FETCH, ...depthFlag, '--end-of-options', source, ...wanted])
      } catch (error) {
        cause ??= error
      }
    }
    throw new UsageError(`The change could not be fetched (${messageOf(cause)}). ${this.#origin.advice}`, { cause })
  }

  async #withRetries(args: string[]): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        await this.#git.text(args)
        return
      } catch (error) {
        if (attempt === FETCH_ATTEMPTS || PERMANENT_FAILURE.test(messageOf(error))) throw error
        await sleep(500 * attempt)
      }
    }
  }
}
