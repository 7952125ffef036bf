import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { PROTOCOLS } from '../../src/domain/model.ts'
import { buggyFiles, call, changeOf, failures, FILE_BY_FILE, fileOf, reading, titles } from '../support/change.ts'
import type { Answer, Fault, Script } from '../support/model-server.ts'
import { claim, finish, honestReviewer } from '../support/scripted-reviewer.ts'

const refusal = (status: number, code: string, headers?: Record<string, string>): Fault => ({
  status,
  headers,
  body: { error: { code, message: 'No.' } },
})
const AT_ONCE = { 'retry-after': '0' }

test('a wrong key or an empty account costs at most one request a worker, and names the input to fix', async () => {
  const change = changeOf(buggyFiles(30))
  const runs = [
    await change.review(honestReviewer, { ...FILE_BY_FILE, concurrency: 3, 'api-key': 'not-the-key' }),
    await change.review(honestReviewer, { effort: 'deep', concurrency: 3, 'api-key': 'not-the-key' }),
    await change.review(() => refusal(429, 'insufficient_quota'), { ...FILE_BY_FILE, concurrency: 3 }),
  ]
  for (const { report, requests } of runs) {
    expect(requests.length).toBeLessThanOrEqual(3)
    expect(report).toMatchObject({ status: 'failed', reason: expect.stringContaining('`api-key`') })
    expect(Object.keys(failures(report))).toHaveLength(30)
  }
})

test("a bundle that fails, in whatever way and however early, loses no other's findings", async () => {
  const faults: Record<string, Fault> = {
    'f0.txt': refusal(500, 'server_error', AT_ONCE),
    'f2.txt': refusal(400, 'content_filter'),
    'f4.txt': { status: 403, body: '<html>Blocked by the firewall</html>', headers: AT_ONCE },
    'f6.txt': refusal(422, 'unprocessable'),
  }
  const { report, readings } = await changeOf(buggyFiles(8)).review(
    reading(request => faults[fileOf(request)!] ?? honestReviewer(request)),
    { ...FILE_BY_FILE, concurrency: 1 },
  )
  expect(report.status).toBe('partial')
  expect(titles(report)).toEqual(['Bug n1', 'Bug n3', 'Bug n5', 'Bug n7'])
  expect(Object.keys(failures(report))).toEqual(Object.keys(faults))
  expect(failures(report)['f2.txt']).toContain('content filter')
  expect(readings.filter(request => fileOf(request) === 'f2.txt')).toHaveLength(1)
})

test('a server that is down is not asked again and again for every file', async () => {
  const { report, requests } = await changeOf(buggyFiles(20)).review(() => refusal(503, 'down', AT_ONCE), {
    ...FILE_BY_FILE,
    concurrency: 1,
  })
  expect(report).toMatchObject({ status: 'failed', reason: expect.stringContaining('503') })
  expect(requests).toHaveLength(3 * 6 + 17)
})

test('a hang, a reply cut short and an empty reply are tried again, and each is paid for', async () => {
  const faults = [{ hang: true as const }, { cutJson: true as const }, { text: '', usage: { outputTokens: 700 } }]
  const { report, requests } = await changeOf(buggyFiles(1)).review(
    request => faults.shift() ?? { ...honestReviewer(request), usage: { inputTokens: 1, outputTokens: 1 } },
    { 'request-timeout': 2 },
  )
  expect([report.status, titles(report)]).toEqual(['complete', ['Bug n0']])
  expect(report.usage.requests).toBe(requests.length)
  expect(report.usage.outputTokens).toBe(702)
  expect(report.usage.inputTokens).toBeGreaterThan((2.4 * JSON.stringify(requests[0]?.body).length) / 4)
})

test('a reply that spends the output limit on thinking is counted, and not paid for again', async () => {
  const usage = { inputTokens: 1500, outputTokens: 16_384 }
  const { report } = await changeOf(buggyFiles(1)).review(() => ({ truncated: true, usage }))
  expect(report.usage).toMatchObject({ requests: 1, ...usage })
  expect(failures(report)).toEqual({ 'f0.txt': expect.stringContaining('`max-output-tokens`') })
})

// With the small budget, the other workers are waiting for their share of it when the refusal comes.
test.each([
  { workers: 4, 'token-budget': 1_000_000 },
  { workers: 1, 'token-budget': 30_000 },
])('one Retry-After holds back every worker (%o)', async ({ workers, ...budget }) => {
  const underWay = Promise.withResolvers<void>()
  const state = { seen: 0, closedUntil: 0, tooEarly: 0 }
  const { report } = await changeOf(buggyFiles(5)).review(
    async request => {
      if (Date.now() < state.closedUntil) state.tooEarly++
      if (++state.seen < workers) await underWay.promise
      else if (state.seen === workers) {
        state.closedUntil = Date.now() + 2000
        void sleep(1000).then(() => underWay.resolve())
        return refusal(429, 'rate_limit_exceeded', { 'retry-after': '2' })
      }
      return honestReviewer(request)
    },
    { ...FILE_BY_FILE, ...budget, concurrency: 4 },
  )
  expect(state.tooEarly).toBe(0)
  expect([report.status, report.findings.length]).toEqual(['complete', 5])
})

test('a rate limit that outlasts the time limit ends the run at once, and finished work is kept', async () => {
  const { report, readings } = await changeOf(buggyFiles(4)).review(
    reading(request =>
      fileOf(request) === 'f0.txt' ? honestReviewer(request) : refusal(429, 'daily', { 'retry-after': '7200' }),
    ),
    { ...FILE_BY_FILE, concurrency: 1 },
  )
  expect(report).toMatchObject({ status: 'partial', reason: expect.stringMatching(/`time-limit`.*429/) })
  expect([titles(report), readings.length]).toEqual([['Bug n0'], 2])
})

test.for(PROTOCOLS)(
  'a whole finding in a %s stream that breaks is kept once, whatever the retry does',
  async protocol => {
    const bug = claim('f0.txt', 1, 'value = 0', { severity: 'critical', title: 'Whole' })
    const cut = `{"findings": [${JSON.stringify(bug)}, {"path": "f0.txt", "severity": "high", "title": "Half", "mess`
    const after = (first: Answer, retry: Script): Script => {
      const answers = [first]
      return reading(request => answers.shift() ?? retry(request))
    }
    // The padding puts the whole finding in the first piece of the stream.
    const text = cut.padEnd(cut.length * 4, 'a')
    const runs = await changeOf(buggyFiles(1)).reviewEach(
      [
        after({ ...call('task_done', cut), breaks: { how: 'end' } }, request => finish(request, [])),
        after({ text, breaks: { how: 'error', after: 0.66 } }, request =>
          finish(request, [{ ...bug, message: 'Reworded.' }]),
        ),
        after({ text, breaks: { how: 'end', after: 0.66 } }, () => refusal(500, 'server_error', AT_ONCE)),
      ],
      { protocol },
    )
    expect(runs.map(({ report }) => [report.status, titles(report), report.dropped])).toEqual([
      ['complete', ['Whole'], []],
      ['complete', ['Whole'], []],
      ['partial', ['Whole'], []],
    ])
  },
)
