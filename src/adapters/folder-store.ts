import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs'
import path from 'node:path'
import type { FileStore } from '../domain/file-store.ts'
import type { TextFile } from '../domain/rule.ts'
import { isFolder, readTextFile, writeOutput } from './files.ts'

/** A folder of files that several processes can share. */
export class FolderStore implements FileStore {
  readonly #root: string

  constructor(root: string) {
    this.#root = root
  }

  read(name: string): TextFile | undefined {
    const file = path.join(this.#root, name)
    return existsSync(file) ? readTextFile(file) : undefined
  }

  write(name: string, text: string): void {
    const file = path.join(this.#root, name)
    const draft = `${file}.${process.pid}.tmp`
    writeOutput(draft, text)
    renameSync(draft, file)
  }

  /** Throws if the folder cannot be written, so that the error comes before any tokens are spent. */
  checkWritable(): void {
    const probe = path.join(this.#root, `${process.pid}.tmp`)
    writeOutput(probe)
    rmSync(probe)
  }

  remove(name: string): void {
    rmSync(path.join(this.#root, name), { force: true })
  }

  list(folder: string): string[] {
    const absolute = path.join(this.#root, folder)
    return isFolder(absolute) ? readdirSync(absolute).sort() : []
  }
}
