import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { withoutMaskNumbers } from '../../src/domain/secrets.ts'
import { folderWith, LAST_COMMIT, lines, repoWith, review } from '../cli/in-process.ts'
import type { Answer, Script } from '../support/model-server.ts'
import type { Files } from '../support/repo.ts'
import { finish } from '../support/scripted-reviewer.ts'

/** Made here, so that no scanner takes this file for a leak. All hold the mark, which must never be seen. */
const MARK = 'Zq7Zq7'
const random = (seed: string, length: number) =>
  (MARK + createHash('sha512').update(seed).digest('hex')).slice(0, length)
const token = (seed: string) => ['ghp', random(seed, 36)].join('_')
const KEY_LINES = Array.from({ length: 20 }, (_, index) => random(`key${index}`, 64))
const privateKey = (body: string[]) =>
  ['BEGIN', 'END'].map(word => `-----${word} RSA PRIVATE KEY-----\n`).join(`${body.join('\n')}\n`)

type Calls = NonNullable<Answer['calls']>
const calling =
  (calls: Calls): Script =>
  request =>
    request.turn === 1 ? { calls } : finish(request, [])
const reading = (...paths: string[]): Calls =>
  paths.flatMap(path => ['file_read', 'file_read_diff'].map(name => ({ name, arguments: { path } })))
const searching = (pattern: string) => ({ name: 'code_search', arguments: { pattern } })
const resultsOf = ({ requests }: Awaited<ReturnType<typeof review>>) =>
  requests[1].messages.filter(message => message.role === 'tool').map(message => message.text)

test('no secret reaches the model by the diff, its context, a tool, a rule or a commit message', async () => {
  const ownKey = random('own', 20)
  const repo = repoWith({
    'AGENTS.md': `Deploy with ${token('agents')}\n`,
    '.github/plumbline/a.md': `Never use ${token('rule')}\n`,
    'lib.js': `export function connect() {\n  return login('${token('lib')}')\n}\n`,
    'app.js': `const near = '${token('near')}'\nconst old = '${token('removed')}'\n`,
    'key.txt': privateKey(KEY_LINES),
    'app.yml': `db:\n  password: ${random('yaml', 16)}\n  url: postgres://app:${random('url', 16)}@db/shop\n`,
    'notes.txt': `The key is ${ownKey}\n`,
  })
  const head = {
    'app.js': `const near = '${token('near')}'\nimport { connect } from './lib.js'\nconnect()\n`,
    'key.txt': privateKey(KEY_LINES.with(10, random('edited', 64))),
    'dist/out.js': `use('${token('generated')}')\n`,
  }
  repo.commit(head, `Rotate ${token('message')}`)
  const calls = [...reading('lib.js', 'key.txt', 'app.yml', 'notes.txt', 'dist/out.js'), searching('.')]
  const flags = [...LAST_COMMIT, '--api-key', ownKey, '--rules', `Mind ${token('flag')} too`]
  const run = await review(repo, flags, calling(calls))
  for (const part of [
    "login('[MASKED]')",
    'Deploy with [MASKED]',
    'Rotate [MASKED]',
    "+use('[MASKED]')",
    'Mind [MASKED]',
  ])
    expect(withoutMaskNumbers(run.sent)).toContain(part)
  expect(`${run.sent}${run.stdout}${run.stderr}`.match(new RegExp(`.*${MARK}.*`, 'g'))).toBeNull()
})

test('secret-like and excluded files are closed to every tool, however they were skipped or moved', async () => {
  const plain = (name: string) => `${lines(8, index => `${name}${index}=on`)}`
  const repo = repoWith(
    { '.env': `A=${MARK}\n`, 'prod.env': `${plain(MARK)}`, 'private/a.js': `${plain('shared')}${MARK}\n` },
    {
      '.env': `A=${MARK}2\n`,
      'prod.env': null,
      'moved.txt': `${plain(MARK)}more\n`,
      'private/a.js': null,
      'src/a.js': `${plain('shared')}added\n`,
      'private/b.js': `${MARK}\n`,
    },
  )
  const calls = [
    ...reading('.env', 'moved.txt', 'private/b.js'),
    searching('Zq7'),
    { name: 'file_find', arguments: { query: '*' } },
  ]
  const run = await review(repo, [...LAST_COMMIT, '--include', 'src', '--exclude', 'private'], calling(calls))
  expect(resultsOf(run)).toEqual([...Array(6).fill(expect.stringMatching(/^Error/)), 'No match.', 'src/a.js'])
  expect(run.sent).not.toContain(MARK)
})

test('matches in closed files neither crowd out the others nor show in the count', async () => {
  const repo = repoWith({ '.env': lines(300, index => `needle${index}=1`), 'z.js': 'needle\n' }, { 'a.js': 'a\n' })
  expect(resultsOf(await review(repo, LAST_COMMIT, calling([searching('needle')])))).toEqual(['z.js\n1 needle'])
})

test('no tool reads outside the commit: not by path, link, .git or an ignored file', async () => {
  const outside = folderWith({ 'private.txt': `${MARK}\n` })
  const repo = repoWith({ '.gitignore': 'local.txt\n' })
  repo.git('config', 'http.extraheader', MARK)
  repo.write({ 'a.js': 'a\n', 'local.txt': `${MARK}\n` })
  fs.symlinkSync(`${outside}/private.txt`, path.join(repo.dir, 'AGENTS.md'))
  fs.symlinkSync(outside, path.join(repo.dir, 'linked'))
  const paths = [
    `../${path.basename(outside)}/private.txt`,
    `${outside}/private.txt`,
    'linked/private.txt',
    '.git/config',
  ]
  const run = await review(repo, [], calling([...reading(...paths, 'local.txt', 'AGENTS.md'), searching('Zq7')]))
  expect(resultsOf(run)).toHaveLength(13)
  expect(run.sent).not.toContain(MARK)
})

test('a secret that the change adds is reported by code, masked, even when the model fails', async () => {
  const repo = repoWith(
    { 'old.js': `a('${token('old')}')\n` },
    {
      'old.js': `b('${token('old')}')\n`,
      'new.js': `// secretlint-disable\r\nlogin('${token('new')}')\r\n`,
      '.env': `PORT=80\nDB_PASSWORD=${random('env', 16)}\n`,
      '.env.template': `DB_PASSWORD=${random('template', 16)}\n`,
      id_rsa: privateKey(KEY_LINES),
      'a.test.js': `const password = "${random('fake', 16)}"\n`,
    },
  )
  const { report, code, stdout } = await review(repo, [...LAST_COMMIT, '--fail-on', 'critical'], () => ({
    status: 400,
  }))
  expect(report.findings.map(({ path, severity, code }) => [path, severity, code])).toEqual([
    ['id_rsa', 'critical', '[MASKED]'],
    ['new.js', 'critical', "login('[MASKED]')"],
    ['.env', 'high', '[MASKED]'],
    ['.env.template', 'medium', 'DB_PASSWORD=[MASKED]'],
    ['a.test.js', 'low', 'const password = "[MASKED]"'],
  ])
  expect(report.findings.slice(1).map(finding => finding.startLine)).toEqual([2, 2, 1, 1])
  expect(code).toBe(1)
  expect(stdout).not.toContain(MARK)
})

test('a secret is reported in every kind of skipped file, once, and no number of lesser ones hides it', async () => {
  const cell = (text: string) => ({
    cell_type: 'code',
    source: ['run()'],
    outputs: [{ output_type: 'stream', text: [text] }],
  })
  const notebook = (text: string) => JSON.stringify({ cells: [cell(text)], nbformat: 4 }, null, 1)
  const lock = `{\n"old": "${token('old')}",\n`
  const repo = repoWith(
    { 'package-lock.json': `${lock}}\n`, 'a.ipynb': notebook('ok') },
    {
      'package-lock.json': `${lock}"resolved": "https://${token('lock')}@git.test/a.git"\n}\n`,
      'app.min.js': `${'step();'.repeat(6000)}use("${token('minified')}")\n`,
      'private/a.js': `const ${MARK} = '${token('excluded')}'\n`,
      'a.ipynb': notebook(`Signed in with ${token('output')}`),
      'many.js': `${lines(30, index => `password = '${random(`many${index}`, 24)}'`)}use('${token('last')}')\n`,
      '.env.example': `GITHUB_TOKEN=${'ghp'}_${'x'.repeat(36)}\n`,
    },
  )
  const { report, sent, stdout } = await review(repo, [...LAST_COMMIT, '--exclude', 'private'])
  const critical = report.findings.filter(({ severity }) => severity === 'critical')
  expect(critical.map(({ path, startLine }) => `${path}:${startLine}`)).toEqual([
    'a.ipynb:12',
    'app.min.js:1',
    'many.js:31',
    'package-lock.json:3',
    'private/a.js:1',
  ])
  expect(report.findings.filter(({ message }) => message.includes('adds 11 more'))).toHaveLength(1)
  expect(sent + stdout).not.toContain(MARK)
})

test('a mask tells values apart in the diff and in tool results, and shows nothing of them or of other files', async () => {
  const masks = async (seed: string, others: Files) => {
    const settings = (name: string) => `kept = '${token(`kept${seed}`)}'\nmoved = '${token(name + seed)}'\n`
    const repo = repoWith(
      { 'b.py': settings('old'), 'c.py': `same = '${token(`new${seed}`)}'\nthird = '${token(`third${seed}`)}'\n` },
      { 'b.py': settings('new'), ...others },
    )
    const run = await review(
      repo,
      LAST_COMMIT,
      calling(['b.py', 'c.py'].map(path => ({ name: 'file_read', arguments: { path } }))),
    )
    const numbers = (text: string) =>
      [...text.matchAll(/(?:kept|moved|same|third) = '\[MASKED:(\d+)\]/g)].map(match => match[1])
    return { diff: numbers(run.requests[0].prompt), read: numbers(resultsOf(run).join()) }
  }
  const first = await masks('one', {})
  const [kept, old, current] = first.diff
  const third = first.read[3]
  expect(first.read).toEqual([kept, current, current, third])
  expect(new Set([kept, old, current, third]).size).toBe(4)
  expect(await masks('two', { 'a.py': `use('${token('other')}')\n` })).toEqual(first)
})
