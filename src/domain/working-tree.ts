/** The files of a clone that may be edited. Both methods throw an error that says why a file may not or cannot be. */
export interface WorkingTree {
  read(path: string): Buffer
  /** Replaces a file's content, whole or not at all, and keeps its mode. */
  write(path: string, bytes: Buffer): void
}

export const NOT_IN_CHANGE = 'its file is no part of the change that is checked out'
