import type { TextFile } from './rule.ts'

/** A folder of files. A reader never sees half of one. */
export interface FileStore {
  read(name: string): TextFile | undefined
  write(name: string, text: string): void
  remove(name: string): void
  list(folder: string): string[]
}
