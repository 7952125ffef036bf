import type { Change } from '../domain/change.ts'
import type { Snapshot } from '../domain/repository.ts'
import type { Syntax } from '../domain/syntax.ts'

/** What context is gathered from. The snapshots already mask secrets. Files that are not reviewed have no hunks. */
export interface ContextSources {
  change: Change
  head: Snapshot
  base: Snapshot
  syntax: Syntax
  hasExclusions?: boolean
  /** Adds a note to the report. */
  note?(text: string): void
}
