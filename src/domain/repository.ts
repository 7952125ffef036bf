import type { ChangedFile } from './change.ts'

export interface SearchQuery {
  /** A case-sensitive regular expression. */
  pattern: string
  /** Files, folders or globs to search in. All files when absent. */
  paths?: string[] | undefined
  limit: number
  /** Only for speed: a promise that every matching line holds one of these as a whole word. */
  words?: string[] | undefined
  /** Only for speed: a wider pattern, which every matching line matches too and many searches share. */
  shape?: string | undefined
}

export interface SearchMatch {
  path: string
  line: number
  text: string
}

export interface SearchResult {
  /** By path, then line. */
  matches: SearchMatch[]
  /** There were more matches than the limit. */
  truncated: boolean
}

/** The tracked regular files of one commit or tree. */
export interface Snapshot {
  paths(): Promise<string[]>
  /** Undefined for a file that is absent, binary or oversized. Reads asked for together cost one process. */
  read(path: string): Promise<string | undefined>
  /** Rejects when the search could not be done, which is not the same as no match. */
  search(query: SearchQuery): Promise<SearchResult>
  /** Its symbolic links, which `paths` and `read` leave out. Absent from the snapshots that a model's tools read. */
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
  /** The same files with their hunks and true kind of content. */
  withHunks(base: string, head: string, files: ChangedFile[]): Promise<ChangedFile[]>
  /** What `.gitattributes` says at that revision. */
  attributes(revision: string, paths: string[]): Promise<Map<string, PathAttributes>>
}

/** What to compare, resolved to object ids. */
export interface Revisions {
  base: string
  head: string
  /** Where settings, rules and attributes come from: never a pull request's own head. */
  trusted: string
}
