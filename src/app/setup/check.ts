import { UsageError } from '../../domain/errors.ts'

/** One line of what `doctor` prints. */
export interface Check {
  subject: string
  /** `note` is for what could not be shown, or is worth knowing. */
  result: 'ok' | 'note' | 'failed'
  text: string
}

/** Turns an error in the user's set-up, whose message names its cure, into a failed check. */
export function failedCheck(subject: string, error: unknown): Check {
  if (!(error instanceof UsageError)) throw error
  return { subject, result: 'failed', text: error.message }
}
