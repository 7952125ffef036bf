import { sanitizeLog } from '../report/sanitize.ts'
import { oneLine } from '../report/text.ts'

/** Progress goes to stderr, which leaves stdout to the result. */
export const log = (line: string): void => console.error(sanitizeLog(oneLine(line)))
