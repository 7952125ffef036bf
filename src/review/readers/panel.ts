import { paragraphs, prompt } from '../../agent/prompt.ts'
import { type Lens, LENS_FOCUS } from '../../domain/finding.ts'
import { examplesSection, rulesOf } from '../briefing.ts'
import { ClaimCollector } from '../replies/claim-collector.ts'
import { runReviewer } from '../reviewer.ts'
import { relevantLenses } from './relevance.ts'
import { ASK_FOR_SUMMARY, brief, changedText, type Reader } from './single.ts'

/** The other lenses judge what the diff itself shows, and can still look things up. */
const SEES_RELATED_CODE: Lens[] = ['bugfix', 'security']

/** One commentator for each lens. Their requests are the same up to the end of the diff, so that it can be cached. */
export const readAsPanel: Reader = async (context, job, maxContextTokens) => {
  const { bundle, profile, wantsSummary } = job
  const { opening, related, diff, relatedPaths } = await brief(context, job, maxContextTokens)
  const [shared, rules, consulted] = [paragraphs(opening, diff), rulesOf(bundle), new Set<string>()]
  const results = await Promise.all(
    relevantLenses(bundle).map(async (lens, index) => {
      const text = paragraphs(
        shared,
        SEES_RELATED_CODE.includes(lens) && related,
        examplesSection(context.memory.recall(changedText(bundle), lens)),
        prompt('commentator', { lens, focus: LENS_FOCUS[lens] }),
        lens === 'bugfix' && prompt('investigate'),
        wantsSummary && index === 0 && ASK_FOR_SUMMARY,
      )
      const [collector, panel] = [
        new ClaimCollector({ wantsSummary: wantsSummary && index === 0 }),
        { lens, sharedLength: shared.length },
      ]
      const assignment = {
        role: 'commentator' as const,
        rules,
        text,
        panel,
        toolTurns: profile.toolTurns,
        collector,
        consulted,
        onLookup: job.onLookup,
      }
      return { collector, failure: await runReviewer(context, assignment).catch((error: unknown) => error) }
    }),
  )
  return {
    claims: results.flatMap(({ collector }) => collector.claims),
    summary: results[0]?.collector.summary ?? '',
    seenPaths: [...[...consulted].sort(), ...relatedPaths],
    failure: results.find(({ failure }) => failure)?.failure,
  }
}
