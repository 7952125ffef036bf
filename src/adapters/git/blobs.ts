import { MAX_FILE_BYTES } from '../../domain/limits.ts'
import type { Git } from './git.ts'

const BATCH_BYTES = 16 * 1024 * 1024
/** Git looks at this many bytes to decide whether a file is binary. */
export const SNIFFED_BYTES = 8000
const MAX_CONTROL_SHARE = 0.1
export const UTF16_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' }

type Blob = { kind: 'text' | 'opaque'; text: string } | { kind: 'binary' | 'oversized' | 'missing' }

/**
 * Decodes a blob. Git calls a file binary for a single NUL, so one stray byte could hide source code from review. Such
 * files and UTF-16 files are `opaque`: they are text, but git shows no diff for them.
 */
export function classify(bytes: Buffer): Blob {
  if (bytes.length > MAX_FILE_BYTES) return { kind: 'oversized' }
  const start = bytes.subarray(0, SNIFFED_BYTES)
  const utf16 = UTF16_MARKS[bytes.toString('hex', 0, 2)]
  if (utf16) {
    const text = new TextDecoder(utf16).decode(bytes)
    // Binary data and UTF-32 can start with the same two bytes.
    return text.includes('\0') ? { kind: 'binary' } : { kind: 'opaque', text }
  }
  if (!start.includes(0)) return { kind: 'text', text: new TextDecoder().decode(bytes) }
  const controls = start.reduce((count, byte) => count + Number(byte < 9 || (byte > 13 && byte < 32)), 0)
  if (controls > Math.max(1, start.length * MAX_CONTROL_SHARE)) return { kind: 'binary' }
  return { kind: 'opaque', text: new TextDecoder().decode(bytes) }
}

export const textOf = (blob: Blob): string | undefined => ('text' in blob ? blob.text : undefined)

async function readBatch(git: Git, ids: string[], into: Map<string, Blob>): Promise<void> {
  const output = await git.bytes(['cat-file', '--batch=%(objectsize)'], { input: `${ids.join('\n')}\n` })
  let offset = 0
  for (const id of ids) {
    const start = output.indexOf('\n', offset) + 1
    const end = start + Number(output.toString('latin1', offset, start))
    into.set(id, classify(output.subarray(start, end)))
    offset = end + 1
  }
}

async function readAll(git: Git, ids: string[]): Promise<Map<string, Blob>> {
  const listing = await git.text(['cat-file', '--batch-check=%(objectsize)'], { input: `${ids.join('\n')}\n` })
  const sizes = listing.split('\n')
  const blobs = new Map<string, Blob>()
  let batch: string[] = []
  let batchBytes = 0
  for (const [index, id] of ids.entries()) {
    const size = Number(sizes[index])
    if (size > MAX_FILE_BYTES) blobs.set(id, { kind: 'oversized' })
    if (!(size <= MAX_FILE_BYTES)) continue
    batch.push(id)
    batchBytes += size
    if (batchBytes < BATCH_BYTES) continue
    await readBatch(git, batch, blobs)
    batch = []
    batchBytes = 0
  }
  if (batch.length > 0) await readBatch(git, batch, blobs)
  return blobs
}

export type BlobReader = (id: string) => Promise<Blob>

/** Reads that start in the same turn of the event loop are batched, so that they share git processes. */
export function createBlobReader(git: Git): BlobReader {
  let pending: { ids: Set<string>; blobs: Promise<Map<string, Blob>> } | undefined
  return async id => {
    if (!pending) {
      const ids = new Set<string>()
      const blobs = new Promise(resolve => setImmediate(resolve)).then(() => {
        pending = undefined
        return readAll(git, [...ids])
      })
      pending = { ids, blobs }
    }
    pending.ids.add(id)
    return (await pending.blobs).get(id) ?? { kind: 'missing' }
  }
}

interface TreeFile {
  path: string
  id: string
  /** NaN unless sizes were asked for, and for a blob that the clone lacks. */
  size: number
}

/** Lists files apart from symbolic links, so that no read follows a link. Sizes are slow, so they are optional. */
export async function listTree(
  git: Git,
  revision: string,
  { withSizes = false } = {},
): Promise<{ files: TreeFile[]; links: TreeFile[] }> {
  const [files, links]: [TreeFile[], TreeFile[]] = [[], []]
  const flags = ['-r', '-z', '--full-tree', ...(withSizes ? ['-l'] : [])]
  for (const entry of await git.fields(['ls-tree', ...flags, revision])) {
    const tab = entry.indexOf('\t')
    const [mode = '', , id = '', size] = entry.slice(0, tab).split(/ +/)
    const file = { path: entry.slice(tab + 1), id, size: Number(size) }
    if (mode.startsWith('100')) files.push(file)
    else if (mode === '120000') links.push(file)
  }
  return { files, links }
}
