import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { serverFor } from '../../support/model-server-fixture.ts'
import { GIT_ENV } from '../../support/repo.ts'
import { ROOT, runCli } from '../../support/run.ts'
import { auditedLines, honestModel, REPOS, setUpBench, stepOf, valuesOf } from './setup.ts'

const peerComment = (file: string, line: number, name: string) => ({
  path: file,
  start_line: line,
  end_line: line,
  content: `Here the ${name} case breaks.`,
  severity: 'high',
})

test('reviews, then grades a second tool beside it, blind and without asking anything twice', async () => {
  const { bench, write } = await setUpBench(request =>
    stepOf(request) === 'review' && request.turn === 1
      ? { calls: [{ name: 'code_search', arguments: { pattern: 'LATER|kept' } }] }
      : honestModel(request),
  )
  const first = await bench(REPOS, { PLUMBLINE_API_KEY: 'reviewer-key' })
  expect(first.code, first.stderr).toBe(0)
  expect(first.stdout).toMatch(/^SEM-F1 +57\.1% \[0\.0 to 66\.7\]$/m)
  const seen = first.requests.map(request => request.system + request.prompt).join()
  for (const text of ['echo kept', 'Add the cart', 'Take payments']) expect(seen).toContain(text)
  expect(seen).not.toMatch(/LATER (fix|rule)|Add payment/)

  const summary = { input_tokens: 90_000, output_tokens: 1000 }
  const comments = [peerComment('cart.sh', 1, 'empty'), peerComment('cart.sh', 2, 'ghost')]
  write('peer/shop-1.json', { status: 'complete', summary, comments })
  write('peer/shop-12.json', { status: 'complete', summary, comments: [peerComment('pay.sh', 1, 'double')] })
  const judge = await serverFor(honestModel)
  const flags = ['--findings', 'peer=peer', '--against', 'peer', '--judge-base-url', judge.url, '--format', 'json']
  const second = await bench([...REPOS, ...flags], { PLUMBLINE_API_KEY: 'reviewer-key' })
  expect(second.code, second.stderr).toBe(0)
  expect(second.requests).toEqual([])
  expect(judge.requests.map(stepOf).sort()).toEqual(['audit', 'audit', 'judge', 'judge'])
  expect(JSON.stringify(judge.requests)).not.toMatch(/reviewer-key|peer|plumbline-bench/)
  const audit = judge.requests.find(request => stepOf(request) === 'audit' && request.prompt.includes('ghost'))!
  expect(audit.prompt).toContain('overflow (defect): cart.sh:9 Bug overflow. The overflow case fails.')
  expect(
    auditedLines(audit)
      .map(line => line.slice(3))
      .sort(),
  ).toEqual(['cart.sh:1 Here the empty case breaks.', 'cart.sh:2 Here the ghost case breaks.'])

  const [peer, own] = JSON.parse(second.stdout).runs
  expect(valuesOf(own.overall)).toMatchObject({
    pullRequests: 2,
    findings: 3,
    inline: 1,
    matched: 2,
    precision: 2 / 3,
    recall: 2 / 4,
    semF1: 4 / 7,
    defectPrecision: 1 / 2,
    defectRecall: 1 / 3,
    defects: 2,
    pooledRecall: 2 / 3,
    defectsInline: 1 / 2,
    falseOrNoise: 0,
    requests: first.requests.filter(request => !['judge', 'audit'].includes(stepOf(request))).length,
  })
  expect(valuesOf(peer.overall)).toMatchObject({
    matched: 2,
    falseOrNoiseInline: 1 / 3,
    tokens: 182_000,
    requests: null,
  })
  expect(valuesOf(own.byLanguage.Go)).toMatchObject({ findings: 0, recall: 0, precision: null, longestChains: 2 })
  const ratios = own.pullRequests.map(one => 91_000 / (one.inputTokens + one.outputTokens))
  expect(valuesOf(own.compared)).toEqual({
    pullRequests: 2,
    semF1Ratio: 1,
    defectsDifference: 0,
    medianTokenRatio: (ratios[0] + ratios[1]) / 2,
  })

  const details = await bench(['--steps', 'score', '--details'], { PLUMBLINE_MODEL: '', PLUMBLINE_BASE_URL: '' })
  expect(details.code, details.stderr).toBe(0)
  expect(details.stdout).toContain('[defect empty, medium, inline, matched] cart.sh:1 Bug empty.')
  expect(details.stdout).toContain('[missed defect double, found by peer] pay.sh:1 Here the double case breaks.')
  expect(details.stdout).toContain('[missed reference, Code Defect] cart.sh:7 Mind the overflow case.')
})

test('a review with a failed pass is incomplete and is tried again, and a changed setting pays only for what changed', async () => {
  let isBroken = true
  const { bench } = await setUpBench(request =>
    isBroken && stepOf(request) === 'reflection' ? { text: 'Looks fine.' } : honestModel(request),
  )
  const reviewing = [...REPOS, '--steps', 'review', '--only', 'shop-1']
  const broken = await bench(reviewing)
  expect(broken.code).toBe(3)
  expect(broken.stdout).toMatch(/Note: plumbline is incomplete on shop-1.*Reflection/)
  expect(broken.stdout).toContain('Note: plumbline awaits the judge step on: shop-1.')
  expect(broken.stdout).toMatch(/^SEM-F1 +-$/m)

  isBroken = false
  const mended = await bench(reviewing)
  expect(mended.code, mended.stderr).toBe(0)
  expect(mended.requests.map(stepOf)).toContain('reflection')

  const changed = await bench([...reviewing, '--without', 'reflection'])
  expect(changed.stderr).toContain('shop-1: reviewing again, as its settings')
  expect(changed.requests).toEqual([])
  expect(changed.stdout).toMatch(/^Requests +1$/m)
})

test("fetches into a cache, shares a folder between processes, and counts a panel's calls as one link", async () => {
  const { bench, folder, repo, write } = await setUpBench()
  repo.git('config', 'uploadpack.allowAnySHA1InWant', 'true')
  write('gitconfig', `[url "${folder}/repos/"]\ninsteadOf = https://forge.invalid/\n`)
  const env = { GIT_CONFIG_GLOBAL: path.join(folder, 'gitconfig'), XDG_CACHE_HOME: path.join(folder, 'cache') }
  const deep = ['--steps', 'review', '--effort', 'deep', '--concurrency', '1', '--format', 'json']
  const both = await Promise.all(['shop-1', 'pull/12'].map(only => bench([...deep, '--only', only], env, runCli)))
  expect(both.map(({ code, stderr }) => code && stderr)).toEqual([0, 0])

  const [cart, pay] = both.map(({ stdout }) => JSON.parse(stdout).runs[0].pullRequests[0])
  // The commentators, the critic and reflection. With no findings, the commentators alone.
  expect([cart.longestChain, pay.longestChain]).toEqual([3, 1])
  expect(pay.requests).toBeGreaterThan(1)
  expect(fs.readdirSync(path.join(folder, 'out/runs/plumbline'))).toEqual(['shop-1.json', 'shop-12.json'])
})

test('the auditor sees no file that a flag, a rule file or the settings file excludes', async () => {
  const { bench, write, repo, entries, folder } = await setUpBench()
  const source_commit = repo.commit({ '.github/plumbline.yml': 'exclude: private/**\n' })
  const target_commit = repo.commit({
    'a.sh': 'a # BUG empty\n',
    'private/b.sh': 'CLOSED\n',
    'flag/c.sh': 'CLOSED\n',
    'ruled/d.sh': 'CLOSED\n',
  })
  write('dataset.json', [{ ...entries[0], source_commit, target_commit }])
  write('rule.json', { exclude: ['ruled/**'], rules: [] })
  const { requests } = await bench([...REPOS, '--exclude', 'flag/**', '--rules', path.join(folder, 'rule.json')])
  expect(requests.map(stepOf)).toContain('audit')
  expect(JSON.stringify(requests)).not.toContain('CLOSED')
})

test('says what is missing, and stops at a wrong key', async () => {
  const { bench, write } = await setUpBench(() => ({ status: 401 }))
  write('list.json', [{ pullRequest: 'shop-12', findings: [] }])
  const partial = await bench(['--steps', 'score', '--findings', 'other=list.json'])
  expect(partial.code).toBe(3)
  expect(partial.stdout).toContain('Note: other has no result for these, and is scored without them: shop-1.')
  await expect(bench([...REPOS, '--name', 'other'])).resolves.toMatchObject({ code: 2, requests: [] })
  const wrongKey = await bench([...REPOS, '--jobs', '1'])
  expect(wrongKey.code).toBe(3)
  expect(wrongKey.requests).toHaveLength(1)
  expect(wrongKey.stdout).toBe('')
})

test("the filters script counts what reflection removes of a dataset's comments", async () => {
  const { folder, env } = await setUpBench(request =>
    request.prompt.includes('double case')
      ? { text: '{"remove": [{"id": 1, "reason": "Once."}]}' }
      : honestModel(request),
  )
  const args = [path.join(ROOT, 'scripts/benchmarks/filters.ts'), 'dataset.json', ...REPOS]
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: folder, env: { ...GIT_ENV, ...env } })
  expect(stdout).toContain('shop-12 pay.sh:1 Mind the double case.')
  expect(stdout).toMatch(/^dataset\.json +4 +4 +1$/m)
})
