import { byPath } from '../domain/collections.ts'
import { type Finding, hasSameWording, isMoreSevere, countsForFailOn } from '../domain/finding.ts'
import { withUniqueFingerprints } from '../domain/fingerprint.ts'
import type { Model } from '../domain/model.ts'
import type { PriorReview } from '../domain/prior-review.ts'
import type { Report } from '../domain/report.ts'
import { mergeDuplicates } from '../findings/duplicates.ts'

/**
 * A thread that is marked fixed is never reopened. If this run still has its finding, the finding gets a new thread.
 */
function reopenAsNew(findings: Finding[], published: PriorReview): Finding[] {
  const fixed = new Map(
    published.findings.flatMap(other => (other.state === 'fixed' ? [[other.fingerprint, other]] : [])),
  )
  return withUniqueFingerprints(
    findings.flatMap((finding): Finding[] => {
      const markedFixed = finding.state !== 'new' && countsForFailOn(finding) && fixed.get(finding.fingerprint)
      return markedFixed
        ? [markedFixed, { ...finding, state: 'new', dismissedBy: undefined, dismissal: undefined }]
        : [finding]
    }),
  )
}

/**
 * Adds the findings that another run has published since this run read the pull request, and drops this run's
 * duplicates of them. `published` is what the pull request shows now.
 */
export async function mergeConcurrentFindings(
  original: Report,
  published: PriorReview,
  model: Model | undefined,
): Promise<Report> {
  const report = { ...original, findings: reopenAsNew(original.findings, published) }
  const newFindings = report.findings.filter(finding => finding.state === 'new')
  const carried = report.findings.filter(finding => finding.state !== 'new')
  const carriedIds = new Set(
    [...carried, ...report.dropped.filter(({ state }) => state !== 'new')].map(finding => finding.fingerprint),
  )
  const newByFingerprint = new Map(newFindings.map(finding => [finding.fingerprint, finding]))
  const concurrent = published.findings.filter(finding => {
    const own = newByFingerprint.get(finding.fingerprint)
    if (!own) return !carriedIds.has(finding.fingerprint) && countsForFailOn(finding)
    return finding.state !== 'open' || !hasSameWording(own, finding)
  })
  if (concurrent.length === 0) return report

  // The other run may have reviewed another commit, so a finding that both runs have takes this run's line numbers.
  const relocated = concurrent.map(finding => {
    const { startLine, endLine, headLine } = newByFingerprint.get(finding.fingerprint) ?? finding
    return { ...finding, startLine, endLine, headLine }
  })
  const concurrentByPath = byPath(relocated.filter(finding => finding.state !== 'fixed'))
  const possibleDuplicates = newFindings.filter(finding => concurrentByPath.has(finding.path))
  const { kept, dropped, repeats } = await mergeDuplicates(
    model,
    possibleDuplicates,
    path => concurrentByPath.get(path) ?? [],
  )
  const merged = relocated.map(finding => {
    const duplicate = repeats.get(finding)
    if (duplicate && isMoreSevere(duplicate, finding))
      return { ...duplicate, fingerprint: finding.fingerprint, state: finding.state }
    return duplicate || published.head === report.head || !countsForFailOn(finding)
      ? finding
      : { ...finding, unchecked: true }
  })
  const distinct = newFindings.filter(finding => !concurrentByPath.has(finding.path))
  return {
    ...report,
    findings: withUniqueFingerprints([...carried, ...merged, ...distinct, ...kept]),
    dropped: [...report.dropped, ...dropped],
  }
}
