// Turns a JSON schema into a llama.cpp grammar. The model writes JSON, except that text fields need no escaping.
import { escapeForJson, freeTextLength, freeTextRules, literal } from './free-text.ts'

/** Without a limit, a small model that starts to repeat itself never ends its answer. */
const MAX_TEXT_LENGTH = 1000

interface Schema {
  type?: string | string[]
  properties?: Record<string, Schema>
  required?: string[]
  items?: Schema
  anyOf?: Schema[]
  oneOf?: Schema[]
  enum?: unknown[]
  const?: unknown
  minLength?: number
  maxLength?: number
  minItems?: number
  maxItems?: number
}

/** The field that a value belongs to, and the strings that can follow the value, without white space. */
interface ValuePosition {
  field?: string
  followers: string[]
}

const COMMON_RULES = [
  // The model chooses the white space. Forcing a layout on it makes it return an empty list more often.
  'space ::= [ \\t\\n]{0,20}',
  'integer ::= "-"? ("0" | [1-9] [0-9]{0,14})',
  'number ::= integer ("." [0-9]{1,15})?',
  'boolean ::= "true" | "false"',
  'null ::= "null"',
  `string ::= "\\"" character{0,${MAX_TEXT_LENGTH}} "\\""`,
  'character ::= [^\\x00-\\x1f"\\\\] | "\\\\" ["\\\\/nrt]',
]

const keyOf = (name: string): string => `${JSON.stringify(name)}:`

/** Puts a required field first, so that every other field starts with a comma. */
function fieldsOf({ properties = {}, required = [] }: Schema): { name: string; schema: Schema; isRequired: boolean }[] {
  const fields = Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    isRequired: required.includes(name),
  }))
  const first = fields.find(field => field.isRequired) ?? fields[0]
  return first ? [{ ...first, isRequired: true }, ...fields.filter(field => field !== first)] : []
}

export class Grammar {
  /** The grammar in llama.cpp's GBNF format. */
  readonly gbnf: string
  readonly #rules: string[] = []
  /** By JSON key, the strings that end each free-text field. */
  readonly #endings = new Map<string, string[]>()

  constructor(schema: Schema) {
    const root = this.#value(schema, { followers: [''] })
    this.gbnf = [`root ::= ${root}`, ...this.#rules, ...COMMON_RULES, ''].join('\n')
  }

  /** Converts an answer in this grammar to JSON. A truncated answer gives truncated JSON. */
  toJson(answer: string): string {
    let [json, rest] = ['', answer]
    for (;;) {
      const [upToValue, string = '', colon] = /^[^"]*("(?:[^"\\]|\\.)*")(:\s*)?/.exec(rest) ?? []
      if (!upToValue) return json + rest
      json += upToValue
      rest = rest.slice(upToValue.length)
      const endings = colon && rest.startsWith('"') && this.#endings.get(`${string}:`)
      if (!endings) continue
      const end = 1 + freeTextLength(rest.slice(1), endings)
      json += `"${escapeForJson(rest.slice(1, end))}${rest.charAt(end)}`
      rest = rest.slice(end + 1)
    }
  }

  #addRule(body: string): string {
    const name = `rule-${this.#rules.length}`
    this.#rules.push(`${name} ::= ${body}`)
    return name
  }

  #value(schema: Schema, position: ValuePosition): string {
    const { type = 'string' } = schema
    const values = 'const' in schema ? [schema.const] : schema.enum
    if (values) return this.#addRule(values.map(value => literal(JSON.stringify(value))).join(' | '))
    const alternatives = Array.isArray(type)
      ? type.map(one => ({ ...schema, type: one }))
      : (schema.anyOf ?? schema.oneOf)
    if (alternatives) return this.#addRule(alternatives.map(one => this.#value(one, position)).join(' | '))
    if (type === 'array') return this.#list(schema, position)
    if (type === 'object') return this.#object(schema, position)
    return type === 'string' && position.field ? this.#text(schema, position.field, position.followers) : String(type)
  }

  #list({ items = {}, minItems = 0, maxItems }: Schema, position: ValuePosition): string {
    const [first] = fieldsOf(items)
    const followers = [first ? `,{${keyOf(first.name)}` : ',', ...position.followers.map(next => `]${next}`)]
    const item = this.#value(items, { followers })
    const more = this.#addRule(`"," space ${item}`)
    const all = `${item} ${more}{${Math.max(minItems - 1, 0)},${maxItems ? maxItems - 1 : ''}} space`
    return this.#addRule(`"[" space (${all})${minItems > 0 ? '' : '?'} "]"`)
  }

  #object(schema: Schema, position: ValuePosition): string {
    let followers = position.followers.map(next => `}${next}`)
    let rest = 'space "}"'
    for (const [index, { name, schema: field, isRequired }] of [...fieldsOf(schema).entries()].toReversed()) {
      const value = this.#value(field, { field: name, followers })
      const pair = `${index > 0 ? '"," ' : ''}space ${literal(keyOf(name))} " "? ${value}`
      rest = `${isRequired ? pair : `(${pair})?`} ${rest}`
      followers = [`,${keyOf(name)}`, ...(isRequired ? [] : followers)]
    }
    return this.#addRule(`"{" ${rest}`)
  }

  #text({ minLength = 0, maxLength = MAX_TEXT_LENGTH }: Schema, field: string, followers: string[]): string {
    const [name, endings] = [`text-${this.#rules.length}`, followers.map(next => `"${next}`)]
    this.#endings.set(keyOf(field), [...(this.#endings.get(keyOf(field)) ?? []), ...endings])
    this.#rules.push(...freeTextRules(name, endings, minLength, Math.min(maxLength, MAX_TEXT_LENGTH)))
    return this.#addRule(`"\\"" ${name} "\\""`)
  }
}
