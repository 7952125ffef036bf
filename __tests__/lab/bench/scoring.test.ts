import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sumBy } from '../../../src/domain/collections.ts'
import type { Model, ModelRequest } from '../../../src/domain/model.ts'
import { toReviewComment } from '../../../src/lab/bench/comment.ts'
import { isNear, judge, matchFindings, pairKey } from '../../../src/lab/bench/judge.ts'
import { interval, median } from '../../../src/lab/bench/measures.ts'
import { Recording } from '../../../src/lab/bench/recording.ts'

const at = (startLine: number, text = 'text', rest: object = {}) =>
  toReviewComment({ path: 'a', startLine, text, ...rest })

const replying = (answer: (request: ModelRequest) => string): Model => ({
  complete: async request => ({
    message: { role: 'assistant', text: answer(request), toolCalls: [] },
    truncated: false,
  }),
})

test('a finding can match only on the same path and side, within one line', () => {
  const findings = [at(9), at(13), at(8), at(14), at(10, '', { side: 'LEFT' }), at(10, '', { path: 'b' })]
  expect(findings.map(one => isNear(one, at(10, '', { endLine: 12 })))).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ])
  expect(isNear(at(0), at(1))).toBe(false)
})

test('the matching is as large as any, overall and for defects', () => {
  const largest = ([row, ...rest]: boolean[][], used: number[] = []): number =>
    row
      ? Math.max(
          largest(rest, used),
          ...row.map((same, index) => (same && !used.includes(index) ? 1 + largest(rest, [...used, index]) : 0)),
        )
      : 0
  const row = fc.record({ isDefect: fc.boolean(), same: fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }) })
  const property = fc.property(fc.array(row, { maxLength: 5 }), rows => {
    const findings = [0, 1, 2, 3].map(index => at(1, `finding ${index}`))
    const references = rows.map(({ isDefect }, index) => ({ ...at(1, `reference ${index}`), category: '', isDefect }))
    const verdicts = rows.flatMap(({ same }, r) =>
      same.map((value, f) => [pairKey(findings[f]!, references[r]!), value]),
    )
    const matched = [...matchFindings(findings, references, Object.fromEntries(verdicts)).values()]
    expect(new Set(matched).size).toBe(matched.length)
    expect(matched).toHaveLength(largest(rows.map(one => one.same)))
    expect(matched.filter(one => one.isDefect)).toHaveLength(
      largest(rows.filter(one => one.isDefect).map(one => one.same)),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test('the judge sees the same whichever tool comes first, and an unanswered pair is no verdict', async () => {
  const [findings, references] = [[at(1, 'one'), at(2, 'two'), at(9, 'far')], [at(1, 'reference')]]
  const questions = new Set<string>()
  const model = replying(({ messages }) => {
    questions.add(messages[0]!.text)
    return '{"pairs": [{"id": 1, "same": false}]}'
  })
  for (const order of [findings, findings.toReversed()]) {
    const verdicts = {}
    await expect(judge({ model, contextWindow: 100_000 }, order, references, verdicts)).rejects.toThrow(
      /did not answer/,
    )
    expect(Object.values(verdicts)).toEqual([false])
  }
  expect(questions.size).toBe(1)
  expect([...questions][0]).not.toContain('far')
})

test('an answer with words beside it is no verdict, since they could say the opposite', async () => {
  const model = replying(() => 'They are the same. {"pairs": [{"id": 1, "same": false}]}')
  const verdicts = {}
  const judged = judge({ model, contextWindow: 100_000 }, [at(1, 'one')], [at(1, 'reference')], verdicts)
  await expect(judged).rejects.toThrow(/did not answer/)
  expect(verdicts).toEqual({})
})

test('the interval of a mean agrees with theory, and is the same every time', () => {
  const rows = Array.from({ length: 100 }, (_, index) => index % 2)
  const [low, high] = interval(rows, sample => sumBy(sample, Number) / sample.length)
  // 0.5 give or take 1.96 * 0.05.
  expect(Math.abs(low - 0.402)).toBeLessThan(0.015)
  expect(Math.abs(high - 0.598)).toBeLessThan(0.015)
  expect(interval(rows, sample => sumBy(sample, Number) / sample.length)).toEqual([low, high])
  expect([median([10, 2, 9]), median([1, 10, 2, 9]), median([1, NaN, 2])]).toEqual([9, 5.5, NaN])
})

test('the longest chain follows what waits for what', async () => {
  const work = (last: string) => async (model: Model) => {
    const say = (text: string) => model.complete({ system: text, tools: [], messages: [] })
    const inTurn = async (...texts: string[]) => {
      for (const text of texts) await say(text)
    }
    await Promise.all([inTurn('a1', 'a2', 'a3'), inTurn('b1'), inTurn('c1', 'c2')])
    await say(last)
  }
  const recording = new Recording('model')
  await work('end')(recording.wrap(replying(() => '')))
  expect(await recording.longestChain(work('end'))).toBe(4)
  expect(await recording.longestChain(model => work('other')(model).catch(() => undefined))).toBeUndefined()
})

test('a stored reply is reused only for the same model and request', async () => {
  const reply = async (recording: Recording, system: string, fresh: string) =>
    (await recording.wrap(replying(() => fresh)).complete({ system, tools: [], messages: [] })).message.text
  const first = new Recording('m')
  await reply(first, 'prompt', 'stored')
  expect(await reply(new Recording('m', first.replies), 'prompt', 'fresh')).toBe('stored')
  expect(await reply(new Recording('m', first.replies), 'reworded', 'fresh')).toBe('fresh')
  expect(await reply(new Recording('other', first.replies), 'prompt', 'fresh')).toBe('fresh')
})
