import path from 'node:path'
import { expect, test } from 'vitest'
import { findUses } from '../../src/review/tools/find-uses.ts'
import { numbered } from '../support/change.ts'
import { withLookups } from '../support/lookups.ts'
import { type Files, TestRepo } from '../support/repo.ts'
import { temporaryFolder } from '../support/temporary.ts'

function repoWith(...commits: Files[]) {
  const repo = new TestRepo(temporaryFolder())
  for (const [index, files] of commits.entries()) repo.commit(files, `Step ${index + 1}`)
  return repo
}

const lastCommit = ({ dir }: { dir: string }) => ({ repo: dir, to: 'HEAD' })

test('find_definition shows whole definitions, with or without a grammar, however the name is written', async () => {
  const repo = repoWith(
    {
      'far/total.py': 'def total(items):\n    return 0\n',
      'shop/cart.py':
        'class Box:\n    def size(self):\n        return 1\n\nclass Cart:\n    def size(self):\n        self.weight = 3\n        return 2\n',
      'shop/sum.py': '# Adds prices.\ndef total(items):\n    return sum(items)\n\nother = total([])\n',
      'buf.h': '#define LIMIT \\\n  10\nstruct buf {\n  int b_count; // Lines.\n};\n',
      'term.zig':
        '/// Moves up.\npub fn cursorUp(\n    n: usize,\n) void {\n    y -= n;\n}\nconst after = 1;\n/// Rows.\nregion: Region,\n',
      'ft.vim': 'func dist#ft#Check()\n  return 1\nendfunc\n',
      'run.sh': 'clean-up() {\n  rm x\n}\nclean-up\n',
    },
    { 'shop/main.py': 'print(total([1]), missing())\n' },
  )
  await withLookups(lastCommit(repo), async lookUp => {
    const define = (name: string) => lookUp('find_definition', { names: name })
    expect(await define('total(items)')).toContain(
      '### shop/sum.py\n1 # Adds prices.\n2 def total(items):\n3     return sum(items)\n### far/total.py',
    )
    expect(await define('Cart::size')).toContain('cart.py\n5 class Cart:\n6     def size(self):')
    expect(await define('Box.size')).toContain(
      'cart.py\n1 class Box:\n2     def size(self):\n3         return 1\n1 more',
    )
    expect(await define('cart.weight')).toContain('7         self.weight = 3')
    expect(await define('LIMIT')).toMatch(/1 #define LIMIT \\\n2 {3}10$/)
    expect(await define('buf->b_count')).toContain('3 struct buf {\n4   int b_count; // Lines.')
    expect(await define('term.cursorUp()')).toMatch(/1 \/\/\/ Moves up\.\n[^]*\n6 }$/)
    expect(await define('region')).toContain('defined here\n### term.zig\n8 /// Rows.\n9 region: Region,')
    expect(await define('dist#ft#Check')).toMatch(/\n3 endfunc$/)
    expect(await define('clean-up')).toMatch(/1 clean-up\(\) {\n2 {3}rm x\n3 }$/)
    expect(await define('missing')).toMatch(/no definition was recognised[^]*shop\/main\.py\n1 print/)
  })
})

test('find_uses shows code before tests, and accounts for what it cut or could not search', async () => {
  const filler = numbered(40, n => `    step(${n})`)
  const repo = repoWith(
    {
      'a/test_pay.py': 'def test_pay():\n    charge(0)\n',
      'long.py': `def long():\n${filler}    charge(2)\n${filler}`,
      'short.kt': 'fun short() {\n    if (ready) {\n        charge(1)\n    }\n}\nfun other() {}\n',
      'many.py': numbered(400, n => `common(${n})`),
    },
    { 'pay.py': 'def charge(amount):\n    common(amount)\n' },
  )
  await withLookups(lastCommit(repo), async (lookUp, context) => {
    const uses = await lookUp('find_uses', { names: ['charge()'] })
    expect(uses.match(/^### .*/gm)).toEqual(['### long.py', '### short.kt', '### a/test_pay.py'])
    expect(uses).toContain('1 def long():\n...\n38     step(37)')
    expect(uses).toContain('1 fun short() {\n2     if (ready) {\n3         charge(1)\n4     }\n5 }\n###')

    const common = await lookUp('find_uses', { names: ['common'] })
    expect(common).toMatch(/before the search was cut[^]*2 {5}common\(amount\)/)
    expect(common.length).toBeLessThan(8200)
    expect(await lookUp('find_definition', { names: ['common'] })).toContain('the search was cut')
    expect(await lookUp('find_uses', { names: ['charge'], paths: ['nowhere'] })).toMatch(/^Error: no readable file/)

    const head = { ...context.head, search: () => Promise.reject(new Error('too slow')) }
    const failed = await findUses({ ...context, head }, new Set()).run({ names: ['charge'] })
    expect(failed.text).toContain('the search failed (too slow)')
  })
})

const settings = (limit: number, mode = 'a') => `${numbered(9, n => `line ${n}`)}limit = ${limit}\nmode = ${mode}\n`

test('the past is read through renames, by the new numbers, and for uncommitted work', async () => {
  const repo = repoWith(
    { 'first name.txt': settings(1), 'gone.txt': 'old text\n' },
    { 'first name.txt': settings(2) },
    { 'first name.txt': null, 'second.txt': settings(2, 'b') },
  )
  repo.write({ 'second.txt': null, 'third.txt': `new\nnew\n${settings(3, 'b')}`, 'gone.txt': null, 'added.txt': 'x\n' })
  await withLookups({ repo: repo.dir }, async lookUp => {
    const history = await lookUp('line_history', { path: 'third.txt', start_line: 12 })
    expect(history.replaceAll(/\d{4}-\d\d-\d\d/g, 'DATE')).toBe(
      '## DATE\n> Step 2\n-limit = 1\n+limit = 2\n\n## DATE\n> Step 1\n+limit = 1',
    )
    expect(await lookUp('line_history', { path: 'third.txt', start_line: 1 })).toContain('The change adds these lines')
    expect(await lookUp('file_read_before', { path: 'third.txt', start_line: 10, end_line: 10 })).toMatch(
      /near line 8\.\]\n10 limit = 2$/,
    )
    expect(await lookUp('file_read_before', { path: 'gone.txt' })).toBe('1 old text')
    expect(await lookUp('file_read_before', { path: 'added.txt' })).toContain('adds this file')
  })
})

test('a shallow or partial clone says what it lacks, and its oldest commit is not taken for the origin', async () => {
  const repo = repoWith(...[1, 2, 3, 4].map(limit => ({ 'a.txt': settings(limit) })))
  repo.git('config', 'uploadpack.allowFilter', 'true')
  const historyIn = (flag: string) => {
    const dir = path.join(temporaryFolder(), 'clone')
    repo.git('clone', '-q', flag, `file://${repo.dir}`, dir)
    return withLookups(lastCommit({ dir }), lookUp => lookUp('line_history', { path: 'a.txt', start_line: 10 }))
  }
  expect(await historyIn('--depth=3')).toMatch(/^## \S+\n> Step 3\n-limit = 2\n\+limit = 3\n\n\[This clone is shallow/)
  expect(await historyIn('--filter=blob:none')).toContain('A partial clone lacks')
})
