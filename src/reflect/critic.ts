import { z } from 'zod'
import { ask } from '../agent/ask.ts'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import { viewAround } from '../context/finding-view.ts'
import { byPath } from '../domain/collections.ts'
import { compareText, type Finding, isAtLeast, SEVERITIES, type Severity } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import { headRange, listed } from '../findings/listing.ts'
import type { ReviewContext } from '../review/review-context.ts'

const CODE_TOKENS = 6000
const WINDOW_SHARE = 0.3

/** A model that counts from 0, or makes ids up, has put its verdicts against the wrong findings. */
function answerFor(count: number) {
  const id = z.coerce.number().int().min(1).max(count)
  const sameAs = z.coerce.number().int().min(0).max(count).nullish()
  return z.object({
    select: z.array(z.object({ id, severity: z.enum(SEVERITIES).optional().catch(undefined) })),
    reject: z.array(z.object({ id, reason: z.string().catch(''), same_as: sameAs })).default([]),
  })
}

/** Models favour what comes first, so the order rests on a hash: stable, and blind to the lens. */
export const inBlindOrder = <Item>(items: Item[], seed: (item: Item) => unknown): Item[] =>
  items.toSorted((a, b) => compareText(digest(seed(a)), digest(seed(b))))

export interface Critique {
  /** With the reason. */
  rejected: Map<Finding | undefined, string>
  severities: Map<Finding, Severity>
}

function critiqueOf(candidates: Finding[], { select, reject }: z.output<ReturnType<typeof answerFor>>): Critique {
  const { rejected, severities }: Critique = { rejected: new Map(), severities: new Map() }
  // For each selected id, the gravest finding that makes its point.
  const kept = new Map(select.map(({ id }) => [id, candidates[id - 1]]))
  for (const { id, reason, same_as: twinId } of new Map(reject.map(verdict => [verdict.id, verdict])).values()) {
    const [finding, twin] = [candidates[id - 1], twinId ? kept.get(twinId) : undefined]
    // Selected as well, or a repeat of one that is not selected: the verdict is unclear, so the finding stays.
    if (!finding || kept.has(id) || (twinId && !twin)) continue
    const isGraver = twinId && twin && !isAtLeast(twin.severity, finding.severity)
    if (isGraver) kept.set(twinId, finding)
    rejected.set(isGraver ? twin : finding, `Not selected by the critic: ${reason}`)
  }
  for (const { id, severity } of select) {
    const finding = kept.get(id)
    if (finding && severity && isAtLeast(severity, finding.severity)) severities.set(finding, severity)
  }
  return { rejected, severities }
}

/**
 * Selects among the panel's findings, and never rewrites one. One that the critic passes over stays. It can raise a
 * severity but not lower one, since it sees less of the code than the commentator did.
 */
export async function criticise(context: ReviewContext, findings: Finding[]): Promise<Critique> {
  if (findings.length === 0) return { rejected: new Map(), severities: new Map() }
  const candidates = inBlindOrder(findings, finding => finding.message).sort((a, b) => compareText(a.path, b.path))
  const groups = [...byPath(candidates)]
  const maxTokens = Math.min(CODE_TOKENS, context.contextWindow * WINDOW_SHARE) / groups.length
  const cases = await Promise.all(
    groups.map(async ([path, some]) => {
      const file = context.files.get(path)
      return paragraphs(
        file && section('diff', await viewAround(file, some.map(headRange), context, maxTokens)),
        section('candidates', some.map(finding => listed(finding, candidates.indexOf(finding))).join('\n')),
      )
    }),
  )
  const verdicts = await ask(
    context.model,
    prompt('critic', { severities: prompt('severities') }),
    paragraphs(...cases),
    answerFor(candidates.length),
    'critic',
  )
  return critiqueOf(candidates, verdicts)
}
