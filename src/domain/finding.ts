import { z } from 'zod'
import { SIDES } from './change.ts'

/** Most severe first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const
export type Severity = (typeof SEVERITIES)[number]

export const LENSES = [
  'bugfix',
  'security',
  'performance',
  'refactoring',
  'testing',
  'logging',
  'documentation',
] as const
export type Lens = (typeof LENSES)[number]

export const findingSchema = z.object({
  path: z.string(),
  startLine: z.int().min(1),
  endLine: z.int().min(1),
  side: z.enum(SIDES),
  /** For a finding on removed lines, the head line where they stood. */
  headLine: z.int().min(1).optional(),
  lens: z.enum(LENSES),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  message: z.string(),
  /** Replaces exactly the anchored lines. Empty deletes them. */
  suggestion: z.string().optional(),
  /** A proposed fix that cannot be applied with one click. */
  sketch: z.string().optional(),
  /** The team's rule file that the finding rests on. */
  rule: z.string().optional(),
  /** `open` was reported by an earlier run and still stands. */
  state: z.enum(['new', 'open', 'fixed', 'dismissed']),
  /** A `maintainer` has write access, a `contributor` has not, and `model` conceded in a reply. */
  dismissedBy: z.enum(['maintainer', 'contributor', 'model']).optional(),
  /** Who dismissed it and how. `reason` is in their own words, with secrets masked. */
  dismissal: z
    .object({
      login: z.string().optional(),
      how: z.enum(['command', 'reply', 'resolved', 'reaction', 'conceded']),
      reason: z.string().optional(),
    })
    .optional(),
  /** The replies in its thread that a review has had the model read, by digest: true for a refusal. */
  refusals: z.record(z.string(), z.boolean()).optional(),
  /** Unique within a report, and kept by the finding from run to run. */
  fingerprint: z.string(),
  /** The anchored lines, with secrets masked. Empty when the quoted code was not found. */
  code: z.string().default(''),
  /** Whether GitHub accepts a comment on these lines. */
  inDiff: z.boolean().default(false),
  /** Found by code rather than by the model, and so found afresh in every run. */
  byCode: z.boolean().optional(),
  /** Code has changed since it was checked, and no model has yet said whether that fixed it. */
  unchecked: z.boolean().optional(),
  /** It is on an earlier finding's lines, and gets no comment until a model has said that it is no repeat of it. */
  uncompared: z.boolean().optional(),
  /** Other files that the finding, or its fix, rests on. */
  reliesOn: z.array(z.string()).optional(),
})
export type Finding = z.infer<typeof findingSchema>

export const droppedFindingSchema = findingSchema.extend({ reason: z.string() })
export type DroppedFinding = z.infer<typeof droppedFindingSchema>

export const isAtLeast = (severity: Severity, threshold: Severity): boolean =>
  SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold)

export const isGraver = (a: Finding, b: Finding): boolean => !isAtLeast(b.severity, a.severity)

export const hasSameWording = (a: Finding, b: Finding): boolean =>
  a.severity === b.severity && a.title === b.title && a.message === b.message

export const isStanding = (finding: Finding): boolean => finding.state === 'new' || finding.state === 'open'

/** Only a fix or a maintainer's word takes a finding out of `fail-on` and SARIF. */
export const isUncleared = (finding: Finding): boolean =>
  finding.state !== 'fixed' && finding.dismissedBy !== 'maintainer'

export const awaitsMaintainer = (finding: Finding): boolean => finding.state === 'dismissed' && isUncleared(finding)

/** By code unit, so that the order is the same in every locale. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b)

export const bySeverityThenPlace = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  compareText(a.path, b.path) ||
  a.startLine - b.startLine ||
  compareText(a.fingerprint, b.fingerprint)

/** What each lens looks for, in the words that the model gets. */
export const LENS_FOCUS: Record<Lens, string> = {
  bugfix:
    'wrong logic, boundaries, null and error paths, leaks, races, broken callers, behaviour lost or changed by accident',
  security: 'injection, secrets, missing checks of input or access',
  performance: 'repeated or needless work, unbounded growth',
  refactoring: 'duplication, dead code, magic values, misleading names, needless complexity',
  testing: 'tests that cannot fail or test the wrong thing',
  logging: 'missing, misleading, noisy or leaking messages',
  documentation: 'typos; comments or docs that disagree with the code',
}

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
