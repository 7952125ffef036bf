import { type ChangedFile, changedLines } from '../../domain/change.ts'
import { byPath, getOrCreate } from '../../domain/collections.ts'
import { countsForFailOn, type Finding } from '../../domain/finding.ts'
import { pathId, type PriorReview } from '../../domain/prior-review.ts'
import { locatorFor } from '../../findings/anchor.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import type { Push } from './push.ts'
import { codeId, longestLine, moveToSimilarLine, relocateFindings } from './relocate.ts'

/** Shorter lines are too common to show that code has moved to another file. */
const DISTINCTIVE_LENGTH = 20
const MAX_DESTINATIONS = 5

export const markFixed = (finding: Finding): Finding => ({
  ...finding,
  state: 'fixed',
  dismissedBy: undefined,
  dismissal: undefined,
  refusals: undefined,
  suggestion: undefined,
  sketch: undefined,
  unchecked: undefined,
})

interface CarriedFindings {
  findings: Finding[]
  /** The fingerprints of the findings whose own lines have changed since the last review. */
  rewritten: Set<string>
}

type CarryContext = Pick<ReviewContext, 'files' | 'head' | 'skipped' | 'diffOf' | 'isWithheld'>

/** Lists the files that add or remove each line, keyed by the line's `codeId`. */
function indexChangedLines(files: ChangedFile[]): Map<string, Set<string>> {
  const index = new Map<string, Set<string>>()
  for (const { path, hunks } of files)
    for (const { kind, text } of changedLines(hunks))
      getOrCreate(index, codeId({ side: kind === 'added' ? 'RIGHT' : 'LEFT', code: text }), () => new Set()).add(path)
  return index
}

/**
 * Moves the model's prior findings to their lines in the new head, and marks as `unchecked` those whose lines were
 * rewritten. A finding is fixed if its file is gone or no longer changed. `keys` has every changed file's key.
 */
export async function carryForward(
  prior: PriorReview,
  keys: Map<string, string>,
  context: CarryContext,
  push?: Push,
): Promise<CarriedFindings> {
  const rewritten = new Set<string>()
  const files = [...context.files.values()]
  // A file that the pull request added has no old path on the base, so only the push shows that it was renamed.
  const renamedByPush = push?.files.filter(({ status }) => status === 'renamed') ?? []
  const renames = new Map([...files, ...renamedByPush].map(file => [file.oldPath, file.path]))
  const hasChanged = (path: string): boolean => keys.get(path) !== prior.keys[pathId(path)]
  let changedIn: Map<string, Set<string>> | undefined

  async function moveFindingsIn(oldPath: string, findings: Finding[]): Promise<Finding[]> {
    const path = renames.get(oldPath) ?? oldPath
    const file = await context.diffOf(path)
    const hasChanges = !!file && (file.content !== 'text' || file.hunks.length > 0)
    // Findings stay as they are in a file that is no longer read, such as one that a setting now excludes.
    const isUnread = context.skipped.has(path)
      ? !file || (hasChanges && file.status !== 'deleted')
      : context.isWithheld(path)
    if (isUnread) return findings.map(finding => ({ ...finding, path }))

    const locator = await locatorFor(path, context)
    const isGone = (finding: Finding): boolean =>
      !locator || (file?.status === 'deleted' ? finding.side === 'RIGHT' : finding.inDiff && !hasChanges)
    const staying = findings.filter(finding => !isGone(finding))
    const inSameFile = locator ? relocateFindings(staying, locator) : new Map<Finding, Finding>()
    const elsewhere = new Map<Finding, Finding | undefined>()
    for (const finding of findings)
      if (!inSameFile.has(finding)) elsewhere.set(finding, await inAnotherFile(finding, path, isGone(finding)))

    // A rename that git did not detect is recognised by the file's code.
    const newPath = locator ? undefined : [...elsewhere.values()].find(Boolean)?.path
    const newLocator = newPath ? await locatorFor(newPath, context) : undefined
    return findings.map(finding => {
      const moved = inSameFile.get(finding)
      if (moved) return markIfAffected(finding, { ...moved, path }, false)
      const found = elsewhere.get(finding)
      // The same line can be harmless in one file and a bug in another, so only a rename takes a dismissal along.
      if (found) return markIfAffected(finding, found, !countsForFailOn(finding))
      if (newPath && newLocator)
        return markIfAffected(finding, moveToSimilarLine({ ...finding, path: newPath }, newLocator), true)
      if (!locator || isGone(finding)) return markFixed(finding)
      return markIfAffected(finding, moveToSimilarLine({ ...finding, path }, locator), true)
    })
  }

  function markIfAffected(old: Finding, now: Finding, isRewritten: boolean): Finding {
    if (isRewritten) rewritten.add(old.fingerprint)
    const isAffected =
      old.dismissedBy === 'maintainer'
        ? isRewritten && hasChanged(now.path)
        : old.unchecked || (isRewritten && old.inDiff)
    const reliesOn = old.reliesOn?.map(path => renames.get(path) ?? path)
    return { ...now, reliesOn, unchecked: isAffected || undefined }
  }

  async function inAnotherFile(finding: Finding, from: string, isGone: boolean): Promise<Finding | undefined> {
    const line = longestLine(finding.code)
    if (line === '' || (!isGone && !hasChanged(from))) return undefined
    changedIn ??= indexChangedLines(files.filter(({ path }) => hasChanged(path)))
    const destinations = [...(changedIn.get(codeId({ side: finding.side, code: line })) ?? [])].filter(
      path => path !== from && (line.length >= DISTINCTIVE_LENGTH || (isGone && !prior.keys[pathId(path)])),
    )
    for (const path of destinations.slice(0, MAX_DESTINATIONS)) {
      const isTaken = prior.findings.some(other => other.path === path && codeId(other) === codeId(finding))
      const locator = isTaken ? undefined : await locatorFor(path, context)
      const moved = locator && relocateFindings([finding], locator).get(finding)
      if (moved) return { ...moved, path }
    }
    return undefined
  }

  const byModel = prior.findings.filter(finding => !finding.byCode)
  const unfixed = byPath(byModel.filter(finding => finding.state !== 'fixed'))
  const carried = await Promise.all([...unfixed].map(([path, findings]) => moveFindingsIn(path, findings)))
  return { findings: [...byModel.filter(({ state }) => state === 'fixed'), ...carried.flat()], rewritten }
}
