/** A larger file is not searched for secrets, and the summary says so. */
export const MAX_SCANNED_BYTES = 64 * 1024 * 1024

export const MASK = '[MASKED]'

export const numberedMask = (number: number): string => `[MASKED:${number}]`

export const hasMask = (text: string): boolean => /\[MASKED(:\d+)?\]/.test(text)

/** A mask's number can differ between runs, so it has no part in what identifies a piece of code. */
export const withoutMaskNumbers = (text: string): string => text.replace(/\[MASKED:\d+\]/g, MASK)

/**
 * Surest first. `certain` is a random value in a vendor's format, and `likely` one under a credential's name. `possible` is
 * a random value near such a name, and `weak` one with no such name, or a password that a person made up.
 */
export const CONFIDENCES = ['certain', 'likely', 'possible', 'weak'] as const
export type Confidence = (typeof CONFIDENCES)[number]

/** Offsets into the scanned text. */
export interface Secret {
  start: number
  end: number
  /** In words, such as "GitHub token". */
  kind: string
  /** Absent for what is masked as a precaution and not reported. */
  confidence?: Confidence | undefined
}

export type SecretScanner = (path: string, text: string) => Promise<Secret[]>
