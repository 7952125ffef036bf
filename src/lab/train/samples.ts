import { chunksOf, getOrCreate } from '../../domain/collections.ts'
import { compareText } from '../../domain/finding.ts'
import { digest, normaliseCode } from '../../domain/fingerprint.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import type { Row } from '../../memory/dataset.ts'
import { maskAll } from '../../memory/excerpt.ts'
import { CATEGORIES, type Category, NO_CHOICE } from '../../review/readers/revagent.ts'

const TEST_SHARE = 0.25
const ROWS_PER_SCAN = 500

export type Sample = Pick<Row, 'code' | 'comment' | 'lens' | 'verdict'>

/** What the critic should answer. */
type CriticLabel = Category | typeof NO_CHOICE
export const CRITIC_LABELS: readonly CriticLabel[] = [...CATEGORIES, NO_CHOICE]

/** Undefined for a row of a kind that RevAgent has no commentator for. */
export function labelOf({ lens, verdict }: Sample): CriticLabel | undefined {
  // A lesson instructs a reviewer, and is no example of a review comment.
  if (verdict === 'taught') return undefined
  const category = CATEGORIES.find(name => name === lens)
  return verdict === 'dismissed' && (category || !lens) ? NO_CHOICE : category
}

/** Two rows overlap if they share a key, that is, if their code or their comment is nearly the same. */
export function overlapKeys({ code, comment }: Sample): string[] {
  const words = comment.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') || comment
  return [`code ${normaliseCode(code)}`, ...(words && words !== 'nocomment' ? [`comment ${words}`] : [])]
}

/** Removes duplicates and sorts by hash, which gives a repeatable shuffle that does not depend on the file's order. */
export function shuffled(rows: Sample[]): Sample[] {
  const byDigest = new Map(rows.map(row => [digest([row.code, row.comment, row.lens, row.verdict]), row]))
  return [...byDigest].sort(([a], [b]) => compareText(a, b)).map(([, row]) => row)
}

export const withLabel = (rows: Sample[], label: CriticLabel): Sample[] => rows.filter(row => labelOf(row) === label)

export const firstOfEachLabel = (rows: Sample[], count = Infinity): Sample[] =>
  CRITIC_LABELS.flatMap(label => withLabel(rows, label).slice(0, count))

/** Groups the rows that overlap, directly or through other rows. */
function overlapGroups(rows: Sample[]): Sample[][] {
  const byKey = new Map<string, Sample[]>()
  for (const row of rows) for (const key of overlapKeys(row)) getOrCreate(byKey, key, () => []).push(row)
  const placed = new Set<Sample>()
  return rows.flatMap(first => {
    if (placed.has(first)) return []
    const group = new Set([first])
    for (const row of group) {
      placed.add(row)
      for (const key of overlapKeys(row)) {
        for (const other of byKey.get(key) ?? []) group.add(other)
        byKey.delete(key)
      }
    }
    return [[...group]]
  })
}

export interface Split {
  train: Sample[]
  test: Sample[]
}

/** Holds out up to a quarter of each label for testing. Overlapping rows stay together, so no answer leaks. */
export function split(labelled: Sample[]): Split {
  const rows = shuffled(labelled)
  const room = new Map(CRITIC_LABELS.map(label => [label, Math.round(withLabel(rows, label).length * TEST_SHARE)]))
  const held = new Set<Sample>()
  for (const group of overlapGroups(rows)) {
    const left = CRITIC_LABELS.map(label => [label, (room.get(label) ?? 0) - withLabel(group, label).length] as const)
    if (left.some(([, count]) => count < 0)) continue
    for (const [label, count] of left) room.set(label, count)
    for (const row of group) held.add(row)
  }
  return { train: rows.filter(row => !held.has(row)), test: rows.filter(row => held.has(row)) }
}

/** Masks secrets in the rows, because an adapter could repeat a secret that it was trained on. */
export async function withoutSecrets(rows: Sample[], scan: SecretScanner): Promise<Sample[]> {
  const masked: Sample[] = []
  for (const some of chunksOf(rows, ROWS_PER_SCAN)) {
    const fields = some.flatMap(({ code, comment }) => [code, comment])
    const texts = await maskAll(fields, scan)
    for (const [index, row] of some.entries())
      masked.push({ ...row, code: texts[2 * index] ?? '', comment: texts[2 * index + 1] ?? '' })
  }
  return masked
}
