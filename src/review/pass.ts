// The three kinds of value that an effort is made of: a reader, passes, and the profile that lists them.
import type { ContextWidth } from '../context/tuning.ts'
import type { Bundle } from '../domain/bundle.ts'
import type { Claim, Finding, Rejected, Severity } from '../domain/finding.ts'
import type { ReviewContext } from './review-context.ts'
import type { LookupTool } from './tools/shared.ts'

/** The review of one bundle. */
export interface BundleJob {
  bundle: Bundle
  profile: EffortProfile
  /** The findings in these files that earlier runs reported, or that people dismissed. */
  priorFindings: Finding[]
  /** The diffs of related files that this run does not review again. */
  linkedDiffs: string
  /** Called after each look-up, with its arguments and the text that the model got back. */
  onLookup: (tool: string, input: unknown, result: string) => void
  wantsSummary: boolean
  /** Whether a finding reaches the `min-severity` of its path. */
  isShownInline: (finding: Finding) => boolean
}

/** The result of reading a bundle. With a `failure`, it holds what the model had reported until then. */
export interface Reading {
  claims: Claim[]
  rejected?: Rejected[]
  summary: string
  /** The files outside the bundle that the model was shown or read. */
  seenPaths: string[]
  failure: unknown
}

/** Has the model read a bundle and report on it. It adds at most `maxContextTokens` of related code to the diff. */
export type Reader = (context: ReviewContext, job: BundleJob, maxContextTokens: number) => Promise<Reading>

export interface PassResult {
  /** The findings to drop, each with the reason that the report gives. A key that is undefined is ignored. */
  removed?: Map<Finding | undefined, string>
  severities?: Map<Finding, Severity>
}

/**
 * A step that checks a bundle's findings after the reading. If it fails, all findings are kept, a note says so, and
 * the review stays complete.
 */
export interface Pass {
  /** Names the pass in a report's `failedPasses` and in `bench --without`. */
  name: string
  /** The pass's name in the note that reports its failure. */
  label: string
  /** Chooses the findings that the pass works on. When there are none, it does not run. */
  select(findings: Finding[], job: BundleJob): Finding[]
  run(context: ReviewContext, job: BundleJob, selected: Finding[]): Promise<PassResult>
}

export interface ToolUse {
  lookups: LookupTool[]
  maxTurns: number
}

/** How an effort reviews. */
export interface EffortProfile {
  /** Whether related files share one conversation, or each file has its own. */
  unit: 'bundle' | 'file'
  read: Reader
  /** In the order in which they run. */
  passes: Pass[]
  /** Absent when the reader gives a single answer without tools. */
  tools?: ToolUse
  context: ContextWidth
  /** The keys of the `models` setting that this effort uses. */
  modelRoles?: readonly string[]
  ignoresRules?: true
  skipsDeleted?: true
  /** For models that can do nothing but review: they get no linters' leads, and write no guide. */
  onlyReviews?: true
  /** Keeps the model from judging whether one finding repeats another. */
  mergesOnlyIdentical?: true
}
