import { expect, test } from 'vitest'
import { createSyntax } from '../../src/adapters/syntax/tree-sitter.ts'
import { type ChangedFile, splitLines } from '../../src/domain/change.ts'
import type { Claim } from '../../src/domain/finding.ts'
import type { Snapshot } from '../../src/domain/repository.ts'
import { anchorClaim, locatorFor } from '../../src/findings/anchor.ts'
import { withoutBrokenSuggestion, withoutOverlappingSuggestions } from '../../src/findings/suggestion.ts'
import { finding } from '../report/samples.ts'

const syntax = createSyntax()

function added(path: string, text: string): ChangedFile {
  const lines = splitLines(text).map((line, index) => ({
    kind: 'added' as const,
    text: line,
    oldLine: 0,
    newLine: index + 1,
  }))
  return { path, oldPath: path, status: 'added', content: 'text', hunks: [{ lines }] }
}

async function findingFor(texts: Record<string, string>, given: Pick<Claim, 'path' | 'quote'> & Partial<Claim>) {
  const paths = Object.keys(texts)
  const head: Snapshot = {
    paths: async () => paths,
    read: async path => texts[path],
    search: () => expect.unreachable(),
  }
  const files = new Map(Object.entries(texts).map(([path, text]) => [path, added(path, text)]))
  const claim: Claim = {
    startLine: 0,
    endLine: 0,
    lens: 'bugfix',
    severity: 'high',
    title: 'T',
    message: 'M',
    ...given,
  }
  const anchored = await anchorClaim(claim, paths, path => locatorFor(path, { files, head }))
  return withoutBrokenSuggestion(anchored.finding, head, syntax)
}

/** The lines to replace stand between « and ». */
const fixing = (path: string, marked: string, suggestion: string) =>
  findingFor({ [path]: `${marked.replace(/[«»]/g, '')}\n` }, { path, quote: marked.split(/[«»]/)[1]!, suggestion })

const DOCKER = '«FROM node:latest»\nCOPY . .\nRUN npm ci'
const SHELL = 'cd "$1"\n«rm -rf $dir/*»\necho done'
const YAML = 'web:\n«  image: nginx:latest»\n  port: 80'
const SQL = 'BEGIN;\n«DELETE FROM users;»\nCOMMIT;'
const KOTLIN = 'fun greet(user: User?) {\n«    val name = user!!.name»\n    println(name)\n}'
const PYTHON = 'def pay(u):\n    check(u)\n    charge(u)\n    log(u)\n«    send(u.mail)»\n    save(u)\n    close(u)'
const SCRIPT = 'start()\n«run(input)»\nstop()'
const RUBY = 'def save(p)\n«  store md5(p)»\nend'
const GO =
  'package a\nfunc f() error {\n«\tx, _ := g()»\n\ty, err := h(x)\n\tif err != nil {\n\t\treturn err\n\t}\n\treturn y\n}'

test.each([
  ['Dockerfile', DOCKER, 'FROM node:22-alpine'],
  ['Dockerfile', DOCKER, '# Pinned, so that builds repeat.\nFROM node:22\nUSER node'],
  ['Dockerfile', 'FROM a\n«ADD app /app»', 'COPY app /app'],
  ['a.sh', SHELL, 'rm -rf "${dir:?}"/*'],
  ['a.sh', SHELL, 'if [ -n "$dir" ]; then\n  rm -rf "$dir"/*\nfi'],
  ['a.sh', '«printf "%s" $a»', `printf '%s\\n' "$a"`],
  ['a.yml', YAML, '  image: nginx:1.27\n  restart: always'],
  ['a.sql', SQL, '-- Only the expired ones.\nDELETE FROM users\nWHERE expires_at < now();'],
  ['a.kt', KOTLIN, '    val name = user?.name ?: return'],
  ['a.kt', KOTLIN, '    val name = user?.name ?: "匿名" // 没有用户。'],
  ['a.json', '{\n«  "a": 1,»\n  "b": 2\n}', '  "a": 2,'],
  ['a.md', '«Run teh tests first.»', 'Run the tests first.'],
  ['a.py', PYTHON, '    if u.mail is not None:\n        send(f"{u.mail}\\n")'],
  ['a.py', 'try:\n    a()\nexcept E:\n«    pass»', '    raise'],
  ['a.js', SCRIPT, '```js\nawait run(escape(input))\n```'],
  ['a.js', '«// Retrys once.»\nrun()', '// Retries twice.'],
  ['A.java', 'class A {\n«  int n = 1;»\n}', '  private static final long n = 1;'],
  ['a.rb', RUBY, '  store bcrypt(p)'],
  ['a.go', GO, '\tx, err := g()\n\tif err != nil {\n\t\treturn err\n\t}'],
])('a sound fix in %s is one click (%#)', async (path, marked, suggestion) => {
  expect((await fixing(path, marked, suggestion)).suggestion).toBe(suggestion.replace(/```js\n|\n```/g, ''))
})

test.each([
  ['Dockerfile', DOCKER, 'Pin the image to a specific version.'],
  ['Dockerfile', DOCKER, 'Use FROM node:22'],
  ['Dockerfile', DOCKER, 'use node:22 instead of node:latest'],
  ['Dockerfile', DOCKER, 'FROM should not use node:latest'],
  ['Dockerfile', DOCKER, 'FROM node:22\nAußerdem den Digest angeben'],
  ['Dockerfile', DOCKER, 'FROM node:latest 改为固定版本'],
  ['Dockerfile', DOCKER, '# pin FROM node:latest'],
  ['Dockerfile', DOCKER, '`FROM node:22`'],
  ['Dockerfile', DOCKER, 'FROM node:<version>'],
  ['Dockerfile', '«RUN make \\»\n  && make install', 'RUN make -j4'],
  ['a.sh', SHELL, 'Quote the variable: rm -rf "$dir"/*'],
  ['a.sh', SHELL, 'rm -rf "$dir/*'],
  ['a.sh', SHELL, 'if [ -n "$dir" ]; then\n  rm -rf "$dir"/*'],
  ['a.sh', SHELL, 'rm -rf \\"$dir\\"/*'],
  ['a.yml', YAML, '  Pin the image: nginx:1.27'],
  ['a.yml', YAML, '  image: pin nginx:latest to some fixed tag'],
  ['a.yml', YAML, '  image: nginx:1.27\n    restart: always'],
  ['a.sql', SQL, 'Add a WHERE clause to DELETE FROM users;'],
  ['a.sql', SQL, "-- don't delete all\\nDELETE FROM users WHERE a = 'b';"],
  ['a.sql', SQL, 'DELETE FROM users -- expired\\nWHERE expired;'],
  ['a.sql', SQL, 'DELETE FROM users WHERE ...;'],
  ['a.kt', KOTLIN, '    Utilisez user?.name au lieu de user!!.name'],
  ['a.json', '{\n«  "a": 1,»\n  "b": 2\n}', '  "a": 2'],
  ['a.md', '«Run teh tests before you push a branch.»', 'Fix the typo.'],
  ['a.py', PYTHON, '    请先检查邮箱'],
  ['a.py', PYTHON, '    send(u.email)  # was mail\\n    audit(u)'],
  ['a.py', PYTHON, '    charge(u)\n    log(u)\n    send(u.email)'],
  ['a.py', PYTHON, '    check(u)\n    charge(u)\n    log( u )\n\n    send(u.email)'],
  ['a.py', PYTHON, '    charge(u)\n    send(u.email)'],
  ['a.py', PYTHON, '    send(u.email)\n    save(u)\n    close(u)'],
  ['a.py', PYTHON, '    if u:\n        log(u)\n        send(u.email)'],
  ['a.py', 'q = """\n«SELECT * FROM users»\n"""', 'List the columns (id, name)'],
  ['a.js', SCRIPT, '-run(input)\n+run(escape(input))'],
  ['a.js', SCRIPT, '// ... existing code ...\nrun(escape(input))'],
  ['a.js', SCRIPT, 'run([MASKED:1])'],
  ['a.js', SCRIPT, `run(${'a, '.repeat(3000)})`],
  ['a.rb', RUBY, '  use bcrypt'],
  ['a.jsx', 'const a = <p>\n«  <img src={url} />»\n</p>', '  add alt text (for readers)'],
  ['a.ipynb', '{"cells": [{"source": [\n«"f(1)"»\n]}]}', '"f(2)"'],
])('a doubtful fix in %s is a plain block (%#)', async (path, marked, suggestion) => {
  const result = await fixing(path, marked, suggestion)
  expect([result.suggestion, result.sketch]).toEqual([undefined, suggestion])
})

test('a fix is one click only if it is known which of two equal lines it is for', async () => {
  const texts = { 'a.js': 'run(a)\nstop()\nrun(a)\n' }
  const at = (line: number) =>
    findingFor(texts, { path: 'a.js', quote: 'run(a)', suggestion: 'run(b)', startLine: line, endLine: line })
  expect([await at(3), await at(9)]).toMatchObject([{ suggestion: 'run(b)' }, { sketch: 'run(b)' }])
})

test.each([
  ['src/made/up.js', '= b + 1', { path: 'src/b.js', startLine: 2, inDiff: true }],
  ['.\\Lib\\A.js', 'not there', { path: 'src/a.js', inDiff: false }],
  ['src/made/up.js', 'not there', { path: 'src/made/up.js', inDiff: false }],
])('a finding in %s that quotes %j is placed where it can be, with its fix', async (path, quote, place) => {
  const texts = { 'src/a.js': 'a()\n', 'src/b.js': 'b()\nx = b + 1\n' }
  expect(await findingFor(texts, { path, quote, suggestion: 'fix()' })).toMatchObject({ ...place, sketch: 'fix()' })
})

test('a quote from a notebook is found although the file holds it as JSON', async () => {
  const texts = { 'a.ipynb': '"source": [\n"x = f(\\"a\\")\\n",\n"y = 1"\n]\n' }
  expect(await findingFor(texts, { path: 'a.ipynb', quote: 'x = f("a")\ny = 1' })).toMatchObject({
    startLine: 2,
    endLine: 3,
  })
})

test('of fixes for the same lines, the gravest that stands keeps its one click', () => {
  const findings = [
    finding({ startLine: 1, endLine: 2, severity: 'low', suggestion: 'a' }),
    finding({ startLine: 2, endLine: 3, severity: 'high', suggestion: 'b', state: 'open' }),
    finding({ startLine: 3, endLine: 4, severity: 'critical', suggestion: 'c', state: 'fixed' }),
    finding({ startLine: 4, endLine: 4, severity: 'low', suggestion: 'd' }),
    finding({ startLine: 2, endLine: 2, severity: 'low', suggestion: 'e', path: 'other.js' }),
  ]
  const result = withoutOverlappingSuggestions(findings)
  expect(result.map(one => one.suggestion)).toEqual([undefined, 'b', 'c', 'd', 'e'])
  expect(result[0]?.sketch).toBe('a')
})
