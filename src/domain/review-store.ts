import type { z } from 'zod'

/** Keeps the results of local reviews between runs. No review needs it, so no method throws. */
export interface ReviewStore {
  /** The names that start with `prefix`, the latest written first. */
  list(prefix: string): string[]
  /** Undefined for a value that is missing, damaged or of another form. */
  read<Value>(name: string, schema: z.ZodType<Value>): Value | undefined
  /** Replaces the value whole. */
  write(name: string, value: unknown): void
  /** Adds to a list of values, at a cost that does not grow with the list. */
  append(name: string, value: unknown): void
  /** The values that were appended. None if the list is damaged. */
  readAppended<Value>(name: string, schema: z.ZodType<Value>): Value[]
  remove(name: string): void
}

/** A path at which a tree differs from a commit, with git's mode and object id. The mode of a deletion is `000000`. */
export interface TreeEdit {
  path: string
  mode: string
  id: string
}

/** Where a local change was made. Uncommitted work is a tree that exists only during the run. */
export interface LocalWork {
  /** The same for all working trees of a clone. */
  clone: string
  /** The branch, or for a commit without one, a name that no other line of work has. */
  branch: string
  /** The last commit of the change, on which any uncommitted work rests. */
  commit: string
  /** How far the change reaches. */
  end: 'commit' | 'index' | 'working tree'
  /** Set if existing code is reviewed in place of a change. */
  existingPaths?: string[] | undefined
  /** Whether `commit` is this one or descends from it. */
  includesCommit(commit: string): Promise<boolean>
  /** How the head of the change differs from a commit. */
  editsSince(commit: string): Promise<TreeEdit[]>
  /** Builds the tree of a commit with edits. An edit with a `text` gets that in place of its object. */
  treeOf(commit: string, edits: (TreeEdit & { text?: string | undefined })[]): Promise<string>
  /** The files that have edits in the working tree which the change leaves out. */
  pathsEditedLater(): Promise<string[]>
}
