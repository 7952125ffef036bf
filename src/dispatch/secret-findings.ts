import { type ChangedFile, changedLines } from '../domain/change.ts'
import type { Finding } from '../domain/finding.ts'
import { fingerprintOf } from '../domain/fingerprint.ts'
import { isTestPath } from '../domain/paths.ts'
import { MASK } from '../domain/secrets.ts'
import type { MaskedText } from './masking.ts'

const MAX_PER_FILE = 10
const MAX_CODE_LENGTH = 200

/** Secrets that the change adds, found by code and reported without their values. */
export function secretFindings(
  file: ChangedFile,
  before: string | undefined,
  after: MaskedText,
  isClosed: boolean,
): Map<Finding, string> {
  const values = new Map<Finding, string>()
  if (after.secrets.length === 0) return values
  const added = new Set(changedLines(file.hunks).flatMap(line => (line.kind === 'added' ? [line.newLine] : [])))
  const old = before?.replaceAll('\r', '')
  const findings = new Map<number, Finding>()
  for (const { line, kind, certain, value } of after.secrets) {
    if (findings.size === MAX_PER_FILE) break
    const isLikely = certain || isClosed
    if (!added.has(line) || findings.has(line) || (!isLikely && isTestPath(file.path)) || old?.includes(value)) continue
    const code = isClosed ? MASK : (after.lines.get(line) ?? MASK).slice(0, MAX_CODE_LENGTH)
    const place = { path: file.path, side: 'RIGHT', code } as const
    const finding: Finding = {
      ...place,
      startLine: line,
      endLine: line,
      lens: 'security',
      severity: !isLikely ? 'low' : certain && !isTestPath(file.path) ? 'critical' : 'medium',
      title: `${isLikely ? 'Secret' : 'Possible secret'} added: ${kind}`,
      message:
        'This line holds what looks like a credential. If it is real, revoke it, since git keeps it in the history, and read the new one from the environment or a secret store.',
      state: 'new',
      fingerprint: fingerprintOf(place),
      inDiff: file.content === 'text',
      byCode: true,
    }
    findings.set(line, finding)
    values.set(finding, value)
  }
  return values
}
