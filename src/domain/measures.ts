import { z } from 'zod'

/** A person's comment on a hunk and a model's comment on the same hunk. An empty text means no comment. */
export interface Pair {
  reference: string
  category: string
  comment: string
  chosen: string
}

/** A score is null for a group in which no person made a comment. */
const similarity = z.number().nullable()

export const measuresSchema = z.object({
  bleu: similarity,
  rougeL: similarity,
  meteor: similarity,
  sbert: similarity,
  accuracy: z.number(),
})
export type Measures = z.infer<typeof measuresSchema>

/** Computes each group's mean scores, from 0 to 1. No group may be empty. */
export type Measurer = (groups: Pair[][]) => Promise<Measures[]>
