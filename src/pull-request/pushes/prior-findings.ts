import { changedLines } from '../../domain/change.ts'
import { type DroppedFinding, type Finding, isGraver, isUncleared } from '../../domain/finding.ts'
import { namesIn } from '../../domain/patterns.ts'
import type { PriorReview } from '../../domain/prior-review.ts'
import { type Filtered, mergeDuplicates } from '../../findings/duplicates.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { carrySecrets } from './carry-secrets.ts'
import { carryForward } from './carry.ts'
import type { Push } from './push.ts'
import { recheck } from './recheck.ts'
import type { Reuse } from './reuse.ts'
import { canLink } from './shared-names.ts'

export interface Present extends Pick<Reuse, 'reusable' | 'edited'> {
  /** Of every changed file. */
  keys: Map<string, string>
  push: Push | undefined
  /** The scanner's findings, each with the value that it found. */
  secrets: Map<Finding, string>
  /** Whether this run, rather than another shard, checks the findings of a file. */
  checks: (path: string) => boolean
}

/** A finding that this run calls fixed or milder, which only a review can confirm. */
export interface Unconfirmed {
  /** As it stands if that review fails. */
  finding: Finding
  /** The files whose review would find it again. */
  paths: string[]
}

/** What has become of the findings of earlier runs. */
export interface PriorFindings {
  findings: Finding[]
  /** Those that must not be said again. Like `justFixed`, it goes to a model, so it has none of a closed file. */
  said: Finding[]
  /** Those that this run calls fixed, as they stand if its reviewer finds them after all. */
  justFixed: Finding[]
  unconfirmed: Unconfirmed[]
  newSecrets: Finding[]
  /** Those that turned out to repeat others. */
  dropped: DroppedFinding[]
  /** An earlier finding, brought up to date by the reviewer's new wording of it. */
  foundAgain(earlier: Finding, again: Finding): Finding
}

/** The pushed files that may bear on a finding. Any edit to the pull request may, but of a merge only what it names. */
function causesOf({ edited, push }: Present): (finding: Finding) => string[] {
  const merged = (push?.files ?? [])
    .filter(({ path }) => !edited.has(path))
    .map(({ path, hunks }) => ({
      path,
      words: new Set(changedLines(hunks).flatMap(line => line.text.match(/\w+/g) ?? [])),
    }))
  return ({ title, message, reliesOn = [] }) => {
    const names = namesIn(`${title} ${message}`)
    const named = merged.filter(
      ({ path, words }) => reliesOn.includes(path) || names.some(name => words.has(name) && canLink(name, path)),
    )
    return [...edited, ...named.map(({ path }) => path)]
  }
}

/** Makes the comparison that an earlier run could not. */
async function withPendingCompared(
  findings: Finding[],
  isOurs: (finding: Finding) => boolean,
  { model }: ReviewContext,
): Promise<Filtered> {
  const pending = new Set(findings.filter(finding => finding.uncompared && finding.state === 'open' && isOurs(finding)))
  const others = findings.filter(finding => !pending.has(finding))
  const { kept, dropped, error } = await mergeDuplicates(model, [...pending], path =>
    others.filter(finding => finding.path === path && finding.state !== 'fixed' && !finding.uncompared),
  )
  if (error) return { kept: findings, dropped: [] }
  return { kept: [...others, ...kept.map(finding => ({ ...finding, uncompared: undefined }))], dropped }
}

/** A file that was reviewed can come to be skipped, as generated for one. Its findings must still be able to get fixed. */
async function withFlaggedFilesRead({ findings }: PriorReview, context: ReviewContext): Promise<ReviewContext> {
  const flagged = new Set(findings.flatMap(({ path, state, byCode }) => (byCode || state === 'fixed' ? [] : path)))
  const [files, skipped] = [new Map(context.files), new Map(context.skipped)]
  for (const { path, oldPath } of context.files.values()) {
    const file = skipped.has(path) && (flagged.has(path) || flagged.has(oldPath)) && (await context.diffOf(path))
    if (!file || file.hunks.length === 0) continue
    files.set(path, file)
    skipped.delete(path)
  }
  return { ...context, files, skipped }
}

export async function updatePriorFindings(
  earlier: PriorReview,
  present: Present,
  given: ReviewContext,
): Promise<PriorFindings> {
  const { keys, push, secrets, reusable, edited, checks } = present
  const context = await withFlaggedFilesRead(earlier, given)
  const { findings: moved, rewritten } = await carryForward(earlier, keys, context)
  const causes = causesOf(present)
  const isReviewedAgain = (path: string): boolean => keys.has(path) && !reusable.has(path) && !given.skipped.has(path)
  const isMergedInto = (path: string): boolean => !keys.has(path) && !!push?.files.some(file => file.path === path)
  const isInDoubt = (finding: Finding): boolean =>
    !push || isReviewedAgain(finding.path) || isMergedInto(finding.path) || causes(finding).length > 0
  // A model cannot be shown a closed or skipped file, so it cannot call a finding there fixed.
  const isReadable = ({ path }: Finding): boolean => !context.isClosed(path) && !context.skipped.has(path)
  const marked = moved.map(finding =>
    isUncleared(finding) && isReadable(finding) && isInDoubt(finding) ? { ...finding, unchecked: true } : finding,
  )
  const isOpen = ({ path }: Finding): boolean => !context.isClosed(path)
  const isOurs = (finding: Finding): boolean => checks(finding.path) && isOpen(finding)
  const hasChanged = (path: string): boolean => isReviewedAgain(path) || edited.has(path)
  const verdicts = await recheck(context, marked.filter(isOurs), { causes, hasChanged })
  const checked = [...verdicts.map(({ finding }) => finding), ...marked.filter(finding => !isOurs(finding))]
  const milder = new Set(verdicts.flatMap(({ finding, seemsMilder }) => (seemsMilder ? finding.fingerprint : [])))
  const { fresh, carried } = await carrySecrets(earlier, secrets, push)

  // A dismissal was about code that has gone, so the reviewer is free to judge what replaced it.
  const before = new Map(earlier.findings.map(finding => [finding.fingerprint, finding]))
  const isCurrent = ({ fingerprint }: Finding): boolean =>
    !rewritten.has(fingerprint) || before.get(fingerprint)?.state !== 'dismissed'
  // Unless that dismissal lifted the gate, the finding counts until it is fixed: a small edit must not clear it.
  const current = checked.filter(finding => isCurrent(finding) || finding.dismissedBy !== 'maintainer')
  const { kept: findings, dropped } = await withPendingCompared([...carried, ...current], isOurs, context)
  const reliedOn = new Map(moved.map(({ fingerprint, reliesOn }) => [fingerprint, reliesOn]))
  const undone = (finding: Finding): Finding[] => {
    const { state = 'fixed', dismissedBy, dismissal, refusals } = before.get(finding.fingerprint) ?? {}
    const reliesOn = reliedOn.get(finding.fingerprint)
    return state === 'fixed' ? [] : [{ ...finding, state, dismissedBy, dismissal, refusals, reliesOn, unchecked: true }]
  }
  const justFixed = checked.filter(({ state }) => state === 'fixed').flatMap(undone)
  const justMilder = findings.filter(({ fingerprint }) => milder.has(fingerprint)).flatMap(undone)
  return {
    findings,
    said: findings.filter(finding => finding.state !== 'fixed' && isCurrent(finding) && isOpen(finding)),
    justFixed: justFixed.filter(finding => isCurrent(finding) && isOpen(finding)),
    unconfirmed: [...justFixed, ...justMilder]
      .filter(finding => isOurs(finding) && (isCurrent(finding) || isUncleared(finding)))
      .map(finding => ({ finding, paths: [finding.path, ...(finding.reliesOn ?? [])] })),
    newSecrets: fresh,
    dropped,
    foundAgain(old, again) {
      if (old.byCode) return old
      const { fingerprint, state, dismissedBy, dismissal, refusals } = old
      // The check may have raised the severity already, but only the reviewer's wording says why.
      const hasGrown =
        isGraver(again, old) || (again.severity === old.severity && isGraver(again, before.get(fingerprint) ?? old))
      // Models vary, so a milder wording replaces a graver one only on rewritten lines, or if the check agrees.
      if (hasGrown || (isGraver(old, again) && (rewritten.has(fingerprint) || milder.has(fingerprint))))
        return { ...again, fingerprint, state, dismissedBy, dismissal, refusals }
      if (!old.unchecked) return old
      const { path, side, startLine, endLine, headLine, code, inDiff } = again
      return {
        ...old,
        path,
        side,
        startLine,
        endLine,
        headLine,
        code,
        inDiff,
        reliesOn: path === old.path ? old.reliesOn : again.reliesOn,
        suggestion: undefined,
        unchecked: undefined,
      }
    },
  }
}

/** The findings in these files, then those of other files that rest on them. */
export function concerning(findings: Finding[], paths: string[]): Finding[] {
  const wanted = new Set(paths)
  return [
    ...findings.filter(({ path }) => wanted.has(path)),
    ...findings.filter(({ path, reliesOn }) => !wanted.has(path) && reliesOn?.some(other => wanted.has(other))),
  ]
}

/** The findings that new ones in a file could be repeating. */
export function candidatesFor(
  path: string,
  found: Finding[],
  { said, justFixed, newSecrets }: PriorFindings,
): Finding[] {
  const reliedOn = new Set(found.flatMap(finding => finding.reliesOn ?? []))
  const elsewhere = said.filter(finding => reliedOn.has(finding.path))
  return [...new Set([...concerning([...said, ...newSecrets], [path]), ...elsewhere, ...justFixed])]
}
