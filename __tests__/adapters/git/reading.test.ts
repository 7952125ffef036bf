import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, LAST_COMMIT, lines, plan, repoWith, review } from '../../cli/in-process.ts'

const BINARY = Buffer.from(Array.from({ length: 512 }, (_, index) => index % 32))

test('files with unusual names are reviewed under those names', async () => {
  const names = [
    'über.ts',
    'q"x.ts',
    'tab\there.ts',
    'new\nline.ts',
    '-rf.ts',
    ':(top)*.ts',
    'back\\slash.ts',
    ' b/x.ts',
  ]
  const repo = repoWith({})
  repo.write({ ...Object.fromEntries(names.map((name, at) => [name, `x // BUG n${at}\n`])), 'd b/p.dat': BINARY })
  const { places, report } = await review(repo)
  expect(places.sort()).toEqual(names.map(name => `${name}:1`).sort())
  expect(report.files.filter(file => file.reason)).toMatchObject([{ path: 'd b/p.dat', reason: 'binary' }])
})

test.runIf(process.platform === 'linux')('a new file whose name is not UTF-8 is still reviewed', async () => {
  const repo = repoWith({})
  fs.writeFileSync(Buffer.concat([Buffer.from(repo.dir), Buffer.from('/caf\xe9.js', 'latin1')]), 'x // BUG name\n')
  expect((await review(repo)).places).toEqual(['caf\uFFFD.js:1'])
  fs.writeFileSync(Buffer.concat([Buffer.from(repo.dir), Buffer.from('/caf\xe8.js', 'latin1')]), 'y\n')
  await expect(review(repo)).rejects.toThrow('Give them names in UTF-8')
})

test('lines that look like patch syntax, and a missing last line feed, shift no line number', async () => {
  const repo = repoWith(
    { 'q.sql': '-- a/note\nselect 1;\nselect 2;' },
    { 'q.sql': '++ b/note\n@@ -1 +1 @@\ndiff --git a/x b/x\nselect 1;\nselect 2;\nselect 3; -- BUG last' },
  )
  const { places, sent } = await review(repo, LAST_COMMIT)
  expect(places).toEqual(['q.sql:6'])
  expect(sent).toContain('--- a/note\n1+++ b/note\n')
  expect(sent).not.toContain('No newline')
})

test('renames, deletions, modes, links and submodules each get their own outcome', async () => {
  const repo = repoWith({
    'old.js': lines(20),
    'same.js': 'same\n',
    'gone.js': 'gone\n',
    'run.sh': 'ls\n',
    link: 'l\n',
  })
  repo.write({ 'old.js': null, 'new.js': `${lines(20)}x // BUG moved\n`, 'same.js': null, 'moved.js': 'same\n' })
  repo.write({ 'gone.js': null, link: null })
  fs.chmodSync(path.join(repo.dir, 'run.sh'), 0o755)
  fs.symlinkSync('new.js', path.join(repo.dir, 'link'))
  repo.git('add', '-A')
  repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},module`)
  const { report, places, sent } = await review(repo, ['--staged'])
  expect(Object.fromEntries(report.files.map(file => [file.path, file.reason ?? file.outcome]))).toEqual({
    'gone.js': 'reviewed',
    link: 'symbolic link',
    module: 'submodule',
    'moved.js': 'reviewed',
    'new.js': 'reviewed',
    'run.sh': 'reviewed',
  })
  expect(places).toEqual(['new.js:21'])
  expect(sent).toContain('new.js (renamed from old.js)')
  expect(sent).toContain('run.sh (modified)\n[executable bit added]')
})

test("the user's git settings change nothing that the model sees, and run no program", async () => {
  const repo = repoWith({ 'a.js': 'a\n\nb\n', 'old.js': lines(9) })
  repo.write({ 'a.js': 'a\n\nc // BUG c\n', 'old.js': null, 'new.js': lines(10) })
  const plain = await review(repo)

  const home = folderWith({ attributes: '*.js diff=odd\n', order: 'new.js\n' })
  const program = path.join(home, 'post-index-change')
  fs.writeFileSync(program, `#!/bin/sh\ntouch ${home}/ran\n`, { mode: 0o755 })
  const settings = `[diff]\nexternal=${program}\nnoprefix\nmnemonicPrefix\nrenames=false\ncontext=0\nsuppressBlankEmpty
    orderFile=${home}/order\n[diff "odd"]\ntextconv=${program}\nbinary\n[color]\nui=always\ndiff=always
    [grep]\npatternType=fixed\ncolumn\n[core]\nattributesFile=${home}/attributes\nhooksPath=${home}\nfsmonitor=${program}\n`
  fs.appendFileSync(path.join(repo.dir, '.git/config'), settings)
  const configured = await review(repo)
  expect(configured.places).toEqual(['a.js:3'])
  expect(configured.sent).toBe(plain.sent)
  expect(fs.existsSync(`${home}/ran`)).toBe(false)
})

test('a git error fails the run rather than reading as no change', async () => {
  const repo = repoWith({ 'a.js': 'a\n' }, { 'a.js': 'b\n' })
  const blob = repo.git('rev-parse', 'HEAD:a.js')
  fs.rmSync(path.join(repo.dir, '.git/objects', blob.slice(0, 2), blob.slice(2)))
  await expect(plan(repo, LAST_COMMIT)).rejects.toThrow(/git diff-tree failed: fatal: unable to read/)
})

test('odd bytes hide no source file and cost no other its review', async () => {
  const repo = repoWith(
    { 'was-binary.txt': BINARY },
    {
      'nul.js': 'const a = "\0"\nx // BUG nul\n',
      'latin.py': Buffer.from('# caf\xe9\nx # BUG latin\n', 'latin1'),
      'windows.cs': '\uFEFFx // BUG bom\r\ny // BUG crlf\r\n',
      'was-binary.txt': 'x BUG text\n',
      'real.bin': BINARY,
    },
  )
  const { places, report, sent } = await review(repo, LAST_COMMIT)
  expect(places).toEqual(['latin.py:2', 'nul.js:2', 'was-binary.txt:1', 'windows.cs:1', 'windows.cs:2'])
  expect(report.files.filter(file => file.reason)).toMatchObject([{ path: 'real.bin', reason: 'binary' }])
  for (const unwanted of ['\r', '\uFEFF', '\x01']) expect(sent).not.toContain(unwanted)
})
