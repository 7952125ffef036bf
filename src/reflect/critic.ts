import { z } from 'zod'
import { ask, idAmong } from '../agent/ask.ts'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import { viewAround } from '../context/finding-view.ts'
import { byPath } from '../domain/collections.ts'
import { compareText, type Finding, isAtLeast, SEVERITIES } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import { headRange, numberedFinding } from '../findings/listing.ts'
import type { Pass, PassResult } from '../review/pass.ts'
import type { ReviewContext } from '../review/review-context.ts'

const CODE_TOKENS = 6000
const WINDOW_SHARE = 0.3

function answerFor(count: number) {
  const id = idAmong(count)
  const sameAs = z.coerce.number().int().min(0).max(count).nullish()
  return z.object({
    select: z.array(z.object({ id, severity: z.enum(SEVERITIES).optional().catch(undefined) })),
    reject: z.array(z.object({ id, reason: z.string().catch(''), same_as: sameAs })).default([]),
  })
}

/** Models favour what comes first. Sorting by a hash gives a stable order that favours no lens. */
export const inBlindOrder = <Item>(items: Item[], seed: (item: Item) => unknown): Item[] =>
  items.toSorted((a, b) => compareText(digest(seed(a)), digest(seed(b))))

type Critique = Required<Pick<PassResult, 'removed' | 'severities'>>

function critiqueOf(candidates: Finding[], { select, reject }: z.output<ReturnType<typeof answerFor>>): Critique {
  const { removed, severities }: Critique = { removed: new Map(), severities: new Map() }
  // For each selected id, the most severe of the findings that make the same point.
  const kept = new Map(select.map(({ id }) => [id, candidates[id - 1]]))
  for (const { id, reason, same_as: originalId } of new Map(reject.map(verdict => [verdict.id, verdict])).values()) {
    const [finding, original] = [candidates[id - 1], originalId ? kept.get(originalId) : undefined]
    // The finding stays if its verdict is unclear: it is also selected, or it repeats one that is not selected.
    if (!finding || kept.has(id) || (originalId && !original)) continue
    const outranksOriginal = originalId && original && !isAtLeast(original.severity, finding.severity)
    // Whichever of the two stays keeps the credit to a linter.
    if (original) original.linter = finding.linter = original.linter ?? finding.linter
    if (outranksOriginal) kept.set(originalId, finding)
    removed.set(outranksOriginal ? original : finding, `Not selected by the critic: ${reason}`)
  }
  for (const { id, severity } of select) {
    const finding = kept.get(id)
    if (finding && severity && isAtLeast(severity, finding.severity)) severities.set(finding, severity)
  }
  return { removed, severities }
}

async function criticise(context: ReviewContext, findings: Finding[]): Promise<Critique> {
  const candidates = inBlindOrder(findings, finding => finding.message).sort((a, b) => compareText(a.path, b.path))
  const groups = [...byPath(candidates)]
  const maxTokens = Math.min(CODE_TOKENS, context.contextWindow * WINDOW_SHARE) / groups.length
  const cases = await Promise.all(
    groups.map(async ([path, some]) => {
      const file = context.files.get(path)
      return paragraphs(
        file && section('diff', await viewAround(file, some.map(headRange), context, maxTokens)),
        section('candidates', some.map(finding => numberedFinding(finding, candidates.indexOf(finding))).join('\n')),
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

/**
 * Selects among the panel's findings, and never rewrites one. A finding that the critic does not mention stays. The
 * critic can raise a severity but not lower one, since it sees less of the code than the commentator did.
 */
export const critic: Pass = {
  name: 'critic',
  label: 'The critic',
  select: findings => findings,
  run: (context, _job, findings) => criticise(context, findings),
}
