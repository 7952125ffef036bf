import type { Change } from '../domain/change.ts'
import type { Snapshot } from '../domain/repository.ts'
import type { Syntax } from '../domain/syntax.ts'

/** The snapshots already mask secrets and hide secret files. Files that are not under review have no hunks. */
export interface ContextSources {
  change: Change
  head: Snapshot
  base: Snapshot
  syntax: Syntax
  hasExclusions?: boolean
  /** Tells the reader something about how the review ran. */
  note?(text: string): void
}
