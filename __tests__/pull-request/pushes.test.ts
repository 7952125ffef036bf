import { expect } from 'vitest'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { claim, finish, passOf } from '../support/scripted-reviewer.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { bugIn } from './rewording-reviewer.ts'
import { filler, lines, postingRuns, rowOf, threadOf } from './visible-comments.ts'

const SIGN = 'total -= price * quantity // BUG sign'

testOnBothForges(
  'another defect on the line of an open one is posted, and the open one in other words is not',
  async forge => {
    const { run, pull, scenario } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
    await run()
    const second = await run({ 'cart.js': lines(...filler(40), `${SIGN} BUG rounding`) })
    expect(second).toMatchObject({ threads: ['sign', 'rounding'], open: ['rounding', 'sign'], fixed: [] })
    expect(rowOf(pull, 'sign')).toContain('cart.js:41')
    const shownToReviewer = scenario.model.requests.findLast(request => passOf(request) === 'review')!.prompt
    expect(shownToReviewer).toContain('cart.js:41 Wrong result «sign»')
  },
)

testOnBothForges(
  'when the model cannot compare findings all count, and one on an old line gets its comment once compared',
  async forge => {
    const { run, scenario, reviewer } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
    await run()
    scenario.script = request => (passOf(request) === 'repeats' ? { text: 'No idea.' } : reviewer(request))
    const second = await run({ 'cart.js': lines(`${SIGN} BUG rounding`, 'tax = 0 // BUG tax') })
    expect(second).toMatchObject({ threads: ['sign', 'tax'], open: ['rounding', 'sign', 'sign', 'tax'] })
    expect(second.summary).toMatch(/Review complete.*could not be compared/s)

    scenario.script = reviewer
    expect(await run()).toMatchObject({ threads: ['sign', 'tax', 'rounding'], open: ['rounding', 'sign', 'tax'] })
    expect(await run()).toMatchObject({ requests: 0 })
  },
)

testOnBothForges(
  'a finding that has become graver takes the new severity and words, also past a dismissal',
  async forge => {
    const source = (severity: string) =>
      lines(`query(a) // BUG:${severity} sql`, ...filler(5), `query(b) // BUG:${severity} meant`)
    const { run, pull } = await inProcessScenario({ forge, head: { 'db.js': source('medium') } })
    await run()
    pull.resolve(threadOf(pull, 'meant'), 'mia')
    const { report, threads } = await run({ 'db.js': source('critical') })
    expect(report.findings.map(({ state, severity }) => `${state} ${severity}`)).toEqual([
      'open critical',
      'new critical',
    ])
    expect(threads).toEqual(['sql', 'meant', 'meant'])
    expect(threadOf(pull, 'sql').comments[0]!.body).toMatch(/Breaks on ordinary input.*Critical/s)
  },
)

testOnBothForges(
  'a fixed finding that comes back is posted again, and the summary says that its code is flagged',
  async forge => {
    const { run, pull } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
    await run()
    expect(await run({ 'cart.js': lines('total += price * quantity') })).toMatchObject({
      fixed: ['sign'],
      blocked: false,
    })
    // On GitHub this token may not resolve a thread. On GitLab whoever started one may.
    expect(pull.threads[0]).toMatchObject({
      resolved: forge === 'gitlab',
      comments: [{ body: expect.stringContaining('**Fixed**') }],
    })
    const back = {
      threads: ['sign', 'sign'],
      open: ['sign'],
      summary: expect.stringContaining('the same code has an open finding'),
      blocked: true,
    }
    expect(await run({ 'cart.js': lines(SIGN) })).toMatchObject(back)
    expect(await run()).toMatchObject({ ...back, requests: 0 })
  },
)

testOnBothForges(
  'a finding stays open when its check fails, or calls it fixed while the reviewer still finds it',
  async forge => {
    const { run, scenario, reviewer, pull } = await inProcessScenario({
      forge,
      head: { 'cart.js': lines(SIGN), 'tax.js': lines('t = 0 // BUG tax') },
    })
    await run()
    const checking = (text: string) =>
      (scenario.script = request => (passOf(request) === 'recheck' ? { text } : reviewer(request)))
    checking('{"verdicts": [{"id": 1, "fixed": true}]}')
    const second = await run({ 'cart.js': lines('// A cart.', 'sum -= cost // BUG sign') })
    expect(second).toMatchObject({ threads: ['sign', 'tax'], open: ['sign', 'tax'], fixed: [] })
    expect(rowOf(pull, 'sign')).toContain('cart.js:2')

    checking('Perhaps.')
    expect(await run({ 'tax.js': lines('t = 0.2') })).toMatchObject({ open: ['sign', 'tax'] })
    scenario.script = reviewer
    expect(await run()).toMatchObject({ open: ['sign'], fixed: ['tax'] })
  },
)

testOnBothForges('findings and dismissals follow their code through renames and into another file', async forge => {
  const old = filler(30)
  const edited = lines(...old, SIGN, 'f() // BUG tiny', 'skipValidation(order) // BUG meant')
  const secret = lines(`const token = '${['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_')}'`)
  const { run, pull } = await inProcessScenario({
    forge,
    base: { 'a.js': lines(...old) },
    head: { 'a.js': edited, 'key.js': secret },
  })
  await run()
  pull.resolve(threadOf(pull, 'meant'), 'mia')
  const steady = { open: ['sign', 'tiny'], dismissed: ['meant'], fixed: [] }
  expect(await run({ 'a.js': null, 'b.js': edited, 'key.js': null, 'auth.js': secret })).toMatchObject(steady)
  expect(await run({ 'b.js': null, 'c.js': edited })).toMatchObject(steady)
  expect(rowOf(pull, 'tiny')).toContain('c.js:32')
  const last = await run({ 'c.js': edited.replace(`${SIGN}\n`, ''), 'sum.js': lines('// Sums.', SIGN) })
  expect(last).toMatchObject(steady)
  expect(rowOf(pull, 'sign')).toContain('sum.js:2')
  expect(last.summary).toMatch(/Secret added.*auth\.js:1/)
  expect([postingRuns(pull), pull.threads.length]).toEqual([1, 4])
})

testOnBothForges(
  'a finding is fixed without a model when its file is deleted or its edit undone, but not when it is excluded',
  async forge => {
    const old = lines(...filler(30))
    const { run, scenario } = await inProcessScenario({
      forge,
      base: { 'undone.js': old, 'moved.js': lines(...filler(30, 'm')) },
      head: {
        'undone.js': `${old}a() // BUG undone\n`,
        'moved.js': lines(...filler(30, 'm'), 'b() // BUG moved'),
        'deleted.js': lines('c() // BUG deleted'),
        'hidden.js': lines('d() // BUG hidden'),
      },
    })
    await run()
    const files = { 'undone.js': old, 'deleted.js': null, 'moved.js': null, 'there.js': lines(...filler(30, 'm')) }
    expect(await run(files, { exclude: ['hidden.js'] })).toMatchObject({
      fixed: ['deleted', 'moved', 'undone'],
      open: ['hidden'],
      requests: 1,
    })
    // The one request reviews the renamed file. None asks whether a finding is fixed.
    expect(passOf(scenario.model.requests.at(-1)!)).toBe('review')
  },
)

testOnBothForges(
  'findings on two equal lines keep one each when the file shifts, and one fix settles one',
  async forge => {
    const twice = [SIGN, ...filler(10), SIGN]
    const { run, pull, scenario, reviewer } = await inProcessScenario({ forge, head: { 'cart.js': lines(...twice) } })
    await run()
    scenario.script = request => {
      if (passOf(request) !== 'recheck') return reviewer(request)
      const asked = [...request.prompt.matchAll(/^(\d+)\. cart\.js:(\d+) /gm)]
      const verdicts = asked.map(([, id, line]) => ({ id, fixed: !request.prompt.includes(`\n${line}+${SIGN}`) }))
      return { text: JSON.stringify({ verdicts }) }
    }
    const shifted = await run({ 'cart.js': lines(...filler(50, 'top'), ...twice) })
    expect(shifted.report.findings.map(finding => finding.startLine)).toEqual([51, 62])
    const fixed = await run({
      'cart.js': lines(...filler(50, 'top'), ...twice.slice(0, -1), 'total += price * quantity'),
    })
    expect(fixed.open).toEqual(['sign'])
    expect(pull.threads.map(thread => thread.comments[0]!.body.includes('**Fixed**'))).toEqual([false, true])
  },
)

testOnBothForges(
  'a partial run marks only its finished files as done, and a failed one keeps what is open',
  async forge => {
    const { run, scenario, reviewer } = await inProcessScenario({
      forge,
      head: { 'cart.js': lines(SIGN), 'tax.js': lines('t = 0 // BUG tax') },
    })
    const alone = { effort: 'paper' } as const
    scenario.script = request => (request.prompt.includes('BUG tax') ? { status: 400 } : reviewer(request))
    expect(await run(undefined, alone)).toMatchObject({ open: ['sign'], report: { status: 'partial' } })
    scenario.script = reviewer
    const second = await run(undefined, alone)
    expect(second.report.files.map(file => file.outcome)).toEqual(['reused', 'reviewed'])

    scenario.script = () => ({ status: 400 })
    const failed = await run(
      { 'cart.js': lines('total += price'), 'tax.js': lines('// Tax.', 't = 0 // BUG tax') },
      alone,
    )
    expect(failed).toMatchObject({ open: ['sign', 'tax'], blocked: true, report: { status: 'failed' } })
    scenario.script = reviewer
    const last = await run(undefined, alone)
    expect(last).toMatchObject({ open: ['tax'], fixed: ['sign'], threads: ['sign', 'tax'] })
    expect(last.report.dropped.map(finding => bugIn(finding.title))).toEqual(['tax'])
  },
)

testOnBothForges('a run that ends while findings are compared does not mark their file as done', async forge => {
  const { run, scenario, reviewer } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
  await run()
  scenario.script = request => (passOf(request) === 'repeats' ? { status: 402, body: {} } : reviewer(request))
  const cut = await run({ 'cart.js': lines(SIGN, 'tax = 0 // BUG tax') })
  expect([cut.report.status, cut.threads]).toEqual(['partial', ['sign', 'tax']])
  scenario.script = reviewer
  const next = await run()
  expect([next.report.files[0]?.outcome, next.threads]).toEqual(['reviewed', ['sign', 'tax']])
})

testOnBothForges('a finding that the comparison leaves out is new', async forge => {
  const { run, scenario, reviewer } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
  await run()
  const tax = claim('cart.js', 1, SIGN, { title: 'Untaxed «tax»', message: 'No duty is added.' })
  scenario.script = request => {
    if (passOf(request) === 'repeats') return { text: '{"matches": []}' }
    return passOf(request) === 'review' ? finish(request, [tax]) : reviewer(request)
  }
  expect((await run({ 'cart.js': lines(SIGN, 'done()') })).threads).toEqual(['sign', 'tax'])
})
