import { z } from 'zod'
import { messageOf, UsageError } from '../../domain/errors.ts'
import type { TextFile } from '../../domain/rule.ts'

export function parseJsonFile({ path, text }: TextFile, advice: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new UsageError(`${path} is not JSON (${messageOf(error)}). ${advice}`)
  }
}

/** Parses a value with a schema, or throws a usage error that names the first wrong field. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  where: string,
  advice: string,
): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [issue] = result.error.issues
  const field = issue?.path.length ? `, \`${z.core.toDotPath(issue.path)}\`` : ''
  throw new UsageError(`${where}${field}: ${issue?.message}. ${advice}`)
}

export const versionSchema = (version: number): z.ZodType<number> =>
  z.literal(version, `this Plumbline reads only version ${version}`)
