import { randomUUID } from 'node:crypto'
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { z } from 'zod'
import { splitLines } from '../domain/change.ts'
import { messageOf } from '../domain/errors.ts'
import type { ReviewStore } from '../domain/review-store.ts'

const STORE_LIMITS = { bytes: 200 * 2 ** 20, files: 1000, days: 30 }
const MAX_UNPACKED_BYTES = 256 * 2 ** 20
const DAY_MS = 86_400_000
/** The checksum of gzip reveals a damaged file, and gzip files that are joined read as one. */
const EXTENSION = '.json.gz'

/** The user's stored reviews, in a folder that only they can read and that several runs can share. */
export class FolderReviewStore implements ReviewStore {
  /** Why something could not be stored, if it could not. */
  failure: string | undefined
  readonly #folder: string
  readonly #limits: typeof STORE_LIMITS

  constructor(cacheFolder: string, limits = STORE_LIMITS) {
    this.#folder = path.join(cacheFolder, 'reviews')
    this.#limits = limits
  }

  list(prefix: string): string[] {
    return this.#newestFirst(prefix).flatMap(({ file }) =>
      file.endsWith(EXTENSION) ? path.basename(file, EXTENSION) : [],
    )
  }

  read<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
    return this.readAppended(name, schema)[0]
  }

  readAppended<Value>(name: string, schema: z.ZodType<Value>): Value[] {
    try {
      const text = gunzipSync(readFileSync(this.#fileOf(name)), { maxOutputLength: MAX_UNPACKED_BYTES }).toString()
      const lineSchema = z.object({ name: z.literal(name), value: schema })
      return splitLines(text).map(line => lineSchema.parse(JSON.parse(line)).value)
    } catch {
      return []
    }
  }

  write(name: string, value: unknown): void {
    const draft = `${this.#fileOf(name)}.${randomUUID()}`
    this.#change(() => {
      try {
        this.#appendTo(draft, name, value)
        renameSync(draft, this.#fileOf(name))
      } finally {
        rmSync(draft, { force: true })
      }
    })
  }

  append(name: string, value: unknown): void {
    this.#change(() => this.#appendTo(this.#fileOf(name), name, value))
  }

  remove(name: string): void {
    this.#change(() => rmSync(this.#fileOf(name), { force: true }))
  }

  /** Removes the oldest files that are past a limit, including any draft that a killed run left. */
  evict(): void {
    const { bytes, files, days } = this.#limits
    let total = 0
    for (const [index, { file, size, time }] of this.#newestFirst('').entries()) {
      total += size
      if (total > bytes || index >= files || Date.now() - time > days * DAY_MS)
        this.#change(() => rmSync(file, { force: true }))
    }
  }

  #fileOf(name: string): string {
    return path.join(this.#folder, name + EXTENSION)
  }

  #change(work: () => void): void {
    try {
      work()
    } catch (error) {
      this.failure ??= messageOf(error)
    }
  }

  #appendTo(file: string, name: string, value: unknown): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    // Some CI services can keep a cache only inside the checkout.
    const ignore = path.join(this.#folder, '.gitignore')
    if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, '*\n', { mode: 0o600 })
    appendFileSync(file, gzipSync(`${JSON.stringify({ name, value })}\n`, { level: 1 }), { mode: 0o600 })
  }

  #newestFirst(prefix: string): { file: string; size: number; time: number }[] {
    try {
      return readdirSync(this.#folder)
        .filter(name => name.startsWith(prefix) && name.includes(EXTENSION))
        .flatMap(name => {
          const file = path.join(this.#folder, name)
          const stats = statSync(file, { throwIfNoEntry: false })
          return stats?.isFile() ? { file, size: stats.size, time: stats.mtimeMs } : []
        })
        .sort((a, b) => b.time - a.time)
    } catch {
      return []
    }
  }
}
