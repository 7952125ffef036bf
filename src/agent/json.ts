import { jsonrepair } from 'jsonrepair'
import { isRecord } from '../domain/collections.ts'

/** Broken JSON is scanned again at each level of nesting, so this limit bounds the time that it takes. */
const MAX_DEPTH = 8
/** Repairing takes quadratic time. The parts of a longer text are still repaired one by one. */
const MAX_REPAIR_LENGTH = 20_000
const OPENING = /\{\s{0,200}(\\*["']|\w{1,200} ?:|$)|\[\s{0,200}(\{|$)/
/** Inside broken JSON, an unquoted key is more likely to be code that a string quotes. */
const INNER_OPENING = /\{\s{0,200}(\\*["']|$)|\[\s{0,200}(\{|$)/
const TOKEN = /\\[^]|"(?:[^"\\]|\\[^])*"?(\s*:)?|[{}[\]]/g
/**
 * Some chat templates write the opening tag themselves, so a reply may have only the closing tag. That tag must start a
 * line, which text inside a JSON string cannot do.
 */
const THINKING = /^\s*<(think|thinking)>[^]*?(<\/\1>|$)|^(?:[^]*?\n)??<\/think>/

function orUndefined(parse: () => unknown): unknown {
  try {
    return parse()
  } catch {
    return undefined
  }
}

export const parseJson = (json: string): unknown => orUndefined(() => JSON.parse(json))

/** Repairs syntax errors and completes JSON that was cut off. It may drop text, such as the dots of `[...]`. */
export const repairJson = (json: string): unknown =>
  json.length > MAX_REPAIR_LENGTH ? undefined : orUndefined(() => JSON.parse(jsonrepair(json)))

/** A reply without the reasoning that some servers leave at its start. */
export const withoutThinking = (text: string): string => text.replace(THINKING, '').trim()

/** A reply without a code fence around it, or an end-of-turn token after it. */
export const withoutFence = (text: string): string =>
  text
    .replace(/<\|\w{1,30}\|>$/, '')
    .trim()
    .replace(/^```\w{0,20}([^]*)```$/, '$1')
    .trim()

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0
  return Object.values(value).reduce<number>((sum, inner) => sum + countKeys(inner) + Number(isRecord(value)), 0)
}

/** Returns the text from its opening bracket to the matching one, or to the end if the bracket is never closed. */
function firstBracketed(text: string): { json: string; keys: number; isCut: boolean } {
  let [depth, keys] = [0, 0]
  for (const { 0: token, 1: colon, index } of text.matchAll(TOKEN)) {
    if (colon) keys++
    else if (token === '{' || token === '[') depth++
    else if (token === '}' || token === ']') depth--
    if (depth === 0) return { json: text.slice(0, index + 1), keys, isCut: false }
  }
  return { json: text, keys, isCut: true }
}

interface JsonParts {
  /** The outermost objects and lists that are whole. */
  values: unknown[]
  /** The innermost objects and lists that are cut off or cannot be read. */
  broken: string[]
  /** The text outside all JSON. */
  prose: string
}

/** Finds all the JSON in a text. JSON that was cut off is never completed, since it would look like a full answer. */
export function findJson(text: string, depth = 0): JsonParts {
  const parts: JsonParts = { values: [], broken: [], prose: '' }
  for (let rest = text; ;) {
    const start = rest.search(depth === 0 ? OPENING : INNER_OPENING)
    parts.prose += start === -1 ? rest : rest.slice(0, start)
    if (start === -1) return parts
    const { json, keys, isCut } = firstBracketed(rest.slice(start))
    rest = rest.slice(start + json.length)
    const parsed = isCut ? undefined : (parseJson(json) ?? repairJson(json))
    // Parsing loses the first value of a repeated key, so JSON with such a key counts as broken.
    if (parsed !== undefined && orUndefined(() => countKeys(parsed) >= keys)) parts.values.push(parsed)
    else {
      const inner = depth < MAX_DEPTH ? findJson(json.slice(1), depth + 1) : { values: [], broken: [] }
      for (const value of inner.values) parts.values.push(value)
      for (const piece of inner.broken.length > 0 ? inner.broken : [json]) parts.broken.push(piece)
    }
  }
}

/** Parses a text that is valid JSON and nothing else, even if it was encoded twice. */
export function exactJson(text: string): unknown {
  const value = parseJson(text)
  if (typeof value === 'string') return exactJson(value)
  return findJson(text).broken.length > 0 ? undefined : value
}

/** Parses a reply that is only JSON, allowing small syntax errors. Text beside the JSON could contradict it. */
export function readJson(reply: string): unknown {
  const text = withoutFence(withoutThinking(reply))
  const { values, broken, prose } = findJson(text)
  return exactJson(text) ?? (values.length === 1 && broken.length === 0 && prose === '' ? values[0] : undefined)
}

/** The whole items of a list in JSON that was cut off. */
export const itemsBeforeCut = (text: string): unknown[] => findJson(text).values.flat()
