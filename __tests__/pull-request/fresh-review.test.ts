import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isOpen } from '../../src/domain/finding.ts'
import type { Report } from '../../src/domain/report.ts'
import { failureOf } from '../../src/report/merge-gate.ts'
import type { Files } from '../support/repo.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { FORGES, type ForgeName } from '../support/scenario.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { literalReviewer } from './literal-reviewer.ts'
import { bugIn } from './rewording-reviewer.ts'
import { filler, lines } from './visible-comments.ts'

const BODY = ['  start()', '  wipe(all)', '  finish()']
const LEGACY = lines(...filler(30), 'function legacy() {', ...BODY, '}')
const BASE = {
  'legacy.js': LEGACY,
  'app.conf': lines('setting_0=on', 'other=on'),
  'lib.js': lines('function helper_0() {', '}'),
}

/** A pull request under the literal reviewer. After each push it must show what a fresh review of that head finds. */
async function checkedPullRequest(forge: ForgeName, head: Files) {
  let round = 0
  const scenario = await inProcessScenario({
    forge,
    base: BASE,
    head,
    script: request => literalReviewer(request, round),
  })
  const verdict = (report: Report) => ({
    status: report.status,
    open: report.findings
      .filter(isOpen)
      .map(({ title, severity, path, startLine }) => `${/«(.*)»/.exec(title)![1]} ${severity} ${path}:${startLine}`)
      .sort(),
    gates: (['critical', 'high', 'medium'] as const).map(
      severity => !!failureOf(report, { 'fail-on': severity, 'fail-on-incomplete': true }),
    ),
  })
  async function check(files?: Files) {
    if (files) scenario.scenario.push(files)
    round++
    const { report } = await scenario.start()
    const fresh = await scenario.start({ 'dry-run': true }, { access: 'none' })
    expect(verdict(report)).toEqual(verdict(fresh.report))
    return { ...verdict(report), requests: report.usage.requests, files: report.files }
  }
  function catchUp(files: Files, how: 'merge' | 'rebase') {
    const { repo, pull } = scenario
    repo.git('checkout', '-q', 'main')
    repo.commit(files)
    repo.git('checkout', '-q', 'feature')
    // Squashed first, since a merge among the commits could make the rebase conflict.
    if (how === 'rebase') repo.git('reset', '-q', '--soft', repo.git('merge-base', 'main', 'HEAD'))
    if (how === 'rebase') repo.git('commit', '-q', '--allow-empty', '-m', 'Squash')
    repo.git(...(how === 'merge' ? ['merge', '-q', '--no-edit'] : ['rebase', '-q']), 'main')
    pull.sync()
  }
  return { ...scenario, check, catchUp }
}

const withBody = (...body: string[]) => LEGACY.replace(lines(...BODY), lines(...body))
const caller = (name: string, ...body: string[]) => lines(`function ${name}() {`, ...body, '}')

testOnBothForges(
  'a guard that a push moves below what it guards is found, and moving it back clears the gate',
  async forge => {
    const [start, wipe, finish, guard] = [...BODY, '  guard_0(user) // @g'] as [string, string, string, string]
    const { check } = await checkedPullRequest(forge, { 'legacy.js': withBody(start, guard, wipe, finish) })
    expect((await check()).open).toEqual([])
    expect((await check({ 'legacy.js': withBody(start, wipe, guard, finish) })).open).toEqual([
      'guard_0/g critical legacy.js:34',
    ])
    expect((await check({ 'legacy.js': withBody(start, guard, wipe, finish) })).open).toEqual([])
  },
)

test.each([
  ['js', 'github'],
  ['kt', 'gitlab'],
] as const)(
  'a function renamed in one .%s file has its caller reviewed again, and no other file (%s)',
  async (kind, forge) => {
    const { check } = await checkedPullRequest(forge, {
      [`a.${kind}`]: caller('helper_1'),
      [`b.${kind}`]: caller('uses', '  helper_1() // @b'),
      [`c.${kind}`]: caller('unrelated', '  idle()'),
    })
    await check()
    const renamed = await check({ [`a.${kind}`]: caller('helper_2') })
    expect(renamed.open).toEqual([`helper_1/b high b.${kind}:2`])
    expect(renamed.files.map(file => file.outcome)).toEqual(['reviewed', 'reviewed', 'reused'])
  },
)

testOnBothForges('a migration in a new file fixes a finding, and deleting it brings the finding back', async forge => {
  const { check, pull } = await checkedPullRequest(forge, { 'model.js': caller('model', "  use('column_1') // @m") })
  expect((await check()).open).toHaveLength(1)
  expect((await check({ 'db/1.sql': lines('ALTER TABLE t ADD column_1;') })).open).toEqual([])
  expect((await check({ 'model.js': caller('model', '  idle()', "  use('column_1') // @m") })).open).toEqual([])
  expect((await check({ 'db/1.sql': null })).open).toHaveLength(1)
  expect(pull.threads.filter(thread => !bugIn(thread.comments[0]!.body))).toHaveLength(2)
})

const small = fc.nat(2)
const pick = fc.nat(99)
const STATEMENTS = ['broken', 'guard', 'query', 'helper', 'column', 'setting', 'input'] as const
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ does: fc.constant('add'), kind: fc.constantFrom(...STATEMENTS), n: small, pick }),
  },
  {
    weight: 7,
    arbitrary: fc.record({
      does: fc.constantFrom(
        'remove',
        'move',
        'move',
        'define',
        'rename name',
        'migrate',
        'rename file',
        'delete file',
        'revert',
      ),
      n: small,
      pick,
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({
      does: fc.constantFrom('merge', 'rebase', 'merge setting', 'merge helper', 're-run'),
      n: small,
      pick,
    }),
  },
)

/** Set PLUMBLINE_TEST_SEQUENCES to try more. The forges take them in turn. */
const sequences = fc.sample(fc.array(step, { minLength: 9, maxLength: 9 }), {
  seed: 9,
  numRuns: Number(process.env.PLUMBLINE_TEST_SEQUENCES ?? 4),
})

test.for(sequences.map((steps, index) => ({ steps, index, forge: FORGES[index % FORGES.length]! })))(
  'after each push of random sequence $index, the findings and the gate are those of a fresh review ($forge)',
  async ({ steps, index, forge }) => {
    const { check, catchUp, repo, pull } = await checkedPullRequest(forge, {
      'a.js': caller('first', ...BODY, "  use('column_1') // @a1", '  helper_1() // @a2', '  query_0(text) // @a3'),
      'b.kt': caller('second', '  guard_0(user) // @b1', ...BODY, "  use('setting_1') // @b2"),
      'c.js': caller('helper_1'),
    })
    await check()
    const read = (name: string) =>
      fs.existsSync(path.join(repo.dir, name)) ? fs.readFileSync(path.join(repo.dir, name), 'utf8') : ''
    const toggled = (text: string, line: string) => (text.includes(line) ? text.replace(line, '') : text + line)
    const undo: Files[] = []

    for (const [turn, { does, n, pick, ...rest }] of steps.entries()) {
      const own = repo
        .git('ls-files', '*.js', '*.kt')
        .split('\n')
        .filter(name => !/^(lib|base)/.test(name))
      const name = own[pick % own.length]!
      const rows = read(name).trimEnd().split('\n')
      const opening = rows.findIndex(row => row.startsWith('function '))
      const place = (seed: number) => opening + 1 + (seed % (rows.length - opening - 1))
      const movable = rows.flatMap((row, at) => (/@|request\.input/.test(row) ? [at] : []))
      const edits: Record<string, () => Files> = {
        add() {
          const { kind } = rest as { kind: string }
          const use = /column|setting/.test(kind) ? `use('${kind}_${n}')` : `${kind}_${n}(x)`
          rows.splice(place(pick + turn), 0, kind === 'input' ? '  text = request.input' : `  ${use} // @t${turn}`)
          return { [name]: lines(...rows) }
        },
        remove: () => ({ [name]: lines(...rows.filter((_, at) => at !== movable[n % movable.length])) }),
        move() {
          const moved = movable.length > 0 ? rows.splice(movable[n % movable.length]!, 1) : []
          rows.splice(place(pick + turn), 0, ...moved)
          return { [name]: lines(...rows) }
        },
        define: () => ({ [`new${turn}.${pick % 2 ? 'js' : 'kt'}`]: caller(`helper_${n}`) }),
        'rename name': () =>
          Object.fromEntries(
            own.map(each => [each, read(each).replace(/^function helper_\d/, `function helper_${n}`)]),
          ),
        migrate: () => ({ [`db/${n}.sql`]: read(`db/${n}.sql`) ? null : lines(`ALTER TABLE t ADD column_${n};`) }),
        'rename file': () =>
          name === 'legacy.js' ? {} : { [name]: null, [`moved${turn}${path.extname(name)}`]: read(name) },
        'delete file': () => (name === 'legacy.js' ? {} : { [name]: null }),
        revert: () => undo.pop() ?? {},
      }
      const files = edits[does]?.()
      if (files) {
        // Merges add lines to the top of legacy.js, which putting an old text back would take out.
        if (does !== 'revert' && !('legacy.js' in files))
          undo.push(Object.fromEntries(Object.keys(files).map(each => [each, read(each) || null])))
        repo.write(files)
        repo.git('add', '-A')
        repo.git('commit', '-q', '--allow-empty', '-m', does)
        pull.sync()
      } else if (does === 'merge setting')
        catchUp({ 'app.conf': toggled(read('app.conf'), `setting_${n}=on\n`) }, 'merge')
      else if (does === 'merge helper') catchUp({ 'lib.js': toggled(read('lib.js'), caller(`helper_${n}`)) }, 'merge')
      else if (does !== 're-run') {
        const legacy = `// Note ${turn}.\n${repo.git('show', 'main:legacy.js')}\n`
        catchUp({ 'legacy.js': legacy, [`base${turn}.js`]: caller(`theirs${turn}`, ...BODY) }, does as 'merge')
      }
      const { requests } = await check().catch(error => {
        throw Object.assign(error, {
          message: `Sequence ${index}, step ${turn} (${does} in ${name}): ${error.message}`,
        })
      })
      if (['merge', 'rebase', 're-run'].includes(does)) expect(requests, `${does} at step ${turn}`).toBe(0)
    }
  },
)
