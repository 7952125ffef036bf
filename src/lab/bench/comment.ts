import { z } from 'zod'
import { showPath } from '../../context/numbered-diff.ts'
import { type Side, SIDES } from '../../domain/change.ts'
import { compareText } from '../../domain/finding.ts'
import { digest } from '../../domain/fingerprint.ts'
import { oneLine } from '../../report/text.ts'

/** A tool's finding or a dataset's reference, without any sign of its author. Line 0 means that it has no line. */
export const reviewCommentSchema = z.object({
  path: z.string(),
  side: z.enum(SIDES),
  startLine: z.int(),
  endLine: z.int(),
  text: z.string(),
})
export type ReviewComment = z.infer<typeof reviewCommentSchema>

const LINE = 'expected a line number'
export const lineNumber = z.coerce.number(LINE).int(LINE).min(0, LINE).nullish()

export const sideName = z.preprocess(
  value => (typeof value === 'string' ? value.trim().toUpperCase() || undefined : value),
  z.enum(SIDES, 'expected left or right').nullish(),
)

export interface CommentFields {
  path: string
  side?: Side | null | undefined
  startLine?: number | null | undefined
  endLine?: number | null | undefined
  text: string
}

export function toReviewComment({ path, side, startLine, endLine, text }: CommentFields): ReviewComment {
  const ends = [startLine || endLine || 0, endLine || startLine || 0]
  return {
    path: path.replace(/^\.\//, ''),
    side: side ?? 'RIGHT',
    startLine: Math.min(...ends),
    endLine: Math.max(...ends),
    text: oneLine(text),
  }
}

export const commentKey = ({ path, side, startLine, endLine, text }: ReviewComment): string =>
  digest([path, side, startLine, endLine, text])

/** Removes duplicates and sorts by hash, so that the order does not reveal which tool wrote a comment. */
export const inHashOrder = (comments: ReviewComment[]): ReviewComment[] =>
  [...new Map(comments.map(comment => [commentKey(comment), comment]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, comment]) => comment)

export function formatLocation({ path, side, startLine, endLine }: ReviewComment): string {
  const lines = startLine === 0 ? '' : `:${startLine}${endLine > startLine ? `-${endLine}` : ''}`
  return `${showPath(path)}${lines}${side === 'LEFT' ? ' (before the change)' : ''}`
}

export const formatComment = (comment: ReviewComment): string => `${formatLocation(comment)} ${comment.text}`
