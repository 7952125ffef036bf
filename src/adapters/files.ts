import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { messageOf, UsageError } from '../domain/errors.ts'
import type { TextFile } from '../domain/rule.ts'
import { UTF16_MARKS } from './git/blobs.ts'

export const isFolder = (file: string): boolean => existsSync(file) && statSync(file).isDirectory()

export function readTextFile(file: string, shownAs = file): TextFile {
  try {
    const bytes = readFileSync(file)
    return {
      path: shownAs,
      text: new TextDecoder(UTF16_MARKS[bytes.toString('hex', 0, 2)], { fatal: true }).decode(bytes),
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw new UsageError(`${shownAs} is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, as "CSV UTF-8").`)
    throw new UsageError(`${shownAs} could not be read (${messageOf(error)}). Check the path.`)
  }
}

/** The regular files under a folder, relative to it and sorted. Links are not followed. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap(entry => {
      if (entry.isDirectory() && entry.name !== '.git')
        return filesUnder(path.join(folder, entry.name)).map(name => `${entry.name}/${name}`)
      return entry.isFile() ? [entry.name] : []
    })
    .sort()
}

/** Writes a file and creates its folder. Without `text` it only checks the path, before any tokens are spent. */
export function writeOutput(file: string, text?: string): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true })
    writeFileSync(file, text ?? '', { flag: text === undefined ? 'a' : 'w' })
  } catch (error) {
    throw new UsageError(`${file} cannot be written (${messageOf(error)}). Choose another path.`)
  }
}

/** Where stored reviews and downloads are kept: models, clones and the Python tools. */
export function cacheFolder(env: NodeJS.ProcessEnv): string {
  const own = { darwin: path.join(os.homedir(), 'Library', 'Caches'), win32: env.LOCALAPPDATA }
  const shared = env.XDG_CACHE_HOME || own[process.platform as keyof typeof own] || path.join(os.homedir(), '.cache')
  return path.resolve(env.PLUMBLINE_CACHE || path.join(shared, 'plumbline'))
}
