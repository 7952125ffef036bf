import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import type { Report } from '../../src/domain/report.ts'
import { buggyFiles, fileOf } from '../support/change.ts'
import { GIT_ENV } from '../support/repo.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { userOf } from './cached.ts'
import { lines, plan, plumbline, repoWith } from './in-process.ts'

const ONE_BY_ONE = ['--all', '--effort', 'paper', '--concurrency', '1']

test('--all takes the files that its paths name, committed or not, and refuses what it cannot do', async () => {
  const repo = repoWith({ 'src/a.js': 'a()\n', 'src/yarn.lock': 'x\n', 'lib/b.js': 'b()\n', '.gitignore': 'tmp\n' })
  repo.write({ 'src/new.js': 'c()\n', 'tmp/d.js': 'd()\n' })
  expect((await plan(repo, ['--all', 'src'])).fates).toEqual({
    'src/a.js': 'review',
    'src/new.js': 'review',
    'src/yarn.lock': 'lockfile',
  })
  const inFolder = { dir: path.join(repo.dir, 'src') }
  expect((await plan(inFolder, ['--all', '*.js', '../lib', '--to', 'HEAD'])).paths).toEqual(['lib/b.js', 'src/a.js'])
  repo.commit({})
  const shallow = { dir: temporaryFolder() }
  repo.git('clone', '-q', '--depth=1', `file://${repo.dir}`, shallow.dir)
  expect((await plan(shallow, ['--all', 'lib'], { CI: 'true' })).paths).toEqual(['lib/b.js'])
  const planning = (...args: string[]) => plumbline(['plan', '--repo', repo.dir, '--all', ...args])
  await expect(planning('src', 'nowhere')).rejects.toThrow(/found no file.*nowhere/)
  await expect(planning('--from', 'main')).rejects.toThrow('takes no --from')
})

test('--all shows the estimate, says that the code is not new, and keeps to its paths and edits on later runs', async () => {
  const repo = repoWith(buggyFiles(2))
  const { review } = await userOf(repo)
  const first = await review(['--all'])
  expect(first.stderr).toMatch(/^2 files to review in 1 bundle\. The first requests take/)
  expect(first.requests[0]!.prompt).toContain('Nobody has proposed a change.')
  expect(first.requests[0]!.prompt).not.toContain('`summary`')
  expect(await review(['--all', 'f1.txt'])).toMatchObject({ requests: [], states: ['Bug n1: open'] })
  repo.write({ 'f0.txt': 'done\n' })
  const fixed = await review(['--all'])
  expect(fixed.states).toEqual(['Bug n0: fixed', 'Bug n1: open'])
  expect(fixed.requests.map(({ prompt }) => prompt).join()).not.toContain('Bug n1')
})

test('a run that never ends has stored the files that it finished, and one that stops says how to go on', async () => {
  const repo = repoWith(buggyFiles(3))
  const copy = temporaryFolder()
  let isFirst = true
  const { review, cache } = await userOf(repo, async request => {
    if (!isFirst || fileOf(request) !== 'f1.txt') return honestReviewer(request)
    // This is what a run that is killed here leaves behind.
    await vi.waitUntil(() =>
      fs.readdirSync(cache, { recursive: true }).some(name => /\/[\da-f-]+\.json\.gz$/.test(name.toString())),
    )
    fs.cpSync(cache, copy, { recursive: true })
    return { status: 401 }
  })
  expect((await review(ONE_BY_ONE)).report.notes).toContain('To go on from here, run the same command again.')
  isFirst = false
  const second = await review(ONE_BY_ONE, copy)
  expect(second.stderr).toContain('2 files to review in 2 bundles, and 1 already reviewed.')
  expect(second).toMatchObject({ read: ['f1.txt', 'f2.txt'], states: ['Bug n0: open', 'Bug n1: new', 'Bug n2: new'] })
})

test('however often a review of a long file is stopped or killed, no request that was answered is sent again', async () => {
  const repo = repoWith({ 'long.txt': lines(400, index => (index % 150 ? `apple ${index}` : `BUG:high n${index}`)) })
  const answered: string[] = []
  let [cache, room] = [temporaryFolder(), 0]
  const { review } = await userOf(repo, request => {
    if (room-- > 0) {
      answered.push(request.prompt)
      return honestReviewer(request)
    }
    if (answered.length === 2) {
      // A run that is killed stores no report.
      const copy = temporaryFolder()
      fs.cpSync(cache, copy, { recursive: true, filter: file => !/\/[\da-f-]+\.json\.gz$/.test(file) })
      cache = copy
    }
    return { status: 401 }
  })
  const run = (requests: number, folder = cache) => {
    room = requests
    return review(['--all', '--context-window', '4000', '--concurrency', '1'], folder)
  }
  const whole = await run(Infinity, temporaryFolder())
  const prompts = answered.splice(0)
  expect(whole.read.length).toBeGreaterThan(2)
  for (let count = 2; count < prompts.length; count += 2) expect((await run(2)).code).toBe(3)
  const { report } = await run(Infinity)
  expect(answered).toEqual(prompts)
  expect([report.status, report.findings.map(({ title }) => title)]).toEqual(['complete', ['Bug n150', 'Bug n300']])
  expect(fs.readdirSync(path.join(cache, 'reviews')).filter(name => name.startsWith('replies'))).toEqual([])
})

test('--all refuses too many files or lines, and says to name fewer', async () => {
  const repo = repoWith({ 'a.txt': 'a\n'.repeat(190_000) })
  const id = repo.git('rev-parse', 'HEAD:a.txt')
  const planning = (count: number) => {
    const input = lines(count, index => `100644 ${id}\tmany/${index}.txt`)
    execFileSync('git', ['update-index', '--index-info'], { cwd: repo.dir, env: GIT_ENV, input })
    return plumbline(['plan', '--repo', repo.dir, '--staged', '--all'])
  }
  await expect(planning(8)).rejects.toThrow(/over the limit of 64 MB or 1.5 million lines. Review it in parts/)
  await expect(planning(20_000)).rejects.toThrow(/20001 files, over the limit of 20000. Review it in parts/)
})

test('a shard resumes from its own cache, and still merges with one that has none', async () => {
  const repo = repoWith(buggyFiles(4))
  let isBroken = true
  const { review } = await userOf(repo, request =>
    isBroken && fileOf(request) === 'f3.txt' ? { status: 400 } : honestReviewer(request),
  )
  const reports = temporaryFolder()
  const shard = (index: number) =>
    review([...ONE_BY_ONE, '--shard', `${index}/2`, '--report-file', `${reports}/${index}.json`])
  expect((await shard(2)).read).toEqual(['f1.txt', 'f3.txt'])
  isBroken = false
  expect([(await shard(2)).read, (await shard(1)).read]).toEqual([['f3.txt'], ['f0.txt', 'f2.txt']])
  const merged: Report = JSON.parse((await plumbline(['merge', reports, '--format', 'json'])).stdout)
  expect(merged.status).toBe('complete')
  expect(merged.findings.map(({ title }) => title)).toEqual(['Bug n0', 'Bug n1', 'Bug n2', 'Bug n3'])
})
