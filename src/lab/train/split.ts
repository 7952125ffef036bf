import { compareText } from '../../domain/finding.ts'
import { digest, normalised } from '../../domain/fingerprint.ts'
import type { Row } from '../../memory/dataset.ts'
import { CATEGORIES, type Category, NO_CHOICE } from '../../review/readers/revagent.ts'

const TEST_SHARE = 0.25

export type Sample = Pick<Row, 'code' | 'comment' | 'lens' | 'verdict'>

/** What the critic should answer. */
export type Label = Category | typeof NO_CHOICE
export const LABELS: readonly Label[] = [...CATEGORIES, NO_CHOICE]

/** Undefined for a row of a kind that RevAgent has no commentator for. */
export function labelOf({ lens, verdict }: Sample): Label | undefined {
  const category = CATEGORIES.find(name => name === lens)
  return verdict === 'dismissed' && (category || !lens) ? NO_CHOICE : category
}

/** Two rows overlap if they share one of these. Spacing, and a comment's case and punctuation, make no difference. */
export function marksOf({ code, comment }: Sample): string[] {
  const words = comment.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') || comment
  return [`code ${normalised(code)}`, ...(words && words !== 'nocomment' ? [`comment ${words}`] : [])]
}

/** Each row once, in an order that looks random and does not depend on the file's. */
export function shuffled<Item extends Sample>(rows: Item[]): Item[] {
  const byDigest = new Map(rows.map(row => [digest([row.code, row.comment, row.lens, row.verdict]), row]))
  return [...byDigest].sort(([a], [b]) => compareText(a, b)).map(([, row]) => row)
}

export const withLabel = <Item extends Sample>(rows: Item[], label: Label): Item[] =>
  rows.filter(row => labelOf(row) === label)

export const firstOfEachLabel = <Item extends Sample>(rows: Item[], count = Infinity): Item[] =>
  LABELS.flatMap(label => withLabel(rows, label).slice(0, count))

/** The sets of rows that overlap, directly or through others. */
function familiesOf(rows: Sample[]): Sample[][] {
  const byMark = new Map<string, Sample[]>()
  for (const row of rows) {
    for (const mark of marksOf(row)) {
      if (!byMark.has(mark)) byMark.set(mark, [])
      byMark.get(mark)?.push(row)
    }
  }
  const placed = new Set<Sample>()
  return rows.flatMap(first => {
    if (placed.has(first)) return []
    const family = new Set([first])
    for (const row of family) {
      placed.add(row)
      for (const mark of marksOf(row)) {
        for (const other of byMark.get(mark) ?? []) family.add(other)
        byMark.delete(mark)
      }
    }
    return [[...family]]
  })
}

export interface Split {
  train: Sample[]
  test: Sample[]
}

/** A quarter of each label is held out, or less where overlapping rows, which stay together, would exceed that. */
export function split(labelled: Sample[]): Split {
  const rows = shuffled(labelled)
  const room = new Map(LABELS.map(label => [label, Math.round(withLabel(rows, label).length * TEST_SHARE)]))
  const held = new Set<Sample>()
  for (const family of familiesOf(rows)) {
    const left = LABELS.map(label => [label, (room.get(label) ?? 0) - withLabel(family, label).length] as const)
    if (left.some(([, count]) => count < 0)) continue
    for (const [label, count] of left) room.set(label, count)
    for (const row of family) held.add(row)
  }
  return { train: rows.filter(row => !held.has(row)), test: rows.filter(row => held.has(row)) }
}
