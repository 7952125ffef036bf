import { z } from 'zod'
import { ask } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import type { Finding } from '../../domain/finding.ts'
import { ModelError } from '../../domain/model.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { isRefused, type PriorReviewWithObjections, withDismissals } from './dismissals.ts'

const MAX_REPLY_LENGTH = 8000
const NOT_READ =
  'The model could not say whether a reply turns a finding down, so the next run asks again. `/plumbline dismiss` needs no model.'

type Reader = Pick<ReviewContext, 'model' | 'note' | 'isClosed'>

/** Whether a reply, with its secrets masked, turns a finding down. Undefined when the model does not say. */
export async function readReply(
  { model, note, isClosed }: Reader,
  finding: Finding,
  text: string,
): Promise<boolean | undefined> {
  // The part that would be cut off could take a refusal back.
  if (text.length >= MAX_REPLY_LENGTH) return false
  const words = isClosed(finding.path) ? 'Its text cannot be shown.' : `${finding.title}: ${finding.message}`
  const question = paragraphs(section('finding', words), section('reply', text))
  try {
    return (await ask(model, prompt('replies/refusal'), question, z.object({ refusal: z.boolean() }))).refusal
  } catch (error) {
    if (!(error instanceof ModelError)) throw error
    note(`${NOT_READ} ${error.message}`)
    return undefined
  }
}

async function withReadings(
  finding: Finding,
  { objections }: PriorReviewWithObjections,
  reader: Reader,
): Promise<Finding> {
  const against = objections?.get(finding.fingerprint) ?? []
  if (finding.state === 'fixed' || against.some(objection => !objection.reply && isRefused(objection))) return finding
  let { refusals } = finding
  for (const { reply } of against) {
    if (!reply || (reply.refuses ?? refusals?.[reply.key]) !== undefined) continue
    const refuses = await readReply(reader, finding, reply.text)
    if (refuses !== undefined) refusals = { ...refusals, [reply.key]: refuses }
  }
  return refusals ? { ...finding, refusals } : finding
}

/** Has the model read, once each, the replies that no run answered: those on a fork, say, or in a workflow with shards. */
export async function withRepliesRead(
  heard: PriorReviewWithObjections,
  reader: Reader,
): Promise<PriorReviewWithObjections> {
  const findings: Finding[] = []
  for (const finding of heard.findings) findings.push(await withReadings(finding, heard, reader))
  return { ...heard, findings: withDismissals(findings, heard) }
}
