import type { TextFile } from './rule.ts'

/** A folder of files. Writes are atomic, so a reader never sees half of a file. */
export interface FileStore {
  read(name: string): TextFile | undefined
  write(name: string, text: string): void
  remove(name: string): void
  list(folder: string): string[]
}
