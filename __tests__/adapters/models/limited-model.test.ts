import { describe, expect, test } from 'vitest'
import { limitedModel } from '../../../src/app/limited-model.ts'
import { resolveSettings, type Settings } from '../../../src/config/settings.ts'
import type { ModelRequest } from '../../../src/domain/model.ts'
import { ASK, failureOf, served } from '../../support/model-server-fixture.ts'
import type { Script } from '../../support/model-server.ts'

async function limited(script: Script, given: Partial<Settings> = {}) {
  const { model, requests } = await served(script)
  const log: string[] = []
  const run = limitedModel(model, resolveSettings(given), undefined, line => log.push(line))
  return { ...run, requests, log, limits: () => requests.map(({ body }) => body.max_tokens) }
}

/** A model that thinks for so many tokens before it answers. */
const thinking =
  (tokens: number): Script =>
  ({ body }) =>
    body.max_tokens > tokens ? { text: 'Done.' } : { truncated: true, usage: { outputTokens: body.max_tokens } }

describe('the output limit', () => {
  test('suffices for long reasoning by default', async () => {
    const { model, limits } = await limited(thinking(33_000))
    await model.complete(ASK)
    expect(limits()).toEqual([48_000])
  })

  test('doubles after a cut, for the rest of the run, and the cut is paid for', async () => {
    const { model, limits, usage, log } = await limited(thinking(60_000))
    await model.complete(ASK)
    await model.complete(ASK)
    expect(limits()).toEqual([48_000, 96_000, 96_000])
    expect(usage().outputTokens).toBeGreaterThan(48_000)
    expect(log).toEqual([expect.stringContaining('room for 96000 tokens')])
  })

  test.each([2000, 100_000])('of %i from the user is neither capped nor raised', async given => {
    const { model, limits } = await limited(thinking(Infinity), { 'max-output-tokens': given })
    expect(await failureOf(model.complete(ASK))).toMatchObject({
      kind: 'output-limit',
      message: expect.stringContaining(`at ${given} tokens. Raise \`max-output-tokens\``),
    })
    expect(limits()).toEqual([given])
  })

  test.each<[string, Script, Partial<Settings>, RegExp]>([
    [
      'a maximum that the server states',
      request =>
        request.body.max_tokens > 8192 ? { status: 400, body: 'max_tokens is at most 8192' } : thinking(9000)(request),
      {},
      /8192 tokens, the most that the server accepts/,
    ],
    ['one that it does not', () => ({ truncated: true, usage: { outputTokens: 4000 } }), {}, /4000 tokens, at a limit/],
    ['the budget', thinking(Infinity), { 'token-budget': 5000 }, /`token-budget`/],
  ])('is not blamed for a cut at %s', async (_, script, given, cause) => {
    const { model, usage } = await limited(script, given)
    const { message } = await failureOf(model.complete(ASK))
    expect(message).toMatch(cause)
    expect(message).not.toContain('Raise `max-output-tokens`')
    expect(usage().requests).toBe(1)
  })
})

test('each retry is logged with its cause', async () => {
  const faults = [503, 503].map(status => ({ status, headers: { 'retry-after': '0' } }))
  const { model, log } = await limited(() => faults.shift() ?? { text: 'ok' })
  await model.complete(ASK)
  expect(log).toEqual([2, 3].map(n => expect.stringMatching(`^Trying again \\(attempt ${n} of 6\\).*503`)))
})

test("a call's own signal stops it, and only it", async () => {
  const controller = new AbortController()
  const { model } = await limited(() => {
    if (controller.signal.aborted) return { text: 'ok' }
    controller.abort()
    return { hang: true }
  })
  expect((await failureOf(model.complete(ASK, controller.signal))).kind).toBe('stopped')
  expect((await model.complete(ASK)).message.text).toBe('ok')
})

describe('a server that cuts prompts without a word', () => {
  const words = (count: number) => 'word '.repeat(count)

  /** Like Ollama: drops the oldest messages until the rest fit, and cuts a last one that is too long alone. */
  const cutting =
    (window: number, fingerprint: string | undefined, tokensAWord = 1): Script =>
    ({ system, messages }) => {
      const count = (from: number) =>
        Math.ceil(
          [system, ...messages.slice(from).map(({ text }) => text)].join(' ').trim().split(/\s+/).length * tokensAWord,
        )
      const first = messages.findIndex((_, index) => count(index) <= window)
      const usage = { prompt_tokens: first < 0 ? window : count(first), completion_tokens: 1 }
      return {
        status: 200,
        body: { system_fingerprint: fingerprint, choices: [{ message: { content: 'ok' } }], usage },
      }
    }

  /** Whether each of two turns was marked as cut. */
  async function converse(script: Script, task: number, added: number) {
    const { model, requests } = await limited(script)
    const request: ModelRequest = { system: words(1000), tools: [], messages: [{ role: 'user', text: words(task) }] }
    const first = await model.complete(request)
    const messages = [...request.messages, first.message, { role: 'user' as const, text: words(added) }]
    return { cuts: [first.promptCut, (await model.complete({ ...request, messages })).promptCut], requests }
  }

  test.each([
    { window: 4096, task: 2500, added: 700, cuts: [false, true] },
    { window: 8192, task: 2000, added: 6000, cuts: [false, true] },
    { window: 4096, task: 3200, added: 10, cuts: [true, true] },
    { window: 5000, task: 6500, added: 10, cuts: [true, true] },
    { window: 4096, task: 9000, added: 10, cuts: [true, true] },
    { window: 5000, task: 4100, added: 10, cuts: [true, true], fingerprint: 'fp_ollama' },
    { window: 5000, task: 100, added: 3950, cuts: [false, true], fingerprint: 'fp_ollama' },
    { window: 5000, task: 100, added: 3850, cuts: [false, false], fingerprint: 'fp_ollama' },
  ])('%j', async ({ window, task, added, cuts, fingerprint }) => {
    expect((await converse(cutting(window, fingerprint), task, added)).cuts).toEqual(cuts)
  })

  test.each([
    { window: 2048, task: 650, added: 100, tokensAWord: 1.2, cuts: [false, true] },
    { window: 2048, task: 100, added: 100, tokensAWord: 1.8, cuts: [false, true] },
    { window: 2048, task: 800, added: 10, tokensAWord: 1.2, cuts: [true, true] },
    { window: 4096, task: 2600, added: 10, tokensAWord: 1.2, cuts: [true, true] },
  ])('a cut is seen though the estimate fits the window: %j', async ({ window, task, added, tokensAWord, cuts }) => {
    for (const fingerprint of [undefined, 'fp_ollama']) {
      expect((await converse(cutting(window, fingerprint, tokensAWord), task, added)).cuts).toEqual(cuts)
    }
  })

  test.each([0.7, 1, 1.6])(
    'one with room and %f tokens a word is trusted, at no further request',
    async tokensAWord => {
      const { cuts, requests } = await converse(cutting(128_000, undefined, tokensAWord), 300, 6000)
      expect([cuts, requests.length]).toEqual([[false, false], 2])
    },
  )

  test('a tokenizer that counts far less than the estimate is checked once, and then trusted', async () => {
    const { model, requests } = await limited(cutting(128_000, undefined, 0.65))
    for (const size of [5000, 7000]) {
      const reply = await model.complete({ system: '', tools: [], messages: [{ role: 'user', text: words(size) }] })
      expect(reply.promptCut).toBe(false)
    }
    expect(requests).toHaveLength(3)
  })

  test('a count that shrinks for another reason is no cut', async () => {
    const uncached: Script = ({ turn, prompt }) => ({
      text: 'ok',
      usage: { inputTokens: Math.ceil(prompt.length / 5) + (turn === 1 ? 1000 : -500) },
    })
    expect((await converse(uncached, 3000, 500)).cuts).toEqual([false, false])
  })
})
