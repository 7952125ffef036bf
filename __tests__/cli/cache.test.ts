import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { FolderReviewStore } from '../../src/adapters/review-store.ts'
import { lastReview } from '../../src/cli/local/last-review.ts'
import { isOpen } from '../../src/domain/finding.ts'
import { literalReviewer } from '../pull-request/literal-reviewer.ts'
import { FILE_BY_FILE, fileOf } from '../support/change.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { userOf } from './cached.ts'
import { repoWith } from './in-process.ts'

const START = { 'README.md': 'A shop.\n' }
const WORK = { 'a.txt': 'apple BUG:high one\n', 'b.txt': 'banana BUG two\n' }
const storedFiles = (cache: string) =>
  fs
    .readdirSync(path.join(cache, 'reviews'))
    .flatMap(name => (name.endsWith('.gz') ? path.join(cache, 'reviews', name) : []))

test('a re-run pays only for the edited file, tells of a fix once, and finds the bug again when it is undone', async () => {
  const repo = repoWith(START)
  const { review, cache } = await userOf(repo)
  repo.write(WORK)
  await review()
  expect(await review(['--fail-on', 'high'])).toMatchObject({
    requests: [],
    code: 1,
    states: ['Bug one: open', 'Bug two: open'],
  })
  repo.write({ 'a.txt': 'apple\n' })
  expect(await review(['--fail-on', 'high'])).toMatchObject({
    read: ['a.txt'],
    code: 0,
    states: ['Bug one: fixed', 'Bug two: open'],
  })
  expect(await review()).toMatchObject({ requests: [], states: ['Bug two: open'] })
  repo.write(WORK)
  expect(await review()).toMatchObject({ read: ['a.txt'], states: ['Bug one: new', 'Bug two: open'] })
  const afresh = await review(['--no-cache'])
  expect(afresh).toMatchObject({ read: ['a.txt', 'b.txt'], states: ['Bug one: new', 'Bug two: new'] })
  expect(lastReview(repo.dir, { PLUMBLINE_CACHE: cache })).toEqual(afresh.report)
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('?? a.txt\n?? b.txt')
})

test('work is paid for once as it is staged, committed and rebased, and no other change inherits its findings', async () => {
  const repo = repoWith(START)
  const { review } = await userOf(repo)
  const both = { requests: [], states: ['Bug one: open', 'Bug two: open'] }
  repo.write(WORK)
  await review()
  repo.git('add', 'a.txt')
  expect((await review(['--staged'])).states).toEqual(['Bug one: open'])
  repo.git('switch', '-qc', 'feature')
  repo.commit({})
  expect(await review(['--from', 'main'])).toMatchObject(both)

  repo.write({ 'a.txt': `${WORK['a.txt']}cherry\n` })
  expect((await review()).states).toEqual([])
  repo.git('switch', '-qf', '-c', 'other', 'main')
  repo.commit({ 'a.txt': 'avocado\n' })
  expect((await review(['--from', 'main'])).states).toEqual([])

  repo.git('switch', '-q', 'main')
  repo.commit({ 'news.txt': 'Later.\n' })
  const second = path.join(temporaryFolder(), 'second')
  repo.git('worktree', 'add', '-q', second, 'feature')
  repo.git('-C', second, 'rebase', '-q', 'main')
  expect(await review(['--from', 'main', '--repo', second])).toMatchObject(both)
})

test('a commit of some of the work keeps the review of the rest, and calls nothing fixed', async () => {
  const repo = repoWith(START)
  const { review } = await userOf(repo)
  repo.write(WORK)
  await review()
  repo.git('add', 'a.txt')
  repo.git('commit', '-qm', 'Add apples')
  expect(await review()).toMatchObject({ requests: [], states: ['Bug two: open'] })
})

test('a file is reviewed again when an edit elsewhere adds or removes a match of its search, and only then', async () => {
  const repo = repoWith(START)
  const search = { calls: [{ name: 'code_search', arguments: { pattern: 'ri+pe' } }] }
  const { review } = await userOf(repo, request =>
    request.turn === 1 && fileOf(request) === 'a.txt' ? search : honestReviewer(request),
  )
  const other = '!{b,c}[1].txt'
  const readsAgain = async (text: string) => {
    repo.write({ 'a.txt': 'apple\n', [other]: `# ${text}\n` })
    return (await review(['--effort', FILE_BY_FILE.effort])).read.includes('a.txt')
  }
  const answers = []
  for (const text of ['green', 'sour', 'ripe', 'rotten']) answers.push(await readsAgain(text))
  expect(answers).toEqual([true, false, true, true])
})

test('a run that fails or has no files replaces no review', async () => {
  const repo = repoWith(START, WORK)
  let isBroken = false
  const { review, cache } = await userOf(repo, request => (isBroken ? { status: 401 } : honestReviewer(request)))
  const { report } = await review(['--to', 'HEAD'])
  isBroken = true
  await review()
  expect((await review(['--to', 'HEAD', '--no-cache'])).code).toBe(3)
  expect(lastReview(repo.dir, { PLUMBLINE_CACHE: cache })).toEqual(report)
  expect(await review(['--to', 'HEAD'])).toMatchObject({ code: 0, requests: [] })
})

test('whatever can change an answer starts a fresh review, and a new key or budget does not', async () => {
  const repo = repoWith(START, WORK)
  const { review, cache } = await userOf(repo)
  const again = async (...args: string[]) => (await review(['--to', 'HEAD', '--effort', 'fast', ...args])).states
  await again()
  const same = ['--api-key', 'k2', '--headers', 'Authorization: Bearer t2', '--token-budget', '90000']
  expect(await again(...same)).toEqual(['Bug one: open', 'Bug two: open'])
  const elsewhere = (await userOf(repo, honestReviewer, cache)).flags
  for (const other of [
    ['--rules', 'Be brief.'],
    ['--extra-body', '{"seed":1}'],
    ['--headers', 'X-Route: b'],
    elsewhere,
  ])
    expect(await again(...other), other[0]).toEqual(['Bug one: new', 'Bug two: new'])
})

test('a further commit message keeps the review, and a reworded one has the files and findings checked again', async () => {
  const repo = repoWith(START)
  const { review } = await userOf(repo)
  const afterCommit = (...args: string[]) => {
    repo.git('commit', '-q', '--allow-empty', ...args)
    return review(['--from', 'main'])
  }
  repo.git('switch', '-qc', 'feature')
  repo.commit(WORK)
  await review(['--from', 'main'])
  expect((await afterCommit('-m', 'Drop the fallback on purpose')).requests).toEqual([])
  expect(await afterCommit('--amend', '-m', 'Change no behaviour')).toMatchObject({
    read: ['a.txt', 'b.txt'],
    states: ['Bug one: open', 'Bug two: open'],
  })
})

test('an edit to the memory or to a rule file drops the findings that rested on it', async () => {
  const repo = repoWith(START)
  const { review } = await userOf(repo)
  repo.write({ 'a.txt': WORK['a.txt'], 'AGENTS.md': 'No apples.\n' })
  await review()
  for (const edit of [
    { 'AGENTS.md': 'Apples are fine.\n' },
    { '.github/plumbline-memory.jsonl': '{"plumbline":"memory","version":1}\n' },
  ]) {
    repo.write(edit as Record<string, string>)
    expect((await review()).states).toEqual(['Bug one: new'])
  }
})

test('a file that failed is reviewed again, and the others are not', async () => {
  const repo = repoWith(START, WORK)
  let isBroken = true
  const { review } = await userOf(repo, request =>
    isBroken && fileOf(request) === 'b.txt' ? { status: 400 } : honestReviewer(request),
  )
  const flags = ['--to', 'HEAD', '--effort', FILE_BY_FILE.effort, '--concurrency', '1']
  expect((await review(flags)).code).toBe(3)
  isBroken = false
  const { requests, ...second } = await review(flags)
  expect(second).toMatchObject({ code: 0, states: ['Bug one: open', 'Bug two: new'] })
  expect(requests.map(fileOf)).toEqual(['b.txt', 'b.txt'])
})

test('the cache is private, holds no secret, is never reviewed, and is ignored when damaged or unwritable', async () => {
  const repo = repoWith(START)
  const { review, cache } = await userOf(repo, honestReviewer, path.join(repo.dir, '.cache'))
  const token = ['ghp', 'x7Kq2LmN9pR4sT8vW1yZ3bC5dF6gH0jA2eU4'].join('_')
  const files = { '.env': 'PLACE=hidden-harbour\n', 'a.txt': `token = "${token}"\n` }
  repo.write(files)
  await review()
  const stored = storedFiles(cache)
  const text = stored.map(file => gunzipSync(fs.readFileSync(file))).join()
  expect(text).toContain('token = ')
  expect(text).not.toMatch(new RegExp(`${token.slice(4)}|hidden-harbour`))
  expect([path.dirname(stored[0]!), ...stored].map(file => fs.statSync(file).mode & 0o77)).toEqual([0, 0, 0])

  repo.write({ 'b.txt': 'banana\n' })
  const later = await review()
  expect(later.read).toEqual(['b.txt'])
  expect(later.report.files.map(file => file.path)).toEqual(['.env', 'a.txt', 'b.txt'])
  expect(later.report.findings.map(({ state }) => state)).toEqual(['open'])

  for (const file of stored) fs.truncateSync(file, fs.statSync(file).size - 5)
  expect(await review()).toMatchObject({ read: ['a.txt', 'b.txt'], code: 0 })
  const unwritable = await review([], path.join(repo.dir, 'b.txt'))
  expect(unwritable).toMatchObject({ code: 0, stderr: expect.stringContaining('Set PLUMBLINE_CACHE') })
  repo.write({ 'a.txt': 'apple\n' })
  expect((await review()).report.notes.join()).toContain('any commit that had it still does')
})

test.runIf(fs.existsSync('/dev/full'))('a full disk fails no review, and leaves `fix` no older one', async () => {
  const repo = repoWith(START, WORK)
  const { review, cache } = await userOf(repo)
  await review(['--all'])
  expect(lastReview(repo.dir, { PLUMBLINE_CACHE: cache })).toBeDefined()
  const firstWritten = path.join(cache, 'reviews', '.gitignore')
  fs.rmSync(firstWritten)
  fs.symlinkSync('/dev/full', firstWritten)
  expect(await review(['--to', 'HEAD'])).toMatchObject({
    code: 0,
    states: ['Bug one: new', 'Bug two: new'],
    stderr: expect.stringMatching(/ENOSPC.*Set PLUMBLINE_CACHE/),
  })
  expect(lastReview(repo.dir, { PLUMBLINE_CACHE: cache })).toBeUndefined()
})

test('the store drops its oldest files past each limit, and reads no file under another name', () => {
  const cache = temporaryFolder()
  const fileFor = (name: string) => path.join(cache, 'reviews', `${name}.json.gz`)
  const left = (limits: object) => {
    const store = new FolderReviewStore(cache, { bytes: Infinity, files: Infinity, days: Infinity, ...limits })
    for (const [days, name] of ['a', 'b', 'c'].entries()) {
      store.write(name, 1)
      fs.utimesSync(fileFor(name), 0, Date.now() / 1000 - days * 86_400)
    }
    store.evict()
    return store.list('').join('')
  }
  expect([left({}), left({ files: 2 }), left({ days: 0.5 })]).toEqual(['abc', 'ab', 'a'])
  expect(left({ bytes: fs.statSync(fileFor('a')).size * 2 })).toBe('ab')
  fs.copyFileSync(fileFor('a'), fileFor('b'))
  expect(['a', 'b'].map(name => new FolderReviewStore(cache).read(name, z.number()))).toEqual([1, undefined])
})

const step = fc.record({
  does: fc.constantFrom('edit', 'edit', 'edit', 'edit', 'define', 'stage', 'commit', 'discard', 'switch'),
  file: fc.constantFrom('a.js', 'b.js'),
  kind: fc.constantFrom('broken_1', 'helper_1', 'query_1', 'request.input'),
  flags: fc.constantFrom([], [], ['--staged'], ['--from', 'main'], ['--from', 'main'], ['--to', 'HEAD'], ['--all']),
})
/** Set PLUMBLINE_TEST_SEQUENCES to try more. */
const sequences = fc.sample(fc.array(step, { minLength: 5, maxLength: 5 }), {
  seed: 12,
  numRuns: Number(process.env.PLUMBLINE_TEST_SEQUENCES ?? 1),
})

test.for(sequences.map((steps, index) => ({ steps, index })))(
  'after each step of random sequence $index, the findings and the exit code are those of a fresh review',
  async ({ steps }) => {
    const repo = repoWith({ 'a.js': 'function first() {\n}\n', 'b.js': 'function second() {\n}\n' })
    const { review } = await userOf(repo, request => literalReviewer(request, 0))
    const at = (file: string) => path.join(repo.dir, file)
    repo.git('switch', '-qc', 'work')
    repo.write({
      'a.js': 'function first() {\n  helper_1(x) // @a\n}\n',
      'b.js': 'function second() {\n  query_1(x) // @b\n}\n',
    })
    expect((await review()).states).toHaveLength(2)
    for (const [turn, { does, file, kind, flags }] of steps.entries()) {
      const [text, line] = [fs.readFileSync(at(file), 'utf8'), `  ${kind}(x) // @${file[0]}\n`]
      if (does === 'edit')
        repo.write({ [file]: text.includes(line) ? text.replace(line, '') : text.replace('{\n', `{\n${line}`) })
      if (does === 'define') repo.write({ 'c.js': fs.existsSync(at('c.js')) ? null : 'function helper_1() {\n}\n' })
      if (does === 'stage') repo.git('add', file)
      if (does === 'commit') repo.commit({})
      if (does === 'discard') repo.git('checkout', '-q', 'HEAD', '--', file)
      if (does === 'switch') repo.git('switch', '-qf', '-c', `work${turn}`, 'main')
      const verdict = async (cache?: string) => {
        const { report, code } = await review([...flags, '--fail-on', 'high'], cache)
        const open = report.findings.filter(isOpen).map(each => `${each.title} ${each.severity} ${each.startLine}`)
        return { code, open: open.sort() }
      }
      expect(await verdict(), JSON.stringify(steps.slice(0, turn + 1))).toEqual(await verdict(temporaryFolder()))
    }
  },
)
