import { expect } from 'vitest'
import { skipWithPriorFindings } from '../../src/app/pull-request/skip-review.ts'
import { failureOf } from '../../src/report/merge-gate.ts'
import { inProcessScenario } from '../pull-request/in-process-scenario.ts'
import { idOf, lines, threadOf } from '../pull-request/visible-comments.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { repliesOn, say, teachable } from './teacher.ts'

const OTHERS = { 'dismiss-by': 'others', 'fail-on': 'low' } as const
const WHO = 'someone with write access other than the author'

testOnBothForges('with dismiss-by: others, nothing that the author does lifts the gate', async forge => {
  const names = ['command', 'phrase', 'words', 'click', 'conceded']
  const { run, start, reviewed, posted, pull, site, scenario, connect } = await inProcessScenario({
    forge,
    head: { 'a.txt': lines(...names.map(name => `${name}() BUG ${name}`), 'id() BUG:low id') },
    script: teachable,
  })
  site.writers.add('author')
  await run()
  const id = idOf(pull, 'id')
  say(pull, 'author', `/plumbline dismiss ${id}`)
  say(pull, 'author', '/plumbline dismiss', threadOf(pull, 'command'))
  say(pull, 'author', 'By design.', threadOf(pull, 'phrase'))
  pull.resolve(threadOf(pull, 'click'), 'author')
  // These were stored before the setting was switched on.
  expect((await run()).report.findings.filter(({ dismissedBy }) => dismissedBy === 'maintainer')).toHaveLength(3)

  await start(OTHERS, say(pull, 'author', 'It is meant.', threadOf(pull, 'words')))
  scenario.script = () => ({ calls: [{ name: 'reply', arguments: { message: 'Right.', finding_was_wrong: true } }] })
  await start(OTHERS, say(pull, 'author', '/plumbline ask Is it not wrong?', threadOf(pull, 'conceded')))
  expect(repliesOn(pull)).toEqual([expect.stringContaining(WHO), expect.stringContaining(WHO)])

  const gate = (report: Parameters<typeof failureOf>[0]) =>
    failureOf(report, { ...OTHERS, 'fail-on-incomplete': true })?.message
  const blocked = new RegExp(`6 findings.*${WHO}`)
  const { report, summary } = await run(undefined, OTHERS)
  expect(gate(report)).toMatch(blocked)
  expect(summary).toContain(`have ${WHO} reply`)
  // Only the shards have the setting here.
  const shard = await reviewed({ ...OTHERS, shard: { index: 1, count: 1 } })
  expect(gate((await posted({ ...shard, shard: undefined })).report)).toMatch(blocked)
  const skipped = await start({ ...OTHERS, 'skip-authors': ['author'] })
  expect(gate(skipped.report)).toMatch(blocked)
  const queued = {
    pullRequest: await connect().pullRequest(pull.number),
    inputs: {},
    access: 'read',
    scan: async () => [],
    forge: connect,
    fetchChange: async () => ({ settings: skipped.settings }),
  }
  expect(gate((await skipWithPriorFindings(queued as never, 'In a queue.')).report)).toMatch(blocked)

  say(pull, 'mia', `/plumbline dismiss ${id}`)
  for (const name of names) say(pull, 'mia', '/plumbline dismiss', threadOf(pull, name))
  expect(gate((await run(undefined, OTHERS)).report)).toBeUndefined()
})
