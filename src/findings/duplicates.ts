import { z } from 'zod'
import { ask } from '../agent/ask.ts'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import { overlaps } from '../domain/change.ts'
import { byPath, groupBy } from '../domain/collections.ts'
import { bySeverityThenPlace, compareText, type DroppedFinding, type Finding, isMoreSevere } from '../domain/finding.ts'
import { fingerprintOf, withUniqueFingerprints } from '../domain/fingerprint.ts'
import type { Model } from '../domain/model.ts'
import type { Report } from '../domain/report.ts'
import { headRange, numberedFinding } from './listing.ts'

/** Findings of one run are compared when they are at most this many lines apart. */
const NEAR_LINES = 2
const MAX_NEW_PER_QUESTION = 20
const MAX_EARLIER_PER_QUESTION = 40
const MAX_CODE_LENGTH = 400

const matchesSchema = z.object({
  matches: z.array(z.object({ id: z.coerce.number(), same_as: z.coerce.number().catch(0) })),
})

export interface Filtered {
  kept: Finding[]
  dropped: DroppedFinding[]
}

interface Merged extends Filtered {
  /** For each earlier finding that was found again, the most severe of the new findings that repeat it. */
  repeats: Map<Finding, Finding>
  /**
   * Why some findings could not be compared. All of them are kept, and any that is on the lines of an earlier finding
   * is marked `uncompared`.
   */
  error?: unknown
}

export const isNear = (a: Finding, b: Finding): boolean =>
  a !== b && a.path === b.path && overlaps(headRange(a), headRange(b), NEAR_LINES)

/**
 * Whether two findings have the same place and the same text. Only a model may judge a looser likeness. Findings of the
 * secret scanner are exempt, since they share their text but each is about a different value.
 */
const isIdentical = (a: Finding, b: Finding): boolean =>
  !b.byCode &&
  a.title === b.title &&
  a.message === b.message &&
  a.path === b.path &&
  a.side === b.side &&
  overlaps(a, b)

const mostSevereFirst = (findings: Finding[]): Finding[] =>
  findings.toSorted(
    (a, b) =>
      Number(isMoreSevere(b, a)) - Number(isMoreSevere(a, b)) ||
      Number(b.inDiff) - Number(a.inDiff) ||
      bySeverityThenPlace(a, b),
  )

/** Keeps the most severe finding of each set of identical ones. */
export function withoutIdentical(findings: Finding[]): Finding[] {
  const alike = groupBy(mostSevereFirst(findings), ({ path, title, message }) => JSON.stringify([path, title, message]))
  const kept = [...alike.values()].flatMap(group => {
    const distinct: Finding[] = []
    for (const finding of group) if (!distinct.some(other => isIdentical(other, finding))) distinct.push(finding)
    return distinct
  })
  return mostSevereFirst([...new Set(kept)])
}

/**
 * Every shard's report has a copy of each earlier finding, but only some shards checked it again. A checked copy is
 * preferred to an unchecked one, and a copy that still stands is preferred to one that is called fixed.
 */
export function mergeShardCopies(reports: Pick<Report, 'findings' | 'dropped'>[]): Finding[] {
  const rank = ({ state, unchecked, uncompared }: Finding): number =>
    (unchecked ? 2 : Number(state === 'fixed')) + (uncompared ? 0.5 : 0)
  const isBetter = (a: Finding, b: Finding): boolean => (rank(a) === rank(b) ? isMoreSevere(a, b) : rank(a) < rank(b))
  const isEarlier = ({ state }: Finding): boolean => state !== 'new'
  const best = new Map<string, Finding>()
  for (const finding of reports.flatMap(report => report.findings).filter(isEarlier)) {
    const other = best.get(finding.fingerprint)
    if (!other || isBetter(finding, other)) best.set(finding.fingerprint, finding)
  }
  for (const { fingerprint } of reports.flatMap(report => report.dropped).filter(isEarlier)) best.delete(fingerprint)
  return [...best.values()]
}

/** Combines the findings of all bundles or shards into a list that does not depend on how the work was split. */
export function combineWithPrior(found: Finding[], carried: Finding[]): Finding[] {
  const distinct = withoutIdentical(
    found
      .toSorted((a, b) => compareText(a.title + a.message, b.title + b.message))
      .map(finding => ({ ...finding, fingerprint: fingerprintOf(finding) })),
  )
  const inFileOrder = distinct.sort((a, b) => a.startLine - b.startLine)
  return withUniqueFingerprints([...carried, ...inFileOrder]).sort(bySeverityThenPlace)
}

const listWithCode = (findings: Finding[], firstIndex: number): string =>
  findings
    .map(
      (finding, index) =>
        `${numberedFinding(finding, firstIndex + index)}\n${section('code', finding.code.slice(0, MAX_CODE_LENGTH))}`,
    )
    .join('\n')

function nearestTo(found: Finding[], earlier: Finding[]): Finding[] {
  const gap = (old: Finding, finding: Finding): number =>
    old.path === finding.path ? Math.abs(headRange(finding).startLine - headRange(old).startLine) : 1e9
  return earlier
    .map(old => ({ old, gap: Math.min(...found.map(finding => gap(old, finding))) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, MAX_EARLIER_PER_QUESTION)
    .map(({ old }) => old)
}

/** Returns pairs of a finding and the finding that it repeats, which must come before it in the question. */
async function askForMatches(model: Model, found: Finding[], earlier: Finding[]): Promise<[Finding, Finding][]> {
  const question = paragraphs(
    section('earlier', listWithCode(earlier, 0)),
    section('new', listWithCode(found, earlier.length)),
  )
  const { matches } = await ask(model, prompt('repeats'), question, matchesSchema)
  const all = [...earlier, ...found]
  return matches.flatMap(({ id, same_as }): [Finding, Finding][] => {
    const [finding, original] = [found[id - 1 - earlier.length], all[same_as - 1]]
    if (!finding) throw new Error('The model mixed up the findings.')
    return original && same_as < id ? [[finding, original]] : []
  })
}

/** A new finding is not dropped as a repeat of a less severe one that was dismissed or came from the secret scanner. */
const covers = (earlier: Finding, finding: Finding): boolean =>
  !isMoreSevere(finding, earlier) || (earlier.state !== 'dismissed' && !earlier.byCode)

const mayRepeat = (finding: Finding, earlier: Finding): boolean =>
  earlier.path === finding.path && overlaps(headRange(earlier), headRange(finding)) && !isMoreSevere(finding, earlier)

function keepBestOfEachGroup(found: Finding[], originals: Map<Finding, Finding>): Merged {
  const result: Merged = { kept: [], dropped: [], repeats: new Map() }
  const rootOf = (finding: Finding): Finding => {
    const original = originals.get(finding)
    return original ? rootOf(original) : finding
  }
  for (const [root, group] of groupBy(mostSevereFirst(found), rootOf)) {
    const [best = root, ...others] = group
    best.linter ??= others.find(finding => finding.linter)?.linter
    const isRepeat = !group.includes(root) && covers(root, best)
    const repeatReason = `Already ${root.state === 'dismissed' ? 'dismissed' : 'reported'}: ${root.title}`
    if (isRepeat) result.repeats.set(root, best)
    else result.kept.push(best)
    for (const finding of isRepeat ? group : others)
      result.dropped.push({ ...finding, reason: isRepeat ? repeatReason : `Duplicate of: ${best.title}` })
  }
  return result
}

/**
 * Merges findings that describe the same defect, with each other and with the earlier findings that `earlierFor` gives
 * for their file. The most severe is kept. If no model answers, only identical findings are merged.
 */
export async function mergeDuplicates(
  model: Model | undefined,
  findings: Finding[],
  earlierFor: (path: string, found: Finding[]) => Finding[],
): Promise<Merged> {
  const distinct = withoutIdentical(findings)
  const originals = new Map<Finding, Finding>()
  const uncompared = new Set<Finding>()
  let error: unknown
  for (const [path, found] of byPath(distinct)) {
    const earlier = earlierFor(path, found)
    for (const finding of found) {
      const same = earlier.find(old => isIdentical(old, finding))
      if (same) originals.set(finding, same)
    }
    const comparable = earlier.filter(old => !old.byCode || found.some(finding => isNear(old, finding)))
    const toCompare = found
      .filter(finding => !originals.has(finding))
      .filter(finding => comparable.length > 0 || found.some(other => isNear(other, finding)))
      .sort((a, b) => a.startLine - b.startLine)
    for (let start = 0; start < toCompare.length; start += MAX_NEW_PER_QUESTION) {
      const batch = toCompare.slice(start, start + MAX_NEW_PER_QUESTION)
      try {
        if (!model) throw new Error('This run has no model.')
        for (const pair of await askForMatches(model, batch, nearestTo(batch, comparable))) originals.set(...pair)
      } catch (thrown) {
        error = thrown
        for (const finding of batch) if (earlier.some(old => mayRepeat(finding, old))) uncompared.add(finding)
      }
    }
  }
  const result = keepBestOfEachGroup(distinct, originals)
  const kept = result.kept.map(finding => (uncompared.has(finding) ? { ...finding, uncompared: true } : finding))
  return { ...result, kept, error }
}
