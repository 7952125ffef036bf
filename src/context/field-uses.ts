import { changedLines } from '../domain/change.ts'
import { around, contains, lineRange } from '../domain/line-ranges.ts'
import { isTestPath } from '../domain/paths.ts'
import type { Excerpt, LoadedPart } from './candidates.ts'
import { isComment } from './source-file.ts'
import { LIMITS, RANK } from './tuning.ts'

const ASSIGNED_MEMBER = /\w(?:\.|->)([A-Za-z_]\w{2,})\s?[-+|]?=(?![=>])/g

/** Finds where unchanged functions use a field that the change assigns, since they may expect its old values. */
export function fieldUses({ source, hunks }: LoadedPart): Excerpt[] {
  if (isTestPath(source.path)) return []
  const changed = changedLines(hunks)
  const names = new Set(changed.flatMap(line => [...line.text.matchAll(ASSIGNED_MEMBER)].map(([, name]) => name)))
  const untouched = (source.outline?.definitions ?? []).filter(
    definition => definition.kind === 'function' && !changed.some(line => contains(definition, line.newLine)),
  )
  return [...names].slice(0, LIMITS.assignedFields).flatMap(name => {
    const use = new RegExp(`(\\.|->)${name}\\b`)
    const firstUses = untouched.flatMap(({ startLine, endLine, headerEndLine }) => {
      const offset = source.lines.slice(startLine - 1, endLine).findIndex(text => use.test(text) && !isComment(text))
      return offset === -1 ? [] : [[lineRange(headerEndLine), around(lineRange(startLine + offset), 2)]]
    })
    // A field that most functions use says nothing about this change.
    return firstUses.length > LIMITS.fieldUses ? [] : firstUses.map(ranges => ({ rank: RANK.fieldUse, source, ranges }))
  })
}
