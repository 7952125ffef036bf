import { z } from 'zod'
import { messageOf, UsageError } from '../../domain/errors.ts'
import type { TextFile } from '../../domain/rule.ts'

export function jsonOf({ path, text }: TextFile, cure: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new UsageError(`${path} is not JSON (${messageOf(error)}). ${cure}`)
  }
}

/** The value in the schema's form. Otherwise the error names the first field that is wrong. */
export function checked<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  where: string,
  cure: string,
): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [issue] = result.error.issues
  const field = issue?.path.length ? `, \`${z.core.toDotPath(issue.path)}\`` : ''
  throw new UsageError(`${where}${field}: ${issue?.message}. ${cure}`)
}
