import type { ChangedFile } from './change.ts'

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

export interface Repository {
  snapshot(revision: string): Snapshot
  /** Every changed file, without hunks. */
  changedFiles(base: string, head: string): Promise<ChangedFile[]>
  /** Adds the hunks to these files, and corrects `content` now that the files have been read. */
  withHunks(base: string, head: string, files: ChangedFile[]): Promise<ChangedFile[]>
  /** What `.gitattributes` says at that revision. */
  attributes(revision: string, paths: string[]): Promise<Map<string, PathAttributes>>
}

/** What to compare, resolved to object ids. */
export interface Revisions {
  base: string
  head: string
  /** The commit that settings, rules and attributes are read from. It is never a pull request's head. */
  trusted: string
}
