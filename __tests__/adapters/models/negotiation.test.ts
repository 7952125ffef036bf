import { expect, test } from 'vitest'
import type { ModelOptions } from '../../../src/adapters/models/connect.ts'
import { PROTOCOLS } from '../../../src/domain/model.ts'
import { ASK, failureOf, followUp, served } from '../../support/model-server-fixture.ts'

const refuse = (message: string) => ({ status: 400, body: { error: { message } } })
const OK = { text: 'ok' }
const LONG = { ...ASK, maxOutputTokens: 16_000 }

test('switches the name of the limit once, for calls in flight and later ones', async () => {
  const message =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
  const { model, requests } = await served(({ body }) => (body.max_tokens ? refuse(message) : OK))
  await Promise.all([model.complete(LONG), model.complete(LONG), model.complete(LONG)])
  requests.length = 0
  await model.complete(LONG)
  expect(requests.map(({ body }) => body.max_completion_tokens)).toEqual([16_000])
})

test('gives up when neither name is taken', async () => {
  const { model, requests } = await served(() => refuse('Unknown fields: max_tokens, max_completion_tokens'))
  expect((await failureOf(model.complete(LONG))).kind).toBe('rejected')
  expect(requests.filter(({ body }) => body.max_tokens)).toHaveLength(1)
})

test.each([
  'max_tokens is too large: 16000. This model supports at most 8192 completion tokens, whereas you provided 16000.',
  'max_tokens: 16000 > 8192, which is the maximum allowed number of output tokens for claude-3-5-haiku-20241022',
  'Invalid max_tokens value, the valid range of max_tokens is [1, 8192]',
  'It has a maxOutputTokens value of 16000 but the supported range is from 1 (inclusive) to 8193 (exclusive).',
])("remembers the model's maximum: %s", async message => {
  const { model, requests } = await served(({ body }) => (body.max_tokens > 8192 ? refuse(message) : OK))
  await model.complete(LONG)
  await model.complete(LONG)
  await model.complete({ ...ASK, maxOutputTokens: 100 })
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([16_000, 8192, 8192, 100])
})

test.each([
  [
    'maximum context length is 8192 tokens. However, you requested 16192 tokens (192 in the messages, 16000 in the completion)',
    8000,
  ],
  [
    "'max_tokens' is too large: 16000. The maximum context length is 8192 tokens and your request has 192 input tokens",
    8000,
  ],
  ['input length and `max_tokens` exceed context limit: 192 + 16000 > 8192', 8000],
  [
    'maximum context length is 8192 tokens. However, you requested 16000 output tokens and your prompt contains at least 1 input tokens',
    undefined,
  ],
])('fits the limit to the window: %s', async (message, limit) => {
  const { model, requests } = await served(({ body }) => (body.max_tokens > 8192 ? refuse(message) : OK))
  await model.complete(LONG)
  await model.complete(LONG)
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([16_000, limit, expect.any(Number)])
})

test('a prompt that leaves no room for a reply is too long', async () => {
  const { model, requests } = await served(() =>
    refuse('input length and `max_tokens` exceed context limit: 8100 + 16000 > 8192'),
  )
  expect((await failureOf(model.complete(LONG))).kind).toBe('context-length')
  expect(requests).toHaveLength(1)
})

test('stops marking the cache for a server that refuses the marks', async () => {
  const hasMarker = ({ body }) => JSON.stringify(body).includes('cache_control')
  const { model, requests } = await served(
    request => (hasMarker(request) ? refuse('system.0.cache_control: Extra inputs are not permitted') : OK),
    { protocol: 'anthropic' },
  )
  await model.complete(ASK)
  await model.complete(ASK)
  expect(requests.map(hasMarker)).toEqual([true, false, false])
})

test('resends without thinking blocks that no longer match their conversation', async () => {
  const content = [
    { type: 'thinking', thinking: 'hm', signature: 'sig' },
    { type: 'text', text: 'First.' },
  ]
  const { model, requests } = await served(
    ({ turn, body }) => {
      if (turn === 1) return { status: 200, body: { content } }
      return body.messages[1].content.length > 1 ? refuse('Invalid `signature` in `thinking` block') : OK
    },
    { protocol: 'anthropic' },
  )
  await model.complete(followUp(await model.complete(ASK)))
  expect(requests[2]!.body.messages[1].content).toEqual([content[1]])
})

const reasoningIn = ({ body }) => body.reasoning_effort ?? body.reasoning ?? body.thinking

test.each<[Partial<ModelOptions>, object]>([
  [{ protocol: 'chat' }, { reasoning_effort: 'medium' }],
  [{ protocol: 'chat', reasoning: 'none' }, { reasoning_effort: 'none' }],
  [{ protocol: 'responses' }, { reasoning: { effort: 'medium' } }],
  [{ protocol: 'responses', reasoning: 'high' }, { reasoning: { effort: 'high' } }],
  [{ protocol: 'anthropic' }, { thinking: { type: 'adaptive' } }],
  [
    { protocol: 'anthropic', reasoning: 'low' },
    { thinking: { type: 'adaptive' }, output_config: { effort: 'low' } },
  ],
  [{ protocol: 'anthropic', reasoning: 'none' }, { thinking: { type: 'disabled' } }],
])('asks for reasoning: %j', async (options, fields) => {
  const { model, requests } = await served(() => OK, options)
  await model.complete(LONG)
  expect(requests[0]!.body).toMatchObject(fields)
})

test('leaves reasoning to an extra-body that sets it', async () => {
  const { model, requests } = await served(() => OK, {
    extraBody: { chat_template_kwargs: { enable_thinking: false } },
  })
  await model.complete(LONG)
  expect(requests.map(reasoningIn)).toEqual([undefined])
})

test.each(PROTOCOLS)('%s does without reasoning that the model lacks, and says so', async protocol => {
  const refusal = refuse('"m" does not support thinking')
  const { model, requests } = await served(request => (reasoningIn(request) ? refusal : OK), { protocol })
  expect((await model.complete(LONG)).notes).toEqual([expect.stringContaining('`reasoning`')])
  requests.length = 0
  await model.complete(LONG)
  expect(requests).toHaveLength(1)
})

test('an older Claude model gets a budget for thinking', async () => {
  const refusal = refuse('adaptive thinking is not supported on this model')
  const { model, requests } = await served(({ body }) => (body.thinking.type === 'adaptive' ? refusal : OK), {
    protocol: 'anthropic',
  })
  await model.complete(LONG)
  await model.complete({ ...ASK, maxOutputTokens: 3000 })
  expect(requests.map(({ body }) => body.thinking.budget_tokens)).toEqual([undefined, 5280, 1024])
})

test('a model that refuses reasoning only beside tools still reasons without them', async () => {
  const refusal = refuse('Function tools with reasoning_effort are not supported. Use /v1/responses.')
  const { model, requests } = await served(({ body }) => (body.tools && body.reasoning_effort ? refusal : OK))
  for (const tools of [[], ASK.tools, []]) await model.complete({ ...LONG, tools })
  expect(requests.map(reasoningIn)).toEqual(['medium', 'medium', undefined, 'medium'])
})

const FULL = { ...ASK, maxOutputTokens: 48_000 }

test.each<[string, (body: any) => unknown, string]>([
  ['stream_options', body => body.stream_options, 'body.stream_options: Extra inputs are not permitted'],
  ['a stream', body => body.stream, 'Your organization must be verified to stream this model.'],
  ['reasoning, without saying so', body => body.reasoning_effort, '参数有误'],
  ['a stream, without saying so', body => body.stream, '参数有误'],
  ['the limit, without saying so', body => body.max_tokens > 20_000, '参数有误'],
])('a server that refuses %s is soon no longer sent it, and keeps the rest', async (_, isRefused, message) => {
  const { model, requests } = await served(({ body }) => (isRefused(body) ? refuse(message) : OK))
  await model.complete(FULL)
  await model.complete(FULL)
  requests.length = 0
  await model.complete(FULL)
  expect(requests).toHaveLength(1)
  const { body } = requests[0]!
  expect([body.stream_options, body.reasoning_effort, body.max_tokens === 48_000].filter(Boolean)).toHaveLength(2)
})

test('one stray refusal costs later calls nothing', async () => {
  const faults = [refuse('No.')]
  const { model, requests } = await served(() => faults.shift() ?? OK)
  await model.complete(FULL)
  await model.complete(FULL)
  expect(requests[2]!.body).toEqual(requests[0]!.body)
})

test.each([
  [
    402,
    'This request requires more credits, or fewer max_tokens. You requested up to N tokens, but can only afford 30104.',
    30_104,
  ],
  [
    422,
    '`inputs` tokens + `max_new_tokens` must be <= 32768. Given: 20 `inputs` tokens and N `max_new_tokens`',
    24_000,
  ],
  [429, 'Request too large on tokens per min (TPM): Limit 31000', 16_384],
])('lowers the limit after %i: %s', async (status, message, limit) => {
  const { model, requests } = await served(({ body }) =>
    body.max_tokens > 31_000 ? { ...refuse(message.replace(' N ', ` ${body.max_tokens} `)), status } : OK,
  )
  await model.complete(FULL)
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([48_000, limit])
})

const sized = (words: number) => ({ ...LONG, messages: [{ role: 'user' as const, text: 'word '.repeat(words) }] })

test.each(['Range of input length should be [1, 30720]', 'Input length (40000 tokens) exceeds', '输入过长', ''])(
  'a refusal of the largest request so far may mean too long, in any words: %s',
  async message => {
    const { model } = await served(({ prompt }) => (prompt.length > 6000 ? refuse(message) : OK))
    expect((await failureOf(model.complete(sized(2000)))).kind).toBe('context-length')
    await model.complete(sized(1000))
    expect((await failureOf(model.complete(sized(2000)))).kind).toBe('context-length')
  },
)

test('a refusal is not about size if a larger request passed, or if it names a field of extra-body', async () => {
  const { model } = await served(({ prompt }) => (prompt.length < 6000 ? refuse('No.') : OK))
  await model.complete(sized(2000))
  expect((await failureOf(model.complete(sized(1000)))).kind).toBe('rejected')
  const seeded = await served(() => refuse('Bad seed'), { extraBody: { seed: 1 } })
  expect((await failureOf(seeded.model.complete(sized(2000)))).kind).toBe('rejected')
})
