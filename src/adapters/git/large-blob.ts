import pLimit from 'p-limit'
import { MAX_SCANNED_BYTES } from '../../domain/secrets.ts'
import { classify, SNIFFED_BYTES } from './blobs.ts'
import type { Git } from './git.ts'

/** So that few are in memory at once. */
const inTurn = pLimit(1)

/** The text of a blob that is too large to review. Undefined if it is binary, and null if it is too large even to scan. */
export async function readLargeBlob(git: Git, id: string): Promise<string | null | undefined> {
  if (Number(await git.text(['cat-file', '-s', id])) > MAX_SCANNED_BYTES) return null
  const bytes = await inTurn(() => git.bytes(['cat-file', 'blob', id]))
  return classify(bytes.subarray(0, SNIFFED_BYTES)).kind === 'binary' ? undefined : bytes.toString()
}
