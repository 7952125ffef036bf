import pLimit from 'p-limit'
import { type ChangedFile, changedLines } from '../../domain/change.ts'
import { groupBy, sumBy } from '../../domain/collections.ts'
import { messageOf } from '../../domain/errors.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { formatNumber, pluralize } from '../../report/text.ts'
import { type Clone, type Commit, History, type PastChange } from './history.ts'
import { looksLikeFix, type Mention, mentionsIn } from './messages.ts'

/** A larger change is no fair case: people do not review it line by line either. */
const MAX_CHANGE = { files: 100, tokens: 25_000 }
/** The lines that a larger fix removes say little about where the bug was. */
const MAX_BLAMED = { files: 5, lines: 40 }
/** `git blame` is slow, so the fixes that it reads, the time that it takes and how far back it looks are limited. */
const BLAME_LIMITS = { fixes: 300, milliseconds: 25_000, age: 2 * 365 * 86_400_000 }
/** How many named links are inspected for each one that is wanted. */
const TRIES_PER_LINK = 20
const PARALLEL = 4
const STRENGTHS: Link['evidence'][] = ['blamed', 'mentioned', 'reverted']

const NOT_PRODUCT =
  /(^|\/)(docs?|documentation|t|tests?|__tests__|spec|testdata|testdir|fixtures|\.changeset|\.github)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]*$|\.(mdx?|rst|adoc|snap)$/i
const NO_CODE = /^\s*($|\/\/|\/\*|\* |# |[\])};,]+\s*$)/

/** A fix and the earlier change that seems to have brought in its bug. */
export interface Link {
  fix: Commit
  change: PastChange
  /** `lines` means that the fix removed lines which the change wrote. */
  evidence: Mention['strength'] | 'lines'
  base: string
  diffTokens: number
}
type Candidate = Pick<Link, 'fix' | 'change' | 'evidence'>

export interface LinkSearch {
  clone: Clone
  /** The names that this repository goes by, in lower case. */
  projects: string[]
  /** Only changes that landed at or after this time, in milliseconds. */
  since: number
  max: number
  /** Whether a review would leave a file out, as it does a lockfile. */
  isSkipped: (file: ChangedFile) => boolean
  isExcluded: (file: ChangedFile) => boolean
}

class Finder {
  readonly links = new Map<PastChange, Link>()
  readonly tooLarge = new Set<PastChange>()
  readonly excluded = new Set<PastChange>()
  readonly unreadable: string[] = []
  readonly history: History
  readonly #search: LinkSearch

  constructor(search: LinkSearch) {
    this.#search = search
    this.history = new History(search.clone.commits)
  }

  get isFull(): boolean {
    return this.links.size >= this.#search.max
  }

  isEligible({ fix, change }: Candidate): boolean {
    return change.landedAt >= this.#search.since && !this.history.landedTogether(fix, change)
  }

  /** Keeps the fair cases, in order, until there are enough. Returns how many items were not looked at. */
  async take<Item>(
    items: Item[],
    candidateOf: (item: Item) => Promise<Candidate | undefined>,
    deadline = Infinity,
  ): Promise<number> {
    const inspect = async (item: Item): Promise<Link | undefined> => {
      const candidate = await candidateOf(item)
      return candidate && this.isEligible(candidate) ? this.#inspect(candidate) : undefined
    }
    let next = 0
    while (next < items.length && !this.isFull && Date.now() < deadline) {
      const batch = items.slice(next, next + Math.min(PARALLEL * 2, this.#search.max - this.links.size))
      next += batch.length
      const found = await pLimit(PARALLEL).map(batch, item =>
        inspect(item).catch((error: unknown) => void this.unreadable.push(messageOf(error))),
      )
      for (const link of found) if (link && !this.links.has(link.change)) this.links.set(link.change, link)
    }
    return items.length - next
  }

  /** The change that wrote most of the lines that a fix removed. */
  async byLines(fix: Commit): Promise<Candidate | undefined> {
    const { clone, since } = this.#search
    const [parent = ''] = fix.parents
    const files = this.#productFiles(await clone.changedFiles(parent, fix.id))
    if (files.length === 0 || files.length > MAX_BLAMED.files) return undefined
    const removed = (await clone.withHunks(parent, fix.id, files)).map(({ oldPath, hunks }) => ({
      oldPath,
      ranges: changedLines(hunks)
        .filter(line => line.kind === 'removed' && !NO_CODE.test(line.text))
        .map(line => ({ startLine: line.oldLine, endLine: line.oldLine })),
    }))
    const total = sumBy(removed, ({ ranges }) => ranges.length)
    if (total > MAX_BLAMED.lines) return undefined
    const oldest = Math.max(since, fix.committedAt - BLAME_LIMITS.age)
    const authors: string[] = []
    for (const { oldPath, ranges } of removed)
      if (ranges.length > 0) authors.push(...(await clone.blame(parent, oldPath, ranges, oldest)))
    const byChange = [...groupBy(authors, id => this.history.changeOf(id))]
    const [change] = byChange.find(([, lines]) => lines.length * 2 > total) ?? []
    return change && { fix, change, evidence: 'lines' }
  }

  #productFiles(files: ChangedFile[]): ChangedFile[] {
    return files.filter(file => !NOT_PRODUCT.test(file.path) && !this.#search.isSkipped(file))
  }

  /** Whether `exclude` leaves nothing of the product among these files. */
  #isHidden(files: ChangedFile[]): boolean {
    const isHidden = (file: ChangedFile): boolean => !NOT_PRODUCT.test(file.path) && this.#search.isExcluded(file)
    return this.#productFiles(files).length === 0 && files.some(isHidden)
  }

  async #inspect(candidate: Candidate): Promise<Link | undefined> {
    const { clone, isSkipped } = this.#search
    const { fix, change, evidence } = candidate
    const [{ source, target }, [parent]] = [change, fix.parents]
    if (!source || !parent || this.links.has(change) || this.tooLarge.has(change)) return undefined
    const fixFiles = await clone.changedFiles(parent, fix.id)
    const fixed = this.#productFiles(fixFiles)
    if (this.#isHidden(fixFiles)) this.excluded.add(change)
    if (fixed.length === 0 || (await clone.mergeBase(target.id, parent)) !== target.id) return undefined
    const base = target.parents[0] === source ? source : await clone.mergeBase(source, target.id)
    if (!base) return undefined
    const listed = await clone.changedFiles(base, target.id)
    if (this.#isHidden(listed)) this.excluded.add(change)
    const files = listed.filter(file => !isSkipped(file))
    const paths = this.#productFiles(files).map(file => file.path)
    // A mere mention counts only if the fix goes back to the same code.
    const isRelated = evidence === 'mentioned' ? fixed.some(file => paths.includes(file.oldPath)) : paths.length > 0
    if (!isRelated) return undefined
    const diffTokens =
      files.length > MAX_CHANGE.files ? Infinity : tokensOf(await clone.withHunks(base, target.id, files))
    if (diffTokens <= MAX_CHANGE.tokens) return { ...candidate, base, diffTokens }
    this.tooLarge.add(change)
    return undefined
  }
}

const tokensOf = (files: ChangedFile[]): number =>
  sumBy(
    files.flatMap(file => file.hunks),
    hunk => estimateTokens(hunk.lines.map(line => line.text).join('\n')),
  )

function namesOf(changes: PastChange[]): string {
  const names = changes.map(({ number, target }) => number ?? target.id.slice(0, 10)).sort()
  return `${names.slice(0, 10).join(', ')}${names.length > 10 ? ' and others' : ''}`
}

/**
 * Finds fixes of earlier changes, one for each change. Those that a message blames come first, then those that it
 * mentions or reverts, then those found by their lines. Within each kind the newest change is first. Of several commits
 * that name a change, the earliest whose subject calls it a fix is preferred.
 */
export async function findLinks(search: LinkSearch): Promise<{ links: Link[]; notes: string[] }> {
  const { clone, projects, since, max } = search
  const finder = new Finder(search)
  const named: Candidate[] = []
  const silent: Commit[] = []
  for (const fix of clone.commits.filter(commit => commit.committedAt >= since)) {
    const candidates = mentionsIn(fix.message, projects).flatMap(mention => {
      const change = finder.history.resolve(mention)
      return change ? { fix, change, evidence: mention.strength } : []
    })
    const eligible = candidates.filter(candidate => finder.isEligible(candidate))
    named.push(...eligible)
    const blames = eligible.some(({ evidence }) => evidence === 'blamed')
    if (!blames && fix.parents.length === 1 && looksLikeFix(fix.message)) silent.push(fix)
  }
  named.sort(
    (a, b) =>
      STRENGTHS.indexOf(a.evidence) - STRENGTHS.indexOf(b.evidence) ||
      b.change.landedAt - a.change.landedAt ||
      Number(looksLikeFix(b.fix.message)) - Number(looksLikeFix(a.fix.message)) ||
      a.fix.committedAt - b.fix.committedAt,
  )
  const [tried, blamed] = [named.slice(0, max * TRIES_PER_LINK), silent.slice(0, BLAME_LIMITS.fixes)]
  const namedLeft = named.length - tried.length + (await finder.take(tried, candidate => Promise.resolve(candidate)))
  const deadline = Date.now() + BLAME_LIMITS.milliseconds
  const traced = blamed.length - (await finder.take(blamed, fix => finder.byLines(fix), deadline))

  const { links, tooLarge, unreadable, isFull } = finder
  const [large, excluded] = [[...tooLarge], [...finder.excluded].filter(change => !links.has(change))]
  const notes = [
    large.length > 0 &&
      `Skipped ${pluralize(large.length, 'change')} as too large for a fair case (over ${MAX_CHANGE.files} files or ${formatNumber(MAX_CHANGE.tokens)} tokens of diff): ${namesOf(large)}.`,
    excluded.length > 0 &&
      `Skipped ${pluralize(excluded.length, 'change')} whose code or fix is all excluded: ${namesOf(excluded)}.`,
    unreadable.length > 0 &&
      `Skipped ${pluralize(unreadable.length, 'link')} that git could not read: ${unreadable[0]}`,
    (namedLeft > 0 || (isFull && traced < silent.length)) &&
      `The history may hold more links. Raise --max to see them.`,
    !isFull &&
      traced < silent.length &&
      `Of ${formatNumber(silent.length)} fixes that blame no change, only the newest ${traced} were traced by their lines.`,
  ]
  return { links: [...links.values()], notes: notes.filter(note => note !== false) }
}
