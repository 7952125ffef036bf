import { describe, expect, test } from 'vitest'
import { PROTOCOLS, type ModelFailure, type Protocol } from '../../../src/domain/model.ts'
import { ASK, failureOf, KEY, served } from '../../support/model-server-fixture.ts'

const error = (message: string, rest = {}) => ({ error: { message, ...rest } })

const ANSWERS: [string, number, unknown, ModelFailure, RegExp][] = [
  ['a wrong key', 401, error(`Incorrect API key provided: ${KEY}`), 'setup', /`api-key`/],
  ['a wrong key in an array', 400, [error('API key not valid.', { code: 400 })], 'setup', /not valid.*`api-key`/],
  ['no access', 403, error('Forbidden'), 'setup', /`api-key` may use/],
  ['no quota', 429, error('Over quota', { type: 'insufficient_quota' }), 'setup', /credit/],
  ['a spending limit', 429, error('Stop', { code: 'project_spend_limit_exceeded' }), 'setup', /credit/],
  ['no credit', 400, error('Your credit balance is too low'), 'setup', /credit/],
  [
    "Anthropic's monthly cap",
    429,
    error('Stop', { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } }),
    'setup',
    /spending limit/,
  ],
  [
    'a key of several workspaces',
    400,
    error('anthropic-workspace-id is required when authenticating with an identity-linked API key'),
    'setup',
    /`anthropic-workspace-id: ID` to `headers`/,
  ],
  [
    'credit held for other requests',
    402,
    error('Later', { code: 402, metadata: { reason: 'in_flight_budget_exhausted' } }),
    'rate-limit',
    /`concurrency`/,
  ],
  ['no credit, in a 200', 200, error('Pay', { code: 402 }), 'setup', /credit/],
  [
    'a rate limit that mentions billing',
    429,
    [error('You exceeded your current quota, check billing')],
    'rate-limit',
    /`concurrency`/,
  ],
  ['a rate limit, in a 200', 200, error('Slow down', { code: 429 }), 'rate-limit', /Slow down/],
  ['an upstream error, in a 200', 200, error('Provider error', { metadata: { raw: 'melted' } }), 'transient', /melted/],
  ['an unknown model', 400, error('x is not a valid model ID'), 'setup', /Set `model`/],
  ['a wrong path', 404, '404 page not found', 'setup', /page not found.*`base-url`/],
  ['a web page', 200, '<!doctype html>', 'setup', /`base-url`/],
  ['another protocol', 200, { result: 'ok' }, 'transient', /`protocol`/],
  ['no body', 200, '', 'transient', /JSON/],
  ['overload', 529, error('Overloaded'), 'transient', /Overloaded/],
  [
    'a reason in detail',
    422,
    { detail: [{ loc: ['body', 'seed'], msg: 'Bad value' }] },
    'rejected',
    /Bad value.*seed.*`extra-body`/,
  ],
  ['a reason beside error', 400, { error: 'Bad Request', message: 'No route' }, 'rejected', /No route/],
  ['a content filter', 400, error('Filtered', { code: 'content_filter' }), 'blocked', /content filter/],
  ['moderation', 403, error('x requires moderation. Your input was flagged'), 'blocked', /flagged/],
  [
    'a long prompt, by code',
    400,
    error('No', { code: 'context_length_exceeded' }),
    'context-length',
    /`context-window`/,
  ],
  [
    'a long prompt, in words',
    400,
    error('prompt is too long: 210000 tokens > 200000 maximum'),
    'context-length',
    /210000/,
  ],
  [
    'a prompt above the limit a minute',
    429,
    error('Request too large for x on tokens per min'),
    'context-length',
    /`context-window`/,
  ],
  ['Ollama without tools', 400, error('library/x does not support tools'), 'tools-unsupported', /ollama show/],
  [
    'vLLM without tools',
    400,
    { message: '"auto" tool choice requires --enable-auto-tool-choice' },
    'tools-unsupported',
    /Start vLLM/,
  ],
  [
    'llama.cpp without tools',
    500,
    error('tools param requires --jinja flag'),
    'tools-unsupported',
    /Start llama-server/,
  ],
  [
    'OpenRouter without tools',
    404,
    error('No endpoints found that support tool use.'),
    'tools-unsupported',
    /OpenRouter/,
  ],
  ['a long, unruly reason', 500, `a\n\u001b[31m${'b '.repeat(100_000)}`, 'transient', /b ?…/],
]

describe.each(['chat', 'anthropic'] as const)('an error from %s', protocol => {
  test.each(ANSWERS)('%s', async (_, status, body, kind, cure) => {
    const { model, requests, url } = await served(() => ({ status, body, headers: { 'x-should-retry': 'true' } }), {
      protocol,
    })
    const failure = await failureOf(model.complete({ ...ASK, maxOutputTokens: 4000 }))
    expect(failure).toMatchObject({ kind, message: expect.stringMatching(cure) })
    expect(failure.message).toMatch(/^\P{C}{1,600}$/u)
    expect(failure.message).toContain(url)
    expect(failure.message).not.toContain(KEY)
    // A refusal that explains nothing is also tried without reasoning, and without a stream.
    expect(requests).toHaveLength(kind === 'rejected' ? 3 : 1)
  })

  test('a 402 that says when to come back is a rate limit', async () => {
    const { model } = await served(() => ({ status: 402, headers: { 'retry-after': '120' } }), { protocol })
    expect(await failureOf(model.complete(ASK))).toMatchObject({ kind: 'rate-limit', retryAfterMs: 120_000 })
  })

  test.each<[Record<string, string>, number | undefined]>([
    [{ 'retry-after': '120' }, 120_000],
    [{ 'retry-after': '2', 'retry-after-ms': '1500' }, 1500],
    [{ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, 0],
    [{ 'retry-after': 'soon' }, undefined],
    [{}, undefined],
  ])('passes on the wait in %j', async (headers, retryAfterMs) => {
    const { model } = await served(() => ({ status: 429, headers }), { protocol })
    expect(await failureOf(model.complete(ASK))).toMatchObject({ kind: 'rate-limit', retryAfterMs })
  })
})

test("OpenAI's refusal of tools on Chat Completions points to Responses", async () => {
  const message = 'Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses.'
  const { model, requests } = await served(() => ({
    status: 400,
    body: error(message, { param: 'reasoning_effort', code: null }),
  }))
  expect(await failureOf(model.complete(ASK))).toMatchObject({
    kind: 'setup',
    message: expect.stringContaining('`protocol: responses`'),
  })
  expect(requests.map(({ body }) => body.reasoning_effort)).toEqual(['medium', undefined])
})

test.each<[Protocol, object, ModelFailure]>([
  ['chat', { choices: [] }, 'transient'],
  ['chat', { choices: [{ finish_reason: 'content_filter' }] }, 'blocked'],
  ['chat', { choices: [{ message: { refusal: 'No.' } }] }, 'blocked'],
  ['chat', { choices: [{ message: { content: 'Half' }, finish_reason: 'error' }] }, 'transient'],
  ['chat', { choices: [{ message: { content: 'Half' }, error: { code: 429 } }] }, 'rate-limit'],
  ['chat', { choices: [{ message: { content: 'Half' }, finish_reason: 'abort' }] }, 'transient'],
  ['responses', { output: [{ type: 'function_call', name: 'x' }], status: 'in_progress' }, 'transient'],
  ['responses', { output: [{ type: 'message', content: [{ type: 'refusal', refusal: 'No.' }] }] }, 'blocked'],
  ['responses', { output: [], status: 'incomplete', incomplete_details: { reason: 'content_filter' } }, 'blocked'],
  ['responses', { output: [], status: 'failed', error: { code: 'rate_limit_exceeded' } }, 'rate-limit'],
  ['anthropic', { content: [], stop_reason: 'refusal' }, 'blocked'],
  [
    'anthropic',
    { content: [{ type: 'text', text: 'Half' }], stop_reason: 'model_context_window_exceeded' },
    'context-length',
  ],
  ['anthropic', { content: [{ type: 'tool_use', name: 'x' }], stop_reason: 'schema_enforcement_failed' }, 'transient'],
])('a 200 from %s with %j is %s', async (protocol, body, kind) => {
  const { model } = await served(() => ({ status: 200, body }), { protocol })
  expect((await failureOf(model.complete(ASK))).kind).toBe(kind)
})

describe.each(PROTOCOLS)('no usable answer from %s', protocol => {
  test.each([
    [{ cutJson: true as const }, 'transient', /incomplete JSON/],
    [{ text: ' \n' }, 'transient', /empty answer/],
    [{ truncated: true }, 'output-limit', /before any answer/],
  ])('%j', async (answer, kind, message) => {
    const { model } = await served(() => answer, { protocol })
    expect(await failureOf(model.complete(ASK))).toMatchObject({
      kind,
      message: expect.stringMatching(message),
    })
  })
})
