import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { GIT_ENV } from '../support/repo.ts'
import { CLI } from '../support/run.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { LAST_COMMIT, plan, plumbline, repoWith, review } from './in-process.ts'

const stateOf = (dir: string) =>
  fs
    .readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .map(name => path.join(dir, name))
    .map(file => [file, fs.statSync(file).isFile() && fs.readFileSync(file, 'latin1')])

test('by default it reviews uncommitted work, from any folder, and writes nothing to the repository', async () => {
  const repo = repoWith({ '.gitignore': '*.log\n', 'src/a.js': 'a\n', 'src/b.js': 'b\n', 'gone.js': 'g\n' })
  repo.write({ 'src/a.js': 'a\nstaged // BUG staged\n' })
  repo.git('add', '.')
  repo.write({
    'src/a.js': 'unstaged\na\nstaged // BUG staged\n',
    'new/c.js': 'c // BUG fresh\n',
    'gone.js': null,
    'debug.log': '// BUG ignored\n',
  })
  repo.git('init', '-q', 'nested')
  const before = stateOf(repo.dir)

  const all = await review({ dir: path.join(repo.dir, 'src') })
  expect(all.report.files.map(file => file.path)).toEqual(['gone.js', 'new/c.js', 'src/a.js'])
  expect(all.places).toEqual(['new/c.js:1', 'src/a.js:3'])
  const staged = await review(repo, ['--staged'])
  expect(staged.places).toEqual(['src/a.js:2'])
  expect(staged.sent).not.toContain('unstaged')
  expect(stateOf(repo.dir)).toEqual(before)
})

test('it works before the first commit, on the first commit, and with nothing to review', async () => {
  const repo = repoWith()
  repo.write({ 'a.js': 'a\n' })
  expect((await plan(repo)).fates).toEqual({ 'a.js': 'review' })
  expect((await plan(repo, ['--staged'])).paths).toEqual([])
  repo.commit({})
  expect((await plan(repo, LAST_COMMIT)).paths).toEqual(['a.js'])
  const idle = await review(repo)
  expect(idle).toMatchObject({ code: 0, requests: [], stderr: expect.stringContaining('Nothing has changed') })
})

test('a linked worktree has its own work, and a sparse one has not deleted what it leaves out', async () => {
  const repo = repoWith({ 'a/a.js': 'a\n', 'b/b.js': 'b\n' })
  const dir = path.join(temporaryFolder(), 'with: colon')
  repo.git('worktree', 'add', '-q', '--detach', dir)
  repo.git('-C', dir, 'sparse-checkout', 'set', '--sparse-index', 'a')
  repo.write({ 'main.js': 'm\n' })
  fs.writeFileSync(path.join(dir, 'a/a.js'), 'edited\n')
  expect((await plan({ dir })).paths).toEqual(['a/a.js'])
})

test('a file may turn into a folder, and a folder into a file or a link', async () => {
  const repo = repoWith({ one: 'first\n', 'two/x.js': 'second\n', 'three/y.js': 'fifth\n' })
  for (const name of ['one', 'two', 'three']) fs.rmSync(path.join(repo.dir, name), { recursive: true })
  repo.write({ 'one/y.js': 'third\n', two: 'fourth\n' })
  fs.symlinkSync('one', path.join(repo.dir, 'three'))
  expect((await plan(repo)).paths.sort()).toEqual(['one', 'one/y.js', 'three', 'three/y.js', 'two', 'two/x.js'])
})

test('--from starts at the merge base, and a merge commit is compared with its first parent', async () => {
  const repo = repoWith({ 'a.js': 'a\n' })
  repo.git('checkout', '-qb', 'feature')
  repo.commit({ 'one.js': 'x // BUG one\n' }, 'Add the first')
  repo.commit({ 'two.js': 'y\n' }, 'Add the second')
  repo.git('checkout', '-q', 'main')
  repo.commit({ 'theirs.js': 't\n' })
  repo.write({ 'one.js': 'uncommitted\n' })

  const range = await review(repo, ['--from', 'main', '--to', 'feature'])
  expect(range.report.files.map(file => file.path)).toEqual(['one.js', 'two.js'])
  expect(range.places).toEqual(['one.js:1'])
  expect(range.sent).toContain('Add the first\nAdd the second')
  expect((await plan(repo, ['--base', 'feature'])).paths).toEqual(['one.js', 'theirs.js'])

  repo.write({ 'one.js': null })
  repo.git('merge', '-q', '--no-edit', 'feature')
  expect((await plan(repo, LAST_COMMIT)).paths).toEqual(['one.js', 'two.js'])
})

test('a repository with no checkout is reviewed from its objects', async () => {
  const repo = repoWith(
    { '.gitattributes': 'made.js linguist-generated\n' },
    { 'a.js': 'x // BUG a\n', 'made.js': 'm' },
  )
  const dir = temporaryFolder()
  repo.git('clone', '-q', '--bare', '.', dir)
  const { places, report } = await review({ dir }, LAST_COMMIT)
  expect(places).toEqual(['a.js:1'])
  expect((await plan({ dir }, ['--from', 'HEAD~'])).paths).toEqual(['a.js', 'made.js'])
  expect(report.files[1]).toMatchObject({ path: 'made.js', reason: 'generated' })
  await expect(plumbline(['plan', '--repo', dir])).rejects.toThrow(/no working tree.*Pass --from or --to/)
})

function branch() {
  const repo = repoWith({ 'a.js': 'a\n', 'old.json': '{}\n', 'notes.txt': 'Notes\n' })
  repo.git('checkout', '-qb', 'feature')
  repo.commit({ 'one.js': 'x // BUG committed\n' })
  return repo
}
const FROM_MAIN = ['--from', 'main']

test('--from includes uncommitted edits, or says why it leaves them out', async () => {
  const repo = branch()
  expect(await plan(repo, FROM_MAIN, { CI: 'true' })).toMatchObject({ notes: [] })
  expect((await plan(repo, FROM_MAIN)).head).toBe(repo.git('rev-parse', 'HEAD'))
  repo.write({ 'one.js': 'x\ny // BUG edited\n', 'two.js': 'z // BUG fresh\n' })
  const before = stateOf(repo.dir)
  expect((await review(repo, FROM_MAIN)).places).toEqual(['one.js:2', 'two.js:1'])
  expect(stateOf(repo.dir)).toEqual(before)

  const commitsOnly = (reason: string) => ({ paths: ['one.js'], notes: [expect.stringContaining(reason)] })
  expect(await plan(repo, FROM_MAIN, { CI: '1' })).toMatchObject(commitsOnly('`CI`'))
  expect(await plan(repo, [...FROM_MAIN, '--shard', '1/1'])).toMatchObject(commitsOnly('--shard'))
  expect(await plan(repo, [...FROM_MAIN, '--to', 'HEAD'])).toMatchObject({ paths: ['one.js'], notes: [] })
})

test("an earlier run's output is no part of the change, under any name, but a file that quotes it is", async () => {
  const repo = branch()
  const at = (name: string) => path.join(repo.dir, name)
  const files = ['--output', at('*.js'), '--report-file', at('old.json'), '--sarif-file', at('out/scan')]
  await review(repo, [...FROM_MAIN, '--format', 'text', ...files])
  for (const format of ['text', 'json'])
    await plumbline(['plan', '--repo', repo.dir, ...FROM_MAIN, '--format', format, '--output', at(`plan.${format}`)])
  expect(await plan(repo, FROM_MAIN, { CI: '1' })).toMatchObject({ notes: [] })

  const text = fs.readFileSync(at('*.js'), 'utf8')
  repo.write({ 'a.js': 'edited\n', 'guide.md': `${text}Read it.\n`, 'notes.txt': text, 'data.json': '{"version":1}\n' })
  repo.git('add', 'out')
  const edits = ['a.js', 'data.json', 'guide.md', 'notes.txt']
  expect((await plan(repo)).paths).toEqual(edits)
  expect((await plan(repo, FROM_MAIN)).paths).toEqual([...edits, 'one.js'])
})

test('nor is a file that this run writes or is redirected to', () => {
  const repo = branch()
  repo.write({ 'a.js': 'edited\n', 'report.txt': 'Old text\n' })
  const printed = fs.openSync(path.join(repo.dir, 'printed.txt'), 'w')
  spawnSync(process.execPath, [CLI, 'plan', ...FROM_MAIN, '--format', 'json', '--report-file', 'report.txt'], {
    cwd: repo.dir,
    env: GIT_ENV,
    stdio: ['ignore', printed, 'ignore'],
  })
  fs.closeSync(printed)
  const { files } = JSON.parse(fs.readFileSync(path.join(repo.dir, 'printed.txt'), 'utf8'))
  expect(files).toMatchObject([{ path: 'a.js' }, { path: 'one.js' }])
})
