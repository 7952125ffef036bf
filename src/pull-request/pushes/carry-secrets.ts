import { splitLines } from '../../domain/change.ts'
import { byPath } from '../../domain/collections.ts'
import type { Finding } from '../../domain/finding.ts'
import type { PriorReview } from '../../domain/prior-review.ts'
import { markFixed } from './carry.ts'
import type { Push } from './push.ts'
import { codeId } from './relocate.ts'

/**
 * Matches the secret scanner's prior findings with its current ones, and marks the rest as fixed. A dismissed
 * placeholder must not hide a real key that replaces it. Values are never stored, so they are compared with the last
 * reviewed commit.
 */
export async function carrySecrets(
  prior: PriorReview,
  found: Map<Finding, string>,
  push: Push | undefined,
): Promise<{ newSecrets: Finding[]; carried: Finding[] }> {
  const unmatched = new Set(found.keys())
  const inFile = byPath([...unmatched])
  const carried: Finding[] = []
  for (const old of prior.findings.filter(({ byCode }) => byCode).sort((a, b) => a.startLine - b.startLine)) {
    const before = old.state === 'fixed' ? undefined : await push?.before.read(old.path)
    const line = splitLines(before ?? '')[old.startLine - 1] ?? ''
    const hasSameValue = (finding: Finding): boolean => {
      const value = (found.get(finding) ?? '').replaceAll('\r', '')
      return line.includes(splitLines(value)[0] ?? value) && !!before?.replaceAll('\r', '').includes(value)
    }
    // An open finding fails the check whatever its value is, so matching the masked line is safe and avoids a repeat.
    const looksTheSame = (finding: Finding): boolean =>
      old.state === 'open' && codeId(finding) === codeId(old) && finding.severity === old.severity
    const candidates =
      old.state === 'fixed' ? [] : (inFile.get(old.path) ?? [...unmatched]).filter(each => unmatched.has(each))
    const match = candidates.find(hasSameValue) ?? candidates.find(looksTheSame)
    if (match) unmatched.delete(match)
    const { state, dismissedBy, dismissal, refusals, fingerprint } = old
    carried.push(match ? { ...match, state, dismissedBy, dismissal, refusals, fingerprint } : markFixed(old))
  }
  return { newSecrets: [...unmatched], carried }
}
