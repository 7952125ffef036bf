import { type Forge, type ForgeError, OutOfTries } from '../domain/forge.ts'
import type { PastPull, ReviewHistory } from '../domain/review-history.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import { isMarked } from '../pull-request/markers.ts'
import { printable } from '../report/text.ts'
import { maskAndShorten } from './excerpt.ts'
import { type MemoryEntry, UNSORTED } from './memory-file.ts'
import type { MemoryStore } from './memory-store.ts'
import { readOwnFindings } from './own-findings.ts'
import { hasSubstance, visibleText } from './substance.ts'

const FAILURES_IN_AN_OUTAGE = 3

export interface GitHubSource {
  /** host/owner/name */
  name: string
  history: ReviewHistory
  forge: Forge
  /** The login that Plumbline's own comments are posted under. */
  postedBy: string
  /** How many of the newest closed pull requests to learn from, those that earlier runs read included. */
  pulls: number
}

/** What keeps secrets out of the memory. */
export interface PrivacyFilter {
  scan: SecretScanner
  isClosed: (path: string) => boolean
}

/** Only a thread's first comment is about the code; the rest is about that comment. */
async function readReviewerComments(forge: Forge, pull: PastPull): Promise<MemoryEntry[]> {
  const entries: MemoryEntry[] = []
  for (const opening of pull.openings) {
    const { author, path, hunk: code, url: source, createdAt: date } = opening
    const comment = visibleText(opening.body)
    if (author.isBot || author.login === pull.author.login || isMarked(opening) || !hasSubstance(comment)) continue
    if (await forge.canWrite(author.login))
      entries.push({ lens: UNSORTED, verdict: 'raised', comment, code, path, source, date })
  }
  return entries
}

async function readPullEntries({ history, forge, postedBy }: GitHubSource, number: number, privacy: PrivacyFilter) {
  const pull = await history.pull(number)
  const entries = [
    ...(await readReviewerComments(forge, pull)),
    ...(await readOwnFindings({ forge, postedBy }, number, pull, privacy.scan)),
  ]
    .map(entry => ({ ...entry, code: printable(entry.code.replace(/^@@ -.*\n?/, '')).trimEnd() }))
    .filter(({ code, path = '' }) => code !== '' && !privacy.isClosed(path))
  return maskAndShorten(entries, privacy.scan)
}

/**
 * Adds the closed pull requests that no run has read, and saves after each. Requests go one at a time, as GitHub
 * asks. An open pull request is left until its findings have an outcome.
 */
export async function learnFromGitHub(
  memory: MemoryStore,
  source: GitHubSource,
  privacy: PrivacyFilter,
  onTried: (number: number, failure?: ForgeError) => void,
): Promise<void> {
  const read = memory.progress.pullsReadIn(source.name)
  let [closed, failedInARow] = [0, 0]
  for await (const { number, isOpen, hasComments } of source.history.pulls()) {
    if (isOpen) continue
    if (!hasComments) read.add(number)
    try {
      if (!read.has(number)) {
        for (const entry of await readPullEntries(source, number, privacy)) memory.add(entry)
        read.add(number)
        memory.save()
        failedInARow = 0
        onTried(number)
      }
    } catch (error) {
      // It may be this one pull request that GitHub cannot serve.
      if (!(error instanceof OutOfTries) || ++failedInARow === FAILURES_IN_AN_OUTAGE) throw error
      onTried(number, error)
    }
    if (++closed === source.pulls) return
  }
}
