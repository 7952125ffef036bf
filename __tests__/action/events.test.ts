import { expect, test } from 'vitest'
import { sarifErrors } from '../support/sarif.ts'
import { scenarioFor } from '../support/scenario-fixture.ts'
import { claim, finish, honestReviewer, passOf, plantedBugs } from '../support/scripted-reviewer.ts'

const lines = (count: number, word: string) => Array.from({ length: count }, (_, i) => `${word} ${i + 1}\n`).join('')
const BUGGY = { 'cart.txt': 'total = 0\ntotal -= price # BUG:high sign\n' }
const placesOf = (sarif: any) =>
  sarif.runs[0].results.map(
    ({ locations: [{ physicalLocation: at }] }: any) => `${at.artifactLocation.uri}:${at.region.startLine}`,
  )

test('on a shallow test merge, the diff runs from the merge base and lines are those of the head', async () => {
  const scenario = await scenarioFor({
    base: { 'cart.txt': lines(30, 'line') },
    head: { 'cart.txt': `${lines(30, 'line')}total -= price # BUG sign\n` },
  })
  const branchPoint = scenario.pull.baseSha
  const staleEvent = scenario.pull.payload()
  scenario.repo.git('checkout', '-q', 'main')
  scenario.repo.commit({ 'cart.txt': lines(5, 'header') + lines(30, 'line'), 'theirs.txt': 'x # BUG theirs\n' })
  // More than the first fetch reaches.
  for (let count = 0; count < 22; count++) scenario.repo.git('commit', '-q', '--allow-empty', '-m', 'Other work')
  scenario.pull.sync()
  scenario.script = request =>
    passOf(request) === 'review' && request.turn === 1
      ? {
          calls: [
            { name: 'code_search', arguments: { pattern: 'BUG|header' } },
            { name: 'file_read', arguments: { path: 'cart.txt', start_line: 31 } },
          ],
        }
      : honestReviewer(request)

  const run = await scenario.run({ event: staleEvent })
  expect(run.report()).toMatchObject({ base: branchPoint, head: scenario.pull.headSha, files: [{ path: 'cart.txt' }] })
  expect(scenario.pull.threads).toMatchObject([{ path: 'cart.txt', line: 31 }])
  expect(scenario.model.requests[1]?.messages.slice(-2).map(message => message.text)).toEqual([
    'cart.txt\n31 total -= price # BUG sign',
    '31 total -= price # BUG sign',
  ])
})

test("pull_request_target reviews a fork's head from a checkout of main, pinned to it despite a push", async () => {
  const scenario = await scenarioFor({ head: BUGGY, pull: { fork: true } })
  const reviewed = scenario.pull.headSha
  scenario.script = request => {
    if (scenario.pull.headSha === reviewed) scenario.push({ 'cart.txt': lines(9, 'new') })
    return honestReviewer(request)
  }
  const run = await scenario.run({ eventName: 'pull_request_target' })
  expect([run.code, run.commands]).toEqual([0, []])
  expect(scenario.pull.reviews).toMatchObject([{ commit: reviewed, threads: [{ path: 'cart.txt', line: 2 }] }])
  expect(scenario.pull.comments[0]?.body).toContain(`commit [\`${reviewed.slice(0, 7)}\`]`)
})

test('findings on removed lines sit on the left side, and in SARIF where those lines stood', async () => {
  const scenario = await scenarioFor({
    base: { 'old.txt': `${lines(20, 'kept')}check(user)\n`, 'gone.txt': 'release(lock)\n' },
    head: { 'old.txt': null, 'new.txt': lines(20, 'kept'), 'gone.txt': null },
    script: request =>
      passOf(request) === 'review'
        ? finish(request, [claim('new.txt', 20, 'check(user)'), claim('gone.txt', 1, 'release(lock)')])
        : honestReviewer(request),
  })
  const run = await scenario.run()
  expect(scenario.pull.threads).toMatchObject([
    { path: 'gone.txt', side: 'LEFT', line: 1 },
    { path: 'new.txt', side: 'LEFT', line: 21 },
  ])
  expect([placesOf(run.sarif()), sarifErrors(run.sarif())]).toEqual([['gone.txt:1', 'new.txt:20'], []])
})

test('a run by hand posts to the open pull request of its branch, or to the one that `pr` names', async () => {
  const scenario = await scenarioFor({ head: BUGGY })
  const byHand = { eventName: 'workflow_dispatch', event: { repository: { default_branch: 'main' } } }
  await scenario.run({ ...byHand, ref: 'refs/heads/feature' })
  expect(scenario.pull.threads).toHaveLength(1)

  scenario.repo.git('checkout', '-q', '-b', 'theirs', 'main')
  scenario.repo.commit({ 'tax.txt': 'rate = -1 # BUG rate\n' })
  const fork = scenario.github.openPullRequest({ head: 'theirs', fork: true })
  await scenario.run({ ...byHand, inputs: { pr: fork.number } })
  expect(fork.threads).toMatchObject([{ path: 'tax.txt' }])

  const onMain = await scenario.run(byHand)
  expect([onMain.code, onMain.outputs.status]).toEqual([0, 'skipped'])
  expect(onMain.commands).toEqual([expect.stringMatching(/^::notice::.*Set `base` or `pr`/)])
})

test('a branch with no pull request against its base gets a job summary, annotations and SARIF', async () => {
  const scenario = await scenarioFor({ head: BUGGY, site: { permissions: { 'security-events': 'write' } } })
  scenario.repo.git('branch', 'release')
  scenario.push({ 'tax.txt': 'rate = -1 # BUG rate\n' })
  const onBranch = { event: { repository: { default_branch: 'main' } }, ref: 'refs/heads/feature' }

  const byHand = await scenario.run({ ...onBranch, eventName: 'workflow_dispatch', inputs: { base: 'release' } })
  expect(byHand.commands).toEqual([
    '::warning title=medium%3A Bug rate,file=tax.txt,line=1,endLine=1::The rate case fails.',
  ])
  expect(byHand.jobSummary).toMatch(/^### Review complete: 1 finding[^]*The rate case fails/)

  scenario.pull.state = 'closed'
  const pushed = await scenario.run({ ...onBranch, eventName: 'push', inputs: { 'upload-sarif': true } })
  expect([pushed.code, placesOf(pushed.sarif())]).toEqual([0, ['cart.txt:2', 'tax.txt:1']])
  expect(scenario.github.sarifUploads).toMatchObject([{ ref: 'refs/heads/feature', commit: scenario.pull.headSha }])
  expect([scenario.pull.reviews, scenario.pull.comments]).toEqual([[], []])
})

test('a push to the default branch has its own commits reviewed, and closes no older alert', async () => {
  const scenario = await scenarioFor({ head: BUGGY, site: { permissions: { 'security-events': 'write' } } })
  const before = scenario.pull.headSha
  scenario.repo.git('branch', '-f', 'main', scenario.repo.commit({ 'tax.txt': 'rate = -1 # BUG rate\n' }))
  const event = { before, repository: { default_branch: 'main' } }
  const run = await scenario.run({ eventName: 'push', event, inputs: { 'upload-sarif': true } })
  expect([run.code, placesOf(run.sarif()), scenario.github.sarifUploads]).toEqual([0, ['tax.txt:1'], []])
  expect(run.commands[0]).toContain('was not uploaded')
})

test('a finding goes where its quote is, and one whose quote is nowhere goes only in the summary', async () => {
  const scenario = await scenarioFor({ head: { ...BUGGY, 'tax.txt': 'rate = 1\n' } })
  scenario.script = request => {
    const misplaced = plantedBugs(request).map(bug => ({ ...bug, path: 'tax.txt', start_line: 0, end_line: 0 }))
    const invented = claim('tax.txt', 1, 'launch(missiles)', { title: 'Invented', message: 'Not in the file.' })
    return passOf(request) === 'review' ? finish(request, [...misplaced, invented]) : honestReviewer(request)
  }
  await scenario.run()
  expect(scenario.pull.threads).toMatchObject([{ path: 'cart.txt', line: 2 }])
  expect(scenario.pull.comments[0]?.body).toContain('Not in the file.')
})

test('a sparse checkout of a private repository with no credentials is reviewed, and unread issues are named', async () => {
  const scenario = await scenarioFor({
    base: { 'docs/a.txt': 'a\n', 'src/cart.txt': 'total = 0\n' },
    head: { 'src/cart.txt': BUGGY['cart.txt'] },
    site: { private: true },
  })
  scenario.pull.body = `Fixes #${scenario.github.addIssue({ title: 'No discounts' }).number}`
  const run = await scenario.run({ sparse: 'docs', persistCredentials: false })
  expect(run.report()).toMatchObject({ status: 'complete', findings: [{ path: 'src/cart.txt', startLine: 2 }] })
  expect(scenario.pull.comments[0]?.body).toMatch(/did without the linked issues.*issues: read/)
})

test("a run that reviews nothing cannot pass a gate that the pull request's findings fail", async () => {
  const scenario = await scenarioFor({
    base: { '.github/plumbline.yml': 'fail-on: high\n' },
    head: BUGGY,
    pull: { fork: true, draft: true },
  })
  const asDraft = scenario.pull.payload()
  scenario.pull.draft = false
  const reRun = await scenario.run({ eventName: 'pull_request_target', event: asDraft })
  expect([reRun.code, reRun.outputs.status]).toEqual([1, 'complete'])

  scenario.model.requests.length = 0
  const head_ref = `refs/heads/gh-readonly-queue/main/pr-1-${scenario.pull.baseSha}`
  const inQueue = () => scenario.run({ eventName: 'merge_group', event: { merge_group: { head_ref } } })
  for (const run of [await scenario.run({ inputs: { 'api-key': '' } }), await inQueue()]) {
    expect([run.code, run.outputs.status]).toEqual([1, 'skipped'])
    expect(run.commands).toContainEqual(expect.stringMatching(/^::error::`fail-on: high` is reached by 1 finding/))
    expect(run.jobSummary).toContain('Bug sign')
  }
  scenario.github.writers.add('maya')
  scenario.pull.replyTo(scenario.pull.threads[0]!, 'maya', '/plumbline dismiss')
  expect([(await inQueue()).code, scenario.model.requests, scenario.pull.comments.length]).toEqual([0, [], 1])
})
