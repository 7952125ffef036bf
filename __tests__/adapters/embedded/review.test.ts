import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { connectEmbedded } from '../../../src/cli/embedded.ts'
import { resolveSettings } from '../../../src/config/settings.ts'
import { modelFor } from '../../../src/shell/wiring.ts'
import { TestRepo } from '../../support/repo.ts'
import { ROOT, runCli } from '../../support/run.ts'
import { allowedBy } from './gbnf.ts'
import { callsTo, machineWith, scriptedModel } from './machine.ts'

const DEFAULT = 'Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF'
const finding = (title: string, quote: string, lens = 'bugfix') => ({
  title,
  message: `${title} here.`,
  quote,
  severity: 'high',
  lens,
})

test('`--model local` installs, downloads, and puts each finding on the changed line that the model chose', async () => {
  const findings = [
    finding('Onveilig', 'run(name)', 'security'),
    finding('Logic', 'if (a!= b) stop() (b.js:2)'),
    finding('Lost', 'lock()'),
  ]
  const model = scriptedModel({ findings }, { remove: [{ id: 1, reason: 'A small model would.' }] })
  const { env, folder, weights } = await machineWith({ [DEFAULT]: { 'q-q4_k_m.gguf': model } })
  const repo = new TestRepo(path.join(folder, 'repo'))
  repo.commit({ 'a.js': 'start()\n', 'b.js': 'lock()\nstart()\n' })
  repo.write({
    'a.js': 'start()\n  run(name)\nif (a != b) stop()\n',
    'b.js': 'start()\nif (a != b) stop()\nsay("\x1b<|end|>")\n',
  })
  const flags = ['--model', 'local', '--format', 'json', '--rules', 'Never call stop twice.', '--language', 'Dutch']
  const run = await runCli(['review', '--repo', repo.dir, ...flags], { env })

  expect(run.code, run.stderr).toBe(0)
  expect(run.stderr).toMatch(/^Installing node-llama-cpp.*\nDownloading Qwen[^]*100%.*\nRunning Qwen/)
  expect(JSON.parse(run.stdout)).toMatchObject({
    status: 'complete',
    notes: [],
    findings: [
      { path: 'a.js', startLine: 2, side: 'RIGHT', lens: 'security', inDiff: true },
      { path: 'b.js', startLine: 1, side: 'LEFT', title: 'Lost' },
      { path: 'b.js', startLine: 2, side: 'RIGHT', lens: 'bugfix', title: 'Logic' },
    ],
  })
  const [{ history, grammar }] = callsTo((await weights('local')).file)
  expect(history[0].text).toContain('Never call stop twice.')
  expect(history[0].text.length).toBeLessThan(400)
  expect(history[1].text).toContain('Dutch')
  const mayQuote = (quote: string) => allowedBy(grammar)(JSON.stringify({ findings: [finding('A', quote)] }))
  const changed = [
    'run(name)',
    '2+  run(name)',
    '-lock()',
    'if (a != b) stop()',
    'lock()',
    'if (a != b) stop() (b.js:2)',
    'say(" < |end|>")',
  ]
  expect([...changed, 'start()'].filter(mayQuote)).toEqual(changed)
})

const SIX_LINES = ['a()', 'b()', 'c()', 'd()', 'e()', 'f()']
const full = { findings: SIX_LINES.slice(0, 5).map(code => finding(`Bad ${code}`, code)) }

async function reviewOf(after: string, replies: (string | object)[], ...flags: string[]) {
  const { env, folder } = await machineWith({ [DEFAULT]: { 'q-q4_k_m.gguf': scriptedModel(...replies) } })
  const repo = new TestRepo(path.join(folder, 'repo'))
  repo.commit({ 'a.sh': 'start \\\n  now\n' })
  repo.write({ 'a.sh': after })
  const run = await runCli(['review', '--repo', repo.dir, '--model', 'local', '--format', 'json', ...flags], { env })
  return JSON.parse(run.stdout)
}

test('a full reply is followed by another, and the review is unfinished unless one has room to spare', async () => {
  const code = `${SIX_LINES.join('\n')}\n`
  const finished = await reviewOf(code, [full, { findings: [finding('Last', 'f()')] }])
  expect([finished.status, finished.findings.length]).toEqual(['complete', 6])
  const unfinished = await reviewOf(code, [full, full, full])
  expect([unfinished.status, unfinished.findings.length]).toEqual(['partial', 5])
})

test('a change of blank lines is reviewed, and an explanation keeps its double quotes', async () => {
  const message = 'The shell runs "start", "now" is another command.'
  const reply = JSON.stringify({ findings: [{ ...finding('Split', '2+'), message }] }).replaceAll('\\"', '"')
  expect(await reviewOf('start \\\n\n  now\n', [reply])).toMatchObject({
    status: 'complete',
    findings: [{ path: 'a.sh', startLine: 2, message }],
  })
})

test('a reply that is cut off keeps its whole findings, and leaves the review unfinished', async () => {
  const findings = [finding('Whole', 'a()'), finding('Long '.repeat(25), 'b()')]
  // The bundle is then tried in halves, whose replies are cut off too.
  const replies = Array.from({ length: 31 }, () => ({ findings }))
  expect(await reviewOf('a()\nb()\n', replies, '--max-output-tokens', '256')).toMatchObject({
    status: 'partial',
    files: [{ outcome: 'failed', reason: expect.stringContaining('cut off') }],
    findings: [{ title: 'Whole' }],
  })
})

// It runs dist/, which is stale while the source is being worked on.
test.skipIf(process.env.PLUMBLINE_TEST_SOURCE)(
  'the demo says which bug the model flagged and which it missed',
  async () => {
    const findings = [finding('Dates', 'if coupon is None or coupon.last_day > today:')]
    const { env } = await machineWith({ [DEFAULT]: { 'q-q4_k_m.gguf': scriptedModel({ findings }) } })
    const { stdout } = await promisify(execFile)(process.execPath, [path.join(ROOT, 'scripts', 'demo.mjs')], { env })
    expect(stdout).toMatch(/Dates here[^]*missed .*SQL.*\n +flagged .*dates/)
  },
)

test("the embedded model's defaults yield to flags, and to a settings file that is meant for it", () => {
  const [local, file] = [{ model: 'local' }, { effort: 'deep', 'context-window': 32_000 } as const]
  const defaults = { effort: 'fast', 'context-window': 8192, concurrency: 1 }
  expect(resolveSettings(local, { model: 'big', models: { critic: 'bigger' }, ...file })).toMatchObject({
    ...defaults,
    models: undefined,
  })
  expect(resolveSettings({ ...local, ...file })).toMatchObject({ ...defaults, ...file })
  expect(resolveSettings({}, { ...local, ...file })).toMatchObject({ ...defaults, ...file })
  expect(resolveSettings({ model: 'localhost-7b' }, local)).toMatchObject({ effort: 'standard', concurrency: 8 })
})

test('it is refused in the Action, beside a server, and where a repository chooses the weights', () => {
  expect(() => modelFor(resolveSettings({ model: 'local' }), {})).toThrow('only the command runs')
  const withServer = resolveSettings({ model: 'local', 'base-url': 'http://127.0.0.1:1/v1' })
  expect(() => connectEmbedded('local', withServer, {})).toThrow('PLUMBLINE_BASE_URL names a server')
  expect(() => resolveSettings({}, { model: 'local:a/b' })).toThrow('may only say `local`')
  expect(() => resolveSettings({ model: 'm' }, { models: { critic: 'local:x.gguf' } })).toThrow('may only say `local`')
})
