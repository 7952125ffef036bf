import { changedLines } from '../../domain/change.ts'
import { byPath } from '../../domain/collections.ts'
import type { Finding } from '../../domain/finding.ts'
import { pathId, type PriorReview } from '../../domain/prior-review.ts'
import { locatorFor } from '../../findings/anchor.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { codeId, longestLine, relocated, withoutAnchor } from './relocate.ts'

/** Shorter lines are too common to show that code has moved to another file. */
const DISTINCTIVE_LENGTH = 20
const MAX_DESTINATIONS = 5

export const asFixed = (finding: Finding): Finding => ({
  ...finding,
  state: 'fixed',
  dismissedBy: undefined,
  dismissal: undefined,
  refusals: undefined,
  suggestion: undefined,
  sketch: undefined,
  unchecked: undefined,
})

export interface Carried {
  findings: Finding[]
  /** The fingerprints of those whose own lines have changed since. */
  rewritten: Set<string>
}

class Carrier {
  readonly rewritten = new Set<string>()
  readonly #earlier: PriorReview
  readonly #keys: Map<string, string>
  readonly #context: ReviewContext
  readonly #renames: Map<string, string>
  #changedIn: Map<string, Set<string>> | undefined

  constructor(earlier: PriorReview, keys: Map<string, string>, context: ReviewContext) {
    this.#earlier = earlier
    this.#keys = keys
    this.#context = context
    this.#renames = new Map([...context.files.values()].map(file => [file.oldPath, file.path]))
  }

  async carryFile(oldPath: string, findings: Finding[]): Promise<Finding[]> {
    const path = this.#renames.get(oldPath) ?? oldPath
    const file = await this.#context.diffOf(path)
    const hasChanges = !!file && (file.content !== 'text' || file.hunks.length > 0)
    // Nothing can be said of a file that is no longer read, such as one that a setting now excludes.
    const isUnread = this.#context.skipped.has(path)
      ? !file || (hasChanges && file.status !== 'deleted')
      : this.#context.isClosed(path)
    if (isUnread) return findings.map(finding => ({ ...finding, path }))

    const locator = await locatorFor(path, this.#context)
    const isGone = (finding: Finding): boolean =>
      !locator || (file?.status === 'deleted' ? finding.side === 'RIGHT' : finding.inDiff && !hasChanges)
    const staying = findings.filter(finding => !isGone(finding))
    const here = locator ? relocated(staying, locator) : new Map<Finding, Finding>()
    const elsewhere = new Map<Finding, Finding | undefined>()
    for (const finding of findings)
      if (!here.has(finding)) elsewhere.set(finding, await this.#inAnotherFile(finding, path, isGone(finding)))

    // Git pairs names with the base, so a file that was renamed between two pushes is known only by its code.
    const newHome = locator ? undefined : [...elsewhere.values()].find(Boolean)?.path
    const newLocator = newHome ? await locatorFor(newHome, this.#context) : undefined
    return findings.map(finding => {
      const moved = here.get(finding)
      const found = moved ? { ...moved, path } : elsewhere.get(finding)
      if (found) return this.#marked(finding, found, false)
      if (newHome && newLocator)
        return this.#marked(finding, withoutAnchor({ ...finding, path: newHome }, newLocator), true)
      if (!locator || isGone(finding)) return asFixed(finding)
      return this.#marked(finding, withoutAnchor({ ...finding, path }, locator), true)
    })
  }

  #hasChanged = (path: string): boolean => this.#keys.get(path) !== this.#earlier.keys[pathId(path)]

  #marked(old: Finding, now: Finding, isRewritten: boolean): Finding {
    if (isRewritten) this.rewritten.add(old.fingerprint)
    const isAffected =
      old.dismissedBy === 'maintainer'
        ? isRewritten && this.#hasChanged(now.path)
        : old.unchecked || (isRewritten && old.inDiff)
    const reliesOn = old.reliesOn?.map(path => this.#renames.get(path) ?? path)
    return { ...now, reliesOn, unchecked: isAffected || undefined }
  }

  /** The files, among those with a different change now, that add or remove this line. */
  #filesChanging(line: Pick<Finding, 'side' | 'code'>): string[] {
    if (!this.#changedIn) {
      this.#changedIn = new Map()
      for (const { path, hunks } of this.#context.files.values()) {
        for (const { kind, text } of this.#hasChanged(path) ? changedLines(hunks) : []) {
          const id = codeId({ side: kind === 'added' ? 'RIGHT' : 'LEFT', code: text })
          this.#changedIn.set(id, (this.#changedIn.get(id) ?? new Set<string>()).add(path))
        }
      }
    }
    return [...(this.#changedIn.get(codeId(line)) ?? [])]
  }

  async #inAnotherFile(finding: Finding, from: string, isGone: boolean): Promise<Finding | undefined> {
    const line = longestLine(finding.code)
    if (line === '' || (!isGone && !this.#hasChanged(from))) return undefined
    const destinations = this.#filesChanging({ side: finding.side, code: line }).filter(
      path => path !== from && (line.length >= DISTINCTIVE_LENGTH || (isGone && !this.#earlier.keys[pathId(path)])),
    )
    for (const path of destinations.slice(0, MAX_DESTINATIONS)) {
      const isTaken = this.#earlier.findings.some(other => other.path === path && codeId(other) === codeId(finding))
      const locator = isTaken ? undefined : await locatorFor(path, this.#context)
      const moved = locator && relocated([finding], locator).get(finding)
      if (moved) return { ...moved, path }
    }
    return undefined
  }
}

/**
 * Moves the model's earlier findings to the present head, and marks as `unchecked` those whose lines were rewritten.
 * One whose file is gone, or is no longer changed, is fixed. `keys` holds the present key of every changed file.
 */
export async function carryForward(
  earlier: PriorReview,
  keys: Map<string, string>,
  context: ReviewContext,
): Promise<Carried> {
  const carrier = new Carrier(earlier, keys, context)
  const byModel = earlier.findings.filter(finding => !finding.byCode)
  const live = byPath(byModel.filter(finding => finding.state !== 'fixed'))
  const carried = await Promise.all([...live].map(([path, findings]) => carrier.carryFile(path, findings)))
  return {
    findings: [...byModel.filter(({ state }) => state === 'fixed'), ...carried.flat()],
    rewritten: carrier.rewritten,
  }
}
