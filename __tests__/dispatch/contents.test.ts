import { expect, test } from 'vitest'
import { notebookSource } from '../../src/domain/notebook.ts'
import { estimateTokens } from '../../src/domain/tokens.ts'
import { LAST_COMMIT, lines, plan, repoWith, review } from '../cli/in-process.ts'
import { claim, finish, honestReviewer, passOf } from '../support/scripted-reviewer.ts'

/** Twenty cells, each with a table and a picture that differ from run to run. */
function notebook(run: number, edited: string, indent = 1) {
  const cells = Array.from({ length: 20 }, (_, cell) => ({
    cell_type: 'code',
    execution_count: run * 100 + cell,
    metadata: { source: 'RESULT' },
    outputs: [
      { text: Array.from({ length: 60 }, (_, row) => `RESULT step ${row} "source": [${run * row}\n`) },
      { data: { 'image/png': `RESULT${run}`.repeat(500) } },
    ],
    source: [`step${cell} = load("part")\n`, '\n', cell === 12 ? edited : `show(step${cell})`],
  }))
  return `${JSON.stringify({ cells, metadata: { run }, nbformat: 4 }, undefined, indent)}\n`
}

test.for([1, 0])('a notebook indented by %i is reviewed by its cells, at the real lines', async indent => {
  const after = notebook(2, 'drop(step12) # BUG lost', indent)
  const repo = repoWith(
    { 'a.ipynb': notebook(1, 'show(step12)', indent), 'rerun.ipynb': notebook(1, 'same()', indent) },
    { 'a.ipynb': after, 'rerun.ipynb': notebook(2, 'same()', indent) },
  )
  const calls = [
    { name: 'file_read', arguments: { path: 'a.ipynb' } },
    { name: 'code_search', arguments: { pattern: 'step' } },
    { name: 'file_read_diff', arguments: { path: 'rerun.ipynb' } },
  ]
  let asked = false
  const { report, requests } = await review(repo, LAST_COMMIT, request =>
    passOf(request) === 'review' && !asked && (asked = true) ? { calls } : honestReviewer(request),
  )
  const line = after.split('\n').findIndex(text => text.includes('BUG')) + 1
  expect(report.findings).toMatchObject([{ path: 'a.ipynb', startLine: line, inDiff: true }])
  expect(report.files[1]).toMatchObject({ outcome: 'skipped', reason: 'only notebook outputs or metadata' })
  expect(JSON.stringify(requests)).not.toContain('RESULT')
  expect(requests[0].prompt).toContain('step11 = load')
  expect(estimateTokens(requests[0].prompt)).toBeLessThan(2000)
})

test('a notebook that is not valid JSON is shown whole', () => {
  const conflicted = `<<<<<<< ours\n${notebook(1, 'a')}`
  expect(notebookSource(conflicted)).toBe(conflicted)
})

test('bulk data and LFS pointers are named and not sent, while edits by hand are reviewed', async () => {
  const table = lines(3000, n => `${n},name${n},${n * 7}`)
  const repo = repoWith(
    { 'prices.csv': table },
    {
      'prices.csv': table.replace('name9,', 'name9,-'),
      'new.csv': table.replaceAll(',', ';'),
      'points.json': `[\n${lines(3000, n => `[${n}, ${n * 7}],`)}]\n`,
      'users.json': lines(8000, n => `{"name": "someone", "id": ${n}},`),
      'model.bin': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12\n`,
      'roles.csv': 'role,may_delete\nguest,true\n',
      'en.json': lines(500, n => `"message${n}": "Some words to show to people",`),
    },
  )
  expect((await plan(repo, LAST_COMMIT)).fates).toEqual({
    'prices.csv': 'review',
    'new.csv': 'bulk data',
    'points.json': 'bulk data',
    'users.json': 'bulk data',
    'model.bin': 'Git LFS pointer',
    'roles.csv': 'review',
    'en.json': 'review',
  })
})

test("a dump's statements are reviewed without its rows", async () => {
  const rows = lines(6000, n => `INSERT INTO users (id, name) VALUES (${n}, 'someone');`)
  const repo = repoWith({}, { 'seed.sql': `${rows}DROP TABLE orders; -- BUG dropped\n` })
  const { places, report, sent } = await review(repo, LAST_COMMIT)
  expect(places).toEqual(['seed.sql:6001'])
  expect(report.notes).toEqual([expect.stringMatching(/^seed\.sql.*not its rows/)])
  expect(sent).not.toContain('(3000,')
})

test('UTF-16 is reviewed as text, and other encodings get a note', async () => {
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')
  const script = lines(30).replaceAll('\n', '\r\n')
  const repo = repoWith(
    { 'edited.ps1': utf16(script) },
    {
      'edited.ps1': utf16(`${script}rm * # BUG wiped\r\n`),
      'big-endian.sql': utf16(`-- ${'删除'.repeat(200)}\nDROP TABLE a; -- BUG dropped\n`).swap16(),
      'gbk.c': Buffer.concat([Buffer.from('// '), Buffer.from('c9beb3fd', 'hex'), Buffer.from('\nx; // BUG seen\n')]),
      'mark.md': 'A literal \uFFFD is valid.\n',
    },
  )
  const { report, sent } = await review(repo, LAST_COMMIT)
  expect(report.findings).toMatchObject([
    { path: 'big-endian.sql', startLine: 2, inDiff: false },
    { path: 'edited.ps1', startLine: 31, inDiff: false },
    { path: 'gbk.c', startLine: 2, inDiff: true },
  ])
  expect(sent).toContain('1+-- 删除')
  expect(sent).toContain('30 const value30')
  expect(report.notes).toEqual([expect.stringMatching(/^gbk\.c is not valid UTF-8/)])
})

test('source code that cannot be read leaves the review unfinished until it is excluded', async () => {
  const repo = repoWith({}, { 'no-mark.ps1': Buffer.from(lines(5), 'utf16le'), 'a.js': 'a\n' })
  const { report } = await review(repo, LAST_COMMIT)
  expect(report).toMatchObject({ status: 'partial', reason: expect.stringContaining('save it as UTF-8') })
  expect((await review(repo, [...LAST_COMMIT, '--exclude', '*.ps1'])).report.status).toBe('complete')
})

test('a file that only moved is reviewed, with the lines that still use its old path', async () => {
  const moves = { 'utils/a.py': 'lib/a.py', 'web/cart (1)/index.js': 'web/basket/index.js', 'größe.sh': 'bin/größe.sh' }
  const stale = {
    'app.py': 'from utils import b, a',
    'utils/c.py': 'from .a import total',
    'web/main.js': "import cart from './cart (1)'",
    Makefile: 'all: größe.sh',
  }
  const body = (path: string) => lines(5, n => `body_${path.length} = ${n}`)
  const repo = repoWith(
    {
      ...stale,
      'other.py': 'from lib.a import total',
      ...Object.fromEntries(Object.keys(moves).map(from => [from, body(from)])),
    },
    Object.fromEntries(
      Object.entries(moves).flatMap(([from, to]) => [
        [from, null],
        [to, body(from)],
      ]),
    ),
  )
  const findings = [claim('app.py', 1, stale['app.py']), claim('lib/a.py', 1, '')]
  const { places, requests, sent } = await review(repo, [...LAST_COMMIT, '--effort', 'fast'], request =>
    finish(request, findings),
  )
  expect(requests).toHaveLength(1)
  for (const line of Object.values(stale)) expect(sent).toContain(line)
  expect(sent).toContain('### lib/a.py (renamed from utils/a.py)')
  expect(sent).not.toMatch(/body_|other\.py/)
  expect(places).toEqual(['app.py:1', 'lib/a.py:1'])
  expect((await plan(repo, [...LAST_COMMIT, '--effort', 'paper'])).fates['lib/a.py']).toBe('renamed without edits')
})
