import { paragraphs } from '../../agent/prompt.ts'
import { ASK_FOR_SUMMARY, type BriefedJob, briefingFor, examplesSection, rulesOf } from '../briefing.ts'
import type { Reader } from '../pass.ts'
import { ClaimCollector } from '../replies/claim-collector.ts'
import type { ReviewContext } from '../review-context.ts'
import { runReviewer } from '../reviewer.ts'

interface FirstMessage {
  text: string
  /** The part of `text` that is about this bundle, and not about the change as a whole. */
  ofBundle: string
  relatedPaths: string[]
}

/** The first message of a lone reviewer, which a coding agent's brief also holds. */
export async function firstMessage(context: ReviewContext, job: BriefedJob, maxTokens: number): Promise<FirstMessage> {
  const { opening, related, diff, relatedPaths } = await briefingFor(context, job, maxTokens)
  const ofBundle = paragraphs(examplesSection(context.memory, job.bundle), related, diff)
  return { text: paragraphs(opening, ofBundle, job.wantsSummary && ASK_FOR_SUMMARY), ofBundle, relatedPaths }
}

/** One reviewer looks for every kind of issue. */
export const readAlone: Reader = async (context, job, maxContextTokens) => {
  const { bundle, profile, onLookup } = job
  const { text, relatedPaths } = await firstMessage(context, job, maxContextTokens)
  const [collector, readPaths] = [new ClaimCollector(job), new Set<string>()]
  const failure = await runReviewer(context, {
    role: 'reviewer',
    rules: rulesOf(bundle),
    text,
    tools: profile.tools,
    collector,
    readPaths,
    onLookup,
  }).catch((error: unknown) => error)
  return { claims: collector.claims, summary: collector.summary, seenPaths: [...readPaths, ...relatedPaths], failure }
}
