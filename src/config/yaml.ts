import { distance } from 'fastest-levenshtein'
import { parseDocument } from 'yaml'
import { messageOf, UsageError } from '../domain/errors.ts'

const HINTS: Record<string, string> = {
  BAD_ALIAS: 'Put quotes around a value that starts with *.',
  TAG_RESOLVE_FAILED: 'Put quotes around a value that starts with !.',
  TAB_AS_INDENT: 'Indent with spaces.',
  DUPLICATE_KEY: 'Keep one of them.',
}

export function parseYaml(source: string, text: string): unknown {
  // Text copied from a web page is indented with no-break spaces.
  const document = parseDocument(text.replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' '), { logLevel: 'silent' })
  const [error] = [...document.errors, ...document.warnings]
  const invalid = (cause: string, hint = 'Check the indentation, and put quotes around globs.'): UsageError =>
    new UsageError(`${source} is not valid YAML: ${cause.split('\n')[0]?.replace(/:$/, '')}. ${hint}`)
  if (error) throw invalid(error.message, HINTS[error.code])
  try {
    return document.toJS()
  } catch (error) {
    throw invalid(messageOf(error), HINTS.BAD_ALIAS)
  }
}

/** Parses a YAML mapping and rejects unknown keys. Keys may use any letter case, and `_` in place of `-`. */
export function readMapping(
  source: string,
  text: string,
  known: string[],
  advice?: (key: string) => string | undefined,
): Record<string, unknown> {
  const parsed = parseYaml(source, text) ?? {}
  if (typeof parsed !== 'object' || Array.isArray(parsed))
    throw new UsageError(`${source} must hold lines of "key: value".`)
  return withKnownKeys(source, parsed, known, advice)
}

/** Respells the keys of a parsed mapping as they are in `known`, and rejects any other. */
export function withKnownKeys(
  source: string,
  parsed: object,
  known: string[],
  advice?: (key: string) => string | undefined,
): Record<string, unknown> {
  const mapping: Record<string, unknown> = {}
  for (const [written, value] of Object.entries(parsed)) {
    const key = written.trim().toLowerCase().replaceAll('_', '-')
    if (!known.includes(key)) {
      const near = known.find(name => distance(name, key) <= 2)
      const hint = advice?.(key) ?? (near ? `Did you mean "${near}"?` : `Use one of: ${known.join(', ')}.`)
      throw new UsageError(`${source} has the unknown key "${written}". ${hint}`)
    }
    if (key in mapping) throw new UsageError(`${source} sets "${key}" twice. Keep one of them.`)
    mapping[key] = value
  }
  return mapping
}
