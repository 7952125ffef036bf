import { getOrCreate } from '../domain/collections.ts'
import { countsForFailOn, type Finding } from '../domain/finding.ts'
import { type Comment, ForgeError, type Person } from '../domain/forge.ts'
import type { RecentPullRequest, RecentPullRequests } from '../domain/recent-pull-requests.ts'
import { mergeSpend, totalOf, UNKNOWN_SPEND } from '../domain/spend.ts'
import { allComments, type Conversation, parseConversation } from '../pull-request/conversation.ts'
import { readPriorReview } from '../pull-request/dismissals/dismissals.ts'
import { stepNameOf } from '../pull-request/markers.ts'
import { lacksSummary, recordedSpend } from '../pull-request/spend.ts'
import { type ReviewedPullRequest, type Stats, tally } from '../report/stats/tally.ts'
import { pluralize } from '../report/text.ts'

const MAX_ACCOUNTS_NAMED = 5
const NO_ACCESS_LIST =
  'This token may not see who has write access, so some dismissals made after the last run on a pull request are missing. Use the token of someone with write access.'

export interface StatsOptions {
  forge: RecentPullRequests
  repository: string
  /** Whether Plumbline posts as this account. The token's own account has no special standing. */
  isPlumbline(author: Person): Promise<boolean>
  max: number
  /** Leaves out pull requests that were opened before this day. */
  since?: string | undefined
  onProgress?: ((read: number) => void) | undefined
}

/** Reads Plumbline's comments on pull requests, and keeps what it learns of accounts from one to the next. */
class StatsReader {
  readonly #options: StatsOptions
  readonly #accounts = new Map<string, Promise<boolean>>()
  readonly #otherPosters = new Set<string>()
  #seesAccess = true

  constructor(options: StatsOptions) {
    this.#options = options
  }

  /** Undefined if Plumbline has not reviewed it. */
  async read(pull: RecentPullRequest): Promise<ReviewedPullRequest | undefined> {
    const comments = await this.#withOwnership(pull.comments)
    const threads = await Promise.all(
      pull.threads.map(async thread => ({
        ...thread,
        comments: await this.#withOwnership(thread.comments),
        resolvedBy: thread.resolvedBy && { ...thread.resolvedBy, isOwn: false },
      })),
    )
    const own = allComments({ comments, threads }).filter(comment => comment.isOwn)
    const steps = new Set(own.flatMap(comment => stepNameOf(comment) ?? []))
    const reviewed: ReviewedPullRequest = { state: pull.state, createdAt: pull.createdAt, findings: [], spend: [] }
    for (const name of steps) {
      const conversation = parseConversation(comments, threads, name)
      reviewed.findings.push(...(await this.#findingsIn(conversation, pull.author)))
      const lost = lacksSummary(conversation) ? [UNKNOWN_SPEND] : []
      reviewed.spend.push(totalOf(mergeSpend([recordedSpend(conversation, name), ...lost])))
    }
    return steps.size > 0 ? reviewed : undefined
  }

  get notes(): string[] {
    const others = [...this.#otherPosters].sort().slice(0, MAX_ACCOUNTS_NAMED).join(', ')
    const leftOut = `Comments that look like Plumbline's, by ${others}, were not counted. If Plumbline posts as such an account, name it with --posted-by.`
    return [...(others ? [leftOut] : []), ...(this.#seesAccess ? [] : [NO_ACCESS_LIST])]
  }

  #withOwnership(comments: Comment[]): Promise<Comment[]> {
    return Promise.all(
      comments.map(async comment => {
        const { author } = comment
        const isMarked = stepNameOf(comment) !== undefined
        const isOwn =
          isMarked && (await getOrCreate(this.#accounts, author.login, () => this.#options.isPlumbline(author)))
        if (isMarked && !isOwn) this.#otherPosters.add(author.login)
        return { ...comment, isOwn }
      }),
    )
  }

  async #findingsIn(conversation: Conversation, author: Person): Promise<ReviewedPullRequest['findings']> {
    const { comments, threads, state } = conversation
    const reader = { comments: async () => comments, threads: async () => threads, canWrite: this.#canWrite }
    // No text of a comment is shown, so none needs a scan for secrets.
    const { findings } = await readPriorReview(conversation, reader, author, async () => [], state?.dismissBy)
    const unconfirmed = await this.#unconfirmedDismissals(state?.findings ?? [])
    return findings.map(current => {
      const finding = (countsForFailOn(current) && unconfirmed.get(current.fingerprint)) || current
      // A team that asks for a second person wants to see what was merged without one.
      const isOpen = state?.dismissBy === 'others' && countsForFailOn(finding)
      const { path, severity, lens, rule } = finding
      return { path, severity, lens, rule, state: isOpen ? 'open' : finding.state }
    })
  }

  /** The stored dismissals by people who have left since, or whose access the token may not see. They still count. */
  async #unconfirmedDismissals(stored: Finding[]): Promise<Map<string, Finding>> {
    const unconfirmed = new Map<string, Finding>()
    for (const finding of stored.filter(({ state }) => state === 'dismissed')) {
      const login = finding.dismissal?.login
      if (!login || !(await this.#canWrite(login))) unconfirmed.set(finding.fingerprint, finding)
    }
    return unconfirmed
  }

  /** A token that only reads may be refused, and is then not asked again. */
  readonly #canWrite = async (login: string): Promise<boolean> => {
    try {
      return this.#seesAccess && (await this.#options.forge.canWrite(login))
    } catch (error) {
      if (!(error instanceof ForgeError && error.kind === 'forbidden')) throw error
      return (this.#seesAccess = false)
    }
  }
}

/** Counts what became of Plumbline's findings on recent pull requests. If the forge fails midway, it counts those read. */
export async function collectStats(options: StatsOptions): Promise<Stats> {
  const { forge, repository, max, since, onProgress } = options
  const reader = new StatsReader(options)
  const pulls: ReviewedPullRequest[] = []
  const notes: string[] = []
  let [read, complete] = [0, true]
  try {
    for await (const pull of forge.recentPullRequests()) {
      if (since && Date.parse(pull.createdAt) < Date.parse(since)) break
      if (read === max) {
        notes.push(
          `Only the newest ${pluralize(max, 'pull request')} count, so the first month may be partial. Raise --max to go further back.`,
        )
        break
      }
      const reviewed = await reader.read(pull)
      if (reviewed) pulls.push(reviewed)
      read++
      onProgress?.(read)
    }
  } catch (error) {
    if (!(error instanceof ForgeError) || read === 0) throw error
    notes.push(`These figures are incomplete, because reading stopped early. ${error.problem}`)
    complete = false
  }
  return {
    version: 1,
    repository,
    complete,
    pullRequestsRead: read,
    ...tally(pulls),
    notes: [...notes, ...reader.notes],
  }
}
