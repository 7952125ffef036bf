import { Bm25 } from '../../memory/bm25.ts'
import {
  CATEGORIES,
  type Category,
  commentatorQuestion,
  criticQuestion,
  NO_CHOICE,
  NO_COMMENT,
  type ProposedComment,
  type Question,
  shortened,
} from '../../review/readers/revagent.ts'
import { labelOf, overlapKeys, type Sample, withLabel } from './samples.ts'

export const ADAPTERS = [...CATEGORIES, 'critic'] as const
export type Adapter = (typeof ADAPTERS)[number]

export interface TrainingExample extends Question {
  answer: string
}

/** A commentator's training examples. At most half say "No comment.", or the model would learn to stay silent. */
export function commentatorCorpus(category: Category, rows: Sample[]): TrainingExample[] {
  const raised = withLabel(rows, category)
  // A hunk that also has an accepted comment is not used as a "No comment." example.
  const commented = new Set(raised.map(row => row.code))
  const silent = withLabel(rows, NO_CHOICE).filter(
    row => (row.lens ?? category) === category && !commented.has(row.code),
  )
  return [...raised, ...silent.slice(0, raised.length)].map(row => ({
    ...commentatorQuestion(category, row.code),
    answer: row.verdict === 'dismissed' ? NO_COMMENT : shortened(row.comment),
  }))
}

/**
 * The critic's training examples. Each offers the hunk's true comment beside the comment of the nearest hunk in each
 * other category (the paper's candidate comment retrieval).
 */
export function criticCorpus(rows: Sample[], pool: Sample[]): TrainingExample[] {
  const keys = new Map(pool.map(row => [row, overlapKeys(row)]))
  const sources = CATEGORIES.map(category => {
    const members = withLabel(pool, category)
    return { category, members, index: new Bm25(members, row => row.code) }
  })
  const commented = new Set(pool.filter(row => row.verdict !== 'dismissed').map(row => row.code))
  return rows.flatMap(row => {
    if (row.verdict === 'dismissed' && commented.has(row.code)) return []
    const own = overlapKeys(row)
    // A wrong candidate must not share the row's hunk or wording, or it would be as right as the answer.
    const isWrong = (other: Sample): boolean => !keys.get(other)?.some(key => own.includes(key))
    const hasOwnComment = own.length > 1
    const candidates = sources.flatMap(({ category, members, index }): ProposedComment[] => {
      const source =
        category === row.lens && hasOwnComment ? row : (index.nearest(row.code, 1, isWrong)[0] ?? members.find(isWrong))
      return source ? [{ category, comment: shortened(source.comment) }] : []
    })
    const answer = labelOf(row)
    return answer && candidates.length > 0 ? [{ ...criticQuestion(row.code, candidates), answer }] : []
  })
}
