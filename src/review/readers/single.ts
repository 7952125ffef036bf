import { paragraphs, section } from '../../agent/prompt.ts'
import { viewBundle } from '../../context/bundle-view.ts'
import type { Bundle } from '../../domain/bundle.ts'
import { changedLines } from '../../domain/change.ts'
import type { Claim, Finding, Rejected, Severity } from '../../domain/finding.ts'
import { examplesSection, intentSection, knownSection, otherFilesSection, rulesOf } from '../briefing.ts'
import type { Profile } from '../efforts.ts'
import { ClaimCollector } from '../replies/claim-collector.ts'
import type { ReviewContext } from '../review-context.ts'
import { type Assignment, runReviewer } from '../reviewer.ts'

export const ASK_FOR_SUMMARY = 'Also give `summary`: what the whole pull request does, in two or three sentences.'

export interface BundleJob {
  bundle: Bundle
  profile: Profile
  /** What earlier runs reported, or people dismissed, in these files. */
  earlier: Finding[]
  /** The diffs of files that an earlier run reviewed and these files are linked to. */
  linkedDiffs: string
  onLookup: Assignment['onLookup']
  wantsSummary: boolean
  minSeverity: Severity
}

/** What the first reading of a bundle gave. With a `failure`, it is what had been handed in until then. */
interface Reading {
  claims: Claim[]
  rejected?: Rejected[]
  summary: string
  /** The other files that the model was shown or read. */
  seenPaths: string[]
  failure: unknown
}

export type Reader = (context: ReviewContext, job: BundleJob, maxContextTokens: number) => Promise<Reading>

export const changedText = ({ parts }: Bundle): string =>
  parts.flatMap(part => changedLines(part.hunks).map(line => line.text)).join('\n')

/** The parts of a first message. */
export async function brief(
  context: ReviewContext,
  { bundle, profile, earlier, linkedDiffs }: BundleJob,
  maxTokens: number,
): Promise<{ opening: string; related: string; diff: string; relatedPaths: string[] }> {
  const view = await viewBundle(bundle, context, { codeContext: profile.passes.includes('context'), maxTokens })
  return {
    opening: paragraphs(intentSection(context.change.intent, context), otherFilesSection(bundle, context)),
    related: section('related_code', paragraphs(view.related, linkedDiffs)),
    diff: paragraphs(section('diff', view.diff), knownSection(earlier)),
    relatedPaths: view.relatedPaths,
  }
}

export const readAlone: Reader = async (context, job, maxContextTokens) => {
  const { opening, related, diff, relatedPaths } = await brief(context, job, maxContextTokens)
  const examples = examplesSection(context.memory.recall(changedText(job.bundle)))
  const text = paragraphs(opening, examples, related, diff, job.wantsSummary && ASK_FOR_SUMMARY)
  const [collector, consulted] = [new ClaimCollector(job), new Set<string>()]
  const assignment = {
    role: 'reviewer' as const,
    rules: rulesOf(job.bundle),
    text,
    toolTurns: job.profile.toolTurns,
    collector,
    consulted,
    onLookup: job.onLookup,
  }
  const failure = await runReviewer(context, assignment).catch((error: unknown) => error)
  return { claims: collector.claims, summary: collector.summary, seenPaths: [...consulted, ...relatedPaths], failure }
}
