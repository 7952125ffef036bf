import { z } from 'zod'
import type { Model, ModelRole } from '../domain/model.ts'
import { endingError, outputLimitError } from './ending.ts'
import { readJson } from './json.ts'
import { paragraphs } from './prompt.ts'

const JSON_REMINDER = 'Reply with one short JSON object in the form given, and no other text.'

/** Accepts the id of one of `count` listed items. Any other id shows that the model has mixed up the items. */
export const idAmong = (count: number): z.ZodType<number> => z.coerce.number().int().min(1).max(count)

/**
 * Asks one question in a fresh conversation and returns the JSON answer. Callers act on the answer, so it must be
 * complete and have no other text around it. Otherwise the question is asked once more before this throws.
 */
export async function ask<Schema extends z.ZodType>(
  model: Model,
  system: string,
  question: string,
  schema: Schema,
  modelRole?: ModelRole,
): Promise<z.output<Schema>> {
  let failure = endingError('no-answer')
  for (const text of [question, paragraphs(question, JSON_REMINDER)]) {
    const reply = await model.complete({
      system,
      messages: [{ role: 'user', text }],
      tools: [],
      modelRole,
      answerSchema: z.toJSONSchema(schema),
    })
    // Asking again would not help, since the server would cut the same question in the same way.
    if (reply.promptCut) throw endingError('prompt-cut')
    const answer = schema.safeParse(readJson(reply.message.text))
    if (answer.success && !reply.truncated) return answer.data
    if (reply.truncated) failure = outputLimitError(reply)
  }
  throw failure
}
