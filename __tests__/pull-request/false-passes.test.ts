// Ways in which an earlier finding, or its dismissal, could let a later bug through the gate.
import { expect, test } from 'vitest'
import { mergeReports } from '../../src/app/merge.ts'
import type { Answer, SeenRequest } from '../support/model-server.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { addedLines, claim, finish, honestReviewer, passOf } from '../support/scripted-reviewer.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { lines } from './visible-comments.ts'

const json = (value: object): Answer => ({ text: JSON.stringify(value) })

const scripted = (answers: Record<string, (request: SeenRequest) => Answer>) => (request: SeenRequest) =>
  (answers[passOf(request)] ?? honestReviewer)(request)

const flagging = (code: string, describe: (request: SeenRequest) => object) =>
  scripted({
    review: request =>
      finish(
        request,
        addedLines(request)
          .filter(({ text }) => text.includes(code))
          .map(({ path, line, text }) => claim(path, line, text, describe(request))),
      ),
  })

const nothingFixed = ({ prompt }: SeenRequest) =>
  json({ verdicts: [...prompt.matchAll(/^(\d+)\. \S+\.js/gm)].map(([, id]) => ({ id: Number(id), fixed: false })) })

testOnBothForges('a command that dismissed a finding does not dismiss a later one on the same code', async forge => {
  const log = (...body: string[]) => lines('function log(x) {', '  console.log(x)', ...body, '}')
  const script = flagging('return true', ({ prompt }) =>
    prompt.includes('isAdmin') ? { severity: 'critical', title: 'Everyone is admin' } : { severity: 'low' },
  )
  const { run, pull } = await inProcessScenario({ forge, script, head: { 'a.js': log('  return true') } })
  pull.comment('mia', `/plumbline dismiss ${(await run()).report.findings[0]!.fingerprint}`)
  expect((await run()).report.findings).toMatchObject([{ state: 'dismissed' }])
  await run({ 'a.js': log() })

  const pushed = await run({ 'a.js': log() + lines('function isAdmin(user) {', '  return true', '}') })
  expect(pushed.report.findings).toMatchObject([{ title: 'Everyone is admin', state: 'new' }])
  expect([pushed.blocked, (await run()).blocked, pull.threads.length]).toEqual([true, true, 1])
})

testOnBothForges('a dismissal does not follow its line into another file', async forge => {
  const call = '  execSync("tar xf " + name)'
  const { run, pull } = await inProcessScenario({
    forge,
    script: flagging('execSync(', () => ({ severity: 'critical', title: 'Shell injection' })),
    head: { 'dev.js': lines('function seed() {', '  const name = "fixture.tar"', call, '}') },
  })
  await run()
  pull.replyTo(pull.threads[0]!, 'mia', '/plumbline dismiss')
  expect((await run()).blocked).toBe(false)

  const pushed = await run({
    'dev.js': lines('function seed() {', '  untar("fixture.tar")', '}'),
    'upload.js': lines('function upload(request) {', '  const name = request.query.file', call, '}'),
  })
  expect(pushed.report.findings).toMatchObject([{ path: 'upload.js', state: 'new' }])
  expect([pushed.blocked, (await run()).blocked]).toEqual([true, true])
})

test('a finding that one shard takes for fixed stays open if the shard with its cause finds it again', async () => {
  const filler = (name: string, count: number) =>
    Array.from({ length: count }, (_, n) => `const ${name}_value_${n} = compute_${name}(${n}, "some text ${n}")`)
  const files = (version: number) => ({
    'a/big.js': lines(...filler('a', 70), `// v${version}`),
    'z/price.js': lines(...filler('z', 45), `function price(item, currency) {} // v${version}`),
  })
  const broken = claim('cart.js', 1, 'total(price(item))', { title: 'Caller breaks', message: '`price` needs more.' })
  const script = scripted({
    recheck: () => json({ verdicts: [{ id: 1, fixed: true }] }),
    review(request) {
      const seesCause = addedLines(request).some(({ text }) => text.includes('function price'))
      return finish(request, seesCause && !request.prompt.includes('Caller breaks') ? [broken] : [])
    },
  })
  const base = { 'cart.js': lines('total(price(item))') }
  const { run, reviewed, scenario } = await inProcessScenario({ script, base, head: files(1) })
  const small = { 'context-window': 8000 }
  await run(undefined, small)
  scenario.push(files(2))

  const shards = []
  for (const index of [1, 2]) shards.push(await reviewed({ ...small, shard: { index, count: 2 } }))
  expect(shards[0]!.findings).toMatchObject([{ state: 'fixed' }])
  expect(mergeReports(shards).findings).toMatchObject([{ title: 'Caller breaks', state: 'open' }])
})

test('a finding is not merged into one in a file with a laxer gate', async () => {
  const [cause, use] = ['export const toCents = x => x * 10', 'charge(toCents(total))']
  let found = claim('lib/money.js', 1, cause, { title: 'Wrong factor', message: '`toCents` multiplies by 10.' })
  const script = scripted({
    review: request => finish(request, [found]),
    repeats: () => json({ matches: [{ id: 2, same_as: 1 }] }),
    recheck: nothingFixed,
  })
  const { run } = await inProcessScenario({ script, head: { 'lib/money.js': lines(cause) } })
  const gated = { overrides: [{ paths: ['billing/**'], 'fail-on': 'medium' as const }] }
  await run(undefined, gated)

  found = claim('billing/pay.js', 2, use, { title: 'Undercharges', message: '`toCents` in money.js gives a tenth.' })
  const { report } = await run({ 'billing/pay.js': lines('import { toCents } from "../lib/money.js"', use) }, gated)
  expect(report.findings.map(({ path }) => path)).toEqual(['billing/pay.js', 'lib/money.js'])
})

test('a finding that is merged only by a later run keeps its severity', async () => {
  const code = 'charge(user, total)'
  const bug = (severity: string, title: string) => claim('a.js', 1, code, { severity, title, message: `${title}.` })
  let found = [bug('high', 'Unknown user'), bug('medium', 'Retry charges twice')]
  let compare: (request: SeenRequest) => Answer = () => json({ matches: [] })
  const script = scripted({
    review: request => finish(request, found),
    repeats: request => compare(request),
    recheck: nothingFixed,
  })
  const { run, pull } = await inProcessScenario({ script, head: { 'a.js': lines(code) } })
  await run()
  const thread = pull.threads.find(({ comments }) => comments[0]!.body.includes('Unknown user'))
  pull.replyTo(thread!, 'mia', '/plumbline dismiss')

  found = [bug('high', 'Every call charges twice')]
  compare = () => ({ text: 'Sorry.' })
  await run({ 'a.js': lines(code, 'retryAlways()') })
  compare = ({ prompt }) => {
    const idOf = (title: string) => Number(new RegExp(`^(\\d+)\\. \\S+ ${title}`, 'm').exec(prompt)![1])
    return json({ matches: [{ id: idOf('Every call'), same_as: idOf('Retry') }] })
  }
  const { report } = await run()
  expect(report.findings.filter(({ state }) => state === 'open')).toMatchObject([
    { title: 'Every call charges twice', severity: 'high' },
  ])
})

test.each([
  ['app.js', 'start()', 'app.use(requireLogin)', []],
  ['app.js', 'start()', 'app.use(requireLogin)', ['app.listen(80)']],
  ['requirements.txt', 'flask', 'PyYAML', []],
])('code that a push takes back from %s has the files beside it reviewed again', async (path, old, needed, more) => {
  const wipe = 'db.drop(query.table)'
  const script = scripted({
    review(request) {
      const added = addedLines(request).map(({ text }) => text)
      return finish(request, added.includes(wipe) && !added.includes(needed) ? [claim('routes/wipe.js', 1, wipe)] : [])
    },
  })
  const head = { [path]: lines(needed, old, ...more), 'routes/wipe.js': lines(wipe) }
  const { run } = await inProcessScenario({ script, base: { [path]: lines(old) }, head })
  expect((await run()).blocked).toBe(false)
  expect((await run({ [path]: lines(old, ...more) })).blocked).toBe(true)
})

test.each(['a.min.js', '.env.ts'])('a finding stays open when a push moves its file to the skipped %s', async path => {
  const code = lines('const total = 1', 'use(total) // BUG:high sum')
  const { run } = await inProcessScenario({ head: { 'a.js': code } })
  await run()
  expect((await run({ 'a.js': null, [path]: code })).report.findings).toMatchObject([{ path, state: 'open' }])
  expect((await run()).blocked).toBe(true)
})

test('deleting only the lines of a finding has no other file reviewed again', async () => {
  const head = { 'a.js': lines('start()', 'crash() // BUG boom'), 'b.js': lines('other()') }
  const { run } = await inProcessScenario({ head })
  await run()
  const { report } = await run({ 'a.js': lines('start()') })
  expect(report.files.map(({ outcome }) => outcome)).toEqual(['reviewed', 'reused'])
})
