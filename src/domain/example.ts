import { posix } from 'node:path'
import { z } from 'zod'
import type { Lens } from './finding.ts'

/** A past review comment with the code that it was about. */
export interface Example {
  /** A few lines of a plain diff, or of code. */
  code: string
  comment: string
  lens: Lens
  /** A person `raised` the comment, or it was Plumbline's finding and the team `fixed` or `dismissed` it. */
  verdict: 'raised' | 'fixed' | 'dismissed'
  /** Why the team dismissed it, in their words. */
  reason?: string | undefined
}

export interface Memory {
  /** Returns up to three examples about the most similar code. They are short enough to show whole. */
  recall(code: string, lens?: Lens): Example[]
}

export const NO_MEMORY: Memory = { recall: () => [] }

export const MEMORY_PATH = '.github/plumbline-memory.jsonl'
export const MEMORY_OFF = 'off'
const WANTED = `the path of a .jsonl file, or ${MEMORY_OFF}`

export const memorySetting = z.preprocess(
  value => {
    const written = String(value).trim()
    if (/^(off|false|no|none)$/i.test(written)) return MEMORY_OFF
    return /^(on|true|yes)$/i.test(written) ? MEMORY_PATH : posix.normalize(written.replaceAll('\\', '/'))
  },
  z.string().regex(/^off$|\.jsonl$/i, WANTED),
)
