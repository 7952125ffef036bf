import { byPath } from '../domain/collections.ts'
import { type Finding, hasSameWording, isGraver, isUncleared } from '../domain/finding.ts'
import { withUniqueFingerprints } from '../domain/fingerprint.ts'
import type { Model } from '../domain/model.ts'
import type { PriorReview } from '../domain/prior-review.ts'
import type { Report } from '../domain/report.ts'
import { mergeDuplicates } from '../findings/duplicates.ts'

/** A thread that says "fixed" stays so. If this run still has that finding, it gets a new thread. */
function withReopened(findings: Finding[], shown: PriorReview): Finding[] {
  const fixed = new Map(shown.findings.flatMap(other => (other.state === 'fixed' ? [[other.fingerprint, other]] : [])))
  return withUniqueFingerprints(
    findings.flatMap((finding): Finding[] => {
      const closed = finding.state !== 'new' && isUncleared(finding) && fixed.get(finding.fingerprint)
      return closed ? [closed, { ...finding, state: 'new', dismissedBy: undefined, dismissal: undefined }] : [finding]
    }),
  )
}

/**
 * Adds what another run has published since this one read the pull request, and takes out this run's repeats of it.
 * `shown` is what the pull request shows now.
 */
export async function reconciled(given: Report, shown: PriorReview, model: Model | undefined): Promise<Report> {
  const report = { ...given, findings: withReopened(given.findings, shown) }
  const fresh = report.findings.filter(finding => finding.state === 'new')
  const carried = report.findings.filter(finding => finding.state !== 'new')
  const carriedIds = new Set(
    [...carried, ...report.dropped.filter(({ state }) => state !== 'new')].map(finding => finding.fingerprint),
  )
  const ours = new Map(fresh.map(finding => [finding.fingerprint, finding]))
  const missed = shown.findings.filter(finding => {
    const own = ours.get(finding.fingerprint)
    if (!own) return !carriedIds.has(finding.fingerprint) && isUncleared(finding)
    return finding.state !== 'open' || !hasSameWording(own, finding)
  })
  if (missed.length === 0) return report

  // The other run may have numbered its lines in another commit, where only the fingerprint shows the same place.
  const placed = missed.map(finding => {
    const { startLine, endLine, headLine } = ours.get(finding.fingerprint) ?? finding
    return { ...finding, startLine, endLine, headLine }
  })
  const said = byPath(placed.filter(finding => finding.state !== 'fixed'))
  const contested = fresh.filter(finding => said.has(finding.path))
  const { kept, dropped, repeats } = await mergeDuplicates(model, contested, path => said.get(path) ?? [])
  const adopted = placed.map(finding => {
    const again = repeats.get(finding)
    if (again && isGraver(again, finding)) return { ...again, fingerprint: finding.fingerprint, state: finding.state }
    return again || shown.head === report.head || !isUncleared(finding) ? finding : { ...finding, unchecked: true }
  })
  const uncontested = fresh.filter(finding => !said.has(finding.path))
  return {
    ...report,
    findings: withUniqueFingerprints([...carried, ...adopted, ...uncontested, ...kept]),
    dropped: [...report.dropped, ...dropped],
  }
}
