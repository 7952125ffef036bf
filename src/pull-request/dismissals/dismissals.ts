import type { Finding } from '../../domain/finding.ts'
import type { ConversationReader, Person } from '../../domain/forge.ts'
import type { PriorReview } from '../../domain/prior-review.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import type { Conversation } from '../conversation.ts'
import { type Objection, objectionsIn } from './objections.ts'

export interface PriorReviewWithObjections extends PriorReview {
  /** By fingerprint. */
  objections?: Map<string, Objection[]> | undefined
}

/** Whether someone with write access has turned a finding down in words, as opposed to a click. */
export const isRefused = ({ dismissedBy, dismissal }: Pick<Finding, 'dismissedBy' | 'dismissal'>): boolean =>
  dismissedBy === 'maintainer' && (dismissal?.how === 'command' || dismissal?.how === 'reply')

/** The objection that is shown is one that lifts the gate, then one in words, then one with a reason. */
const weightOf = (objection: Objection): number =>
  ['model', 'contributor', 'maintainer'].indexOf(objection.dismissedBy) * 4 +
  Number(isRefused(objection)) * 2 +
  Number(!!objection.dismissal.reason)

function judged(finding: Finding, objections: Objection[]): Finding {
  const [strongest] = objections
    .filter(({ reply }) => !reply || (reply.refuses ?? finding.refusals?.[reply.key]))
    // A finding that the state lost and a review finds again keeps only a dismissal by command.
    .filter(({ dismissal }) => finding.state !== 'new' || dismissal.how === 'command')
    .sort((a, b) => weightOf(b) - weightOf(a))
  if (!strongest && finding.state === 'new') return finding
  const { dismissedBy, dismissal } = strongest ?? {}
  return { ...finding, state: strongest ? 'dismissed' : 'open', dismissedBy, dismissal }
}

/** Dismisses the findings that people object to now, and reopens the others. What was stored of that is ignored. */
export const withDismissals = (findings: Finding[], { objections }: PriorReviewWithObjections): Finding[] =>
  findings.map(finding =>
    objections && finding.state !== 'fixed' ? judged(finding, objections.get(finding.fingerprint) ?? []) : finding,
  )

/** Dismissals are read afresh each time, so that reopening a thread brings its finding back. */
export async function priorReviewIn(
  conversation: Conversation,
  forge: ConversationReader,
  author: Person,
  scan: SecretScanner,
): Promise<PriorReviewWithObjections> {
  const { state, posted } = conversation
  const known = new Map(state?.findings.map(finding => [finding.fingerprint, finding]))
  // Threads also hold what did not fit in the state, and what a run posted before it failed to save that.
  for (const [fingerprint, { finding }] of posted) {
    if (!known.has(fingerprint) || finding.state === 'fixed') known.set(fingerprint, finding)
  }
  const heard: PriorReviewWithObjections = {
    keys: state?.keys ?? {},
    findings: [...known.values()].map(finding => (finding.state === 'new' ? { ...finding, state: 'open' } : finding)),
    summary: state?.summary ?? '',
    head: state?.head,
    lookups: state?.lookups,
    objections: await objectionsIn(conversation, { forge, author, scan }),
  }
  return { ...heard, findings: withDismissals(heard.findings, heard) }
}
