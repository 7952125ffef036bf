import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { checkout } from '../../support/github/checkout.ts'
import { scenarioFor } from '../../support/scenario-fixture.ts'
import type { ScenarioOptions } from '../../support/scenario.ts'
import { honestReviewer, passOf } from '../../support/scripted-reviewer.ts'
import { type Env, folderWith, repoWith, review } from '../in-process.ts'

const BUGGY = { 'a.ts': 'one() // BUG:high first\n', 'b.ts': 'two() // BUG second\n' }

/** A pull request, and a shallow clone of its base branch without credentials. */
async function cloneWithPull(options: Partial<ScenarioOptions> = {}) {
  const scenario = await scenarioFor({ head: BUGGY, ...options })
  const { github, folder } = scenario
  github.writers.add('mia')
  const clone = await checkout(github, path.join(folder, 'clone'), 'main', { persistCredentials: false })
  const env = { GITHUB_SERVER_URL: github.url, GITHUB_TOKEN: github.token, PLUMBLINE_CACHE: path.join(folder, 'cache') }
  const run = (args: string[], more?: Env) => review(clone, ['--pr', '1', ...args], honestReviewer, { ...env, ...more })
  return { ...scenario, clone, run }
}

const contentsOf = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile())
    .map(({ parentPath, name }) => [parentPath, name, fs.readFileSync(path.join(parentPath, name), 'base64')])

test("--pr reviews by the base branch's settings with gh's token, posts nothing and leaves the clone as it was", async () => {
  const { github, pull, repo, clone, run } = await cloneWithPull({
    head: { ...BUGGY, '.github/plumbline.yml': 'exclude: [a.ts]\n' },
    site: { private: true },
    pull: { draft: true, title: 'Count the items' },
  })
  repo.git('checkout', '-q', 'main')
  repo.commit({ '.github/plumbline.yml': 'fail-on: high\n' })
  clone.write({ 'mine.ts': 'mine() // BUG uncommitted\n' })
  const bin = folderWith({ gh: `#!/bin/sh\n[ "$*" = "auth token --hostname 127.0.0.1" ] && echo ${github.token}\n` })
  fs.chmodSync(path.join(bin, 'gh'), 0o755)
  const before = contentsOf(clone.dir)

  const { code, places, sent } = await run([], { GITHUB_TOKEN: '', PATH: `${bin}:${process.env.PATH}` })
  expect({ code, places }).toEqual({ code: 1, places: ['a.ts:1', 'b.ts:1'] })
  expect(sent).toContain('Count the items')
  expect([pull.comments, pull.threads]).toEqual([[], []])
  expect(contentsOf(clone.dir)).toEqual(before)
})

test('--post takes up commands and replies once each, and a personal token carries on from the bot', async () => {
  const { github, pull, run } = await cloneWithPull({ pull: { draft: true } })
  expect((await run(['--post'])).report.status).toBe('skipped')
  pull.comment('mia', '/plumbline review')
  expect((await run(['--post', '--fail-on', 'high'])).code).toBe(1)
  expect(pull.threads).toHaveLength(2)

  Object.assign(github, { viewer: 'mia' })
  pull.draft = false
  pull.replyTo(pull.threads[0]!, 'mia', '/plumbline dismiss Known.')
  pull.replyTo(pull.threads[1]!, 'mia', 'Why?')
  pull.comment('stranger', '/plumbline ask What is the key?')
  pull.comment('mia', '/plumbline dismiss 0123456789abcdef')
  pull.comment('mia', '/plumbline review full')
  const second = await run(['--post', '--fail-on', 'high'])
  expect(second.code).toBe(0)
  expect(second.requests.map(passOf)).toEqual(expect.arrayContaining(['answer', 'review']))
  expect(second.report.usage.requests).toBe(second.requests.length)
  expect(second.sent).not.toContain('What is the key?')

  const third = await run(['--post', '--fail-on', 'high'])
  expect([third.code, third.requests]).toEqual([0, []])
  const posts = (comments: { body: string }[]) =>
    comments.filter(({ body }) => body.startsWith('<!-- plumbline:')).map(({ body }) => /^[^<[\n].*/m.exec(body)?.[0])
  expect(posts(pull.comments)).toEqual([
    expect.stringMatching(/^### /),
    expect.stringMatching(/^Plumbline has run/),
    expect.stringMatching(/^No finding has that id/),
    expect.stringMatching(/^Plumbline has run/),
  ])
  expect(pull.threads.map(thread => posts(thread.comments.slice(1)))).toEqual([[], ['It still stands.']])
})

test("a person does not post over another account's review by mistake, and a job is told of it", async () => {
  const { github, pull, run } = await cloneWithPull()
  Object.assign(github, { viewer: 'jenkins' }).writers.add('jenkins')
  await run(['--post'])
  Object.assign(github, { viewer: 'mia' })
  await expect(run(['--post'])).rejects.toThrow('pass --posted-by jenkins.')
  expect((await run(['--post', '--posted-by', 'jenkins'])).requests).toEqual([])
  expect([pull.comments.length, pull.threads.length]).toEqual([1, 2])
  expect((await run(['--post'], { CI: 'true' })).stderr).toMatch(/pass --posted-by jenkins\.[^]*The review is posted/)
})

test('shards are posted as one review under its name, by a job that also answers', async () => {
  const { pull, folder, run } = await cloneWithPull()
  const reports = path.join(folder, 'reports')
  pull.comment('mia', '/plumbline ask Is it safe?')
  for (const index of [1, 2])
    await run(['--name', 'web', '--shard', `${index}/2`, '--report-file', `${reports}/${index}.json`])
  expect(pull.comments).toHaveLength(1)
  const { requests } = await run(['--name', 'web', '--post', '--reports', reports])
  expect(requests.map(passOf)).toEqual(['answer'])
  expect(pull.threads).toHaveLength(2)
  expect(pull.comments.at(-1)?.body).toMatch(/^<!-- plumbline:summary v1 web /)
})

test('a token that cannot comment is named, after the findings', async () => {
  const { run } = await cloneWithPull({ site: { permissions: { 'pull-requests': 'read' } } })
  const { code, places, stderr } = await run(['--post'])
  expect({ code, places }).toEqual({ code: 3, places: ['a.ts:1', 'b.ts:1'] })
  expect(stderr).toMatch(/error: The review could not be posted\..*GITHUB_TOKEN.*write its pull requests\.\n$/)
  await expect(run([], { GITHUB_TOKEN: 'wrong' })).rejects.toThrow(/Bad credentials.*GITHUB_TOKEN/)
})

test('no token goes to a host that only the remote names', async () => {
  const { github, run } = await cloneWithPull()
  const elsewhere = {
    GITHUB_SERVER_URL: github.url.replace('127.0.0.1', 'localhost'),
    GITLAB_HOST: github.url.replace('127.0.0.1', 'localhost'),
    GITLAB_TOKEN: 't',
  }
  await expect(run(['--post'], elsewhere)).rejects.toThrow(/is on 127\.0\.0\.1, not .*GITHUB_SERVER_URL.*GITLAB_HOST/)
  await expect(run(['--remote', 'upstream'])).rejects.toThrow('no such remote')
  expect(github.requests).toEqual([])
})

test('flags that do not go together are refused, and so is a CI run that names no change', async () => {
  const repo = repoWith({ 'a.ts': 'one()\n' })
  const run = (args: string[], env: Env = { CI: 'true' }) => review(repo, args, honestReviewer, env)
  await expect(run(['--post'])).rejects.toThrow("--post needs a pull request's number")
  await expect(run(['--pr', ''])).rejects.toThrow("--pr needs a pull request's number")
  await expect(run(['--pr', '1', '--from', 'main'])).rejects.toThrow('cannot be combined with --from')
  await expect(run(['--post', '--findings', 'f.json'])).rejects.toThrow('cannot be combined with --findings')
  await expect(run([])).rejects.toThrow('This CI run names no change')
  for (const args of [['--staged'], ['--from', 'main']])
    expect((await run(args, { CI: 'true', CI_MERGE_REQUEST_IID: '1' })).code).toBe(0)
  expect((await run([], {})).code).toBe(0)
  repo.write({ 'build.log': 'Built.\n' })
  for (const env of [{ CI: 'true' }, { JENKINS_URL: 'http://jenkins.test/', BUILD_NUMBER: '1' }])
    await expect(run([], env)).rejects.toThrow('This CI run names no change')
  repo.write({ 'a.ts': 'one() // BUG edited\n' })
  expect((await run([])).places).toEqual(['a.ts:1'])
})
