import type { Lens, Severity } from './finding.ts'

/** A finding as the model gave it, before code has checked where it belongs. */
export interface Claim {
  path: string
  startLine: number
  endLine: number
  quote: string
  lens: Lens
  severity: Severity
  title: string
  message: string
  suggestion?: string | undefined
  rule?: string | undefined
}

export interface Rejected {
  claim: Claim
  reason: string
}
