import Anthropic from '@anthropic-ai/sdk'
import { OpenAI } from 'openai'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { StallTimer } from '../../../src/adapters/models/stall-timer.ts'
import { PROTOCOLS, type Protocol } from '../../../src/domain/model.ts'
import { ASK, failureOf, followUp, KEY, served, serverFor } from '../../support/model-server-fixture.ts'
import { DIALECTS } from '../../support/model-server-protocols.ts'
import { endingOf, STREAMS } from '../../support/model-server-streams.ts'
import { STREAM_FAULTS } from '../../support/model-server.ts'

const CALL = { name: 'file_read', arguments: '{"path":"语.ts"}' }
const ANSWER = { text: 'Reading it.', calls: [CALL, CALL] }
const usage = { inputTokens: 100, cachedTokens: 80, outputTokens: 7 }
const calls = ANSWER.calls.map((call, index) => ({ ...call, id: `c${index}` }))
const plainReply = (protocol: Protocol) =>
  DIALECTS[protocol].write({ ...ANSWER, id: 'r', calls, truncated: false, usage })

const sse = (events: object[]) => events.map(event => `data: ${JSON.stringify(event)}\n\n`).join('')

afterEach(() => void vi.useRealTimers())

describe.each(PROTOCOLS)('%s', protocol => {
  const events = STREAMS[protocol](plainReply(protocol), { stream_options: { include_usage: true } })
  const stream = events.join('')

  test('a stream gives the same reply as plain JSON, however it is labelled and its lines end', async () => {
    const bodies = [plainReply(protocol), stream, `: hello\n\n${stream}`.replaceAll('\n', '\r\n'), stream.trimEnd()]
    const { model } = await served(() => ({ status: 200, body: bodies.shift() }), { protocol })
    const plain = await model.complete(ASK)
    expect(plain).toMatchObject({ message: { text: ANSWER.text, toolCalls: calls }, usage })
    while (bodies.length > 0) expect(await model.complete(ASK)).toEqual(plain)
  })

  test('a stream that ends anywhere before its ending is no reply', async () => {
    let body = ''
    const { model } = await served(() => ({ status: 200, body }), { protocol })
    for (const [index, event] of events.slice(0, endingOf(events) + 1).entries()) {
      for (const part of ['', event.slice(0, -5)]) {
        body = events.slice(0, index).join('') + part
        expect((await failureOf(model.complete(ASK))).kind, body).toBe('transient')
      }
    }
  })

  test.each(STREAM_FAULTS)('nor is one that has all of the answer and then: %s', async how => {
    const requestTimeoutMs = how === 'stall' || how === 'keep-alive' ? 200 : 60_000
    const { model } = await served(() => ({ ...ANSWER, breaks: { how } }), { protocol, requestTimeoutMs })
    expect((await failureOf(model.complete(ASK))).kind).toBe('transient')
  })

  test('what a broken stream held is billed', async () => {
    const { model } = await served(() => ({ text: 'word'.repeat(300), breaks: { how: 'end' } }), { protocol })
    expect(await failureOf(model.complete(ASK))).toMatchObject({ usage: { outputTokens: expect.closeTo(300, -1) } })
  })
})

test("the vendors' own clients read the loopback server's streams", async () => {
  const { url } = await serverFor(() => ANSWER)
  const [openai, messages] = [new OpenAI({ baseURL: url, apiKey: KEY }), [{ role: 'user' as const, content: 'Look.' }]]
  const anthropic = new Anthropic({ baseURL: new URL(url).origin, apiKey: KEY })
  const chat = await openai.chat.completions.stream({ model: 'm', messages }).finalMessage()
  const response = await openai.responses.stream({ model: 'm', input: messages }).finalResponse()
  const message = await anthropic.messages.stream({ model: 'm', max_tokens: 99, messages }).finalMessage()
  expect(chat).toMatchObject({ content: ANSWER.text, tool_calls: [{ function: CALL }, { function: CALL }] })
  expect(response.output).toMatchObject([{ content: [{ text: ANSWER.text }] }, CALL, CALL])
  expect(message.content).toMatchObject([{ text: ANSWER.text }, { input: { path: '语.ts' } }, { name: CALL.name }])
})

test('only silence times a call out, until the model writes far past its limit', () => {
  vi.useFakeTimers()
  const timer = new StallTimer(1000, 100)
  const write = (characters: number) => {
    vi.advanceTimersByTime(600)
    timer.record(characters)
    return timer.signal.aborted
  }
  expect([10, 10, 10, 10_000, 10].map(write)).toEqual([false, false, false, false, true])
})

/** Streams `events` as the first reply, and returns it with the request that follows. */
async function replay(protocol: Protocol, events: object[]) {
  const script = ({ turn }) => (turn === 1 ? { status: 200, body: sse(events) } : { text: 'ok' })
  const { model, requests } = await served(script, { protocol })
  const reply = await model.complete(ASK)
  await model.complete(followUp(reply))
  return { reply, sent: requests[1]!.body }
}

describe('Chat Completions', () => {
  const chunks = (deltas: object[]) => [
    ...deltas.map(delta => ({ choices: [{ delta }] })),
    { choices: [{ finish_reason: 'stop' }] },
  ]

  test("each provider's reasoning state is joined, and goes back", async () => {
    const thought = { type: 'reasoning.text', index: 0 }
    const sealed = (data: string) => ({ type: 'reasoning.encrypted', index: 0, data })
    const extra_content = { google: { thought_signature: 'sig' } }
    const { sent } = await replay(
      'chat',
      chunks([
        { role: 'assistant', reasoning_content: 'Let ', reasoning_details: [{ ...thought, text: 'Let ' }] },
        { role: 'assistant', reasoning_content: 'me.', reasoning_details: [{ ...thought, text: 'me.' }] },
        { reasoning_content: null, reasoning_details: [{ ...thought, signature: 's' }, sealed('a'), sealed('b')] },
        { tool_calls: [{ id: 'c', function: CALL, extra_content }] },
      ]),
    )
    expect(sent.messages[2]).toEqual({
      role: 'assistant',
      reasoning_content: 'Let me.',
      reasoning_details: [{ ...thought, text: 'Let me.', signature: 's' }, sealed('a'), sealed('b')],
      tool_calls: [{ id: 'c', type: 'function', function: CALL, extra_content }],
    })
  })

  test('content can change from parts to text', async () => {
    const thinking = (text: string) => [{ type: 'thinking', thinking: [{ type: 'text', text }] }]
    const deltas = ['', thinking('Let '), thinking('me.'), 'Fi', 'ne.'].map(content => ({ content }))
    const { sent } = await replay('chat', chunks(deltas))
    expect(sent.messages[2].content).toEqual([...thinking('Let me.'), { type: 'text', text: 'Fine.' }])
  })

  const [start, rest] = [{ name: CALL.name, arguments: '{"path":' }, { arguments: '"语.ts"}' }]
  test.each<[string, object[]]>([
    ['interleaved', [0, 1, 0, 1].map((index, at) => ({ index, function: at < 2 ? start : rest }))],
    ['without an index', [start, rest, start, rest].map(piece => ({ function: piece }))],
    ['all at index 0', ['a', 'b'].map(id => ({ index: 0, id, function: CALL }))],
    ['all at index 0, without ids', ['', ''].map(id => ({ index: 0, id, function: CALL }))],
    [
      'with id and name in every piece',
      [0, 1].flatMap(index =>
        [start, rest].map(piece => ({ index, id: `c${index}`, function: { ...CALL, ...piece } })),
      ),
    ],
  ])('two calls stay two: %s', async (_, pieces) => {
    const { reply } = await replay('chat', chunks(pieces.map(piece => ({ tool_calls: [piece] }))))
    expect(reply.message.toolCalls).toMatchObject([CALL, CALL])
  })

  test('a stream that is closed without a finish reason is asked for again as plain JSON', async () => {
    const body = `${sse([{ choices: [{ delta: { content: 'Ha' } }] }])}data: [DONE]\n\n`
    const { model } = await served(request => (request.body.stream ? { status: 200, body } : { text: 'Whole.' }))
    expect((await model.complete(ASK)).message.text).toBe('Whole.')
  })
})

test("Anthropic's thinking goes back with its signature, and a call without arguments is kept", async () => {
  const { sent } = await replay('anthropic', [
    { type: 'content_block_start', index: 0, content_block: { type: 'thinking', thinking: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'thinking_delta', thinking: 'hm' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'signature_delta', signature: 'sig' } },
    { type: 'content_block_start', index: 1, content_block: { type: 'tool_use', id: 't', name: 'x', input: {} } },
    { type: 'content_block_delta', index: 1, delta: { type: 'input_json_delta', partial_json: '' } },
    { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
    { type: 'message_stop' },
  ])
  expect(sent.messages[1].content).toEqual([
    { type: 'thinking', thinking: 'hm', signature: 'sig' },
    { type: 'tool_use', id: 't', name: 'x', input: {} },
  ])
})
