import fc from 'fast-check'
import { expect, test } from 'vitest'
import { requestTokens } from '../../src/agent/token-count.ts'
import { NO_MODEL } from '../../src/app/coding-agent/brief.ts'
import { checkPricesKnown } from '../../src/app/cost-limit.ts'
import { limitedModel } from '../../src/app/limited-model.ts'
import { resolveSettings } from '../../src/config/settings.ts'
import { priceAt } from '../../src/domain/cost.ts'
import type { ModelRequest } from '../../src/domain/model.ts'
import { LAST_COMMIT, plan, repoWith, review } from '../cli/in-process.ts'
import { ASK, served } from '../support/model-server-fixture.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'

const PRICE = ['--price', 'input=3, output=15']

test('the command shows dollars only for a known price, and keeps to `max-cost`', async () => {
  const repo = repoWith({ 'a.txt': 'a\n' }, { 'a.txt': 'value = 1 # BUG one\n' })
  const priced = await review(repo, [...LAST_COMMIT, ...PRICE])
  const { inputTokens, outputTokens, cost } = priced.report.usage
  expect(cost).toBeCloseTo((inputTokens * 3 + outputTokens * 15) / 1e6, 9)
  expect(priced.stderr).toMatch(/tokens, an estimated \$0\.00\d/)
  const unknown = await review(repo, LAST_COMMIT)
  expect(unknown.report.usage).not.toHaveProperty('cost')
  expect(unknown.stderr).not.toContain('$')

  const capped = await review(repo, [...LAST_COMMIT, ...PRICE, '--max-cost', '0.001'])
  expect(capped).toMatchObject({ code: 3, requests: [], report: { reason: expect.stringMatching(/raise `max-cost`/) } })
  await expect(review(repo, [...LAST_COMMIT, '--max-cost', '5'])).rejects.toThrow('needs the price of m')

  const planned = await plan(repo, [...LAST_COMMIT, '--model', 'm', ...PRICE])
  expect(planned.estimatedCost).toBeCloseTo((planned.estimatedTokens * 3 + 1000 * 15) / 1e6, 9)
  const unpriced = await plan(repo, [...LAST_COMMIT, '--model', 'm'])
  expect(unpriced).not.toHaveProperty('estimatedCost')
  expect(unpriced.notes).toEqual([expect.stringMatching(/price of m is not known.*Set `price`/)])
})

test.each([
  ['--max-cost', '0.045'],
  ['--token-budget', '14000'],
])('a small %s finishes some files, where it could have begun them all', async (...limit) => {
  const repo = repoWith(
    { 'a.txt': 'a\n' },
    Object.fromEntries([1, 2, 3, 4, 5, 6].map(n => [`${n}.txt`, `BUG b${n}\n`])),
  )
  const flags = [...LAST_COMMIT, '--effort', 'paper', '--price', 'input=0, output=10', ...limit]
  // A file takes a review and a reflection, of one cent each.
  const { report } = await review(repo, flags, request => ({
    ...honestReviewer(request),
    usage: { inputTokens: 2000, outputTokens: 1000 },
  }))
  expect(report.files.filter(({ outcome }) => outcome === 'reviewed')).toHaveLength(2)
})

test("a team's `max-cost` does not stop a review that has no model to pay for", async () => {
  await expect(checkPricesKnown(NO_MODEL, resolveSettings({}, { 'max-cost': 5 }))).resolves.toBeUndefined()
  expect(resolveSettings({ model: 'local' }, { model: 'hosted', 'max-cost': 5 })['max-cost']).toBeUndefined()
})

test('a request that is cancelled midway is charged for its input', async () => {
  const cancel = new AbortController()
  const { model } = await served(() => (cancel.abort(), { hang: true }))
  const prices = async () => priceAt({ input: 1, output: 1 })
  const run = limitedModel({ ...model, prices }, resolveSettings({}), cancel.signal)
  await expect(run.model.complete(ASK)).rejects.toThrow('cancelled')
  expect(run.usage().cost).toBe(requestTokens(ASK) / 1e6)
})

test('parallel requests that use all that they may never pass `max-cost`', async () => {
  const price = priceAt({ input: 3, output: 15, 'cache-write': 3.75 })
  const complete = async (request: ModelRequest) => {
    const inputTokens = Math.floor(requestTokens(request) * 1.2)
    const usage = {
      inputTokens,
      cachedTokens: 0,
      cacheWriteTokens: inputTokens,
      outputTokens: request.maxOutputTokens!,
    }
    return { message: { role: 'assistant' as const, text: 'Yes.', toolCalls: [] }, truncated: false, usage }
  }
  const sizes = fc.array(fc.integer({ min: 1, max: 2000 }), { minLength: 1, maxLength: 12 })
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 5, max: 60 }), sizes, async (cents, words) => {
      const settings = resolveSettings({ 'max-cost': cents / 100, 'max-output-tokens': 4000 })
      const run = limitedModel({ complete, prices: async () => price }, settings, undefined)
      await Promise.allSettled(words.map(count => run.model.complete({ ...ASK, system: 'word '.repeat(count) })))
      expect(run.usage().cost).toBeGreaterThan(0)
      expect(run.usage().cost).toBeLessThanOrEqual(cents / 100)
    }),
    { seed: 1, numRuns: 40 },
  )
})
