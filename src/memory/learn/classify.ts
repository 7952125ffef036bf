import pLimit from 'p-limit'
import { z } from 'zod'
import { ask } from '../../agent/ask.ts'
import { prompt } from '../../agent/prompt.ts'
import { chunksOf } from '../../domain/collections.ts'
import { LENS_FOCUS, LENSES } from '../../domain/finding.ts'
import { isFatalModelError, type Model, ModelError } from '../../domain/model.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { maskAndShorten } from '../excerpt.ts'
import type { MemoryEntry } from '../memory-file.ts'
import type { MemoryStore } from './store.ts'

const MAX_BATCH = 25
/** Twice the tokens of the longest row, which leaves half the context window for the prompt and the reply. */
const WINDOW_PER_ROW = 800
const CODE_LINES = 3
const NO_LENS = 'none'

const lensName = z.enum([...LENSES, NO_LENS])
/** `lens` is parsed as any string, so that one invalid answer does not fail the whole batch. */
const answerSchema = z.object({
  sorted: z.array(z.object({ id: z.coerce.number(), lens: z.string().meta({ enum: lensName.options }) })),
})

interface Classifier {
  model: Model
  scan: SecretScanner
  concurrency: number
  contextWindow: number
  onClassified: (count: number) => void
}

async function classifyBatch(
  memory: MemoryStore,
  batch: MemoryEntry[],
  { model, scan, onClassified }: Classifier,
): Promise<void> {
  const lenses = LENSES.map(lens => `- ${lens}: ${LENS_FOCUS[lens]}`).join('\n')
  // Mask again, because the team may have added some of these rows by hand.
  const lines = (await maskAndShorten(batch, scan)).map(({ code, comment }, index) =>
    JSON.stringify({ id: index + 1, code: code.split('\n').slice(-CODE_LINES).join('\n'), comment }),
  )
  const { sorted } = await ask(model, prompt('learn/sort', { lenses }), lines.join('\n'), answerSchema)
  const given = new Map(sorted.map(({ id, lens }) => [id, lensName.safeParse(lens.trim().toLowerCase()).data]))
  // A model that counts from 0, or makes ids up, has put its answers against the wrong comments.
  if ([...given.keys()].some(id => !batch[id - 1])) throw new ModelError('rejected', 'The model mixed up the comments.')
  const answered = batch.flatMap((entry, index) => {
    const lens = given.get(index + 1)
    return lens ? [{ entry, lens }] : []
  })
  for (const { entry, lens } of answered) memory.setLens(entry, lens === NO_LENS ? undefined : lens)
  memory.save()
  onClassified(answered.length)
  if (answered.length < batch.length) throw new ModelError('rejected', 'The model passed over some comments.')
}

/** Has the model give each row a lens or drop it, saving after each batch. Returns the error if rows are left. */
export async function classifyEntries(
  memory: MemoryStore,
  rows: MemoryEntry[],
  classifier: Classifier,
): Promise<ModelError | undefined> {
  let failure: ModelError | undefined
  const attempt = async (batch: MemoryEntry[]): Promise<void> => {
    try {
      if (!isFatalModelError(failure)) await classifyBatch(memory, batch, classifier)
    } catch (error) {
      if (!(error instanceof ModelError)) throw error
      // Split the batch, or one comment that the provider refuses would block the others in every run.
      if (batch.length > 1 && (error.kind === 'blocked' || error.kind === 'context-length')) {
        await attempt(batch.slice(0, batch.length >> 1))
        await attempt(batch.slice(batch.length >> 1))
      } else if (!isFatalModelError(failure)) failure = error
    }
  }
  const size = Math.min(MAX_BATCH, Math.floor(classifier.contextWindow / WINDOW_PER_ROW))
  await pLimit(classifier.concurrency).map(chunksOf(rows, size), attempt)
  return failure
}
