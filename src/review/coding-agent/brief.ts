// What a coding agent is shown of one bundle.
import { paragraphs, prompt } from '../../agent/prompt.ts'
import { digest } from '../../domain/fingerprint.ts'
import { sanitizeLog } from '../../report/sanitize.ts'
import { type BriefedJob, reviewerPrompt, rulesOf } from '../briefing.ts'
import { CONTEXT_SHARE } from '../pipeline.ts'
import { firstMessage } from '../readers/single.ts'
import { FINDING_FORMAT } from '../replies/claim-collector.ts'
import type { ReviewContext } from '../review-context.ts'

const ID_LENGTH = 12

export interface BundleBrief {
  /** Changes with the bundle's instructions, rules, memory, diff and related code, and with nothing else. */
  id: string
  text: string
  relatedPaths: string[]
}

/** `sanitizeLog` alone would hide characters that a reviewer must see, and that an exact quote needs. */
function safeToPrint(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  const visible = text.replaceAll('\r\n', '\n').replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, escape)
  const isLogCommand = (line: string): boolean => /^\s*::|##\[/.test(line.replace(/[\p{DI}\p{Cf}]/gu, ''))
  return visible.replace(/.+/g, line => (isLogCommand(line) ? sanitizeLog(line) : line))
}

/** The request that Plumbline's own reviewer gets, with `handIn` in place of the words about its tools. */
export async function bundleBrief(context: ReviewContext, job: BriefedJob, handIn = ''): Promise<BundleBrief> {
  const { text, ofBundle, relatedPaths } = await firstMessage(context, job, context.contextWindow * CONTEXT_SHARE)
  const system = reviewerPrompt(rulesOf(job.bundle), context.language, true)
  const finish = prompt('brief/finish', { handIn, finding: FINDING_FORMAT })
  return {
    id: digest([system, ofBundle], ID_LENGTH),
    text: safeToPrint(
      paragraphs(
        system.replace(prompt('finish-with-tools'), () => finish),
        text,
      ),
    ),
    relatedPaths,
  }
}
