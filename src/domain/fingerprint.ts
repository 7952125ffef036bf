import { createHash } from 'node:crypto'
import type { Finding } from './finding.ts'
import { withoutMaskNumbers } from './secrets.ts'

export const digest = (value: unknown, length = 16): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, length)

/** Indentation, spacing, line endings and the numbers of masks do not make code different. */
export const normalised = (code: string): string => withoutMaskNumbers(code).replace(/\s+/g, '')

export const fingerprintOf = ({ path, side, code }: Pick<Finding, 'path' | 'side' | 'code'>): string =>
  digest([path, side, normalised(code)])

/** Findings on the same code get a running number. Those of earlier runs keep what they have. */
export function withUniqueFingerprints(findings: Finding[]): Finding[] {
  const taken = new Set(findings.filter(finding => finding.state !== 'new').map(finding => finding.fingerprint))
  return findings.map(finding => {
    if (finding.state !== 'new') return finding
    const stem = fingerprintOf(finding)
    let { fingerprint } = finding
    for (let number = 2; taken.has(fingerprint); number++) fingerprint = `${stem}-${number}`
    taken.add(fingerprint)
    return { ...finding, fingerprint }
  })
}
