import { paragraphs, prompt } from '../../agent/prompt.ts'
import type { Bundle } from '../../domain/bundle.ts'
import { type Lens, LENS_FOCUS, LENSES } from '../../domain/finding.ts'
import { ASK_FOR_SUMMARY, briefingFor, examplesSection, rulesOf } from '../briefing.ts'
import type { Reader } from '../pass.ts'
import { ClaimCollector } from '../replies/claim-collector.ts'
import { runReviewer } from '../reviewer.ts'

/** Not `.txt` or `.mdx`, which can be a build file or hold components. */
const DOCUMENT = /\.(md|rst|adoc)$/i
/** A document can give a wrong or unsafe command. */
const FOR_DOCUMENTS: Lens[] = ['bugfix', 'security', 'documentation']

/** Code gets every lens, since no keyword tells which code is slow or needs a log. Documents get fewer. */
export function relevantLenses({ parts }: Bundle): Lens[] {
  if (!parts.every(({ file }) => DOCUMENT.test(file.path))) return [...LENSES]
  const askedFor = parts.flatMap(part => part.rules.flatMap(rule => (rule.tier === 'built-in' ? [] : rule.lens)))
  return LENSES.filter(lens => FOR_DOCUMENTS.includes(lens) || askedFor.includes(lens))
}

/** The other lenses judge what the diff itself shows, and can still look things up. */
const SEES_RELATED_CODE: Lens[] = ['bugfix', 'security']

/** One commentator for each lens. Their requests are the same up to the end of the diff, so that it can be cached. */
export const readAsPanel: Reader = async (context, job, maxContextTokens) => {
  const { bundle, profile, wantsSummary } = job
  const { opening, related, diff, relatedPaths } = await briefingFor(context, job, maxContextTokens)
  const [shared, rules, readPaths] = [paragraphs(opening, diff), rulesOf(bundle), new Set<string>()]
  const results = await Promise.all(
    relevantLenses(bundle).map(async (lens, index) => {
      const text = paragraphs(
        shared,
        SEES_RELATED_CODE.includes(lens) && related,
        examplesSection(context.memory, bundle, lens),
        prompt('commentator', { lens, focus: LENS_FOCUS[lens] }),
        lens === 'bugfix' && prompt('investigate'),
        !SEES_RELATED_CODE.includes(lens) && prompt('from-the-diff'),
        wantsSummary && index === 0 && ASK_FOR_SUMMARY,
      )
      const [collector, panel] = [
        new ClaimCollector({ wantsSummary: wantsSummary && index === 0 }),
        { lens, sharedLength: shared.length },
      ]
      const task = {
        role: 'commentator' as const,
        rules,
        text,
        panel,
        tools: profile.tools,
        collector,
        readPaths,
        onLookup: job.onLookup,
      }
      return { collector, failure: await runReviewer(context, task).catch((error: unknown) => error) }
    }),
  )
  return {
    claims: results.flatMap(({ collector }) => collector.claims),
    summary: results[0]?.collector.summary ?? '',
    seenPaths: [...[...readPaths].sort(), ...relatedPaths],
    failure: results.find(({ failure }) => failure)?.failure,
  }
}
