import { z } from 'zod'
import { isRecord } from '../domain/collections.ts'
import { UsageError } from '../domain/errors.ts'
import { OVERRIDABLE, type Override } from '../domain/overrides.ts'
import { choice, globs, problemOf } from './values.ts'
import { withKnownKeys } from './yaml.ts'

const KEYS = Object.keys(OVERRIDABLE)

const entrySchema = z.object({
  paths: globs.default([]),
  effort: choice(OVERRIDABLE.effort).optional(),
  'min-severity': choice(OVERRIDABLE['min-severity']).optional(),
  'fail-on': choice(OVERRIDABLE['fail-on']).optional(),
})

function parseEntry(entry: Record<string, unknown>, source: string): Override {
  const values = withKnownKeys(source, entry, ['paths', ...KEYS])
  const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null))
  const result = entrySchema.safeParse(given)
  if (!result.success) {
    const key = String(result.error.issues[0]?.path[0])
    throw new UsageError(problemOf(`${source}: "${key}"`, given[key], result.error))
  }
  if (result.data.paths.length === 0 || result.data.paths.includes(''))
    throw new UsageError(`${source} lacks a path. List its globs under "paths".`)
  if (!KEYS.some(key => key in given))
    throw new UsageError(`${source} sets nothing. Add one of ${KEYS.join(', ')}, indented like "paths".`)
  return result.data
}

/** Validates the value of `overrides` in the settings file at `path`. */
export function parseOverrides(value: unknown, path: string): Override[] | undefined {
  if (value === undefined || value === null) return undefined
  if (!Array.isArray(value) || !value.every(isRecord))
    throw new UsageError(`"overrides" in ${path} must be a list of entries that each start with "- paths:".`)
  return value.map((entry, index) => parseEntry(entry, `Entry ${index + 1} of "overrides" in ${path}`))
}
