import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import type { z } from 'zod'
import type { ReviewStore } from '../domain/review-store.ts'

export const STORE_LIMITS = { bytes: 200 * 2 ** 20, files: 1000, days: 30 }
const MAX_UNPACKED_BYTES = 256 * 2 ** 20
const DAY_MS = 86_400_000
/** The checksum of gzip reveals a damaged file. */
const EXTENSION = '.json.gz'

/** The user's stored reviews, in a folder that only they can read and that several runs can share. */
export class FolderReviewStore implements ReviewStore {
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
    try {
      const packed = readFileSync(path.join(this.#folder, name + EXTENSION))
      const text = gunzipSync(packed, { maxOutputLength: MAX_UNPACKED_BYTES }).toString()
      const stored = JSON.parse(text) as { name?: unknown; value?: unknown }
      return stored.name === name ? schema.parse(stored.value) : undefined
    } catch {
      return undefined
    }
  }

  write(name: string, value: unknown): void {
    const file = path.join(this.#folder, name + EXTENSION)
    const draft = `${file}.${randomUUID()}`
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    // Some CI services can keep a cache only inside the checkout.
    const ignore = path.join(this.#folder, '.gitignore')
    if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, '*\n', { mode: 0o600 })
    try {
      writeFileSync(draft, gzipSync(JSON.stringify({ name, value }), { level: 1 }), { mode: 0o600 })
      renameSync(draft, file)
    } finally {
      rmSync(draft, { force: true })
    }
  }

  /** Removes the oldest files that are past a limit, including any draft that a killed run left. */
  evict(): void {
    const { bytes, files, days } = this.#limits
    let total = 0
    for (const [index, { file, size, time }] of this.#newestFirst('').entries()) {
      total += size
      if (total > bytes || index >= files || Date.now() - time > days * DAY_MS) rmSync(file, { force: true })
    }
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
