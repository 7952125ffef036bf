import fs from 'node:fs'
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { LENSES } from '../../src/domain/finding.ts'
import { reportSchema } from '../../src/domain/report.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import type { Script } from '../support/model-server.ts'
import { runCli } from '../support/run.ts'
import { sarifErrors } from '../support/sarif.ts'
import { honestReviewer, plantedBugs } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { folderWith, lines, plumbline, repoWith, review } from './in-process.ts'

function cart() {
  const repo = repoWith()
  repo.write({ 'cart.js': 'let total = 0\ntotal -= price // BUG:high sign\n' })
  return repo
}

const TEXT = ['--format', 'text']
const COLOUR = { FORCE_COLOR: '1' }

test('as a process it takes the model from the environment, prints the finding and leaves no scratch files', async () => {
  const [{ url }, scratch] = [await serverFor(honestReviewer, { apiKey: 'local-key' }), temporaryFolder()]
  const env = { PLUMBLINE_MODEL: 'm', PLUMBLINE_BASE_URL: url, PLUMBLINE_API_KEY: 'local-key', TMPDIR: scratch }
  const { code, stdout, stderr } = await runCli(['review', '--fail-on', 'high'], { cwd: cart().dir, env })
  expect(code, stderr).toBe(1)
  for (const part of ['cart.js:2', 'Bug sign', 'total -= price', 'Review complete']) expect(stdout).toContain(part)
  expect(stdout).toBe(stripVTControlCharacters(stdout))
  expect(stderr).toContain('`fail-on: high` is reached by 1 finding.')
  expect(fs.readdirSync(scratch)).toEqual([])
})

test('JSON and SARIF go to standard output alone, or to files', async () => {
  const [repo, out] = [cart(), temporaryFolder()]
  const read = (name: string) => fs.readFileSync(path.join(out, name), 'utf8')
  const sarif = JSON.parse((await review(repo, ['--format', 'sarif'])).stdout)
  expect([sarifErrors(sarif), sarif.runs[0].results.length]).toEqual([[], 1])

  const files = [
    '--output',
    `${out}/new/review.txt`,
    '--report-file',
    `${out}/r.json`,
    '--sarif-file',
    `${out}/r.sarif`,
  ]
  const { stdout, stderr } = await review(repo, [...TEXT, ...files], honestReviewer, COLOUR)
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('Review complete: 1 finding')])
  expect(read('new/review.txt')).toContain('Bug sign')
  expect(read('new/review.txt')).not.toContain('\x1b')
  expect(reportSchema.parse(JSON.parse(read('r.json'))).findings).toMatchObject([{ path: 'cart.js', startLine: 2 }])
  expect(JSON.parse(read('r.sarif')).runs[0].results).toEqual(sarif.runs[0].results)
})

test('FORCE_COLOR turns colour on, and NO_COLOR wins', async () => {
  const repo = cart()
  expect((await review(repo, TEXT, honestReviewer, COLOUR)).stdout).toContain('\x1b[')
  expect((await review(repo, TEXT, honestReviewer, { ...COLOUR, NO_COLOR: '1' })).stdout).not.toContain('\x1b')
})

test('the exit code tells findings from an unfinished review, and findings win', async () => {
  const repo = cart()
  repo.write({ 'refused.js': 'x\n' })
  const refusing: Script = request =>
    request.prompt.includes('### refused.js') ? { status: 400 } : honestReviewer(request)
  const codeWith = async (...args: string[]) => (await review(repo, ['--effort', 'paper', ...args], refusing)).code
  expect(await codeWith()).toBe(3)
  expect(await codeWith('--fail-on', 'high')).toBe(1)
  expect(await codeWith('--fail-on', 'critical', '--no-fail-on-incomplete')).toBe(0)
})

test('Ctrl-C prints what was found, and says that the review is unfinished', async () => {
  const [repo, scratch] = [cart(), temporaryFolder()]
  repo.write({ 'later.js': 'y\n' })
  let interrupt = () => false
  const { url } = await serverFor(request => {
    if (request.turn === 1) return { calls: [{ name: 'code_comment', arguments: { findings: plantedBugs(request) } }] }
    interrupt()
    return { hang: true }
  })
  const { code, stdout } = await runCli(['review', '--model', 'm', '--base-url', url], {
    cwd: repo.dir,
    env: { TMPDIR: scratch },
    onSpawn: child => (interrupt = () => child.kill('SIGINT')),
  })
  expect(code).toBe(3)
  for (const part of ['Bug sign', '2 of 2 files were not reviewed', 'cancelled']) expect(stdout).toContain(part)
  expect(fs.readdirSync(scratch)).toEqual([])
})

test('Ctrl-C while the change is being read leaves no copy of it behind', async () => {
  const [repo, scratch] = [cart(), temporaryFolder()]
  // A clean filter runs while the work is read. This one interrupts the command, whose id is in a file.
  const pidFile = path.join(folderWith({ pid: '' }), 'pid')
  repo.write({ '.gitattributes': 'cart.js filter=interrupt\n' })
  repo.git('config', 'filter.interrupt.clean', `kill -INT $(cat ${pidFile}); sleep 1; cat`)
  const { code } = await runCli(['plan'], {
    cwd: repo.dir,
    env: { TMPDIR: scratch },
    onSpawn: child => fs.writeFileSync(pidFile, String(child.pid)),
  })
  expect([code, fs.readdirSync(scratch)]).toEqual([130, []])
})

test("plan shows each file's fate, tokens and rules, and warns when the budget is too small", async () => {
  const repo = repoWith()
  repo.write({ 'src/a.js': lines(20), 'yarn.lock': 'x\n' })
  const { stdout } = await plumbline(['plan', '--repo', repo.dir, '--token-budget', '1,000'])
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^Fate +File +Tokens +Rules, or reason$/),
    expect.stringMatching(/^bundle 1 +src\/a\.js +\d+ +built-in\/javascript\.md$/),
    expect.stringMatching(/^skipped +yarn\.lock +lockfile$/),
    '',
    expect.stringMatching(/^1 file to review in 1 bundle, 1 skipped\. .* [\d,]+ tokens\.$/),
    expect.stringContaining('Raise `token-budget`'),
    '',
  ])
})

test('shards leave the exit code to `merge`, which goes by the settings file unless a flag says otherwise', async () => {
  const [repo, { url }, folder] = [cart(), await serverFor(honestReviewer), temporaryFolder()]
  repo.write({ '.github/plumbline.yml': 'fail-on: high\n' })
  const reports = [1, 2].map(shard => path.join(folder, `${shard}.json`))
  for (const [index, file] of reports.entries()) {
    const args = ['review', '--repo', repo.dir, '--shard', `${index + 1}/2`, '--report-file', file]
    expect((await plumbline(args, { PLUMBLINE_MODEL: 'm', PLUMBLINE_BASE_URL: url })).code).toBe(0)
  }
  expect((await plumbline(['merge', ...reports])).code).toBe(1)
  const ofFolder = ['merge', folder, '--fail-on', 'none', '--report-file', path.join(folder, 'all.json')]
  for (const _ of [1, 2]) expect((await plumbline(ofFolder)).code).toBe(0)
  fs.writeFileSync(reports[0]!, '')
  const { code, stdout, stderr } = await plumbline(ofFolder)
  expect([code, (stdout + stderr).match(/shard 1 is missing/g)?.length]).toEqual([3, 1])
})

test('a missing key, a wrong name in `models`, and `models` that go unused are each named', async () => {
  const { url } = await serverFor(
    request => (request.body.model === 'nope' ? { status: 404 } : honestReviewer(request)),
    { apiKey: 'local-key' },
  )
  const run = async (...args: string[]) =>
    (await plumbline(['review', '--repo', cart().dir, '--format', 'json', '--model', 'm', '--base-url', url, ...args]))
      .stdout
  expect(await run()).toContain('No `api-key` was given')
  const seated = ['--api-key', 'local-key', '--models', 'security=nope']
  expect(await run(...seated, '--effort', 'deep')).toContain('`security` in `models`')
  expect(await run(...seated)).toContain('`effort: standard` does not use security in `models`')
})

test("`plan` counts each of a panel's requests, and says when a memory on disk goes unused", async () => {
  const repo = cart()
  repo.commit({})
  repo.write({ '.github/plumbline-memory.jsonl': '' })
  const plan = async (effort: string) =>
    JSON.parse(
      (await plumbline(['plan', '--repo', repo.dir, '--to', 'HEAD', '--format', 'json', '--effort', effort])).stdout,
    )
  const [standard, deep] = [await plan('standard'), await plan('deep')]
  expect(deep.estimatedTokens).toBe(LENSES.length * standard.estimatedTokens)
  expect(standard.notes).toEqual([expect.stringContaining('plumbline-memory.jsonl was not used')])
})

test('a retry is told on standard error, as one harmless line', async () => {
  const busy = { status: 503, headers: { 'retry-after': '0' }, body: { error: { message: 'Busy\n::error::now' } } }
  const faults = [busy]
  const { stderr, report } = await review(cart(), [], request => faults.shift() ?? honestReviewer(request))
  expect(report.status).toBe('complete')
  expect(stderr).toMatch(/503.*Busy.*now/)
})
