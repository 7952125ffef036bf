export const MASK = '[MASKED]'

export const hasMask = (text: string): boolean => /\[MASKED(:\d+)?\]/.test(text)

/** A mask's number can differ between runs, so it has no part in what identifies a piece of code. */
export const withoutMaskNumbers = (text: string): string => text.replace(/\[MASKED:\d+\]/g, MASK)

/** Offsets into the scanned text. */
export interface Secret {
  start: number
  end: number
  /** In words, such as "GitHub token". */
  kind: string
  /** False for what only looks like a secret: that is masked, but seldom worth an alarm. */
  certain: boolean
}

export type SecretScanner = (path: string, text: string) => Promise<Secret[]>
