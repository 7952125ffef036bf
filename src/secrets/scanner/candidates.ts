import { isInAddress } from './value-context.ts'

/** A piece of text that may be a secret, with its offsets. */
export interface PossibleSecret {
  start: number
  end: number
  value: string
}

/** A run of the characters that keys are written in. A flag such as `-p` can stand right before one. */
const TOKEN = /(?:(?<=\s)-[a-z])?([\w+/~-]{12,}(?:\.[\w+/~-]{12,})*={0,2})/dg
const PATH_SEGMENT = /([^/]{12,})/dg

/** Patterns for values that may hold any symbol, and so are recognised by their delimiters. */
const DELIMITED = [
  // A string, or its last word.
  /(?<=["'`]|[\w:] )([!#-&(-_a-~]{8,200})(?=["'`])/dg,
  // The text of an element.
  /(?<=[\w"']>)([!-;=-~]{8,200})(?=<\/)/dg,
  // The password in `user:password@host`.
  /(?<=[\w/]:)([!#-&(-.0-9;-_a-z|~]{6,200})(?=@\w)/dg,
  // The password in `-pPASSWORD`.
  /(?<=\s-p)([!#-&(-_a-~]{8,200})(?=[\s"'`]|$)/dg,
  // One setting of a connection string.
  /(?<=\w=)([!#-%(-:<-_a-~]{8,200})(?=[;&"'`])/dg,
]
/** Patterns for unquoted values, by kind of file. Source code has none, since an unquoted value is an expression. */
const UNQUOTED = {
  source: [],
  table: [/(?<=^|[,;\t])([!#-+\--:<-~]{8,200})(?=$|[,;\t])/dgm],
  other: [/(?<=\w[=:]|[\w=:-] )(?=([!#-&(-_a-~]{8,200})(?:[\s`]|$))/dg],
}

export function* matches(text: string, pattern: RegExp, offset = 0): Generator<PossibleSecret> {
  for (const { indices, 1: value = '' } of text.matchAll(pattern)) {
    const start = offset + (indices?.[1]?.[0] ?? 0)
    yield { start, end: start + value.length, value }
  }
}

export function* tokens(text: string): Generator<PossibleSecret> {
  for (const token of matches(text, TOKEN)) {
    const { start, value } = token
    const isPath =
      text.startsWith('://', start - 1) ||
      (value.includes('/') && !/[=:]/.test(text.charAt(start - 1)) && isInAddress(text, start))
    if (isPath) yield* matches(value, PATH_SEGMENT, start)
    else yield token
  }
}

export function* delimitedValues(text: string, syntax: keyof typeof UNQUOTED): Generator<PossibleSecret> {
  for (const pattern of [...DELIMITED, ...UNQUOTED[syntax]]) yield* matches(text, pattern)
}

/** The whole quoted string around a candidate, if that string has no spaces. */
export function stringAround(text: string, { start, end }: PossibleSecret): PossibleSecret | undefined {
  const head = /(["'`])([!#-&(-_a-~]*)$/.exec(text.slice(Math.max(0, start - 100), start))
  const tail = /^([!#-&(-_a-~]*)(["'`])/.exec(text.slice(end, end + 100))
  if (!head || !tail || head[1] !== tail[2]) return undefined
  const whole = { start: start - (head[2]?.length ?? 0), end: end + (tail[1]?.length ?? 0) }
  return { ...whole, value: text.slice(whole.start, whole.end) }
}
