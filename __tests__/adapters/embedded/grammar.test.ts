import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { Grammar } from '../../../src/adapters/embedded/grammar.ts'
import { allowedBy } from './gbnf.ts'

const item = z.object({
  id: z.int(),
  why: z.string().min(1).max(60).nullable(),
  kind: z.enum(['a', 'say("b")']),
  fix: z.string(),
  tags: z.array(z.string()).optional(),
})
const grammar = new Grammar(z.toJSONSchema(z.object({ list: z.array(item).max(2) })) as object)
const allows = allowedBy(grammar.gbnf)
const one = (why: string, rest = '"kind": "a", "fix": ""') => `{"id": 1, "why": "${why}", ${rest}}`
const list = (...items: string[]) => `{"list": [${items.join(', ')}]}`

test('text goes on past a double quote, in any layout', () => {
  const pieces = fc.constantFrom('"', '", "', ',', ' ', '}', ']', '{', ':', '\\d', 'é', 'get("a", "")', '{"a": "b"}')
  const text = fc.array(pieces, { maxLength: 5 }).map(all => `x${all.join('')}`)
  const items = fc.array(fc.tuple(text, text), { maxLength: 2 })
  fc.assert(
    fc.property(items, fc.constantFrom(0, 2), (texts, indent) => {
      const answer = { list: texts.map(([why, fix]) => ({ id: -1, why, kind: 'a', fix })) }
      fc.pre(texts.every(([, fix]) => !/" *\} *\] *\}/.test(fix)))
      const unescaped = JSON.stringify(answer, null, indent).replace(/\\(["\\])/g, '$1')
      expect(allows(unescaped)).toBe(true)
      expect(JSON.parse(grammar.toJson(unescaped))).toEqual(answer)
    }),
    { seed: 1, numRuns: 150 },
  )
})

test('proper JSON is allowed too, and keeps its meaning', () => {
  const first = { id: 1, why: null, kind: 'say("b")', fix: 'say("a\\b")\nend', tags: ['"fix": "', 'c'] }
  const answer = JSON.stringify({ list: [first] })
  expect(allows(answer)).toBe(true)
  expect(grammar.toJson(answer)).toBe(answer)
})

test.each([
  ['a value that is not in the list', list(one('x', '"kind": "c", "fix": ""'))],
  ['such a value, passed off as part of the text before it', list(one('x", "kind": "c'))],
  ['a missing field', list(one('x', '"kind": "a"'))],
  ['empty text', list(one(''))],
  ['text without end', list(one('x'.repeat(61)))],
  ['too many items', list(one('x'), one('y'), one('z'))],
  ['words after the answer', `${list()} Done.`],
])('the grammar does not allow %s', (_, answer) => {
  expect(allows(answer)).toBe(false)
})

test('an answer that is cut off anywhere never becomes whole JSON', () => {
  const answer = list(one('a "}]} b'), one('c'))
  expect(allows(answer)).toBe(true)
  for (let end = 0; end < answer.length; end++)
    expect(() => JSON.parse(grammar.toJson(answer.slice(0, end)))).toThrow(SyntaxError)
})
