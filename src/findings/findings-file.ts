// The form in which a coding agent hands in its review.
import { z } from 'zod'
import { exactJson, withoutFence } from '../agent/json.ts'
import { messageOf, UsageError } from '../domain/errors.ts'
import type { TextFile } from '../domain/rule.ts'

export const MAX_FINDINGS = 1000

/** Another key is refused, since it may hold findings. Each finding is checked later, so that a bad one loses no other. */
const submissionSchema = z.strictObject({
  version: z.literal(1).optional(),
  bundles: z.array(z.string()),
  findings: z.array(z.unknown()).max(MAX_FINDINGS),
  summary: z.string().nullish(),
})
export type Submission = z.infer<typeof submissionSchema>

export const isFindingsFile = (text: string): boolean =>
  text.includes('"bundles"') && submissionSchema.safeParse(exactJson(withoutFence(text.trim()))).success

/** Broken JSON is never repaired, because a repair may drop a finding. */
export function parseFindingsFile({ path, text }: TextFile): Submission {
  const refusal = (cause: string): UsageError =>
    new UsageError(
      `${path} does not have the form that the brief asks for (${cause}). Write one JSON object, {"bundles": ["ID", ...], "findings": [...]}, and hand it in again.`,
    )
  const json = withoutFence(text.trim())
  try {
    JSON.parse(json)
  } catch (error) {
    throw refusal(messageOf(error))
  }
  const value = exactJson(json)
  if (value === undefined) throw refusal('an object has the same key twice')
  const { data, error } = submissionSchema.safeParse(value)
  if (data) return data
  throw refusal(
    error.issues
      .slice(0, 3)
      .map(issue => [...issue.path, issue.message].join(': '))
      .join('; '),
  )
}
