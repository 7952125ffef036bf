import path from 'node:path'
import { expect, test } from 'vitest'
import { lines } from '../../cli/in-process.ts'
import { TestRepo } from '../../support/repo.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { runInProcess } from '../in-process.ts'

function newRepo() {
  const repo = new TestRepo(path.join(temporaryFolder(), 'shop'))
  return { repo, start: repo.commit({ 'start.sh': 'start\n' }, 'Start') }
}
const run = (dir: string, ...args: string[]) => runInProcess(['backtest', '--repo', dir, '--list', ...args])
const list = async ({ dir }: TestRepo, ...args: string[]) =>
  JSON.parse((await run(dir, '--format', 'json', ...args)).stdout) as Record<string, string>[]
const ends = (entries: Record<string, string>[]) =>
  entries.map(entry => [entry.source_commit, entry.target_commit, entry.fix_commit, entry.evidence])

function merge(repo: TestRepo, message: string, work: () => void) {
  repo.git('checkout', '-q', '-B', 'topic')
  work()
  const tip = repo.git('rev-parse', 'HEAD')
  repo.git('checkout', '-q', 'main')
  repo.commit({}, 'Other work')
  repo.git('merge', '-q', '--no-ff', '-m', message, 'topic')
  return tip
}

test('finds squashed and rebased changes, and blames lines where a message blames nothing', async () => {
  const { repo, start } = newRepo()
  repo.git('remote', 'add', 'origin', 'https://me:secret@forge.invalid/acme/shop.git')
  const squashed = repo.commit({ 'a.sh': 'a\n' }, 'Add a (#1)')
  const trailer = '\n\nPR-URL: https://forge.invalid/acme/shop/pull/2'
  const half = repo.commit({ 'b.sh': 'b\n' }, `Add b${trailer}`)
  const rebased = repo.commit({ 'b2.sh': 'b\n' }, `Use b${trailer}`)
  const plain = repo.commit({ 'c.sh': 'wrong\n' }, 'Add c')
  const huge = repo.commit({ 'd.sh': lines(6000) }, 'Add d (#4)')
  const fixA = repo.commit({ 'a.sh': 'A\n' }, 'Mend a (#5)\n\nRegression in #1')
  const fixB = repo.commit({ 'b.sh': 'B\n' }, `Mend b\n\nFixes: ${half.slice(0, 12)}`)
  const fixC = repo.commit({ 'c.sh': 'right\n' }, 'Fix \x1b[31mc\n\nFixes #4')
  repo.commit({ 'd.sh': 'd\n' }, `Mend d\n\nBroken by ${huge}`)

  const entries = await list(repo)
  expect(ends(entries.slice(0, 2))).toEqual(
    expect.arrayContaining([
      [start, squashed, fixA, 'blamed'],
      [squashed, rebased, fixB, 'blamed'],
    ]),
  )
  expect(ends(entries.slice(2))).toEqual([[rebased, plain, fixC, 'lines']])
  expect(entries.map(entry => entry.githubPrUrl).sort()).toEqual(
    [`commit/${plain.slice(0, 10)}`, 'pull/1', 'pull/2'].map(page => `https://forge.invalid/acme/shop/${page}`),
  )
  const text = await run(repo.dir, '--exclude', 'a.sh')
  expect(text.stderr).toContain('all excluded: #1.')
  expect(text.stdout).toContain(`${fixC.slice(0, 10)} Fix c`)
  expect(text.stderr).toMatch(/Skipped 1 change as too large.*#4/)
  expect((await run(repo.dir, '--max', '1')).stderr).toContain('Raise --max')
})

test('a commit of a merged pull request stands for all of it, and a fix on the same branch never escaped', async () => {
  const { repo, start } = newRepo()
  let [inPull, inTopic, beforeTopic] = ['', '', '']
  const tip = merge(repo, 'Merge pull request #3 from a/topic', () => {
    inPull = repo.commit({ 'a.sh': 'a\n' }, 'Add a')
    repo.commit({ 'a.sh': 'aa\n' }, `Fix a\n\nFixes: ${inPull}`)
  })
  merge(repo, "Merge branch 'topic'", () => {
    beforeTopic = repo.git('rev-parse', 'HEAD')
    inTopic = repo.commit({ 'b.sh': 'b\n' }, 'Add b')
    repo.commit({ 'b.sh': 'bb\n' }, `Fix b\n\nFixes: ${inTopic}`)
  })
  expect(await run(repo.dir)).toMatchObject({ code: 2, stderr: expect.stringContaining('No fix in this history') })

  const fixA = repo.commit({ 'a.sh': 'A\n' }, `Mend a\n\nFixes: ${inPull}`)
  const fixB = repo.commit({ 'b.sh': 'B\n' }, 'Mend b\n\nFixes: 0123456789ab ("Add b")')
  const entries = await list(repo)
  expect(new Set(ends(entries))).toEqual(
    new Set([
      [start, tip, fixA, 'blamed'],
      [beforeTopic, inTopic, fixB, 'blamed'],
    ]),
  )
  expect(entries[0]).toMatchObject({ repository: 'shop', comments: [] })
  expect((await run(repo.dir, '--since', '2999-01-01')).stderr).toContain('Give an earlier --since')

  const shallow = path.join(temporaryFolder(), 'shallow')
  repo.git('clone', '-q', '--depth=1', `file://${repo.dir}`, shallow)
  expect(await run(shallow)).toMatchObject({ code: 2, stderr: expect.stringContaining('git fetch --unshallow') })
})

test('says what is wrong with a folder or a flag', async () => {
  const folder = temporaryFolder()
  expect(await run(folder)).toMatchObject({ code: 2, stderr: expect.stringContaining('No git repository') })
  expect((await run(new TestRepo(folder).dir)).stderr).toContain('has no commits')
  expect((await run(folder, '--since', 'May')).stderr).toMatch(/--since.*2025-03-14/)
  expect((await run(folder, '--repos', folder)).stderr).toContain('pass --repo alone')
})
