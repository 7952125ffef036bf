import type { ChildProcess } from 'node:child_process'
import { expect, onTestFinished, test, vi } from 'vitest'
import type { Report } from '../../src/domain/report.ts'
import {
  buggyFiles,
  call,
  changeOf,
  failures,
  FILE_BY_FILE,
  fileOf,
  numbered,
  reading,
  titles,
} from '../support/change.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import type { Script, SeenRequest } from '../support/model-server.ts'
import { runCli } from '../support/run.ts'
import { honestReviewer, plantedBugs } from '../support/scripted-reviewer.ts'

const FILLER = numbered(60, n => `total${n} = price(${n}) * quantity`)

test('usage stays within the budget when parallel replies use all that they may, and the riskiest file is first', async () => {
  const change = changeOf({ ...buggyFiles(24, FILLER), 'z/auth.sql': `check() # BUG login\n${FILLER}` })
  // The last is a tokenizer that counts far more than the estimate and its margin.
  const cases = [
    { budget: 12_000, concurrency: 1, charactersAToken: 4, margin: 1 },
    { budget: 30_000, concurrency: 8, charactersAToken: 4, margin: 1 },
    { budget: 30_000, concurrency: 8, charactersAToken: 2, margin: 1.2 },
  ]
  for (const { budget, concurrency, charactersAToken, margin } of cases) {
    let billed = 0
    const { report } = await change.review(
      request => {
        const inputTokens = Math.ceil(JSON.stringify(request.body).length / charactersAToken)
        billed += inputTokens + request.body.max_tokens
        return { ...honestReviewer(request), usage: { inputTokens, outputTokens: request.body.max_tokens } }
      },
      { ...FILE_BY_FILE, concurrency, 'token-budget': budget, 'max-output-tokens': 2000 },
    )
    expect(report.usage.inputTokens + report.usage.outputTokens).toBe(billed)
    expect(billed).toBeLessThanOrEqual(budget * margin)
    expect(billed).toBeGreaterThan(budget * 0.7)
    expect(report).toMatchObject({ status: 'partial', reason: expect.stringContaining('`token-budget`') })
    if (concurrency === 1) expect(titles(report)).toContain('Bug login')
  }
})

test('the budget also holds for a server that counts nothing, or whose every reply breaks off', async () => {
  const change = changeOf(buggyFiles(24, FILLER))
  const scripts: Script[] = [request => ({ ...honestReviewer(request), usage: null }), () => ({ cutJson: true })]
  for (const { report, requests } of await change.reviewEach(scripts, { ...FILE_BY_FILE, 'token-budget': 10_000 })) {
    expect(JSON.stringify(requests.map(request => request.body)).length / 4).toBeLessThanOrEqual(10_000 * 1.2)
    expect(report.reason).toContain('`token-budget`')
  }
})

/** Finishes the first file. On the second it hands in a finding and then never answers again. */
const stalling = (onStall: () => void = () => {}) =>
  reading((request: SeenRequest) => {
    if (fileOf(request) === 'f0.txt') return honestReviewer(request)
    if (request.turn === 1) return call('code_comment', { findings: plantedBugs(request) })
    onStall()
    return { hang: true }
  })

function expectKept(report: Report, reason: string) {
  expect(report).toMatchObject({ status: 'partial', reason: expect.stringContaining(reason) })
  expect(titles(report)).toEqual(['Bug n0', 'Bug n1'])
  expect(Object.keys(failures(report))).toEqual(['f1.txt', 'f2.txt'])
}

test('at the time limit, what was found is kept as a partial review', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const settings = { ...FILE_BY_FILE, concurrency: 1, 'time-limit': 1 }
  const script = stalling(() => vi.advanceTimersByTime(60_000))
  expectKept((await changeOf(buggyFiles(3)).review(script, settings)).report, '`time-limit`')
})

test('on SIGTERM, the command prints what was found as partial', async () => {
  let child: ChildProcess | undefined
  const { url } = await serverFor(stalling(() => child?.kill('SIGTERM')))
  const flags = '--from HEAD~1 --to HEAD --effort paper --concurrency 1 --format json --model m'.split(' ')
  const { code, stdout } = await runCli(['review', ...flags, '--base-url', url], {
    cwd: changeOf(buggyFiles(3)).repo.dir,
    onSpawn: started => (child = started),
  })
  expect(code).toBe(3)
  expectKept(JSON.parse(stdout), 'cancelled')
})

test('a small limit on replies is not taken for a spent budget', async () => {
  const { report } = await changeOf(buggyFiles(1)).review(honestReviewer, { 'max-output-tokens': 100 })
  expect(report.status).toBe('complete')
})
