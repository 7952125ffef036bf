import { z } from 'zod'
import type { Model, Seat } from '../domain/model.ts'
import { endingError } from './ending.ts'
import { readJson } from './json.ts'
import { paragraphs } from './prompt.ts'

const AGAIN = 'Reply with one short JSON object in the form given, and no other text.'

/**
 * One question in a fresh conversation, answered in JSON. Callers remove findings on the answer, so it counts only if
 * it is whole and stands alone. Otherwise the question is put once more, and then this rejects.
 */
export async function ask<Schema extends z.ZodType>(
  model: Model,
  system: string,
  question: string,
  schema: Schema,
  seat?: Seat,
): Promise<z.output<Schema>> {
  let wasCut = false
  for (const text of [question, paragraphs(question, AGAIN)]) {
    const { message, truncated, promptCut } = await model.complete({
      system,
      messages: [{ role: 'user', text }],
      tools: [],
      seat,
      answerSchema: z.toJSONSchema(schema),
    })
    // The same question would be cut again.
    if (promptCut) throw endingError('prompt-cut')
    const answer = schema.safeParse(readJson(message.text))
    if (answer.success && !truncated) return answer.data
    wasCut = truncated
  }
  throw endingError(wasCut ? 'output-limit' : 'no-answer')
}
