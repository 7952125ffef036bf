import { z } from 'zod'
import { readJson } from '../../agent/json.ts'
import { type AgentModel, runTask } from '../../agent/loop.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import type { ToolResult } from '../../agent/tool.ts'
import { limitedModel } from '../../app/limited-model.ts'
import type { ReviewServices } from '../../app/session.ts'
import type { Settings } from '../../config/settings.ts'
import { overlaps } from '../../domain/change.ts'
import { chunksOf } from '../../domain/collections.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { ExternalRules } from '../../domain/rule.ts'
import { formatComment, inHashOrder, type ReviewComment } from './comment.ts'
import type { Pull, Reference } from './dataset.ts'
import type { Results } from './results.ts'

const PROMPT = 'bench/judge'
const LINE_SLACK = 1
const PAIRS_PER_REQUEST = 100

/** Whether a finding is close enough to a reference for the judge to compare them. */
export const isNear = (finding: ReviewComment, reference: ReviewComment): boolean =>
  finding.path === reference.path &&
  finding.side === reference.side &&
  Math.min(finding.startLine, reference.startLine) > 0 &&
  overlaps(finding, reference, LINE_SLACK)

/** The key leaves out the finding's position, so that a finding which only moves keeps its verdicts. */
export const pairKey = (finding: ReviewComment, reference: ReviewComment): string =>
  digest([finding.text, reference.path, reference.side, reference.startLine, reference.endLine, reference.text])

/**
 * Finds a maximum one-to-one matching by augmenting paths. Defects are matched first and a matched reference stays
 * matched, so the result also has the most defects possible.
 */
export function matchFindings<Found extends ReviewComment>(
  findings: Found[],
  references: Reference[],
  verdicts: Record<string, boolean>,
): Map<Found, Reference> {
  const agreeing = (reference: Reference): Found[] =>
    findings.filter(finding => isNear(finding, reference) && verdicts[pairKey(finding, reference)])
  const options = new Map(references.map(reference => [reference, agreeing(reference)]))
  const matches = new Map<Found, Reference>()
  const place = (reference: Reference, tried: Set<Found>): boolean =>
    (options.get(reference) ?? []).some(finding => {
      if (tried.has(finding)) return false
      tried.add(finding)
      const holder = matches.get(finding)
      if (holder && !place(holder, tried)) return false
      matches.set(finding, reference)
      return true
    })
  for (const reference of references.toSorted((a, b) => Number(b.isDefect) - Number(a.isDefect)))
    place(reference, new Set())
  return matches
}

const answerSchema = z.object({ pairs: z.array(z.object({ id: z.coerce.number(), same: z.boolean() })) })

interface Pair {
  key: string
  finding: ReviewComment
  reference: ReviewComment
}

/** The pairs of a finding and a reference that are near enough to match and have no verdict yet. */
export function unjudgedPairs(
  findings: ReviewComment[],
  references: ReviewComment[],
  verdicts: Record<string, boolean>,
): Pair[] {
  const pooled = inHashOrder(findings)
  const pairs = inHashOrder(references).flatMap(reference =>
    pooled
      .filter(finding => isNear(finding, reference))
      .map(finding => ({ key: pairKey(finding, reference), finding, reference })),
  )
  return [...new Map(pairs.map(pair => [pair.key, pair])).values()].filter(({ key }) => !(key in verdicts))
}

function formatPairs(pairs: Pair[]): string {
  const references = [...new Set(pairs.map(pair => pair.reference))]
  const findings = inHashOrder(pairs.map(pair => pair.finding))
  const listed = (letter: string, comments: ReviewComment[]): string =>
    comments.map((comment, index) => `${letter}${index + 1}. ${formatComment(comment)}`).join('\n')
  const names = pairs.map(
    ({ reference, finding }, index) =>
      `${index + 1}. A${references.indexOf(reference) + 1} and B${findings.indexOf(finding) + 1}`,
  )
  return paragraphs(
    section('comments', paragraphs(listed('A', references), listed('B', findings))),
    section('pairs', names.join('\n')),
  )
}

async function judgeBatch(model: AgentModel, pairs: Pair[], verdicts: Record<string, boolean>): Promise<void> {
  const unanswered = (): number[] => pairs.flatMap(({ key }, index) => (key in verdicts ? [] : [index + 1]))
  const onText = (text: string): ToolResult => {
    for (const { id, same } of answerSchema.safeParse(readJson(text)).data?.pairs ?? []) {
      const pair = pairs[id - 1]
      if (pair) verdicts[pair.key] = same
    }
    const left = unanswered()
    return { done: left.length === 0, text: `Reply with the JSON alone, for these pairs: ${left.join(', ')}.` }
  }
  await runTask(model, {
    system: prompt(PROMPT),
    prompt: formatPairs(pairs),
    answerSchema: z.toJSONSchema(answerSchema),
    tools: [],
    onText,
    finishInstruction: '',
    maxTurns: 3,
  })
  if (unanswered().length > 0) throw new Error('The judge did not answer in the form asked for. Try a stronger model.')
}

/** Has the model judge each pair that `verdicts` lacks, and adds the answers to `verdicts`. */
export async function judge(
  model: AgentModel,
  findings: ReviewComment[],
  references: ReviewComment[],
  verdicts: Record<string, boolean>,
): Promise<void> {
  const pairs = unjudgedPairs(findings, references, verdicts)
  for (const batch of chunksOf(pairs, PAIRS_PER_REQUEST)) await judgeBatch(model, batch, verdicts)
}

/** The model that judges and audits. It takes only a connection, limits and `exclude` from a run's settings. */
export interface Grader extends ReviewServices {
  settings: Settings
  /** These rules are used only to exclude files. */
  externalRules: ExternalRules
}

export function judgePull(grader: Grader, results: Results, pull: Pull, findings: ReviewComment[]): Promise<void> {
  const who = { model: grader.settings.model ?? '', prompt: digest(prompt(PROMPT)) }
  return results.updateGrades('judge', pull, who, verdicts =>
    judge(limitedModel(grader.model, grader.settings, grader.signal), findings, pull.references, verdicts),
  )
}
