import type { Settings } from '../../config/settings.ts'
import { isOpen } from '../../domain/finding.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { PriorReview } from '../../domain/prior-review.ts'
import { failedPassesOf, isIncomplete, pathsWithOutcome, type Report } from '../../domain/report.ts'
import type { LocalWork, ReviewStore } from '../../domain/review-store.ts'
import type { ChangeSource, Plan } from '../plan-review.ts'
import { reviewChange, type ReviewOptions } from '../review-change.ts'
import { chooseStoredReview } from './choose-stored-review.ts'
import { reviewerIdentity } from './reviewer-identity.ts'
import { openStoredReplies } from './stored-replies.ts'
import {
  criteriaOf,
  keepsIntent,
  priorReviewOf,
  pushSinceStored,
  type StoredReview,
  subjectsOf,
  uncommittedEdits,
} from './stored-review.ts'

/** After a save, the next one waits this many times as long as it took, so that saving stays a small part of a run. */
const SAVE_PAUSE = 10
const SECRET_IN_HISTORY =
  'A secret was removed, but any commit that had it still does. If you committed it, revoke it, or rewrite those commits before you push.'

export interface ReviewCache {
  store: ReviewStore
  work: LocalWork
  /** False ignores the stored reviews. This one is still stored. */
  reuses: boolean
}

/** Saves soon after each call, so that even a run that is killed keeps what it has finished. */
function checkpoints(save: (report: Report) => void): { request(report: () => Report): void; stop(): void } {
  let timer: NodeJS.Timeout | undefined
  let earliest = 0
  return {
    request(report) {
      timer ??= setTimeout(
        () => {
          const start = performance.now()
          save(report())
          earliest = performance.now() + (performance.now() - start) * SAVE_PAUSE
          timer = undefined
        },
        Math.max(earliest - performance.now(), 0),
      )
    },
    stop: () => clearTimeout(timer),
  }
}

/** Adds what a fresh review would also say of the reused files: what it dropped, and how the model fared. */
function withStoredRemarks(report: Report, stored: StoredReview | undefined): Report {
  const reused = pathsWithOutcome(report.files, 'reused')
  if (!stored || reused.size === 0) return report
  const dropped = [...report.dropped, ...stored.report.dropped.filter(({ path }) => reused.has(path))]
  if (report.usage.requests > 0) return { ...report, dropped }
  const notes = [...new Set([...report.notes, ...stored.notes])].sort()
  return { ...report, dropped, notes, failedPasses: failedPassesOf([stored.report]) }
}

/** Leaves out the fixes that an earlier run told of, and those that only seem so because an edit is not staged. */
async function withNewFixesOnly(report: Report, prior: PriorReview | undefined, work: LocalWork): Promise<Report> {
  if (report.findings.every(isOpen)) return report
  const wasOpen = new Set(prior?.findings.filter(isOpen).map(finding => finding.fingerprint))
  const editedLater = new Set(await work.pathsEditedLater())
  const findings = report.findings.filter(
    finding => isOpen(finding) || (wasOpen.has(finding.fingerprint) && !editedLater.has(finding.path)),
  )
  const hasRemovedSecret = findings.some(({ byCode, state }) => byCode && state === 'fixed')
  return { ...report, findings, notes: [...report.notes, ...(hasRemovedSecret ? [SECRET_IN_HISTORY] : [])] }
}

/** Each shard has a cache of its own, so to the merge, whatever a shard found in any of its runs is new. */
const asFirstRun = (report: Report): Report => ({
  ...report,
  findings: report.findings.filter(isOpen).map(finding => ({ ...finding, state: 'new' })),
})

/** Reviews a local change as a later push to its last stored review, and stores the result for the next run. */
export async function reviewWithCache(
  source: ChangeSource,
  plan: Plan,
  settings: Settings,
  { store, work, reuses }: ReviewCache,
  options: ReviewOptions,
): Promise<Report> {
  const { branch, commit } = work
  const reviewer = await reviewerIdentity(source, settings)
  const isExistingCode = !!work.existingPaths
  const state = digest([plan.change.head, plan.files.map(({ key }) => key), subjectsOf(plan)])
  // Any edit changes how files are split among shards, so a shard builds only on a review of the very same code.
  const prefix = `${digest([work.clone, reviewer, isExistingCode, settings.shard && state])}-`
  const ownName = prefix + digest([branch, work.end, work.existingPaths ?? plan.change.base])
  const repliesName = `replies-${ownName}`

  const search = { store, prefix, ownName, work, repository: source.repository, plan }
  const stored = reuses ? await chooseStoredReview(search) : undefined
  const priorReview = stored && priorReviewOf(stored, plan, isExistingCode)
  const isComparable = stored && (await keepsIntent(stored, plan, work))
  const push = isComparable ? await pushSinceStored(stored, work, source).catch(() => undefined) : undefined
  const resumes = stored?.resumable === state
  if (!reuses) store.remove(repliesName)
  const replies = openStoredReplies(store, repliesName)

  const edits = await uncommittedEdits(work, plan)
  const inputs = { version: 1, branch, commit, subjects: subjectsOf(plan), criteria: criteriaOf(plan), edits } as const
  const save = (report: Report): void => {
    // A run that got nowhere must not replace a review that did.
    if (report.status === 'failed') return
    const notes = report.notes.filter(note => !plan.notes.includes(note))
    const isResumable = (!stored || resumes) && (isIncomplete(report) || !!settings.shard)
    store.write(ownName, {
      ...inputs,
      report,
      notes,
      resumable: isResumable ? state : undefined,
    } satisfies StoredReview)
  }
  const saving = checkpoints(report => save(withStoredRemarks(report, stored)))
  const reviewed = await reviewChange(plan, settings, {
    ...options,
    priorReview,
    push,
    isExistingCode,
    resumes,
    withStoredReplies: replies.withStoredReplies,
    onPartialReport: report => saving.request(report),
  }).finally(() => saving.stop())
  const report = withStoredRemarks(reviewed, stored)
  save(report)
  replies.close(!!options.signal?.aborted)
  return settings.shard ? asFirstRun(report) : withNewFixesOnly(report, priorReview, work)
}
