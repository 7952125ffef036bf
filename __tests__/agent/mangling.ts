import fc from 'fast-check'
import type { Answer } from '../support/model-server.ts'

type Fields = Record<string, unknown>

const renamed = (fields: Fields, rename: (key: string) => string) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [rename(key), value]))
const without = (fields: Fields, name: string) => ({ ...fields, [name]: undefined })

const FIELDS: Record<string, (finding: Fields) => Fields> = {
  intact: finding => finding,
  reversed: finding => Object.fromEntries(Object.entries(finding).reverse()),
  'no path': finding => without(finding, 'path'),
  'no severity': finding => without(finding, 'severity'),
  'no words': finding => without(without(finding, 'title'), 'message'),
  'no line': finding => without(without(finding, 'start_line'), 'end_line'),
  'severity renamed': finding => renamed(finding, key => (key === 'severity' ? 'priority' : key)),
  'keys in capitals': finding => renamed(finding, key => key.toUpperCase()),
  'keys with a prefix': finding => renamed(finding, key => `issue_${key}`),
  'severity in Chinese': finding => ({ ...finding, severity: '严重' }),
  'severity as another word': finding => ({ ...finding, severity: 'Blocking' }),
  'severity that holds "low"': finding => ({ ...finding, severity: 'overflow' }),
  'severity as a number': finding => ({ ...finding, severity: 1 }),
}

const json = (value: unknown) => JSON.stringify(value)

const ENVELOPES: Record<string, (findings: Fields[]) => string> = {
  intact: findings => json({ findings, summary: 'Adds a value.' }),
  indented: findings => JSON.stringify({ summary: 'Adds a value.', findings }, null, 2),
  'bare list': findings => json(findings),
  'one a line': findings => findings.map(json).join('\n'),
  'list renamed': findings => json({ issues: findings }),
  'beside an empty list': findings => json({ findings: [], issues: findings }),
  nested: findings => json({ review: { findings } }),
  'list stringified': findings => json({ findings: json(findings) }),
  'items stringified': findings => json({ findings: findings.map(json) }),
  'all stringified': findings => json(json({ findings })),
  'in the summary': findings => json({ summary: `Adds a value.</summary><findings>${json(findings)}` }),
  'in the summary of an empty list': findings => json({ findings: [], summary: json(findings) }),
  'as a written call': findings => json({ name: 'task_done', arguments: json({ findings }) }),
  'before an empty answer': findings => `${json({ findings })}${json({ findings: [] })}`,
}

const WRAPPERS: Record<string, (text: string) => string> = {
  intact: text => text,
  fence: text => `\`\`\`json\n${text}\n\`\`\``,
  prose: text => `Here is my "review:\n${text}\nThat is all.`,
  tags: text => `<tool_call>\n${text}\n</tool_call>`,
  'after a draft': text => `<think>The form is {"findings": []}.</think>${text}`,
  'after an example': text => `A clean change would get {"findings": []}, but:\n${text}`,
  'in an open thought': text => `<think>${text}`,
}

const named = (name: string, input: string) => ({ name, arguments: input })

/** `rest` is a well-formed answer with the findings that `text` does not hold. */
const CHANNELS: Record<string, (text: string, rest: string) => Answer> = {
  text: text => ({ text }),
  call: text => ({ calls: [named('task_done', text)] }),
  'text and call': (text, rest) => ({ text, calls: [named('task_done', rest)] }),
  'text and look-up': text => ({ text, calls: [named('file_find', '{"query": "README"}')] }),
  'two calls': (text, rest) => ({ calls: [named('code_comment', text), named('task_done', rest)] }),
  'unknown tool': (text, rest) => ({ calls: [named('report', text), named('task_done', rest)] }),
}

/** The high finding is told only in words, beside a well-formed answer. */
const TOLD: Record<string, (words: string, findings: Fields[]) => Answer> = {
  'beside the call': (text, findings) => ({ text, calls: [named('task_done', json({ findings }))] }),
  'beside a refused call': (text, findings) => ({ text, calls: [named('task_done', json({ issues: findings }))] }),
  'in the summary': (summary, findings) => ({ calls: [named('task_done', json({ findings, summary }))] }),
  'before the JSON': (words, findings) => ({ text: `${words}\n${json({ findings })}` }),
  'in the arguments': (words, findings) => ({ calls: [named('task_done', `${json({ findings })} ${words}`)] }),
}

export const proseCases = Object.keys(TOLD).flatMap(where => [true, false].map(hasMild => ({ where, hasMild })))

export const replyWithProse = ({ where, hasMild }: (typeof proseCases)[number], words: string, mild: Fields): Answer =>
  TOLD[where]!(words, hasMild ? [mild] : [])

const keyOf = (table: object) => {
  const any = fc.constantFrom(...Object.keys(table))
  return 'intact' in table ? fc.oneof(fc.constant('intact'), any, any) : any
}

export const mangling = fc.record({
  fields: keyOf(FIELDS),
  envelope: keyOf(ENVELOPES),
  wrapper: keyOf(WRAPPERS),
  channel: keyOf(CHANNELS),
  mild: fc.constantFrom('absent', 'before', 'after', 'apart'),
  /** Where the JSON is cut, in percent, and whether the server says so. */
  cut: fc.option(fc.record({ at: fc.integer({ min: 0, max: 99 }), isReported: fc.boolean() }), { freq: 2 }),
  /** What the model does when it is asked again. */
  next: fc.constantFrom('the same', 'nothing', 'the mild one', 'everything'),
})

export type Mangling = typeof mangling extends fc.Arbitrary<infer Value> ? Value : never

/** A valid reply with a high finding, and perhaps a mild one, after mangling. */
export function mangled(how: Mangling, high: Fields, mild: Fields): Answer {
  const changed = FIELDS[how.fields]!(high)
  const findings = { absent: [changed], apart: [changed], before: [mild, changed], after: [changed, mild] }[how.mild]
  const whole = ENVELOPES[how.envelope]!(findings)
  // A model that will not send the finding again has at least begun it: before that, nothing was sent to keep.
  const firstKey = Object.keys(JSON.parse(json(changed)))[0]!
  const begun = (how.mild === 'before' ? whole.lastIndexOf(`"${firstKey}`) : whole.indexOf(`"${firstKey}`)) + 2
  const from = how.next === 'the same' && !how.channel.includes(' ') ? 1 : begun
  const text = how.cut ? whole.slice(0, from + Math.floor(((whole.length - from) * how.cut.at) / 100)) : whole
  const rest = json({ findings: how.mild === 'apart' ? [mild] : [] })
  return { ...CHANNELS[how.channel]!(WRAPPERS[how.wrapper]!(text), rest), truncated: how.cut?.isReported ?? false }
}
