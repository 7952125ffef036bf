import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { showProgress } from '../../../src/cli/lab/progress.ts'
import { MEMORY_PATH } from '../../../src/domain/example.ts'
import type { BacktestScores } from '../../../src/lab/backtest/scores.ts'
import { captured } from '../../cli/in-process.ts'
import { serverFor } from '../../support/model-server-fixture.ts'
import type { Answer, Script, SeenRequest } from '../../support/model-server.ts'
import { TestRepo } from '../../support/repo.ts'
import { honestReviewer } from '../../support/scripted-reviewer.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { runInProcess } from '../in-process.ts'

const KEY = 'own-key-that-must-stay-hidden'
const PASSWORD = ['x9Qm', '2LrT', '7vKp', '4Zs8'].join('')
const stepOf = ({ prompt }: SeenRequest) =>
  prompt.includes('<fix_diff>') ? 'confirm' : prompt.includes('<bug>') ? 'judge' : 'review'

/** Confirms the "case" that a fix's message names, and counts a comment that names the same case as a catch. */
function honestModel(request: SeenRequest): Answer {
  const [step, name] = [stepOf(request), /(\w+) case/.exec(request.prompt)?.[1]]
  if (step === 'review') return honestReviewer(request)
  const comments = [...request.prompt.matchAll(/^(\d+)\. (.*)/gm)]
  const verdicts = comments.map(([, id, text]) => ({ id, verdict: text!.includes(`${name} case`) ? 'caught' : 'no' }))
  const confirmation = name
    ? { verdict: 'confirmed', reason: 'Yes.', note: `The \x1b[2J ${name} case fails.`, path: 'cart.sh', from_line: 1 }
    : { verdict: 'no-bug', reason: 'It only tidies.' }
  return { text: JSON.stringify(step === 'judge' ? { verdicts } : confirmation) }
}

async function setUp(script: Script = honestModel) {
  const folder = temporaryFolder()
  const repo = new TestRepo(path.join(folder, 'shop'))
  repo.commit({ 'start.sh': 'start\n' })
  const secrets = { '.env': 'A=WITHHELD\n', 'private.sh': 'WITHHELD\n', 'own/a.sh': 'WITHHELD\n' }
  repo.commit({ 'cart.sh': 'a # BUG empty\n', ...secrets }, `Add the cart (#1)\n\nIt sets WITHHELD`)
  repo.commit({ 'pay.sh': 'charge twice\n' }, `Add payment (#2)\n\nTested with ${KEY}`)
  repo.commit({ 'tidy.sh': 'x\n' }, 'Add x (#3)')
  repo.commit({
    'AGENTS.md': 'LATER rule\n',
    '.github/plumbline.yml': '[',
    '.opencodereview/rule.json': '{',
    [MEMORY_PATH]: '{',
  })
  const fixed = { 'cart.sh': `LATER ${KEY}\n`, 'private.sh': 'WITHHELD too\n' }
  repo.commit(fixed, 'LATER: mend the empty case\n\nRegression in #1')
  repo.commit(
    { 'pay.sh': `LATER\npassword="${PASSWORD}"\n` },
    `LATER: stop using ${PASSWORD} and ${KEY} to mend the double case\n\nRegression in #2`,
  )
  repo.commit({ 'tidy.sh': 'y\n' }, 'Tidy\n\nBroken by #3')
  repo.commit({
    '.github/plumbline.yml': 'exclude: [private.sh]\n',
    '.opencodereview/rule.json': '{"exclude": ["own/**"]}',
  })
  const server = await serverFor(script)
  const env = { PLUMBLINE_MODEL: 'm', PLUMBLINE_BASE_URL: server.url, PLUMBLINE_API_KEY: KEY }
  async function run(args: string, command = 'backtest') {
    const before = server.requests.length
    const result = await runInProcess([command, '--out', 'out', '--effort', 'fast', ...args.split(' ')], {
      cwd: folder,
      env,
    })
    const sent = (step?: string) =>
      server.requests
        .slice(before)
        .filter(request => !step || stepOf(request) === step)
        .map(request => `${request.system}\n${request.prompt}`)
    return { ...result, sent, scores: () => JSON.parse(result.stdout) as BacktestScores }
  }
  const write = (name: string, text: string) => fs.writeFileSync(path.join(folder, name), text)
  return { folder, run, write, cart: 'shop-1', pay: 'shop-2' }
}

test('confirms, reviews and judges a history, hides secrets and the future, and resumes', async () => {
  const { run, folder } = await setUp()
  const estimate = await run('--repo shop --estimate')
  expect(estimate.stdout).toMatch(/about [\d,]+ tokens .*to confirm 3 changes.*to review 3 changes/)
  expect(estimate.sent()).toEqual([])

  const { code, stdout, stderr, sent } = await run('--repo shop')
  expect(stderr).toMatch(/^Estimated spend[^]*3 of 3 done/)
  expect(code).toBe(0)
  expect(stdout).toMatch(
    /Bug +The empty case fails.\n +Fix +\w{10} LATER: mend the empty case\n +m-fast +caught: cart.sh:1 /,
  )
  expect(stdout).toMatch(/stop using \[MASKED\] and \[MASKED.* the double case\n +m-fast +missed\n/)
  expect(stdout).toMatch(
    /Model +m\nEffort +fast\nCaught +1 of 2\nShare, with 95% interval +50% \[9 to 91\]\nComments per change +0.5/,
  )
  expect(stdout).toMatch(
    /1 link rejected \(1 no-bug\)[^]*judged by the model that reviewed[^]*model-labelled[^]*may remember/,
  )
  expect([sent('confirm').length, sent('judge').length]).toEqual([3, 1])
  expect(sent('confirm').join()).toMatch(/Tested with \[MASKED/)
  expect(sent('confirm').join()).not.toContain(PASSWORD)
  expect(sent('confirm').join()).not.toContain('WITHHELD')
  expect(sent().join()).not.toMatch(new RegExp(`(?<!It sets )WITHHELD|${KEY}`))
  const stored = ['cases.json', 'confirm/shop-2.json'].map(name => fs.readFileSync(path.join(folder, 'out', name)))
  expect(stdout + stored.join()).not.toMatch(new RegExp(`${PASSWORD}|${KEY}`))
  expect(sent('review').join()).not.toContain('LATER')

  const again = await run('--repo shop')
  expect([again.stdout, again.sent()]).toEqual([stdout, []])

  const other = await run('--repo shop --only shop-1 --model n --details')
  expect(other.sent('confirm')).toHaveLength(1)
  expect(other.stdout).toMatch(/n-fast +caught: cart.sh[^]*Model +m +n\n/)
})

test('runs step by step from saved cases, and judges another tool blind in the same request', async () => {
  const { run, write, cart, pay } = await setUp()
  write('links.json', (await run('--repo shop --list --format json')).stdout)
  expect((await run('links.json --repos . --steps review')).stderr).toContain('Skipping 3 unconfirmed links')
  expect((await run('links.json --repos . --steps confirm')).code).toBe(0)
  const saved = 'out/cases.json --repos .'
  const first = await run(`${saved} --steps review --only ${cart}`)
  expect(first.code).toBe(0)
  expect(first.sent().join()).not.toMatch(/(?<!It sets )WITHHELD/)

  const early = await run(`${saved} --steps score --format json`)
  const statuses = ({ cases }: BacktestScores, name: string) =>
    [cart, pay].map(id => cases.find(one => one.id === id)?.runs[name]?.status)
  expect([early.code, statuses(early.scores(), 'm-fast')]).toEqual([3, ['unjudged', 'not reviewed']])
  expect(early.scores().runs[0]).toMatchObject({ scored: 0, share: null })

  await run(`${saved} --steps review --only ${pay} --language French`)
  const finding = (message: string) => ({ path: 'elsewhere.sh', startLine: 90, message })
  const other = [
    { pullRequest: cart, findings: [finding('The empty case.')], incomplete: 'It timed out.', inputTokens: 5 },
    { pullRequest: pay, findings: [finding('The double case.')], inputTokens: 70, seconds: 4 },
  ]
  write('other.json', JSON.stringify(other))
  const judged = await run(`${saved} --steps judge --findings rival=other.json --format json`)
  expect(judged.sent()).toHaveLength(2)
  expect(judged.sent().join()).not.toMatch(/rival|m-fast|plumbline/i)
  expect(statuses(judged.scores(), 'm-fast')).toEqual(['caught', 'missed'])
  expect(statuses(judged.scores(), 'rival')).toEqual(['caught', 'caught'])
  const rival = {
    caught: 2,
    scored: 2,
    common: { alone: 1, scored: 2 },
    totalTokens: 75,
    medianTokens: 70,
    medianSeconds: 4,
  }
  expect(judged.scores().runs[1]).toMatchObject(rival)
  expect([judged.code, judged.stderr]).toEqual([
    3,
    expect.stringMatching(/m-fast mixes reviews that differ in their settings[^]*rival has 1 incomplete review/),
  ])

  const bench = await run(`${saved} --steps review --only shop-1 --name third`, 'bench')
  expect([bench.code, bench.stderr]).toEqual([0, expect.stringContaining('shop-1: 1 finding')])
})

test('an answer that skips a comment or lacks a note decides nothing', async () => {
  const { run, cart, pay } = await setUp(request => {
    if (stepOf(request) === 'judge') return { text: '{"verdicts": []}' }
    const lacksNote = stepOf(request) === 'confirm' && request.prompt.includes('double case')
    return lacksNote ? { text: '{"verdict": "confirmed", "reason": "Yes."}' } : honestModel(request)
  })
  const { code, scores } = await run(`--repo shop --only ${cart},${pay} --format json`)
  expect(code).toBe(3)
  expect(scores()).toMatchObject({ cases: [{ runs: { 'm-fast': { status: 'unjudged' } } }], unconfirmed: [pay] })
})

test('on a terminal, the bar is redrawn below each line and removed at the end', async () => {
  const written: string[] = []
  const { stderr } = await captured(async () => {
    const progress = showProgress(2, { isTTY: true, write: text => written.push(text) })
    progress.advance()
    progress.log('A line')
    progress.stop()
  })
  expect(stderr).toBe('A line\n')
  expect(written.slice(-2)).toEqual([expect.stringMatching(/\[#{15}-{15}\] 1 of 2 changes$/), '\r\x1b[K'])
})
