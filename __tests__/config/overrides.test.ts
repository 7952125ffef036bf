import fs from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
import { annotate } from '../../src/action/output.ts'
import { skipWithPriorFindings } from '../../src/app/pull-request/skip-review.ts'
import { readSettingsFile } from '../../src/config/settings-file.ts'
import { resolveSettings } from '../../src/config/settings.ts'
import { type Override, overriddenSettings } from '../../src/domain/overrides.ts'
import { failureOf } from '../../src/report/merge-gate.ts'
import { captured, LAST_COMMIT, lines, plumbline, repoWith, review } from '../cli/in-process.ts'
import { inProcessScenario } from '../pull-request/in-process-scenario.ts'
import { addedLines, passOf } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'

const FILE = '.github/plumbline.yml'
const settingsIn = (text: string) => readSettingsFile({ paths: async () => [FILE], read: async () => text } as never)

it('takes each key from the last entry that sets it, over the input, and the stricter of a renamed file', async () => {
  const file = await settingsIn(
    'Overrides:\r\n- Paths: [/pay, "*.sql"]\r\n  effort: Deep\r\n  fail_on: low\r\n- paths: pay/demo, docs\r\n  fail-on: none\r\n  effort:\r\n',
  )
  const at = overriddenSettings(resolveSettings({ effort: 'fast', 'fail-on': 'high' }, file))
  expect(at({ path: 'src/a.ts' })).toBeUndefined()
  expect(at({ path: 'db/a.sql' })).toEqual({ effort: 'deep', 'fail-on': 'low' })
  expect(at({ path: 'pay/demo/a.ts' })).toEqual({ effort: 'deep', 'fail-on': 'none' })
  expect(at({ path: 'docs/a.ts', oldPath: 'pay/a.ts' })).toEqual({ effort: 'deep', 'fail-on': 'low' })
  expect(at({ path: 'docs/a.ts', oldPath: 'src/a.ts' })).toBeUndefined()
  // Efforts that the file chose for a hosted model would overwhelm the embedded one.
  expect(overriddenSettings(resolveSettings({ model: 'local' }, file))({ path: 'a.sql' })).toEqual({ 'fail-on': 'low' })
})

it.each([
  ['{ paths: a, effort: deep }', 'must be a list of entries'],
  [
    '[{ path: a, effort: deep }]',
    'Entry 1 of "overrides" in .github/plumbline.yml has the unknown key "path". Did you mean "paths"?',
  ],
  ['[{ paths: a, effort: deep }, { effort: deep }]', 'Entry 2 of "overrides" in .github/plumbline.yml lacks a path'],
  ['[{ paths: a }]', 'sets nothing'],
  ['[{ paths: a, effort: paper }]', '"effort" is "paper", but must be one of fast, standard, deep.'],
  ['[{ paths: ../a, effort: deep }]', 'leaves the repository'],
])('refuses `overrides: %s`', async (value, message) => {
  await expect(settingsIn(`overrides: ${value}`)).rejects.toThrow(message)
})

it('reviews, shows and gates each path by its own settings, also through shards', async () => {
  const settings = `overrides:
  - { paths: pay, min-severity: low, fail-on: low }
  - { paths: demo, effort: fast, min-severity: critical, fail-on: none }`
  const repo = repoWith(
    { [FILE]: settings, 'pay/old.js': lines(20) },
    {
      'pay/old.js': null,
      'lib/moved.js': `${lines(20)}a() // BUG:low moved\n`,
      'lib/plain.js': 'b() // BUG:low plain\n',
      'demo/show.js': 'c() // BUG:high demo\n',
    },
  )
  const planned = await plumbline(['plan', '--repo', repo.dir, ...LAST_COMMIT])
  expect(planned.stdout).toMatch(/demo\/show\.js +\d+ +\[effort: fast\] \[min-severity: critical\] built-in/)

  const folder = temporaryFolder()
  const requests = []
  for (const index of [1, 2]) {
    const shard = await review(repo, [...LAST_COMMIT, '--shard', `${index}/2`])
    fs.writeFileSync(path.join(folder, `${index}.json`), shard.stdout)
    requests.push(...shard.requests)
  }
  const readings = requests.filter(request => passOf(request) === 'review')
  expect(
    readings
      .map(request => [
        addedLines(request)
          .map(line => line.path)
          .sort(),
        request.tools.length > 0,
      ])
      .sort((a, b) => +a[1]! - +b[1]!),
  ).toEqual([
    [['demo/show.js'], false],
    [['lib/moved.js', 'lib/plain.js'], true],
  ])
  const reflections = requests.filter(request => passOf(request) === 'reflection')
  expect(reflections.flatMap(({ prompt }) => prompt.match(/Bug \w+/g))).toEqual(['Bug moved'])

  const merged = await plumbline(['merge', folder, '--fail-on', 'high'])
  expect(merged.stdout).toMatch(/Bug moved.*Minor findings \(2\).*Bug demo.*Bug plain/s)
  expect(merged).toMatchObject({
    code: 1,
    stderr: '`fail-on: low`, which `overrides` sets for lib/moved.js (was pay/old.js), is reached by 1 finding.\n',
  })
})

it('holds on a pull request: inline, in the summary, in annotations, for reuse, and in a merge queue', async () => {
  const { run, pull, connect } = await inProcessScenario({
    base: { 'pay/old.js': lines(20) },
    head: { 'pay/old.js': null, 'moved.js': `${lines(20)}a() // BUG:low moved\n`, 'demo.js': 'c() // BUG:high demo\n' },
  })
  const overrides: Override[] = [
    { paths: ['pay'], 'min-severity': 'low', 'fail-on': 'low' },
    { paths: ['demo.js'], 'min-severity': 'critical' },
  ]
  const { summary } = await run(undefined, { overrides })
  const forge = connect()
  expect((await forge.threads(pull.number)).map(thread => thread.path)).toEqual(['moved.js'])
  expect(summary).toMatch(/#### Low severity.*moved\.js.*Minor findings \(1\).*demo\.js/s)

  const { report } = await run(undefined, { overrides: [...overrides, { paths: ['demo.js'], effort: 'fast' }] })
  expect(report.files.map(file => `${file.path} ${file.outcome}`)).toEqual(['demo.js reviewed', 'moved.js reused'])
  const { stdout } = await captured(async () => annotate(report, resolveSettings({})))
  expect(stdout.match(/file=[\w.]+/g)).toEqual(['file=moved.js'])

  const settings = resolveSettings({}, { overrides })
  const job = {
    pullRequest: await forge.pullRequest(pull.number),
    inputs: {},
    access: 'read',
    forge: () => forge,
    fetchChange: async () => ({ settings }),
  }
  const queued = await skipWithPriorFindings(job as never, 'It is in a merge queue.')
  expect(failureOf(queued.report, queued.settings)?.message).toContain(
    'moved.js (was pay/old.js), is reached by 1 finding',
  )
})
