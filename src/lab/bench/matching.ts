import { overlaps } from '../../domain/change.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { Reference } from './dataset.ts'
import type { ReviewComment } from './remark.ts'

const LINE_SLACK = 1

/** Only such a pair is put to the judge. */
export const isNear = (finding: ReviewComment, reference: ReviewComment): boolean =>
  finding.path === reference.path &&
  finding.side === reference.side &&
  Math.min(finding.startLine, reference.startLine) > 0 &&
  overlaps(finding, reference, LINE_SLACK)

/** A finding that only moves keeps its verdicts. */
export const pairKey = (finding: ReviewComment, reference: ReviewComment): string =>
  digest([finding.text, reference.path, reference.side, reference.startLine, reference.endLine, reference.text])

/**
 * A largest one-to-one matching, by augmenting paths. A reference that is matched stays so, and defects go first: so
 * it also matches as many defects as any matching can.
 */
export function matchFindings<Found extends ReviewComment>(
  findings: Found[],
  references: Reference[],
  verdicts: Record<string, boolean>,
): Map<Found, Reference> {
  const options = new Map(
    references.map(reference => [
      reference,
      findings.filter(finding => isNear(finding, reference) && verdicts[pairKey(finding, reference)]),
    ]),
  )
  const matches = new Map<Found, Reference>()
  const place = (reference: Reference, tried: Set<Found>): boolean =>
    (options.get(reference) ?? []).some(finding => {
      if (tried.has(finding)) return false
      tried.add(finding)
      const holder = matches.get(finding)
      if (holder && !place(holder, tried)) return false
      matches.set(finding, reference)
      return true
    })
  for (const reference of references.toSorted((a, b) => Number(b.isDefect) - Number(a.isDefect)))
    place(reference, new Set())
  return matches
}
