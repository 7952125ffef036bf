import { changedLines } from '../../domain/change.ts'
import { type DroppedFinding, type Finding, isMoreSevere, countsForFailOn } from '../../domain/finding.ts'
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

interface CurrentRun extends Pick<Reuse, 'reusable' | 'edited'> {
  /** The key of every changed file, by path. */
  keys: Map<string, string>
  push: Push | undefined
  /** The scanner's findings, each with the value that it found. */
  secrets: Map<Finding, string>
  /** True if this run, and not another shard, checks a file's findings. */
  shouldRecheck: (path: string) => boolean
  isExistingCode?: boolean | undefined
}

/** What has become of the findings of earlier runs. */
export interface PriorFindings {
  findings: Finding[]
  /**
   * The findings that the reviewer must not repeat. A model sees these and `justFixed`, so neither list includes
   * findings in files that are closed to the model.
   */
  alreadyReported: Finding[]
  /** The findings that the recheck took for fixed, in the state that they return to if they are found again. */
  justFixed: Finding[]
  /**
   * The findings that the recheck took for fixed or less severe, which only a review of `paths` can confirm. Each is
   * kept as it is given here if that review fails.
   */
  unconfirmed: { finding: Finding; paths: string[] }[]
  newSecrets: Finding[]
  /** The findings that turned out to be duplicates. */
  dropped: DroppedFinding[]
  /** Updates a prior finding that the reviewer has reported again. */
  mergeRepeat(prior: Finding, again: Finding): Finding
}

/**
 * Finds the files that may have fixed a finding: every file that the pull request edited, and those files from a merge
 * that the finding relies on or shares a name with. In existing code every edit counts as a merge, or each would have
 * all the findings of a repository checked again.
 */
function possibleFixes({ push, ...run }: CurrentRun): (finding: Finding) => string[] {
  // A file that was left unfinished counts as edited, but without a push it cannot have fixed anything.
  const edited = run.isExistingCode || push?.files.length === 0 ? new Set<string>() : run.edited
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

/** Checks for duplicates among the findings that an earlier run could not compare. */
async function comparePendingDuplicates(
  findings: Finding[],
  isCheckedHere: (finding: Finding) => boolean,
  { model }: ReviewContext,
): Promise<Filtered> {
  const pending = new Set(
    findings.filter(finding => finding.uncompared && finding.state === 'open' && isCheckedHere(finding)),
  )
  const others = findings.filter(finding => !pending.has(finding))
  const { kept, dropped, repeats, error } = await mergeDuplicates(model, [...pending], path =>
    others.filter(finding => finding.path === path && finding.state !== 'fixed' && !finding.uncompared),
  )
  if (error) return { kept: findings, dropped: [] }
  const raised = others.map(old => {
    const again = repeats.get(old)
    return again && isMoreSevere(again, old)
      ? { ...again, fingerprint: old.fingerprint, refusals: old.refusals, uncompared: undefined }
      : old
  })
  return { kept: [...raised, ...kept.map(finding => ({ ...finding, uncompared: undefined }))], dropped }
}

/** A file with findings may be skipped later, for example as generated. It is still read, so that they can be fixed. */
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

/** Moves prior findings to their current lines, and has the model recheck those that a push may have fixed. */
export async function updatePriorFindings(
  prior: PriorReview,
  currentRun: CurrentRun,
  reviewContext: ReviewContext,
): Promise<PriorFindings> {
  const { keys, push, secrets, reusable, edited, shouldRecheck } = currentRun
  const context = await withFlaggedFilesRead(prior, reviewContext)
  const { findings: moved, rewritten } = await carryForward(prior, keys, context, push)
  const causes = possibleFixes(currentRun)
  const isReviewedAgain = (path: string): boolean =>
    keys.has(path) && !reusable.has(path) && !reviewContext.skipped.has(path)
  const isMergedInto = (path: string): boolean => !keys.has(path) && !!push?.files.some(file => file.path === path)
  const mayBeFixed = (finding: Finding): boolean =>
    !push || isReviewedAgain(finding.path) || isMergedInto(finding.path) || causes(finding).length > 0
  // A model cannot be shown a closed or skipped file, so it cannot call a finding there fixed.
  const isReadable = ({ path }: Finding): boolean => !context.isWithheld(path) && !context.skipped.has(path)
  const marked = moved.map(finding =>
    countsForFailOn(finding) && isReadable(finding) && mayBeFixed(finding) ? { ...finding, unchecked: true } : finding,
  )
  const isShareable = ({ path }: Finding): boolean => !context.isWithheld(path)
  const isCheckedHere = (finding: Finding): boolean => shouldRecheck(finding.path) && isShareable(finding)
  const hasChanged = (path: string): boolean => isReviewedAgain(path) || edited.has(path)
  const verdicts = await recheck(context, marked.filter(isCheckedHere), { causes, hasChanged })
  const checked = [...verdicts.map(({ finding }) => finding), ...marked.filter(finding => !isCheckedHere(finding))]
  const milder = new Set(verdicts.flatMap(({ finding, seemsMilder }) => (seemsMilder ? finding.fingerprint : [])))
  const { newSecrets, carried } = await carrySecrets(prior, secrets, push)

  // A dismissal does not apply to code that has been rewritten, so the reviewer judges the new code freely.
  const before = new Map(prior.findings.map(finding => [finding.fingerprint, finding]))
  const stillApplies = ({ fingerprint }: Finding): boolean =>
    !rewritten.has(fingerprint) || before.get(fingerprint)?.state !== 'dismissed'
  // If someone without write access dismissed the finding, it still counts for `fail-on`, so it is kept until fixed.
  const remaining = checked.filter(finding => stillApplies(finding) || finding.dismissedBy !== 'maintainer')
  const { kept: findings, dropped } = await comparePendingDuplicates([...carried, ...remaining], isCheckedHere, context)
  const reliedOn = new Map(moved.map(({ fingerprint, reliesOn }) => [fingerprint, reliesOn]))
  const restorePriorState = (finding: Finding): Finding[] => {
    const { state = 'fixed', dismissedBy, dismissal, refusals } = before.get(finding.fingerprint) ?? {}
    const reliesOn = reliedOn.get(finding.fingerprint)
    return state === 'fixed' ? [] : [{ ...finding, state, dismissedBy, dismissal, refusals, reliesOn, unchecked: true }]
  }
  const justFixed = checked.filter(({ state }) => state === 'fixed').flatMap(restorePriorState)
  const justMilder = findings.filter(({ fingerprint }) => milder.has(fingerprint)).flatMap(restorePriorState)
  const isShownToReviewer = (finding: Finding): boolean => stillApplies(finding) && isShareable(finding)
  return {
    findings,
    alreadyReported: findings.filter(finding => finding.state !== 'fixed' && isShownToReviewer(finding)),
    justFixed: justFixed.filter(isShownToReviewer),
    unconfirmed: [...justFixed, ...justMilder]
      .filter(finding => isCheckedHere(finding) && (stillApplies(finding) || countsForFailOn(finding)))
      .map(finding => ({ finding, paths: [finding.path, ...(finding.reliesOn ?? [])] })),
    newSecrets,
    dropped,
    mergeRepeat(old, again) {
      if (old.byCode) return old
      const { fingerprint, state, dismissedBy, dismissal, refusals } = old
      // The recheck may have raised the severity already, but only the reviewer's wording explains why.
      const hasGrown =
        isMoreSevere(again, old) ||
        (again.severity === old.severity && isMoreSevere(again, before.get(fingerprint) ?? old))
      // Models vary between runs, so severity is lowered only if the lines were rewritten or the recheck agrees.
      if (hasGrown || (isMoreSevere(old, again) && (rewritten.has(fingerprint) || milder.has(fingerprint))))
        return { ...again, fingerprint, state, dismissedBy, dismissal, refusals }
      if (!old.unchecked) return old
      const { path, side, startLine, endLine, headLine, code, inDiff } = again
      const place = { path, side, startLine, endLine, headLine, code, inDiff }
      const reliesOn = path === old.path ? old.reliesOn : again.reliesOn
      return { ...old, ...place, reliesOn, suggestion: undefined, unchecked: undefined }
    },
  }
}

/** The findings in these files, followed by the findings in other files that rely on them. */
export function findingsAbout(findings: Finding[], paths: string[]): Finding[] {
  const wanted = new Set(paths)
  return [
    ...findings.filter(({ path }) => wanted.has(path)),
    ...findings.filter(({ path, reliesOn }) => !wanted.has(path) && reliesOn?.some(other => wanted.has(other))),
  ]
}

/** The prior findings that new findings in a file could be duplicates of. */
export function duplicateCandidates(
  path: string,
  found: Finding[],
  { alreadyReported, justFixed, newSecrets }: PriorFindings,
): Finding[] {
  const reliedOn = new Set(found.flatMap(finding => finding.reliesOn ?? []))
  const elsewhere = alreadyReported.filter(finding => reliedOn.has(finding.path))
  return [...new Set([...findingsAbout([...alreadyReported, ...newSecrets], [path]), ...elsewhere, ...justFixed])]
}
