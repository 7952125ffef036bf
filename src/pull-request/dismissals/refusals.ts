import { z } from 'zod'
import { ask } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import type { Finding } from '../../domain/finding.ts'
import { ModelError } from '../../domain/model.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { isRefused, type PriorReviewWithObjections, withDismissals } from './dismissals.ts'

const MAX_REPLY_LENGTH = 8000
const NOT_CLASSIFIED =
  'The model could not say whether a reply turns a finding down, so the next run asks again. `/plumbline dismiss` needs no model.'

type ClassifierContext = Pick<ReviewContext, 'model' | 'note' | 'isWithheld'>

/** Asks the model whether a reply rejects a finding. `text` must be masked. Returns undefined if the model fails. */
export async function askIfRefusal(
  { model, note, isWithheld }: ClassifierContext,
  finding: Finding,
  text: string,
): Promise<boolean | undefined> {
  // A long reply is never a refusal, because the part that the model would not see could say the opposite.
  if (text.length >= MAX_REPLY_LENGTH) return false
  const findingText = isWithheld(finding.path) ? 'Its text cannot be shown.' : `${finding.title}: ${finding.message}`
  const question = paragraphs(section('finding', findingText), section('reply', text))
  try {
    return (await ask(model, prompt('replies/refusal'), question, z.object({ refusal: z.boolean() }))).refusal
  } catch (error) {
    if (!(error instanceof ModelError)) throw error
    note(`${NOT_CLASSIFIED} ${error.message}`)
    return undefined
  }
}

async function classifyRepliesTo(
  finding: Finding,
  { objections }: PriorReviewWithObjections,
  context: ClassifierContext,
): Promise<Finding> {
  const ownObjections = objections?.get(finding.fingerprint) ?? []
  if (finding.state === 'fixed' || ownObjections.some(objection => !objection.reply && isRefused(objection)))
    return finding
  let { refusals } = finding
  for (const { reply } of ownObjections) {
    if (!reply || (reply.refuses ?? refusals?.[reply.key]) !== undefined) continue
    const refuses = await askIfRefusal(context, finding, reply.text)
    if (refuses !== undefined) refusals = { ...refusals, [reply.key]: refuses }
  }
  return refusals ? { ...finding, refusals } : finding
}

/** Has the model classify, once each, the replies that no run has answered, such as those on a fork or with shards. */
export async function classifyReplies(
  prior: PriorReviewWithObjections,
  context: ClassifierContext,
): Promise<PriorReviewWithObjections> {
  const findings: Finding[] = []
  for (const finding of prior.findings) findings.push(await classifyRepliesTo(finding, prior, context))
  return { ...prior, findings: withDismissals(findings, prior) }
}
