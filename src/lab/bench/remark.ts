import { z } from 'zod'
import { showPath } from '../../context/numbered-diff.ts'
import { type Side, SIDES } from '../../domain/change.ts'
import { compareText } from '../../domain/finding.ts'
import { digest } from '../../domain/fingerprint.ts'
import { oneLine } from '../../report/text.ts'

/** A review comment with nothing that tells who wrote it. Line 0 means that it has no place in its file. */
export const remarkSchema = z.object({
  path: z.string(),
  side: z.enum(SIDES),
  startLine: z.int(),
  endLine: z.int(),
  text: z.string(),
})
export type Remark = z.infer<typeof remarkSchema>

const LINE = 'expected a line number'
export const lineNumber = z.coerce.number(LINE).int(LINE).min(0, LINE).nullish()

export const sideName = z.preprocess(
  value => (typeof value === 'string' ? value.trim().toUpperCase() || undefined : value),
  z.enum(SIDES, 'expected left or right').nullish(),
)

interface Given {
  path: string
  side?: Side | null | undefined
  startLine?: number | null | undefined
  endLine?: number | null | undefined
  text: string
}

export function remarkOf({ path, side, startLine, endLine, text }: Given): Remark {
  const ends = [startLine || endLine || 0, endLine || startLine || 0]
  return {
    path: path.replace(/^\.\//, ''),
    side: side ?? 'RIGHT',
    startLine: Math.min(...ends),
    endLine: Math.max(...ends),
    text: oneLine(text),
  }
}

export const keyOf = ({ path, side, startLine, endLine, text }: Remark): string =>
  digest([path, side, startLine, endLine, text])

/** Each once, in an order that says nothing about where they came from. */
export const inHashOrder = (remarks: Remark[]): Remark[] =>
  [...new Map(remarks.map(remark => [keyOf(remark), remark]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, remark]) => remark)

export function placeOf({ path, side, startLine, endLine }: Remark): string {
  const lines = startLine === 0 ? '' : `:${startLine}${endLine > startLine ? `-${endLine}` : ''}`
  return `${showPath(path)}${lines}${side === 'LEFT' ? ' (before the change)' : ''}`
}

export const plainForm = (remark: Remark): string => `${placeOf(remark)} ${remark.text}`
