import type { ChildProcess } from 'node:child_process'
import { expect, test } from 'vitest'
import { sarifErrors } from '../support/sarif.ts'
import { scenarioFor } from '../support/scenario-fixture.ts'
import { addedLines, honestReviewer, passOf } from '../support/scripted-reviewer.ts'

const BUGGY = { 'cart.txt': 'total = 0\ntotal -= price # BUG:high sign\n' }
const SCANNING = { permissions: { 'security-events': 'write' } } as const
const errorsOf = ({ commands }: { commands: string[] }) => commands.filter(line => line.startsWith('::error'))

test('when five of six files fail, the summary says so first, the step fails, and no SARIF is uploaded', async () => {
  const broken = Object.fromEntries([1, 2, 3, 4, 5].map(n => [`broken${n}.txt`, `value = ${n}\n`]))
  const scenario = await scenarioFor({
    head: { ...BUGGY, ...broken },
    site: SCANNING,
    script: request => (addedLines(request)[0]?.path.startsWith('broken') ? { status: 400 } : honestReviewer(request)),
  })
  const run = await scenario.run({ inputs: { effort: 'paper', 'upload-sarif': true } })
  const headline = 'Review incomplete: 5 of 6 files were not reviewed'
  expect([run.code, run.outputs.status, errorsOf(run)]).toEqual([1, 'partial', [expect.stringContaining(headline)]])
  expect(scenario.pull.comments[0]?.body.replace(/<!--.*-->/g, '').trim()).toMatch(new RegExp(`^### ${headline}`))
  expect([scenario.pull.threads.length, scenario.github.sarifUploads]).toEqual([1, []])
  expect(run.sarif().runs[0].invocations[0].executionSuccessful).toBe(false)
  expect(run.stdout).toMatch(/Reviewed 1 of 6 bundles, 5 failed: 1 finding, [\d,]+ tokens/)

  const lenient = await scenario.run({ inputs: { effort: 'paper', 'fail-on-incomplete': false } })
  expect([lenient.code, lenient.outputs.status]).toEqual([0, 'partial'])
  expect(lenient.commands).toEqual([expect.stringContaining(`::warning::${headline}`)])
})

test('a dry run posts and uploads nothing, and `fail-on` fails the step at its severity only', async () => {
  const scenario = await scenarioFor({ head: BUGGY, site: SCANNING })
  const inputs = { 'dry-run': true, 'upload-sarif': true, 'fail-on': 'high', 'sarif-file': 'out/review.sarif' }
  const dry = await scenario.run({ inputs })
  expect([dry.code, errorsOf(dry)]).toEqual([1, [expect.stringContaining('`fail-on: high` is reached by 1 finding')]])
  expect(dry.outputs).toMatchObject({ status: 'complete', 'sarif-file': expect.stringMatching(/-workspace\/out\//) })
  expect([scenario.pull.reviews, scenario.pull.comments, scenario.github.sarifUploads]).toEqual([[], [], []])
  expect(dry.jobSummary).toContain('The sign case fails.')

  const real = await scenario.run({ inputs: { 'upload-sarif': true, 'fail-on': 'critical' } })
  expect([real.code, real.commands]).toEqual([0, []])
  expect(scenario.github.sarifUploads).toMatchObject([{ ref: 'refs/pull/1/head', commit: scenario.pull.headSha }])
  expect(scenario.github.sarifUploads[0]?.sarif).toContain('primaryLocationLineHash')
  expect(JSON.parse(scenario.github.sarifUploads[0]!.sarif.replace('primaryLocationLineHash', 'plumbline/v1'))).toEqual(
    real.sarif(),
  )
})

test('a token that cannot post fails the step and loses no finding, and one that cannot read spends nothing', async () => {
  const scenario = await scenarioFor({ head: BUGGY, site: { private: true, permissions: { 'pull-requests': 'read' } } })
  const run = await scenario.run({ inputs: { 'upload-sarif': true } })
  expect([run.code, ...errorsOf(run)]).toEqual([
    1,
    expect.stringContaining('`pull-requests: write`'),
    expect.stringContaining('`security-events: write`'),
  ])
  expect(run.commands.at(-1)).toContain('file=cart.txt,line=2')
  expect([run.jobSummary.includes('The sign case fails.'), run.report().findings.length]).toEqual([true, 1])

  scenario.github.permissions['pull-requests'] = 'none'
  scenario.model.requests.length = 0
  const blind = await scenario.run()
  expect([blind.code, blind.outputs.status, scenario.model.requests]).toEqual([1, 'failed', []])
})

test('a flood of findings gets 25 comments and a summary that fits, and the job summary has them all', async () => {
  const scenario = await scenarioFor({
    head: { 'cart.txt': Array.from({ length: 65 }, (_, i) => `step(${i}) # BUG n${i}\n`).join('') },
    script: request => {
      const answer = honestReviewer(request)
      if (passOf(request) !== 'review') return answer
      return JSON.parse(JSON.stringify(answer).replaceAll('case fails.', `case fails${', and again'.repeat(200)}.`))
    },
  })
  const run = await scenario.run()
  const summary = scenario.pull.comments[0]?.body ?? ''
  expect([run.code, run.outputs.findings, scenario.pull.reviews.length, scenario.pull.threads.length]).toEqual([
    0,
    '65',
    1,
    25,
  ])
  expect(summary).toMatch(/^<!-- plumbline:summary[^]*\d+ more items did not fit/)
  expect(new Set(run.jobSummary.match(/Bug n\d+/g)).size).toBe(65)
})

test('a cancelled run posts what it had found, as incomplete', async () => {
  let child: ChildProcess | undefined
  const scenario = await scenarioFor({
    head: { ...BUGGY, 'slow.txt': 'value = 1\n' },
    script: request => {
      if (addedLines(request)[0]?.path !== 'slow.txt') return honestReviewer(request)
      child?.kill('SIGINT')
      return { hang: true }
    },
  })
  // The runner follows up with SIGTERM, which may come while the review is being posted.
  scenario.github.fault = ({ operation }) => {
    if (operation === 'pulls/create-review') child?.kill('SIGTERM')
    return undefined
  }
  const run = await scenario.run({ inputs: { effort: 'paper', concurrency: 1 }, onSpawn: started => (child = started) })
  expect([run.code, run.outputs.status, scenario.pull.threads.length]).toEqual([1, 'partial', 1])
  expect(scenario.pull.comments[0]?.body).toMatch(/Review incomplete[^]*cancelled/)
})

test('a wrong input gets one line with the cure, before any request to the model', async () => {
  const scenario = await scenarioFor({ head: BUGGY })
  const cases = [
    [{ effort: 'max', 'sarif-file': 'out.sarif' }, 'The input `effort` is "max", but must be one of fast,'],
    // No request can leave: the missing key is noticed first.
    [{ model: 'claude-x', 'base-url': '', 'api-key': '' }, 'Anthropic needs a key. Set `api-key`'],
    [{ pr: 99 }, 'Could not read pull request 99'],
    [{ 'global-rules': 'acme/absent/rules@main' }, 'Check that it exists'],
  ] as const
  for (const [inputs, message] of cases) {
    const run = await scenario.run({ inputs })
    expect.soft(run.commands).toEqual([expect.stringMatching(/^::error::/)])
    expect.soft((run.stdout + run.stderr).split(message), run.stdout).toHaveLength(2)
    expect.soft([run.code, run.outputs.status, run.jobSummary.slice(0, 17)]).toEqual([1, 'failed', '### Review failed'])
    expect.soft(sarifErrors(run.sarif())).toEqual([])
    if ('sarif-file' in inputs) expect(run.outputs['sarif-file']).toMatch(/out\.sarif$/)
  }
  expect([scenario.model.requests, scenario.pull.comments]).toEqual([[], []])
})

test('global rules come from a folder that an earlier step filled, or from another repository', async () => {
  const scenario = await scenarioFor({ head: BUGGY })
  const rule = (text: string) => `---\npaths: ['*.txt']\n---\n${text}\n`
  await scenario.run({
    inputs: { 'global-rules': 'shared-rules', 'dry-run': true },
    prepare: workspace => workspace.write({ 'shared-rules/money.md': rule('Money is counted in cents.') }),
  })
  expect(scenario.model.requests[0]?.system).toContain('Money is counted in cents.')

  scenario.model.requests.length = 0
  scenario.github.addRepository('acme/policies', { 'review/time.md': rule('Times are kept in UTC.') }, 'v2')
  await scenario.run({ inputs: { 'global-rules': 'acme/policies/review@v2' } })
  expect(scenario.model.requests[0]?.system).toContain('Times are kept in UTC.')
})
