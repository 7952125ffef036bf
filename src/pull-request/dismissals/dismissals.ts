import type { DismissBy, Finding } from '../../domain/finding.ts'
import { withUniqueFingerprints } from '../../domain/fingerprint.ts'
import type { ConversationReader, Person } from '../../domain/forge.ts'
import type { PriorReview } from '../../domain/prior-review.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import type { Conversation } from '../conversation.ts'
import { type Lesson, readLessons } from '../lessons/lessons.ts'
import { collectObjections, type Objection } from './objections.ts'

export interface PriorReviewWithObjections extends PriorReview {
  /** Keyed by the finding's fingerprint. */
  objections?: Map<string, Objection[]> | undefined
  /** The ids of dismissed findings that are gone. A new finding on the same code must not inherit their commands. */
  retiredIds?: string[] | undefined
  lessons?: Omit<Lesson, 'name'>[] | undefined
}

/** True if someone with write access rejected the finding in writing, and not by resolving or downvoting it. */
export const isRefused = ({ dismissedBy, dismissal }: Pick<Finding, 'dismissedBy' | 'dismissal'>): boolean =>
  dismissedBy === 'maintainer' && (dismissal?.how === 'command' || dismissal?.how === 'reply')

/** An objection by someone with write access ranks highest, then a written one, then one that gives a reason. */
const rankObjection = (objection: Objection): number =>
  ['model', 'contributor', 'maintainer'].indexOf(objection.dismissedBy) * 4 +
  Number(isRefused(objection)) * 2 +
  Number(!!objection.dismissal.reason)

function applyObjections(finding: Finding, objections: Objection[]): Finding {
  const [strongest] = objections
    .filter(({ reply }) => !reply || (reply.refuses ?? finding.refusals?.[reply.key]))
    // A finding is new again if it was lost from the state. Only a command that names its id still dismisses it.
    .filter(({ dismissal }) => finding.state !== 'new' || dismissal.how === 'command')
    .sort((a, b) => rankObjection(b) - rankObjection(a))
  if (!strongest && finding.state === 'new') return finding
  const { dismissedBy, dismissal } = strongest ?? {}
  return { ...finding, state: strongest ? 'dismissed' : 'open', dismissedBy, dismissal }
}

/** Dismisses the findings that people object to now and reopens the others, whatever was stored about them. */
export const withDismissals = (findings: Finding[], { objections, retiredIds }: PriorReviewWithObjections): Finding[] =>
  withUniqueFingerprints(findings, retiredIds).map(finding =>
    objections && finding.state !== 'fixed'
      ? applyObjections(finding, objections.get(finding.fingerprint) ?? [])
      : finding,
  )

/**
 * Rebuilds the prior review from the comments. Dismissals are read anew, so reopening a thread restores its finding.
 */
export async function readPriorReview(
  conversation: Conversation,
  forge: ConversationReader,
  author: Person,
  scan: SecretScanner,
  dismissBy?: DismissBy,
): Promise<PriorReviewWithObjections> {
  const { state, posted } = conversation
  const known = new Map(state?.findings.map(finding => [finding.fingerprint, finding]))
  // Threads also hold findings that did not fit in the state, or that a run posted before it failed to save the state.
  for (const [fingerprint, { finding }] of posted) {
    if (!known.has(fingerprint) || finding.state === 'fixed') known.set(fingerprint, finding)
  }
  const objections = await collectObjections(conversation, { forge, author, scan, dismissBy })
  const prior: PriorReviewWithObjections = {
    keys: state?.keys ?? {},
    findings: [...known.values()].map(finding => (finding.state === 'new' ? { ...finding, state: 'open' } : finding)),
    summary: state?.summary ?? '',
    overview: state?.overview,
    head: state?.head,
    lookups: state?.lookups,
    objections,
    // Without a state, a finding that is gone cannot be told from one that was lost with the summary.
    retiredIds: state && [...objections.keys()].filter(id => !known.has(id)),
    lessons: await readLessons(conversation, forge, scan),
  }
  return { ...prior, findings: withDismissals(prior.findings, prior) }
}
