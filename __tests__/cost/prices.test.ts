import { expect, test } from 'vitest'
import { limitedModel } from '../../src/app/limited-model.ts'
import { parseSettings, resolveSettings } from '../../src/config/settings.ts'
import { formatDollars } from '../../src/domain/cost.ts'
import { addUsage, NO_USAGE } from '../../src/domain/report.ts'
import { pricesFor } from '../../src/shell/prices.ts'
import { modelFor } from '../../src/shell/wiring.ts'
import { ASK, serverFor } from '../support/model-server-fixture.ts'

const parse = (values: Record<string, unknown>) => parseSettings(values, name => name)
const priceOf = (model: string, url?: string, more = {}) =>
  pricesFor(resolveSettings(parse({ model, 'base-url': url, ...more })))()
const USAGE = { inputTokens: 100_000, cachedTokens: 60_000, cacheWriteTokens: 30_000, outputTokens: 10_000 }
const SONNET = 0.01 * 3 + 0.06 * 0.3 + 0.03 * 3.75 + 0.01 * 15
const VERTEX = 'https://aiplatform.googleapis.com/v1/projects/p/locations/global'

// Looking up a price sends nothing, so these addresses are only read.
test.each([
  ['claude-sonnet-4-5', undefined, SONNET],
  ['gpt-5', undefined, 0.04 * 1.25 + 0.06 * 0.125 + 0.01 * 10],
  ['gpt-5', 'https://eu.api.openai.com', 0.04 * 1.25 + 0.06 * 0.125 + 0.01 * 10],
  ['global.anthropic.claude-sonnet-4-6', 'https://bedrock-runtime.us-east-1.amazonaws.com/anthropic', SONNET],
  ['anthropic.claude-sonnet-4-6', 'https://bedrock-mantle.us-east-1.api.aws/anthropic', SONNET * 1.1],
  ['claude-sonnet-4-5@20250929', VERTEX, SONNET],
  ['google/gemini-2.5-pro', `${VERTEX}/endpoints/openapi`, 0.04 * 1.25 + 0.06 * 0.125 + 0.01 * 10],
])('%s at %s has its list price, with cache reads and writes', async (model, url, dollars) => {
  expect((await priceOf(model, url))?.(USAGE)).toBeCloseTo(dollars, 9)
})

test.each([
  ['gpt-5', 'http://localhost:11434/v1'],
  ['claude-sonnet-4-5', 'https://gateway.example.com/v1'],
  ['gpt-unheard-of', undefined],
  ['gemma-3', 'https://generativelanguage.googleapis.com'],
  ['local', undefined],
  ['', undefined],
])('%s at %s has no price', async (model, url) => {
  expect(await priceOf(model, url)).toBeUndefined()
})

test('a service tier in `extra-body` has its own price', async () => {
  const [usual, flex] = [
    await priceOf('gpt-5'),
    await priceOf('gpt-5', '', { 'extra-body': '{"service_tier":"flex"}' }),
  ]
  expect(flex!(USAGE)).toBeCloseTo(usual!(USAGE) / 2, 9)
})

test('each request is priced by itself, at the tier of its length and for the model of its role', async () => {
  const settings = resolveSettings({ model: 'claude-sonnet-4-5', models: { critic: 'claude-haiku-4-5' } })
  const lengths = [150_000, 150_000, 250_000, 100_000]
  const complete = async () => ({
    message: { role: 'assistant' as const, text: 'Yes.', toolCalls: [] },
    truncated: false,
    usage: { inputTokens: lengths.shift()!, cachedTokens: 0, outputTokens: 1000 },
  })
  const run = limitedModel({ complete, prices: pricesFor(settings) }, { ...settings, 'token-budget': 1e9 }, undefined)
  for (const modelRole of [undefined, undefined, undefined, 'critic'] as const)
    await run.model.complete({ ...ASK, modelRole })
  expect(run.usage().cost).toBeCloseTo(2 * (0.45 + 0.015) + (1.5 + 0.0225) + (0.1 + 0.005), 9)
})

const details = { cached_tokens: 60_000, cache_write_tokens: 30_000 }
test.each([
  [
    'chat',
    { choices: [{ message: { content: 'Yes.' }, finish_reason: 'stop' }] },
    { prompt_tokens: 100_000, completion_tokens: 10_000, prompt_tokens_details: details },
  ],
  [
    'responses',
    { status: 'completed', output: [{ type: 'message', content: [{ type: 'output_text', text: 'Yes.' }] }] },
    { input_tokens: 100_000, output_tokens: 10_000, input_tokens_details: details },
  ],
  [
    'anthropic',
    { content: [{ type: 'text', text: 'Yes.' }], stop_reason: 'end_turn' },
    {
      input_tokens: 10_000,
      output_tokens: 10_000,
      cache_read_input_tokens: 60_000,
      cache_creation_input_tokens: 30_000,
    },
  ],
])('the cache reads and writes of a %s reply are priced', async (protocol, reply, usage) => {
  const { url } = await serverFor(() => ({ status: 200, body: { ...reply, usage } }))
  const price = 'input=3, output=15, cache-read=0.3, cache-write=3.75'
  const settings = resolveSettings(parse({ model: 'm', 'base-url': url, protocol, price }))
  const run = limitedModel(modelFor(settings, {}), settings, undefined)
  await run.model.complete(ASK)
  expect(run.usage().cost).toBeCloseTo(SONNET, 9)
})

test('`price` is read as people write it', () => {
  const both = { '': { input: 3, output: 15 }, 'qwen:7b': { input: 0.5, output: 1, 'cache-read': 0 } }
  for (const price of [
    'input=3,output=15\r\nqwen:7b: input=.5, output=1, cache-read=0',
    'Input: $3\nOutput: $15\nqwen:7b:\n  input: 0.5\n  output: 1\n  cache_read: 0',
    { 'qwen:7b': both['qwen:7b'], ...both[''] },
  ])
    expect(parse({ price }).price).toEqual(both)
  for (const price of [
    '3',
    'input=3',
    'input=3, output=-1',
    'input=0.000003, output=0.000015',
    'input=1,5 output=2',
    'input=3, output=15, cached=1',
  ])
    expect(() => parse({ price })).toThrow('"input=3, output=15"')
  expect(parse({ 'max-cost': '$2.50' })['max-cost']).toBe(2.5)
  for (const cap of ['0', '-1', 'lots', '1,50']) expect(() => parse({ 'max-cost': cap })).toThrow('above 0')
})

test('`price` does not pass to another model', async () => {
  const file = parse({ model: 'big', models: 'critic=small', price: 'input=1, output=2' })
  expect(await pricesFor(resolveSettings({}, file))()).toBeDefined()
  expect(await priceOf('big', '', { price: 'Big: input=1, output=2' })).toBeDefined()
  expect(await pricesFor(resolveSettings({}, file))('critic')).toBeUndefined()
  expect(await pricesFor(resolveSettings({ model: 'other' }, file))()).toBeUndefined()
})

test('a sum with an unknown cost is unknown, and no cost reads as free', () => {
  const [known, unknown] = [
    { ...NO_USAGE, requests: 1, cost: 0.1 },
    { ...NO_USAGE, requests: 1 },
  ]
  expect([known, known, NO_USAGE, known].reduce(addUsage).cost).toBe(0.3)
  expect([known, unknown, known].reduce(addUsage).cost).toBeUndefined()
  expect([0.00042, 0.126, 1234.5].map(formatDollars)).toEqual(['$0.00042', '$0.13', '$1,234.50'])
})
