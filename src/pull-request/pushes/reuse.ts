import { numberedDiff } from '../../context/numbered-diff.ts'
import { type Bundle, pathsOf } from '../../domain/bundle.ts'
import type { Finding } from '../../domain/finding.ts'
import { pathId, type PriorReview } from '../../domain/prior-review.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { lookupTools } from '../../review/tools/lookup-tools.ts'
import { dependentsOf } from './dependents.ts'
import { findOutdatedFiles, lookupsAffectedBy } from './lookups.ts'
import type { Push } from './push.ts'
import { changedNamesOf, NameIndex } from './shared-names.ts'
import { reviewedBesideWithdrawnCode } from './withdrawn.ts'

const LINKED_TOKENS = 2000
const LINKED_SHARE = 0.05

/** Which results of the prior review still hold, and what has changed since. */
export interface Reuse {
  /** The files that need no new review. */
  reusable: Set<string>
  /** The files whose diff in the pull request has changed, including files that are no longer part of it. */
  edited: Set<string>
  /** The diffs of related files that are not reviewed again, which a full review would have shown with this bundle. */
  linkedDiffs(bundle: Bundle, prior: Finding[]): string
}

function linkedDiffs(
  bundle: Bundle,
  prior: Finding[],
  index: NameIndex,
  reusable: Set<string>,
  context: Pick<ReviewContext, 'files' | 'contextWindow'>,
): string {
  const own = new Set(pathsOf(bundle))
  const names = new Set(bundle.parts.flatMap(({ file, hunks }) => [...changedNamesOf({ ...file, hunks })]))
  const reliedOn = new Set(prior.flatMap(({ path, reliesOn = [] }) => (own.has(path) ? reliesOn : [])))
  const shared = new Map([...reliedOn].map(path => [path, Infinity]))
  for (const path of [...names].flatMap(name => index.pathsLinkedBy(name)))
    if (reusable.has(path)) shared.set(path, (shared.get(path) ?? 0) + 1)

  let tokensLeft = Math.min(LINKED_TOKENS, context.contextWindow * LINKED_SHARE)
  const files = [...shared]
    .sort((a, b) => b[1] - a[1])
    .flatMap(([path]) => (own.has(path) ? [] : (context.files.get(path) ?? [])))
  return files
    .flatMap(file => {
      const hunks = file.hunks.filter(hunk => {
        const isLinked =
          reliedOn.has(file.path) || [...changedNamesOf({ ...file, hunks: [hunk] })].some(name => names.has(name))
        const tokens = isLinked ? estimateTokens(numberedDiff(file, [hunk])) : Infinity
        if (tokens > tokensLeft) return false
        tokensLeft -= tokens
        return true
      })
      return hunks.length > 0 ? numberedDiff(file, hunks) : []
    })
    .join('\n')
}

/**
 * A file's review is reused only if its key is the same, nothing that it depends on was pushed, and its reviewer's
 * look-ups would give the same results. `keys` holds every changed file's key. Without the push, nothing is reused.
 */
export async function planReuse(
  prior: PriorReview,
  keys: Map<string, string>,
  push: Push | undefined,
  context: ReviewContext,
  freshBundles: () => Bundle[],
): Promise<Reuse> {
  const hasSameKey = (path: string): boolean => keys.get(path) === prior.keys[pathId(path)]
  const pushed = new Set(push?.files.flatMap(file => [file.path, file.oldPath]))
  // A skipped file's key does not depend on its text, so only the push shows whether the file was edited.
  const merged = new Set(
    await push?.onlyMergedInto(context.change.files.filter(({ path }) => context.skipped.has(path))),
  )
  const isOwnEdit = (path: string): boolean =>
    !hasSameKey(path) || (context.skipped.has(path) && pushed.has(path) && !merged.has(path))
  const edited = new Set([...keys.keys(), ...pushed].filter(isOwnEdit))
  const files = context.change.files.filter(({ path }) => !context.skipped.has(path))
  const unchanged = push ? files.filter(({ path }) => hasSameKey(path) && !prior.unfinished?.has(path)) : []
  const reusable = new Set(unchanged.map(({ path }) => path))
  let index: NameIndex | undefined
  const nameIndex = (): NameIndex => (index ??= new NameIndex(files))

  if (push && pushed.size > 0 && reusable.size > 0) {
    const sources = { base: context.base, syntax: context.syntax, index: nameIndex(), isOwnEdit }
    for (const path of await dependentsOf(push, unchanged, sources)) reusable.delete(path)
    const ownEdits = push.files.filter(({ path }) => edited.has(path))
    for (const path of reviewedBesideWithdrawnCode(ownEdits, keys, prior.findings, freshBundles)) reusable.delete(path)
    // A finding that was fixed in another file comes back if that fix is undone, so its file is reviewed again.
    for (const { state, path, reliesOn } of prior.findings)
      if (state === 'fixed' && reliesOn?.some(other => edited.has(other))) reusable.delete(path)
    const lookups = (prior.lookups ?? []).filter(({ paths }) => paths.some(path => reusable.has(path)))
    const affected = await lookupsAffectedBy(push, lookups)
    for (const path of await findOutdatedFiles(affected, lookupTools(context))) reusable.delete(path)
  }
  return {
    reusable,
    edited,
    linkedDiffs: (bundle, findings) =>
      reusable.size > 0 || findings.length > 0 ? linkedDiffs(bundle, findings, nameIndex(), reusable, context) : '',
  }
}
