import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeReports } from '../../src/app/merge.ts'
import { emptyReport, type Report } from '../../src/domain/report.ts'
import { renderSummary } from '../../src/report/summary.ts'
import type { Script, SeenRequest } from '../support/model-server.ts'
import { honestReviewer, passOf } from '../support/scripted-reviewer.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { shownOn } from './visible-comments.ts'

const NAMES = ['a', 'b', 'c', 'd', 'e', 'f']
const head = Object.fromEntries(NAMES.map(name => [`${name}.txt`, `does ${name}\n`]))
const ISSUE = `${'Some background.\n'.repeat(1100)}- needs a\n- needs z\n- needs \`legacy_z\``

/** Calls `needs x` met only if this request shows `does x`, as a model that forgets its earlier verdicts would. */
function overviewOf({ prompt }: SeenRequest) {
  const requirements = [...prompt.matchAll(/^- needs `?(\w+)/gm)].map(([, name]) => ({
    text: `Needs ${name}`,
    reason: 'Nothing does it, @mia.',
    status: prompt.includes(`does ${name}\n`) ? 'met' : 'unmet',
    files: [NAMES.indexOf(name!) + 1],
  }))
  const groups = [
    { title: 'Core', about: 'Comes first.', files: [2, 1, 99] },
    { title: 'Rest', about: '</details>', files: [1, 3] },
    { title: 'Invented', about: '', files: [0] },
  ]
  const focus = [99, 2].map(file => ({ file, why: 'It is risky.' }))
  return { text: JSON.stringify({ groups, focus, requirements }) }
}

const withOverview =
  (script: Script): Script =>
  request =>
    passOf(request) === 'overview' ? script(request) : honestReviewer(request)

test('the guide and the unmet requirements take one request, none on a re-run, and follow a push', async () => {
  const base = { 'old.txt': 'does legacy_z\n' }
  const { scenario, github, run } = await inProcessScenario({ base, head, script: withOverview(overviewOf) })
  github.addIssue({ title: 'Letters', body: ISSUE })
  const asked = () => scenario.model.requests.filter(request => passOf(request) === 'overview')

  const first = await run()
  expect(asked()).toHaveLength(1)
  expect(first.summary).toContain('**Required by a linked issue, but not met:** Needs z · Nothing does it')
  expect(first.summary).not.toMatch(/Needs (a|legacy)|Invented| @mia/)
  expect(first.summary.match(/(?<![`\\])<\/details>/g)).toHaveLength(2)
  expect(first.summary).toMatch(
    /Guide for reviewers \(6 files in 3 groups\).*hardest at:\n\n- `b.txt` · It is risky.\n\n.*1\. \*\*Core\*\* · Comes first.\n +- `b.txt`\n +- `a.txt`\n2\. \*\*Rest.*`c.txt`\n3\. \*\*Other files\*\*\n +- `d.txt`\n +- `e.txt`\n +- `f.txt`/s,
  )

  const again = await run()
  expect([again.requests, again.report.overview]).toEqual([0, first.report.overview])

  const pushed = await run({ 'g.txt': 'does z\n' })
  expect(asked()[1]?.prompt.match(/^### \S+\.txt/gm)).toEqual(['### g.txt'])
  expect(pushed.summary).toMatch(/7 files in 3 groups.*`g.txt`/s)
  expect(pushed.summary).not.toContain('not met')

  const undone = await run({ 'a.txt': null, 'b.txt': null })
  expect(undone.summary).toMatch(/not met:\*\* Needs a/)
  expect(undone.summary).not.toContain('Guide for reviewers')
})

test('a push can break a requirement from a file that the verdict did not rest on', async () => {
  const script = withOverview(({ prompt }) => {
    const verdict = prompt.includes('undoes a') ? { status: 'unmet', files: [1, 2] } : { status: 'met', files: [1] }
    return { text: JSON.stringify({ requirements: [{ text: 'Needs a', reason: '', ...verdict }] }) }
  })
  const { github, run } = await inProcessScenario({ head: { 'a.txt': 'does a\n' }, script })
  github.addIssue({ title: 'Letters', body: '- needs a' })
  expect((await run()).summary).not.toContain('not met')
  expect((await run({ 'b.txt': 'undoes a\n' })).summary).toMatch(/not met:\*\* Needs a/)
})

test('after a push, the model sees the code behind a requirement if it calls what was edited', async () => {
  const script = withOverview(({ prompt }) => {
    const status = prompt.includes('dayFirst') && prompt.includes('toSorted') ? 'unmet' : 'met'
    const requirements = [
      { text: 'Newest first', reason: '', status, files: [1] },
      { text: 'Has help', reason: '', status: 'met', files: [2] },
    ]
    return { text: JSON.stringify({ requirements }) }
  })
  const store = (value: string) => ({ 'store.js': `export function loadDates(dates) {\n  return ${value}\n}\n` })
  const { scenario, github, run } = await inProcessScenario({
    base: store('dates'),
    head: {
      'export.js': "import { loadDates } from './store.js'\nexport const rows = all => loadDates(all).toSorted()\n",
      'help.txt': 'Press the button.\n',
    },
    script,
  })
  github.addIssue({ title: 'Export', body: '- Newest first\n- Has help' })
  expect((await run()).summary).not.toContain('not met')
  expect((await run(store('dates.map(dayFirst)'))).summary).toMatch(/not met:\*\* Newest first/)
  expect(scenario.model.requests.at(-1)?.prompt).not.toContain('Press the button')
  expect((await run(store('[...dates]'))).summary).not.toContain('not met')
})

test('a failure leaves the review complete, one shard asks for all, and a partial view calls nothing unmet', async () => {
  const script = withOverview(() => ({ text: 'Sorry.' }))
  const { scenario, github, pull, run, reviewed, posted } = await inProcessScenario({ head, script })
  github.addIssue({ title: 'Letters', body: ISSUE })
  const failed = await run()
  expect(failed.summary).toMatch(/^### Review complete.*guide to the files could not be written.*could not be checked/s)

  scenario.script = withOverview(overviewOf)
  const shards = [await reviewed({ shard: { index: 2, count: 2 } }), await reviewed({ shard: { index: 1, count: 2 } })]
  expect(shards.map(shard => shard.usage.requests)).toEqual([0, 1])
  await posted(mergeReports(shards))
  expect(shownOn(pull).summary).toMatch(/not met \(2 of 3\).*Guide for reviewers/s)

  const { overview, notes } = await reviewed({ 'context-window': 6000, incremental: false })
  expect([overview?.guide?.groups.length, overview?.requirements]).toEqual([2, undefined])
  expect(notes.join()).toContain('do not fit in one request')
})

test('the guide lists every changed file once, whatever was stored', () => {
  const paths = fc.uniqueArray(fc.constantFrom(...NAMES))
  const property = fc.property(paths, fc.array(paths), (changed, stored) => {
    const report: Report = {
      ...emptyReport('failed', ''),
      files: changed.map(path => ({ path, outcome: 'reviewed', key: '' })),
      overview: { guide: { groups: stored.map(paths => ({ title: 'T', about: '', paths })), focus: [] } },
    }
    const listed = renderSummary(report, { minSeverity: 'low', maxLength: 9000 }).match(/(?<=- `)\w/g) ?? []
    expect(listed.toSorted()).toEqual(changed.toSorted())
  })
  fc.assert(property, { seed: 1 })
})
