import type { Finding } from '../domain/finding.ts'

/** A suggestion in the form that a file's lines are compared with. */
export interface Replacement extends Pick<Finding, 'startLine' | 'occurrence'> {
  before: string[]
  after: string[]
}

/** The line at which to apply a suggestion, or why there is none. */
export type Placement = number | 'applied' | 'changed' | 'ambiguous'

export function replacementOf({ code, suggestion, startLine, occurrence }: Finding): Replacement {
  return { before: code.split('\n'), after: suggestion ? suggestion.split(/\r?\n/) : [], startLine, occurrence }
}

function startsOf(block: string[], lines: string[]): number[] {
  const starts: number[] = []
  for (let at = lines.indexOf(block[0] ?? '\n'); at !== -1; at = lines.indexOf(block[0] ?? '\n', at + 1))
    if (block.every((line, offset) => lines[at + offset] === line)) starts.push(at + 1)
  return starts
}

/** Finds the old lines and the new ones. One may hold the other, so a match that is part of the other does not count. */
function findBoth({ before, after }: Replacement, lines: string[]): { pending: number[]; applied: number[] } {
  const outside = (inner: string[], outer: string[]): number[] => {
    const offsets = startsOf(inner, outer).map(start => start - 1)
    const covered = new Set(startsOf(outer, lines).flatMap(start => offsets.map(offset => start + offset)))
    return startsOf(inner, lines).filter(start => !covered.has(start))
  }
  return { pending: outside(before, after), applied: outside(after, before) }
}

/** If the reviewed file has the finding's lines more than once, records which of them the suggestion is for. */
export function withOccurrence(finding: Finding, lines: string[]): Finding {
  const pending = finding.suggestion === undefined ? [] : findBoth(replacementOf(finding), lines).pending
  const index = pending.indexOf(finding.startLine) + 1
  return { ...finding, occurrence: index > 0 && pending.length > 1 ? { index, count: pending.length } : undefined }
}

/**
 * Finds a suggestion's lines in a file that may have been edited since the review. Lines that have moved are followed
 * only if no copy of them could be taken for them.
 */
export function placeOf(replacement: Replacement, lines: string[]): Placement {
  const { startLine, occurrence } = replacement
  const { index, count } = occurrence ?? { index: 1, count: 1 }
  const { pending, applied } = findBoth(replacement, lines)
  if (pending.length === 0) return applied.length > 0 ? 'applied' : 'changed'

  // A copy that is missing may have had this same fix, and then it still counts in their order.
  const copies = pending.length < count ? [...pending, ...applied].sort((a, b) => a - b) : pending
  if (copies.length < count || (copies.length > count && pending.length < count)) return 'ambiguous'
  const line = copies.length === count ? copies[index - 1] : startLine
  if (line === undefined || !pending.includes(line)) return line && applied.includes(line) ? 'applied' : 'ambiguous'
  if (line === startLine) return line
  // Older reports record no occurrence. There, the only match can be a copy of lines that have been fixed.
  const isFixNearer = !occurrence && applied.some(start => Math.abs(start - startLine) < Math.abs(line - startLine))
  return isFixNearer || pending.includes(startLine) ? 'ambiguous' : line
}
