import { createHash } from 'node:crypto'
import type { Finding } from './finding.ts'
import { withoutMaskNumbers } from './secrets.ts'

export const digest = (value: unknown, length = 16): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, length)

/** Removes white space and mask numbers, which do not make code different. */
export const normaliseCode = (code: string): string => withoutMaskNumbers(code).replace(/\s+/g, '')

export const fingerprintOf = ({ path, side, code }: Pick<Finding, 'path' | 'side' | 'code'>): string =>
  digest([path, side, normaliseCode(code)])

/**
 * Adds a running number to new findings on the same code, and to those whose fingerprint is `reserved`. Findings from
 * earlier runs keep their fingerprints.
 */
export function withUniqueFingerprints(findings: Finding[], reserved: string[] = []): Finding[] {
  const earlier = findings.filter(finding => finding.state !== 'new')
  const taken = new Set([...reserved, ...earlier.map(finding => finding.fingerprint)])
  return findings.map(finding => {
    if (finding.state !== 'new') return finding
    const stem = fingerprintOf(finding)
    let { fingerprint } = finding
    for (let number = 2; taken.has(fingerprint); number++) fingerprint = `${stem}-${number}`
    taken.add(fingerprint)
    return { ...finding, fingerprint }
  })
}
