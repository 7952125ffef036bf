// Finds every finding in what a model sent, in whatever form, and every sign of one that cannot be read.
import { exactJson, findJson, parseJson, readJson, repairJson } from '../../agent/json.ts'
import { isRecord } from '../../domain/collections.ts'
import { type Claim, SEVERITIES, type Severity } from '../../domain/finding.ts'
import { looksLikeClaim, readClaim, severityOf, type UnreadClaim, unreadClaim } from './claims.ts'

const MAX_DEPTH = 20
const BROKEN = 'its JSON is cut off or broken'
/** The prompts give these keys in English, so they are the same for every `language` setting. */
const FIELD_AS_KEY = /\b(findings|severity|start_line|quote)\\*["']\s{0,20}:/
const WHOLE_FIELD = /"(\w{1,40})"\s{0,20}:\s{0,20}(\d{1,9}|"(?:[^"\\]|\\.){0,4000}")(?=\s{0,20}[,}])/g
/** Code that is quoted in prose seldom starts with a quoted key and then never ends. */
const isCutJson = (json: string): boolean => /^\{\s*\\*"/.test(json) && !json.endsWith('}')
const OTHER_FIELD = /\b(start_line|quote|lens)\W{0,5}[:=>|]/i
const SEVERITY_AS_FIELD = new RegExp(`\\bseverity\\W{0,5}[:=>|]\\W{0,5}(${SEVERITIES.join('|')})\\b`, 'gi')

export interface ExtractedClaims {
  claims: Claim[]
  unread: UnreadClaim[]
  /** Severities given to findings in another notation, such as YAML, XML or Markdown. */
  statedSeverities: Severity[]
}

/** Reads what it can of a finding that was lost in broken JSON. Returns undefined if no finding was lost. */
function readBrokenClaim(json: string): UnreadClaim | undefined {
  const partial = repairJson(json)
  const endsAfterWholeFindings =
    json.trimEnd().endsWith('}') && Array.isArray(partial) && partial.every(item => looksLikeClaim(item, false))
  // `json` is an innermost broken part, so any list inside it is whole and has been read already.
  const holdsWholeList = /"findings"\s{0,200}:\s{0,200}\[\s{0,200}[{\]]/.test(json) && json.startsWith('{')
  if (endsAfterWholeFindings || holdsWholeList) return undefined
  const plain = /^\{\s*\\/.test(json) ? json.replace(/\\(["\\])/g, '$1') : json
  const fields = [...plain.matchAll(WHOLE_FIELD)].map(([, key, value = '']) => [key, parseJson(value)])
  return unreadClaim(Object.fromEntries(fields), BROKEN)
}

/** Whether the object wraps findings, as an answer does, or a tool call that was written out as text. */
const isEnvelope = (record: Record<string, unknown>): boolean =>
  ['findings', 'arguments', 'parameters', 'function'].some(key => typeof record[key] === 'object') ||
  'arguments' in record

/** `isCall`: the reply is the arguments of a tool that takes findings. */
export function extractClaims(reply: string, isCall: boolean): ExtractedClaims {
  const found: ExtractedClaims = { claims: [], unread: [], statedSeverities: [] }

  /** `isAnswer`: the text is meant to hand in findings, so a list in it is not quoted code. */
  function readText(text: string, isAnswer: boolean, depth: number): void {
    const exact = parseJson(text)
    if (typeof exact === 'string') return readText(exact, isAnswer, depth + 1)
    if (exactJson(text) !== undefined) return readValue(exact, isAnswer, depth)
    const { values, broken, prose } = findJson(text)
    const mayHoldFindings = isAnswer || FIELD_AS_KEY.test(text)
    // A whole value inside broken JSON may only be code that a message quotes.
    for (const value of values) readValue(value, isAnswer && broken.length === 0, depth)
    for (const json of mayHoldFindings ? broken : broken.filter(isCutJson)) {
      const unread = readBrokenClaim(json)
      if (unread) found.unread.push(unread)
    }
    if (!OTHER_FIELD.test(prose)) return
    const stated = [...prose.matchAll(SEVERITY_AS_FIELD)].flatMap(([, name]) => severityOf(name) ?? [])
    found.statedSeverities.push(...new Set(stated))
  }

  function readValue(value: unknown, isAnswer: boolean, depth: number): void {
    if (depth > MAX_DEPTH) found.unread.push(unreadClaim(undefined, 'it is nested too deeply'))
    else if (typeof value === 'string') readText(value, false, depth + 1)
    else if (Array.isArray(value))
      for (const item of value) {
        if (isAnswer && isRecord(item) && !isEnvelope(item)) readFinding(item)
        else readValue(item, isAnswer, depth + 1)
      }
    else if (isRecord(value)) readObject(value, isAnswer, depth + 1)
  }

  function readObject(record: Record<string, unknown>, isAnswer: boolean, depth: number): void {
    const { findings, ...others } = record
    const list = typeof findings === 'string' ? (exactJson(findings) ?? findings) : findings
    if (typeof list === 'string') readText(list, true, depth)
    else for (const item of [list ?? []].flat(2)) readListItem(item, depth)
    if (looksLikeClaim(others, isAnswer)) readFinding(others)
    else for (const value of Object.values(others)) readValue(value, isAnswer && findings === undefined, depth)
  }

  /** Every item of a `findings` list is meant as a finding, whatever it looks like. */
  function readListItem(item: unknown, depth: number): void {
    const value = typeof item === 'string' ? (readJson(item) ?? item) : item
    if (isRecord(value) && isEnvelope(value)) readValue(value, true, depth)
    else readFinding(value)
  }

  function readFinding(item: unknown): void {
    const read = readClaim(item)
    if ('problem' in read) found.unread.push(read)
    else found.claims.push(read)
  }

  readText(reply, isCall || /^\s*(```\w*\s*)?"?(\{|\[\s*(\{|$))/.test(reply), 0)
  return found
}
