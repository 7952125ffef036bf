import type { Lens } from './finding.ts'

/** A past review comment with the code that it was about. */
export interface Example {
  /** A few lines of a plain diff, or of code. */
  code: string
  comment: string
  lens: Lens
  /**
   * A person `raised` the comment, or it was Plumbline's finding and the team `fixed` or `dismissed` it. A lesson that
   * the team `taught` may have no code.
   */
  verdict: 'raised' | 'fixed' | 'dismissed' | 'taught'
  /** Why the team dismissed or taught it, in their words. */
  reason?: string | undefined
}

export interface Memory {
  /** Returns up to three examples about the most similar code. They are short enough to show whole. */
  recall(code: string, lens?: Lens): Example[]
}

export const NO_MEMORY: Memory = { recall: () => [] }

export const MEMORY_PATH = '.github/plumbline-memory.jsonl'
export const MEMORY_OFF = 'off'
