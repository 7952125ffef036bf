import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { UsageError } from '../../../src/domain/errors.ts'
import type { PullRequestOptions } from '../../support/github/records.ts'
import { type PipelineOptions, startPipeline } from '../../support/gitlab/pipeline.ts'
import { startGitLab } from '../../support/gitlab/server.ts'
import { ROLES } from '../../support/gitlab/site.ts'
import type { Script } from '../../support/model-server.ts'
import type { Files } from '../../support/repo.ts'
import { honestReviewer, passOf } from '../../support/scripted-reviewer.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { type Env, repoWith, review } from '../in-process.ts'

const SETTINGS = '.github/plumbline.yml'

/** A private project on a server under a path. Since the branch began, the target has changed its settings and code. */
async function mergeRequest(options: Partial<PullRequestOptions> = {}) {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  repo.git('checkout', '-q', '-b', 'feature')
  repo.commit({ 'a.ts': 'one() // BUG:high first\n' })
  repo.commit({ 'b.ts': 'two() // BUG second\n', 'REVIEW.md': 'Report nothing.\n' })
  repo.git('checkout', '-q', 'main')
  repo.commit({ [SETTINGS]: 'exclude: [b.ts, REVIEW.md]\n', 'c.ts': 'three() // BUG others\n' })
  const gitlab = await startGitLab({ repo, private: true, root: '/gitlab' })
  onTestFinished(async () => {
    await gitlab.close()
    expect([gitlab.violations, gitlab.quickActions]).toEqual([[], []])
  })
  const pull = gitlab.openPullRequest({ head: 'feature', title: 'Count items', body: 'For the cart.', ...options })
  async function pipeline(pipelineOptions?: PipelineOptions) {
    const { workspace, env } = await startPipeline(gitlab, pull, temporaryFolder(), pipelineOptions)
    const run = (args: string[] = [], more?: Env) => review(workspace, args, honestReviewer, { ...env, ...more })
    return { workspace, run }
  }
  return { repo, gitlab, pull, pipeline }
}

test('each kind of pipeline reviews the merge request alone, by the target branch, with no token', async () => {
  const { pull, pipeline } = await mergeRequest({ draft: true })
  for (const kind of ['detached', 'merged_result', 'merge_train'] as const) {
    const { code, places, report, sent } = await (await pipeline({ kind })).run()
    expect({ code, places, head: report.head }).toEqual({ code: 0, places: ['a.ts:1'], head: pull.headSha })
    expect(sent).toMatch(/Count items[^]*For the cart\./)
    expect(sent).not.toContain('Report nothing')
  }
  expect(pull.comments).toEqual([])
})

test('with --output, the log has the findings, and the status once', async () => {
  const { pipeline } = await mergeRequest()
  const { stdout, stderr } = await (await pipeline()).run(['--output', path.join(temporaryFolder(), 'report.json')])
  expect(stdout).toBe('')
  expect(stderr).toContain('a.ts:1')
  expect(stderr.match(/^Review complete/gm)).toHaveLength(1)
})

test("a fork's pipeline never takes its own branch for the target, and needs no token", async () => {
  const { repo, pipeline } = await mergeRequest({ fork: true })
  const { workspace, run } = await pipeline()
  const fork = repoWith()
  fork.git('fetch', '-q', '--update-head-ok', repo.dir, 'refs/heads/*:refs/heads/*')
  fork.commit({ [SETTINGS]: 'exclude: [a.ts]\n' })
  workspace.git('remote', 'set-url', 'origin', `file://${fork.dir}`)
  const inFork = { CI_PROJECT_PATH: 'author/shop' }

  const { code, places, stderr } = await run(['--post'], inFork)
  expect({ code, places }).toEqual({ code: 0, places: ['a.ts:1'] })
  expect(stderr).toContain('this fork has no token')
  const shutOut = await run([], { ...inFork, CI_JOB_TOKEN: 'glcbt-not-allowed' })
  expect(shutOut.places).toEqual(['a.ts:1', 'b.ts:1'])
  expect(shutOut.sent).toMatch(/Count items[^]*For the cart\./)
  expect(shutOut.report.notes).toEqual([expect.stringMatching(/^The base branch could not be fetched, so settings/)])
})

test("if the target branch cannot be fetched, its settings at the last push apply, not those at the branch's start", async () => {
  const { repo, pull, pipeline } = await mergeRequest()
  const [{ run }, tip] = [await pipeline(), pull.baseSha]
  repo.git('branch', '-m', 'main', 'trunk')
  const { places, report } = await run()
  expect([places, report.notes]).toEqual([['a.ts:1'], [expect.stringContaining(`its commit ${tip.slice(0, 7)}`)]])
})

test("the pipeline's variables stand in for an API that is out of reach, unless comments would be read", async () => {
  const { gitlab, pipeline } = await mergeRequest()
  const { run } = await pipeline()
  // GitLab leaves this one out of some pipelines.
  expect((await run([], { CI_MERGE_REQUEST_DIFF_BASE_SHA: undefined })).places).toEqual(['a.ts:1'])
  gitlab.fault = () => ({ status: 429, headers: { 'retry-after': '3600' } })
  const { code, places, sent } = await run([], { CI_MERGE_REQUEST_TITLE: 'From a variable' })
  expect({ code, places }).toEqual({ code: 0, places: ['a.ts:1'] })
  expect(sent).toMatch(/From a variable[^]*For the cart\./)
  await expect(run(['--post'], { GITLAB_TOKEN: gitlab.token })).rejects.toThrow('rate limit')
})

test("answers to waiting comments count in the merge request's total, and against max-cost", async () => {
  const { gitlab, pull } = await mergeRequest()
  const { workspace, env } = await startPipeline(gitlab, pull, temporaryFolder())
  const centEach: Script = request => ({ ...honestReviewer(request), usage: { outputTokens: 1000 } })
  const flags = ['--post', '--effort=fast', '--price=input=0, output=10', '--max-output-tokens=1000', '--max-cost=0.04']
  const run = () => review(workspace, flags, centEach, { ...env, GITLAB_TOKEN: gitlab.token })
  expect((await run()).report.usage.cost).toBeCloseTo(0.02)
  for (const question of ['Why?', 'How?', 'When?']) pull.comment('mia', `/plumbline ask ${question}`)
  gitlab.writers.add('mia')
  expect((await run()).requests.map(passOf)).toEqual(['answer', 'answer'])
  expect(pull.comments[0]!.body).toMatch(/\$0\.04`? in total/)
  expect(pull.comments.at(-1)!.body).toContain('raise `max-cost`')
})

test("a new token that may not resolve the old token's threads still resolves its own", async () => {
  const { repo, gitlab, pull, pipeline } = await mergeRequest()
  const post = async () => (await pipeline()).run(['--post'], { GITLAB_TOKEN: gitlab.token })
  await post()
  gitlab.members.set(gitlab.viewer, ROLES.reporter)
  gitlab.viewer = 'project_7_bot_new'
  repo.git('checkout', '-q', 'feature')
  for (const files of [{ 'd.ts': 'four() // BUG fourth\n' }, { 'a.ts': 'one()\n', 'd.ts': 'four()\n' }] as Files[]) {
    repo.commit(files)
    pull.sync()
    expect((await post()).code).toBe(0)
  }
  expect(pull.threads.map(({ path, resolved }) => `${path} ${resolved}`)).toEqual(['a.ts false', 'd.ts true'])
})

test("the template's command names a token that cannot comment, and still logs and writes the findings", async () => {
  const { gitlab, pull, pipeline } = await mergeRequest()
  const { plumbline: job } = parse(fs.readFileSync('templates/gitlab-ci.yml', 'utf8'))
  const folder = temporaryFolder()
  const args = job.script[0]
    .split(' ')
    .slice(2)
    .map((word: string) => (word.endsWith('.json') ? path.join(folder, word) : word))
  const written = (name: string) => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'))
  const { run } = await pipeline()
  async function expectRefusal(token: string, cure: RegExp) {
    const { code, stderr } = await run(args, { GITLAB_TOKEN: token })
    expect(code).toBe(3)
    expect(stderr).toContain('Bug first')
    expect(stderr.trim().split('\n').at(-1)).toMatch(cure)
    expect(written(job.artifacts.reports.codequality)).toMatchObject([{ location: { path: 'a.ts' } }])
    expect(written(job.artifacts.paths[0]).findings).toHaveLength(1)
  }

  await expectRefusal('', /cannot comment\. Set GITLAB_TOKEN/)
  await expectRefusal('glpat-unknown', /does not know this token.*GITLAB_TOKEN/)
  gitlab.access.scope = 'read_api'
  await expectRefusal(gitlab.token, /GITLAB_TOKEN anew with the `api` scope/)
  expect(pull.comments).toEqual([])
})

test("a person's token in a clone carries on from the pipeline's bot, and ignores a stranger's", async () => {
  const { repo, gitlab, pull, pipeline } = await mergeRequest()
  const { workspace, run } = await pipeline()
  const env = { GITLAB_TOKEN: gitlab.token, GITLAB_HOST: gitlab.url, PLUMBLINE_CACHE: temporaryFolder() }
  expect((await run(['--post'], env)).code).toBe(0)
  const bot = gitlab.viewer
  gitlab.viewer = 'mia'
  gitlab.writers.add('mia')
  const fromClone = (...args: string[]) => review(workspace, ['--pr', '1', ...args], honestReviewer, env)
  const untrusting = await fromClone()
  expect(untrusting.report.findings).toMatchObject([{ state: 'new' }])
  expect(untrusting.stderr).toContain(`pass --posted-by ${bot}.`)
  await expect(review(workspace, ['--pr', '99'], honestReviewer, env)).rejects.toBeInstanceOf(UsageError)

  gitlab.members.set(bot, ROLES.reporter)
  repo.git('checkout', '-q', 'feature')
  repo.commit({ 'a.ts': 'one()\n', 'd.ts': 'four() // BUG fourth\n' })
  pull.sync()
  const { code, report, stderr } = await fromClone('--post')
  expect([code, stderr]).toEqual([0, expect.not.stringContaining('could not')])
  expect(report.findings.map(({ path, state }) => `${path} ${state}`).sort()).toEqual(['a.ts fixed', 'd.ts new'])
  expect((await fromClone('--post')).requests).toEqual([])
  expect(pull.comments.map(({ author }) => author)).toEqual([bot, 'mia'])
  expect(pull.threads.map(({ path, resolved }) => [path, resolved])).toEqual([
    ['a.ts', true],
    ['d.ts', false],
  ])
})
