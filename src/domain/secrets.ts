export const MASK = '[MASKED]'

export const numberedMask = (number: number): string => `[MASKED:${number}]`

export const hasMask = (text: string): boolean => /\[MASKED(:\d+)?\]/.test(text)

/** A mask's number can differ between runs, so it is removed before code is compared or fingerprinted. */
export const withoutMaskNumbers = (text: string): string => text.replace(/\[MASKED:\d+\]/g, MASK)

/**
 * From most to least sure. `certain` is a random value in a vendor's format, and `likely` is a random value assigned to
 * a credential's name. `possible` is a random value near such a name. `weak` is a random value with no such name, or a
 * human-made password.
 */
export const CONFIDENCES = ['certain', 'likely', 'possible', 'weak'] as const
export type Confidence = (typeof CONFIDENCES)[number]

/** `start` and `end` are offsets into the scanned text. */
export interface Secret {
  start: number
  end: number
  /** A description for the reader, such as "GitHub token". */
  kind: string
  /** Absent for a value that is masked as a precaution but not reported. */
  confidence?: Confidence | undefined
}

export type SecretScanner = (path: string, text: string) => Promise<Secret[]>
