import { paragraphs } from '../../agent/prompt.ts'
import { ASK_FOR_SUMMARY, briefingFor, examplesSection, rulesOf } from '../briefing.ts'
import type { Reader } from '../pass.ts'
import { ClaimCollector } from '../replies/claim-collector.ts'
import { runReviewer } from '../reviewer.ts'

/** One reviewer looks for every kind of issue. */
export const readAlone: Reader = async (context, job, maxContextTokens) => {
  const { bundle, profile, wantsSummary, onLookup } = job
  const { opening, related, diff, relatedPaths } = await briefingFor(context, job, maxContextTokens)
  const examples = examplesSection(context.memory, bundle)
  const [collector, readPaths] = [new ClaimCollector(job), new Set<string>()]
  const failure = await runReviewer(context, {
    role: 'reviewer',
    rules: rulesOf(bundle),
    text: paragraphs(opening, examples, related, diff, wantsSummary && ASK_FOR_SUMMARY),
    tools: profile.tools,
    collector,
    readPaths,
    onLookup,
  }).catch((error: unknown) => error)
  return { claims: collector.claims, summary: collector.summary, seenPaths: [...readPaths, ...relatedPaths], failure }
}
