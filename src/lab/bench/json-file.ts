import { z } from 'zod'
import { messageOf, UsageError } from '../../domain/errors.ts'
import type { TextFile } from '../../domain/rule.ts'

/** Parses a value with a schema, or throws a usage error that names the first wrong field. */
export function validate<Value>(schema: z.ZodType<Value>, value: unknown, where: string, advice: string): Value {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [issue] = result.error.issues
  const field = issue?.path.length ? `, \`${z.core.toDotPath(issue.path)}\`` : ''
  throw new UsageError(`${where}${field}: ${issue?.message}. ${advice}`)
}

export function readJsonFile<Value>(schema: z.ZodType<Value>, { path, text }: TextFile, advice: string): Value {
  let json: unknown
  try {
    json = JSON.parse(text)
  } catch (error) {
    throw new UsageError(`${path} is not JSON (${messageOf(error)}). ${advice}`)
  }
  return validate(schema, json, path, advice)
}

export const versionSchema = (version: number): z.ZodType<number> =>
  z.literal(version, `this Plumbline reads only version ${version}`)
