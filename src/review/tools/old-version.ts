import { posix } from 'node:path'
import type { Hunk } from '../../domain/change.ts'
import type { ToolContext } from './shared.ts'

const UNAVAILABLE =
  'Error: that file cannot be read before the change. It may be absent, binary, or closed because it can hold secrets.'

interface OldVersion {
  path: string
  text: string
  /** How the change edits it. Empty for a file that the change deletes or leaves alone. */
  hunks: Hunk[]
}

/** A file as it was before the change, by its new or its old path. A string says why there is none. */
export async function oldVersionOf(given: string, context: ToolContext): Promise<OldVersion | string> {
  const [wanted, { files }] = [posix.normalize(given), context.change]
  const file = files.find(each => each.path === wanted) ?? files.find(each => each.oldPath === wanted)
  // A file that the change moves to a withheld path is hidden under its old path too.
  if (context.isWithheld(file?.path ?? wanted)) return UNAVAILABLE
  if (file?.status === 'added') return 'The change adds this file, so it has no earlier version.'
  const path = file?.oldPath ?? wanted
  const text = await context.base.read(path)
  if (text === undefined) return UNAVAILABLE
  const diff = file && file.status !== 'deleted' ? await context.diffOf(file.path) : undefined
  return { path, text, hunks: diff?.hunks ?? [] }
}
