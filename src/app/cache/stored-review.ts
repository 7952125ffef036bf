// What a local run stores for the next one, and how the next one makes a prior review and a push of it.
import pLimit from 'p-limit'
import { z } from 'zod'
import { isOpen } from '../../domain/finding.ts'
import { digest } from '../../domain/fingerprint.ts'
import { keysByPathId, type PriorReview } from '../../domain/prior-review.ts'
import { pathsWithOutcome, reportSchema } from '../../domain/report.ts'
import { OBJECT_ID } from '../../domain/repository.ts'
import type { LocalWork } from '../../domain/review-store.ts'
import { type Push, type PushSource, pushSince } from '../../pull-request/pushes/push.ts'
import type { Plan } from '../plan-review.ts'

/** The most uncommitted text that is stored with one review. */
const MAX_CHARACTERS = 16_000_000
const CONCURRENT_READS = 100
const NO_TEXT_MODES = ['000000', '160000']

const objectId = z.string().regex(OBJECT_ID)

export const storedReviewSchema = z.object({
  version: z.literal(1),
  report: reportSchema.extend({ base: objectId, head: objectId }),
  /** For each of the report's files, a hash of its rules and of the reason to skip it. */
  criteria: z.array(z.string()),
  /** The report's notes about the model's work. */
  notes: z.array(z.string()),
  branch: z.string(),
  commit: objectId,
  /** What the model was told of the change's purpose: the subjects of its commits, masked. */
  subjects: z.array(z.string()).default([]),
  /** Set for a first review that may be resumed. It is a hash of the code and of every file's key. */
  resumable: z.string().optional(),
  /** The uncommitted work on top of `commit`, as a model may see it: masked, and empty for a withheld file. */
  edits: z.array(z.object({ path: z.string(), mode: z.string(), id: objectId, text: z.string().optional() })),
})
export type StoredReview = z.infer<typeof storedReviewSchema>

export const criteriaOf = (plan: Plan): string[] =>
  plan.files.map(({ skipped, rules }) => digest([skipped, rules.map(rule => [rule.text, rule.lens])], 8))

export const subjectsOf = ({ change: { intent } }: Plan): string[] =>
  [intent.title, ...intent.description.split('\n')].filter(Boolean)

/** Whether all that the model was told of the change's purpose still stands. Further commits only add to it. */
export async function keepsIntent(stored: StoredReview, plan: Plan, work: LocalWork): Promise<boolean> {
  const now = new Set(subjectsOf(plan))
  // On a long branch, only the latest subjects are shown.
  return stored.subjects.every(subject => now.has(subject)) || work.includesCommit(stored.commit)
}

/** Reads the uncommitted work, which git will not have when the next run compares its own with it. */
export async function uncommittedEdits(work: LocalWork, { head }: Plan): Promise<StoredReview['edits']> {
  let room = MAX_CHARACTERS
  return pLimit(CONCURRENT_READS).map(await work.editsSince(work.commit), async edit => {
    if (room < 0 || NO_TEXT_MODES.includes(edit.mode)) return edit
    const text = (await head.read(edit.path)) ?? ''
    room -= text.length
    return { ...edit, text }
  })
}

/**
 * What has changed since a stored review. In a file that was edited since, each masked line counts as edited too.
 * Rejects if the reviewed code can no longer be put together.
 */
export async function pushSinceStored(stored: StoredReview, work: LocalWork, source: PushSource): Promise<Push> {
  const { head } = source.revisions
  if (stored.report.head === head) return pushSince(head, source)
  const present = new Set((await work.editsSince(stored.commit)).map(({ id }) => id))
  const edits = stored.edits.map(edit => (present.has(edit.id) ? { ...edit, text: undefined } : edit))
  return pushSince(await work.treeOf(stored.commit, edits), source)
}

/**
 * Unlike a pull request, a terminal has no way to dismiss a finding. So the findings in a file whose rules have changed
 * are forgotten, and the file is reviewed afresh. So are those in existing code that this run does not name.
 */
export function priorReviewOf({ report, criteria }: StoredReview, plan: Plan, isExistingCode: boolean): PriorReview {
  const now = new Map(criteriaOf(plan).map((value, index) => [plan.files[index]?.file.path, value]))
  const outdated = new Set(
    report.files.flatMap(({ path }, index) =>
      (now.has(path) ? now.get(path) !== criteria[index] : isExistingCode) ? path : [],
    ),
  )
  const forgotten = report.findings.filter(({ path }) => outdated.has(path) && now.has(path))
  const hasSameFiles = report.files.length === now.size && report.files.every(({ path }) => now.has(path))
  return {
    keys: keysByPathId(report.files),
    unfinished: new Set([
      ...pathsWithOutcome(report.files, 'failed'),
      // The reviewer of one of these files may be the one that found it.
      ...forgotten.flatMap(({ reliesOn = [] }) => reliesOn),
    ]),
    findings: report.findings
      // A fixed finding matters only if a fix in another file can be undone.
      .filter(finding => !outdated.has(finding.path) && (isOpen(finding) || finding.reliesOn?.length))
      .map(finding => (isOpen(finding) ? { ...finding, state: 'open' } : finding)),
    summary: hasSameFiles ? report.summary : '',
    lookups: report.lookups,
  }
}
