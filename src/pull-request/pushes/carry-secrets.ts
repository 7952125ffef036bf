import { splitLines } from '../../domain/change.ts'
import { byPath } from '../../domain/collections.ts'
import type { Finding } from '../../domain/finding.ts'
import type { PriorReview } from '../../domain/prior-review.ts'
import { asFixed } from './carry.ts'
import type { Push } from './push.ts'
import { codeId } from './relocate.ts'

/**
 * Pairs the scanner's earlier findings with its present ones, and calls the rest fixed. No value is stored, so the last
 * reviewed commit tells whether a line still holds the same one: a dismissed placeholder must not cover a real key.
 */
export async function carrySecrets(
  earlier: PriorReview,
  found: Map<Finding, string>,
  push: Push | undefined,
): Promise<{ fresh: Finding[]; carried: Finding[] }> {
  const fresh = new Set(found.keys())
  const inFile = byPath([...fresh])
  const carried: Finding[] = []
  for (const old of earlier.findings.filter(({ byCode }) => byCode).sort((a, b) => a.startLine - b.startLine)) {
    const before = old.state === 'fixed' ? undefined : await push?.before.read(old.path)
    const line = splitLines(before ?? '')[old.startLine - 1] ?? ''
    const hasSameValue = (finding: Finding): boolean => {
      const value = (found.get(finding) ?? '').replaceAll('\r', '')
      return line.includes(splitLines(value)[0] ?? value) && !!before?.replaceAll('\r', '').includes(value)
    }
    // An open finding counts either way, so its masked line is enough to spare it a second comment.
    const looksTheSame = (finding: Finding): boolean =>
      old.state === 'open' && codeId(finding) === codeId(old) && finding.severity === old.severity
    const candidates = old.state === 'fixed' ? [] : (inFile.get(old.path) ?? [...fresh]).filter(each => fresh.has(each))
    const again = candidates.find(hasSameValue) ?? candidates.find(looksTheSame)
    if (again) fresh.delete(again)
    const { state, dismissedBy, dismissal, refusals, fingerprint } = old
    carried.push(again ? { ...again, state, dismissedBy, dismissal, refusals, fingerprint } : asFixed(old))
  }
  return { fresh: [...fresh], carried }
}
