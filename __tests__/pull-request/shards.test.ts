import fs from 'node:fs'
import path from 'node:path'
import { expect } from 'vitest'
import { mergeReports, parseReport } from '../../src/app/merge.ts'
import { emptyReport, type Report } from '../../src/domain/report.ts'
import { mergeShardReports } from '../../src/shell/shards.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { filler, lines, shownOn } from './visible-comments.ts'

const NAMES = ['a', 'b', 'c', 'd', 'e', 'f']
const source = (name: string, ...more: string[]) => lines(...filler(110, name), ...more)
const head = Object.fromEntries(NAMES.map(name => [`${name}/main.js`, source(name, `${name}() // BUG ${name}`)]))
/** Small enough for a bundle to hold one file. */
const WINDOW = { 'context-window': 6000 }

const saved = (report: Report) => parseReport({ path: 'report.json', text: JSON.stringify(report) })

testOnBothForges('merged shards equal one run, on the first push and on a later one', async forge => {
  const { scenario, reviewed, posted, pull, reword } = await inProcessScenario({ forge, head })
  async function both() {
    const shards = []
    for (const index of [3, 2, 1]) shards.push(saved(await reviewed({ ...WINDOW, shard: { index, count: 3 } })))
    const merged = mergeReports(shards)
    expect({ ...saved(merged), usage: undefined, runs: undefined }).toEqual({
      ...saved(await reviewed(WINDOW)),
      usage: undefined,
    })
    await posted(merged)
    reword()
    return shards
  }
  const shards = await both()
  expect(shards.map(shard => shard.findings.length)).toEqual([2, 2, 2])

  scenario.push({
    'a/main.js': source('a', 'a(1)'),
    'b/main.js': source('b', 'b(1) // BUG other'),
    'c/main.js': source('c', '// Moved.', 'c() // BUG c'),
    'd/main.js': source('d', 'd(1)'),
  })
  const later = await both()
  expect(shownOn(pull)).toMatchObject({
    threads: [...NAMES, 'other'],
    open: ['c', 'e', 'f', 'other'],
    fixed: ['a', 'b', 'd'],
  })

  expect(() => mergeReports([shards[0]!, later[1]!])).toThrow('different commits')
  expect(() => mergeReports([shards[0]!, shards[0]!])).toThrow('same shard')
  const ofTwo = await reviewed({ ...WINDOW, shard: { index: 1, count: 2 } })
  expect(() => mergeReports([later[0]!, ofTwo])).toThrow('split the change differently')
})

testOnBothForges(
  'a shard posts nothing and does not fail, and the merge job judges, also with a shard missing',
  async forge => {
    const { scenario, pull, run } = await inProcessScenario({ forge, head })
    const reports = temporaryFolder()
    const inputs = { ...WINDOW, 'fail-on': 'medium' }
    const shard = await scenario.run({
      inputs: { ...inputs, shard: '2/2', 'report-file': `${reports}/two/report.json` },
    })
    expect([shard.code, pull.comments, pull.reviews]).toEqual([0, [], []])
    fs.writeFileSync(path.join(reports, 'killed.json'), '')

    const merge = await scenario.run({ inputs: { reports, model: '', 'api-key': '', 'base-url': '' } })
    expect(merge).toMatchObject({ code: { github: 1, gitlab: 3 }[forge], outputs: { status: 'partial' } })
    expect(pull.threads).toHaveLength(3)
    expect(shownOn(pull).summary).toMatch(/^### Review incomplete: 3 of 6 files.*shard 1 is missing/s)

    const rest = await run(undefined, WINDOW)
    expect([rest.threads.length, rest.open]).toEqual([NAMES.length, NAMES])

    expect(() => mergeShardReports(['*/*.json'], reports, 'f'.repeat(40))).toThrow('but this run is of fffffff')
    fs.writeFileSync(path.join(reports, 'killed.json'), JSON.stringify(emptyReport('failed', 'No model is set.')))
    expect(() => mergeShardReports(['killed.json'], reports, pull.headSha)).toThrow(
      'No shard got as far as reviewing. No model',
    )
  },
)
