import { describe, expect, test } from 'vitest'
import { remoteModel } from '../../../src/adapters/models/remote-model.ts'
import { OPENAI } from '../../../src/adapters/models/vendors.ts'
import { PROTOCOLS, type Protocol } from '../../../src/domain/model.ts'
import { ASK, failureOf, followUp, READ, served, serverFor } from '../../support/model-server-fixture.ts'

const CALL = { name: 'file_read', arguments: { path: 'a.ts' } }

/** Gives `body` as the first reply, and returns that reply with the request that follows it. */
async function replay(protocol: Protocol, body: object) {
  const { model, requests } = await served(({ turn }) => (turn === 1 ? { status: 200, body } : { text: 'ok' }), {
    protocol,
  })
  const reply = await model.complete(ASK)
  await model.complete(followUp(reply))
  return { reply, sent: requests[1]!.body }
}

describe.each(PROTOCOLS)('%s', protocol => {
  test.each([true, false])('carries a conversation with tools (native form kept: %s)', async keep => {
    const { model, requests } = await served(
      ({ turn }) => (turn === 1 ? { text: 'Reading.', calls: [CALL, CALL] } : { text: 'Done.' }),
      { protocol },
    )
    const first = await model.complete(ASK)
    expect(first.message.toolCalls.map(call => [call.name, JSON.parse(call.arguments)])).toEqual([
      ['file_read', CALL.arguments],
      ['file_read', CALL.arguments],
    ])
    if (!keep) delete first.message.native
    expect(await model.complete(followUp(first))).toMatchObject({
      message: { text: 'Done.', toolCalls: [] },
      truncated: false,
    })
    expect(requests[1]).toMatchObject({ protocol, system: 'Be brief.', tools: ['file_read'], turn: 2 })
    expect(requests[1]!.messages.map(({ role, text }) => `${role}: ${text}`)).toEqual([
      'user: Look.',
      'assistant: Reading.',
      'tool: contents',
      'tool: contents',
    ])
  })

  test('sends the minimum, plus extra-body', async () => {
    const { model, requests } = await served(() => ({ text: 'ok' }), { protocol, extraBody: { seed: 1 } })
    await model.complete({ ...ASK, tools: [], maxOutputTokens: 500 })
    const rest = {
      chat: { messages: expect.any(Array), max_tokens: 500, stream_options: { include_usage: true } },
      responses: { input: expect.any(Array), max_output_tokens: 500, store: false },
      anthropic: { system: expect.any(Array), messages: expect.any(Array), max_tokens: 500 },
    }
    expect(requests[0]!.body).toEqual({ model: 'm', seed: 1, stream: true, ...rest[protocol] })
  })

  test('reports truncation and cached tokens', async () => {
    const usage = { inputTokens: 100, cachedTokens: 80, outputTokens: 7 }
    const { model } = await served(() => ({ text: 'Half', truncated: true, usage }), { protocol })
    expect(await model.complete(ASK)).toMatchObject({ truncated: true, usage })
  })

  test.each([null, { inputTokens: 0, outputTokens: 0 }])('takes usage %j as not reported', async usage => {
    const { model } = await served(() => ({ text: 'ok', usage }), { protocol })
    expect((await model.complete(ASK)).usage).toBeUndefined()
  })

  test('hands over malformed arguments, but does not send them back', async () => {
    const { model, requests } = await served(() => ({ calls: [{ ...CALL, arguments: '{"path": "cut' }] }), { protocol })
    const reply = await model.complete(ASK)
    await model.complete(followUp(reply))
    expect(reply.message.toolCalls[0]!.arguments).toBe('{"path": "cut')
    expect(JSON.stringify(requests[1]!.body)).not.toContain('cut')
  })

  test('a reply that fills the output limit is cut off, whatever the server calls it', async () => {
    const truncated = protocol !== 'responses'
    const { model } = await served(() => ({ text: 'Half', truncated, usage: { outputTokens: 50 } }), { protocol })
    expect(await model.complete({ ...ASK, maxOutputTokens: 50 })).toMatchObject({
      truncated: true,
      truncationReason: expect.stringMatching(/at 50 tokens. Raise `max-output-tokens`/),
    })
  })

  test('a call left without a result is rejected', async () => {
    const { model } = await served(() => ({ calls: [CALL] }), { protocol })
    const { message } = await model.complete(ASK)
    const error = await failureOf(model.complete({ ...ASK, messages: [...ASK.messages, message] }))
    expect(error).toMatchObject({ kind: 'rejected', message: expect.stringContaining('No result for tool call') })
  })
})

describe('Chat Completions', () => {
  const call = { id: 'c1', type: 'function', function: { name: 'file_read', arguments: '{ }' } }

  test("sends back each provider's reasoning state unchanged", async () => {
    const message = {
      role: 'assistant',
      content: null,
      reasoning_content: 'hm',
      reasoning_details: [{ data: 'b' }, { data: 'a' }],
      tool_calls: [{ ...call, extra_content: { google: { thought_signature: 'sig' } } }],
    }
    expect((await replay('chat', { choices: [{ message }] })).sent.messages[2]).toEqual(message)
  })

  test('gives distinct ids to calls that lack them, and takes arguments as an object', async () => {
    const tool_calls = [{ function: CALL }, { id: '', function: CALL }, call, call]
    const { reply } = await replay('chat', { choices: [{ message: { tool_calls } }] })
    expect(new Set(reply.message.toolCalls.map(each => each.id)).size).toBe(4)
    expect(reply.message.toolCalls[0]!.arguments).toBe('{"path":"a.ts"}')
  })

  test('reads content in parts, drops an empty list of calls, and counts hidden reasoning', async () => {
    const message = { content: [{ type: 'thinking' }, { type: 'text', text: 'Fine.' }], tool_calls: [] }
    const usage = { prompt_tokens: 10, completion_tokens: 2, total_tokens: 50, prompt_cache_hit_tokens: 8 }
    const { reply, sent } = await replay('chat', { choices: [{ message }], usage })
    expect(reply).toMatchObject({ message: { text: 'Fine.' }, usage: { cachedTokens: 8, outputTokens: 40 } })
    expect(sent.messages[2]).not.toHaveProperty('tool_calls')
  })
})

describe('Responses', () => {
  const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' }
  const call = { type: 'function_call', id: 'fc_1', call_id: 'c1', name: 'file_read', arguments: '{}' }

  test('sends back reasoning, except what was cut off before it led anywhere', async () => {
    const { sent } = await replay('responses', { output: [reasoning, call, { ...reasoning, id: 'rs_2' }] })
    expect(sent.input.slice(2, -1)).toEqual([reasoning, call])
    expect(sent.tools).toEqual([{ type: 'function', ...READ, strict: false }])
  })

  test('refers to no item that the server would have had to store', async () => {
    const { sent } = await replay('responses', { output: [{ ...reasoning, encrypted_content: null }, call] })
    expect(JSON.stringify(sent)).not.toMatch(/rs_1|fc_1/)
  })

  test.each([
    ['gpt-5.5', OPENAI, 0],
    ['gpt-5.6-sol', OPENAI, 1],
    ['gpt-6-luna', OPENAI, 1],
    ['gpt-6-luna', undefined, 0],
  ])('marks the shared prefix only where OpenAI takes it: %s, case %#', async (name, vendor, marks) => {
    const { url, requests } = await serverFor(() => ({ text: 'ok' }))
    const endpoint = { url: new URL(`${url}/responses`), protocol: 'responses' as const, vendor }
    await remoteModel(endpoint, { model: name, requestTimeoutMs: 60_000 }).complete(ASK)
    const marked = requests[0]!.body.input.filter(item => item.content[0].prompt_cache_breakpoint)
    expect(marked.map(item => item.role)).toEqual(Array(marks).fill('system'))
  })
})

describe('Anthropic', () => {
  test('sends back thinking, and counts cache writes as input', async () => {
    const content = [
      { type: 'thinking', thinking: 'hm', signature: 'sig' },
      { type: 'tool_use', id: 't1', name: 'file_read', input: { path: 'a.ts' }, caller: { type: 'direct' } },
    ]
    const usage = { input_tokens: 5, cache_read_input_tokens: 60, cache_creation_input_tokens: 35, output_tokens: 9 }
    const { reply, sent } = await replay('anthropic', { content, usage })
    expect(sent.messages[1]).toEqual({ role: 'assistant', content })
    expect(reply.usage).toEqual({ inputTokens: 100, cachedTokens: 60, cacheWriteTokens: 35, outputTokens: 9 })
  })

  test('marks the system prompt and the latest results, and marks do not pile up', async () => {
    const { model, requests } = await served(() => ({ calls: [CALL, CALL] }), { protocol: 'anthropic' })
    let request = ASK
    for (let turn = 0; turn < 6; turn++) request = followUp(await model.complete(request), request)
    const { body } = requests.at(-1)!
    expect(body.system[0].cache_control).toEqual({ type: 'ephemeral' })
    expect(body.messages.at(-1).content[1].cache_control).toEqual({ type: 'ephemeral' })
    expect(JSON.stringify(body).match(/cache_control/g)).toHaveLength(3)
  })
})
