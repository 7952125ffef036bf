import { z } from 'zod'
import type { Model, ModelRole } from '../domain/model.ts'
import { endingError, outputLimitError } from './ending.ts'
import { readJson } from './json.ts'
import { paragraphs } from './prompt.ts'

const JSON_REMINDER = 'Reply with one short JSON object in the form given, and no other text.'

/** The id of one of `count` listed items. A model that counts from 0, or makes ids up, has mixed up all its verdicts. */
export const idAmong = (count: number): z.ZodType<number> => z.coerce.number().int().min(1).max(count)

/**
 * One question in a fresh conversation, answered in JSON. Callers remove findings on the answer, so it counts only if
 * it is whole and stands alone. Otherwise the question is put once more, and then this rejects.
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
    // The same question would be cut again.
    if (reply.promptCut) throw endingError('prompt-cut')
    const answer = schema.safeParse(readJson(reply.message.text))
    if (answer.success && !reply.truncated) return answer.data
    if (reply.truncated) failure = outputLimitError(reply)
  }
  throw failure
}
