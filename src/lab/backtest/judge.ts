import { z } from 'zod'
import { ask, idAmong } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { limitedModel } from '../../app/limited-model.ts'
import { digest } from '../../domain/fingerprint.ts'
import { commentKey, formatComment, inHashOrder, type ReviewComment } from '../bench/comment.ts'
import type { Pull } from '../bench/dataset.ts'
import type { Grader } from '../bench/judge.ts'
import { CATCH_VERDICTS, type Results } from '../bench/results.ts'

const PROMPT = 'backtest/judge'

/** The key holds the note, so that a corrected note is judged again. */
export const verdictKey = ({ references }: Pull, finding: ReviewComment): string =>
  digest([references.map(commentKey), commentKey(finding)])

/** Asks in one request which findings name the bug. The judge cannot tell which run made a finding. */
export function judgeCase(grader: Grader, results: Results, pull: Pull, findings: ReviewComment[]): Promise<void> {
  const who = { model: grader.settings.model ?? '', prompt: digest(prompt(PROMPT)) }
  return results.updateGrades('catch', pull, who, async verdicts => {
    const open = inHashOrder(findings).filter(finding => !(verdictKey(pull, finding) in verdicts))
    if (open.length === 0) return
    const schema = z.object({
      verdicts: z
        .array(z.object({ id: idAmong(open.length), verdict: z.enum(CATCH_VERDICTS) }))
        .refine(all => all.length === open.length && new Set(all.map(({ id }) => id)).size === open.length),
    })
    const question = paragraphs(
      section('bug', pull.references.map(note => formatComment(note).trim()).join('\n')),
      section('comments', open.map((finding, index) => `${index + 1}. ${formatComment(finding)}`).join('\n')),
    )
    const { model } = limitedModel(grader.model, grader.settings, grader.signal)
    for (const { id, verdict } of (await ask(model, prompt(PROMPT), question, schema)).verdicts) {
      const finding = open[id - 1]
      if (finding) verdicts[verdictKey(pull, finding)] = verdict
    }
  })
}
