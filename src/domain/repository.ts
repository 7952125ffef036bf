import type { ChangedFile, Hunk, LineRange, Versions } from './change.ts'

export interface SearchQuery {
  /** A case-sensitive regular expression. */
  pattern: string
  /** Files, folders or globs to search in. All files when absent. */
  paths?: string[] | undefined
  limit: number
  /** A hint for speed: every matching line is known to hold one of these as a whole word. */
  words?: string[] | undefined
  /** A hint for speed: a wider pattern that every matching line also matches, and that many searches share. */
  shape?: string | undefined
}

export interface SearchMatch {
  path: string
  line: number
  text: string
}

export interface SearchResult {
  /** Sorted by path, then by line. */
  matches: SearchMatch[]
  /** There were more matches than the limit. */
  truncated: boolean
}

/** The tracked regular files of one commit or tree. */
export interface Snapshot {
  paths(): Promise<string[]>
  /** Undefined for a missing, binary or oversized file. Concurrent reads share one git process. */
  read(path: string): Promise<string | undefined>
  /** Rejects when the search could not be done, which is not the same as no match. */
  search(query: SearchQuery): Promise<SearchResult>
  /** The symbolic links, which `paths` and `read` leave out. The snapshots that a model reads do not have this. */
  links?: {
    paths(): Promise<string[]>
    /** Where a link points, as written. Undefined for any other path. */
    target(path: string): Promise<string | undefined>
  }
}

export interface PathAttributes {
  generated?: boolean
  vendored?: boolean
}

/** What one earlier commit did to some lines. It has no id, which a rebase would change. */
export interface LineEdit {
  /** The author's date, as `2024-01-31`. */
  date: string
  message: string
  path: string
  oldPath: string
  hunks: Hunk[]
}

/**
 * Why a history may go further back than it shows: more commits exist than were asked for, the clone is shallow, git
 * lacks an object, git ran out of time, or the file is or was withheld.
 */
export type HistoryGap = 'more' | 'shallow' | 'unreadable' | 'slow' | 'withheld'

export interface LineHistory<Edit = LineEdit> {
  /** Newest first. */
  edits: Edit[]
  gap?: HistoryGap | undefined
}

export interface RawLineEdit extends LineEdit {
  versions: Versions
  /** Every path that the commit changed. */
  touched: string[]
}

/** A history before its secrets are masked, with what masking needs. */
export interface RawLineHistory extends LineHistory<RawLineEdit> {
  /** Every path that the file has had in this clone, even before the oldest of the edits. */
  paths: string[]
}

/** The latest commits, up to the merge base, that touched these lines of the base's file. */
export type HistoryReader = (path: string, range: LineRange, limit: number) => Promise<LineHistory>

export interface Repository {
  snapshot(revision: string): Snapshot
  /** Every changed file, without hunks. */
  changedFiles(base: string, head: string): Promise<ChangedFile[]>
  /** Adds the hunks to these files, and corrects `content` now that the files have been read. */
  withHunks(base: string, head: string, files: ChangedFile[]): Promise<ChangedFile[]>
  /** What `.gitattributes` says at that revision. */
  attributes(revision: string, paths: string[]): Promise<Map<string, PathAttributes>>
  /** The latest commits that touched these lines, among `commit` and its ancestors. Merges are left out. */
  lineHistory(commit: string, path: string, range: LineRange, limit: number): Promise<RawLineHistory>
}

/** What to compare, resolved to object ids. */
export interface Revisions {
  base: string
  head: string
  /** The commit that settings, rules and attributes are read from. It is never a pull request's head. */
  trusted: string
}

/** The full id of a commit or another git object, in SHA-1 or SHA-256. */
export const OBJECT_ID = /^[\da-f]{40,64}$/

export const shortCommit = (id: string): string => id.slice(0, 7)
