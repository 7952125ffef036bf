import { posix } from 'node:path'
import { z } from 'zod'
import { UsageError } from '../domain/errors.ts'
import { MEMORY_OFF, MEMORY_PATH } from '../domain/example.ts'
import { globProblem, splitPatterns } from '../domain/globs.ts'

// Each schema accepts the text of an input or a flag, or a parsed YAML value. Its error completes "must be ...".

const toLowerCase = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value)

export const text = z.string('text').trim()

export const choice = <const Values extends readonly string[]>(values: Values): z.ZodType<Values[number]> =>
  z.preprocess(toLowerCase, z.enum(values, `one of ${values.join(', ')}`))

export const flag = z.preprocess(value => toLowerCase(String(value)), z.stringbool({ error: 'true or false' }))

export function count(minimum: number, whole = true): z.ZodType<number> {
  const wanted = `a ${whole ? 'whole ' : ''}number of at least ${minimum}`
  const withoutGrouping = (value: string): string =>
    /^\d{1,3}([,_ ]\d{3})+$/.test(value) ? value.replace(/\D/g, '') : value
  return z.preprocess(
    value => (typeof value === 'string' ? Number(withoutGrouping(value.trim())) : value),
    (whole ? z.int(wanted) : z.number(wanted)).min(minimum, wanted),
  )
}

/**
 * Splits an input into items. Inputs are plain text, but people still write YAML lists, quotes and comments in them.
 */
function itemsIn(written: string): string[] {
  const bare = written
    .replace(/(^|[ \t])#( .*)?$/gm, '')
    .trim()
    .replace(/^\[([^]*,[^]*|\s*["'][^]*|\s*)\]$/, '$1')
  return splitPatterns(bare).map(item => item.replace(/^-\s+/, '').replace(/^(["'])(.*)\1$/, '$2'))
}

export const list = z.preprocess(
  value => (typeof value === 'string' ? itemsIn(value) : value),
  z.array(z.union([text, z.number().transform(String)], 'a list of texts'), 'a list of texts'),
)

export const globs = list.check(context => {
  for (const pattern of context.value) {
    const problem = globProblem(pattern)
    if (problem) context.issues.push({ code: 'custom', input: pattern, message: `globs, and "${pattern}" ${problem}` })
  }
})

const SHARD = 'I/N with I from 1 to N, such as 2/8'
export const shard = text
  .regex(/^\d+\/\d+$/, SHARD)
  .transform(value => ({ index: Number(value.split('/')[0]), count: Number(value.split('/')[1]) }))
  .refine(({ index, count }) => index >= 1 && index <= count && count <= 256, `${SHARD}, and N at most 256`)

export const headers = text
  .transform(value => value.split('\n').filter(line => line.trim()))
  .refine(lines => lines.every(line => /^\s*[\w-]+:\s*[!-~][ -~]*\r?$/.test(line)), 'lines of "Name: value"')
  .transform(lines =>
    Object.fromEntries(
      lines.map(line => [line.slice(0, line.indexOf(':')).trim(), line.slice(line.indexOf(':') + 1).trim()]),
    ),
  )

/** A YAML mapping, or `key: name` or `key=name` on lines or between commas. */
export function namesFor<const Key extends string>(keys: readonly Key[]): z.ZodType<Partial<Record<Key, string>>> {
  const wanted = `entries of "key=name" or "key: name", with keys from ${keys.join(', ')}`
  const entriesOf = (value: unknown): unknown[][] =>
    typeof value === 'string'
      ? splitPatterns(value).map(line => /^(.*?)\s*[:=]\s*(.*)$/.exec(line)?.slice(1) ?? [line])
      : Object.entries(value ?? {})
  return z.preprocess(
    value => Object.fromEntries(entriesOf(value).map(([key, name = '']) => [String(toLowerCase(key)), name])),
    z.partialRecord(z.enum(keys), z.string(wanted).min(1, wanted), wanted),
  )
}

export const jsonObject = z.preprocess(
  value => {
    try {
      return JSON.parse(String(value)) as unknown
    } catch {
      return undefined
    }
  },
  z.record(z.string(), z.unknown(), 'a JSON object'),
)

export const memorySetting = z.preprocess(
  value => {
    const written = String(value).trim()
    if (/^(off|false|no|none)$/i.test(written)) return MEMORY_OFF
    return /^(on|true|yes)$/i.test(written) ? MEMORY_PATH : posix.normalize(written.replaceAll('\\', '/'))
  },
  z.string().regex(/^off$|\.jsonl$/i, `the path of a .jsonl file, or ${MEMORY_OFF}`),
)

/** The error message for a value that its schema rejected. */
export function problemOf(label: string, value: unknown, error: z.ZodError): string {
  const shown = value === undefined ? '' : ` is ${JSON.stringify(value).slice(0, 80)}, but`
  return `${label}${shown} must be ${error.issues[0]?.message}.`
}

/** Validates one value. `label` spells its name as the user wrote it, for the error. */
export function parseValue<Value>(schema: z.ZodType<Value>, label: string, value: unknown): Value {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  throw new UsageError(problemOf(label, value, result.error))
}
