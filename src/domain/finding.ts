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

/** Whose words lift the gate: anyone's with write access, or anyone's of those but the pull request's author. */
export const DISMISS_BY = ['writers', 'others'] as const
export type DismissBy = (typeof DISMISS_BY)[number]

export const findingSchema = z.object({
  path: z.string(),
  /** Set if the change renamed the file. */
  oldPath: z.string().optional(),
  startLine: z.int().min(1),
  endLine: z.int().min(1),
  side: z.enum(SIDES),
  /** For a finding on removed lines, the line of the new file at which they were removed. */
  headLine: z.int().min(1).optional(),
  lens: z.enum(LENSES),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  message: z.string(),
  /** Replaces exactly the finding's lines. An empty string deletes them. */
  suggestion: z.string().optional(),
  /** If the file has the suggestion's lines more than once: how often, and which of them it is for, from 1. */
  occurrence: z.object({ index: z.int().min(1), count: z.int().min(2) }).optional(),
  /** A proposed fix that cannot be applied with one click. */
  sketch: z.string().optional(),
  /** The team's rule file that the finding is based on. */
  rule: z.string().optional(),
  /** The linter whose warning the reviewer confirmed with this finding. */
  linter: z.object({ tool: z.string(), rule: z.string().optional() }).optional(),
  /** An `open` finding was reported by an earlier run and is not yet fixed. */
  state: z.enum(['new', 'open', 'fixed', 'dismissed']),
  /** `maintainer` is someone who may lift the gate and `contributor` is anyone else. `model` withdrew it in a reply. */
  dismissedBy: z.enum(['maintainer', 'contributor', 'model']).optional(),
  /** Who dismissed it and how. `reason` is in their own words, with secrets masked. */
  dismissal: z
    .object({
      login: z.string().optional(),
      how: z.enum(['command', 'reply', 'resolved', 'reaction', 'conceded']),
      reason: z.string().optional(),
    })
    .optional(),
  /** The replies in its thread that the model has classified, by digest. True means that the reply rejects it. */
  refusals: z.record(z.string(), z.boolean()).optional(),
  /** Identifies the finding. It is unique within a report and stays the same from run to run. */
  fingerprint: z.string(),
  /** The anchored lines, with secrets masked. Empty when the quoted code was not found. */
  code: z.string().default(''),
  /** Whether GitHub accepts a comment on these lines. */
  inDiff: z.boolean().default(false),
  /** Found by code rather than by the model, and so found afresh in every run. */
  byCode: z.boolean().optional(),
  /** The code has changed, and the model has not yet said whether the change fixed the finding. */
  unchecked: z.boolean().optional(),
  /** It is on the lines of an earlier finding, and is not posted until the model confirms that it is no duplicate. */
  uncompared: z.boolean().optional(),
  /** A lesson taught on the pull request keeps it from being posted inline. It is still listed, and still counts. */
  coveredByLesson: z.boolean().optional(),
  /** A hash of the comment that taught that lesson. */
  lessonKey: z.string().optional(),
  /** Other files that the finding, or its fix, depends on. */
  reliesOn: z.array(z.string()).optional(),
})
export type Finding = z.infer<typeof findingSchema>

export const droppedFindingSchema = findingSchema.extend({ reason: z.string() })
export type DroppedFinding = z.infer<typeof droppedFindingSchema>

export const isAtLeast = (severity: Severity, threshold: Severity): boolean =>
  SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold)

export const isMoreSevere = (a: Finding, b: Finding): boolean => !isAtLeast(b.severity, a.severity)

export const hasSameWording = (a: Finding, b: Finding): boolean =>
  a.severity === b.severity && a.title === b.title && a.message === b.message

export const isOpen = (finding: Finding): boolean => finding.state === 'new' || finding.state === 'open'

/** A finding counts for `fail-on` and SARIF until it is fixed or someone with write access dismisses it. */
export const countsForFailOn = (finding: Finding): boolean =>
  finding.state !== 'fixed' && finding.dismissedBy !== 'maintainer'

export const awaitsMaintainer = (finding: Finding): boolean => finding.state === 'dismissed' && countsForFailOn(finding)

/** Compares by code unit, so that the order is the same in every locale. */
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
  /** The id of the linter's lead that the model says this confirms. */
  lead?: string | undefined
}

export interface Rejected {
  claim: Claim
  reason: string
}
