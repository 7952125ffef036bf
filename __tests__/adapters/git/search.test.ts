import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openRepository } from '../../../src/adapters/git/repository.ts'
import { repoWith } from '../../cli/in-process.ts'
import { GIT_ENV, type TestRepo } from '../../support/repo.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { change, filePath, importCommits } from './random-repositories.ts'

const GIT = execFileSync('sh', ['-c', 'command -v git']).toString().trim()

/** Puts these scripts first on the PATH for the rest of the test. */
function install(programs: Record<string, string>) {
  const bin = temporaryFolder()
  for (const [name, script] of Object.entries(programs))
    fs.writeFileSync(path.join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  vi.stubEnv('PATH', `${bin}:${GIT_ENV.PATH}`)
  onTestFinished(() => void vi.unstubAllEnvs())
}

async function opened(repo: TestRepo, revision = 'HEAD') {
  const repository = await openRepository(repo.dir, GIT_ENV)
  onTestFinished(() => repository.close())
  const commit = repo.git('rev-parse', revision)
  const find = async (pattern: string, paths?: string[]) =>
    (await repository.snapshot(commit).search({ pattern, paths, limit: 10_000 })).matches.map(
      match => `${match.path}:${match.line}`,
    )
  return { repository, commit, find }
}

function gitGrep(repo: TestRepo, pattern: string, revision: string) {
  const { stdout } = spawnSync('git', ['grep', '-nzIP', '-e', pattern, revision], { cwd: repo.dir, env: GIT_ENV })
  return [...String(stdout).matchAll(/[^:]*:([^\0]*)\0(\d+)\0[^\n]*\n/gy)].map(([, name, line]) => `${name}:${line}`)
}

const PATTERNS = [
  'line 1\\d',
  'code$',
  '^line 2',
  '\\bFoo\\b',
  '(?i)FOO\\(',
  'List\\<',
  '[x&&y] &',
  'foo(?=\\()',
  'é',
  '^-- ',
]

test('search on a merge checkout, dirty and with ignore files, equals git grep on the head commit', async () => {
  const mess = fc.record({
    inMerge: fc.array(filePath, { maxLength: 4 }),
    edited: fc.array(filePath, { maxLength: 8 }),
    deleted: fc.array(filePath, { maxLength: 8 }),
    crlf: fc.boolean(),
  })
  const patterns = fc.shuffledSubarray(PATTERNS, { minLength: 5, maxLength: 5 })
  const property = fc.asyncProperty(
    change,
    mess,
    patterns,
    async ({ head }, { inMerge, edited, deleted, crlf }, some) => {
      const repo = repoWith()
      for (const name of ['.ignore', '.rgignore', '.gitignore']) head.set(name, '*\n')
      const merged = new Map([...head, ...inMerge.map(name => [name, 'line 10 from the base, Foo\n'] as const)])
      importCommits(repo, 'merge', [head, merged])
      repo.git('config', 'core.autocrlf', String(crlf))
      repo.git('checkout', '-q', 'merge')
      repo.write(Object.fromEntries(deleted.map(name => [name, null])))
      const { find, commit } = await opened(repo, 'merge^')
      for (const [index, pattern] of some.entries()) {
        if (index === 2) repo.write(Object.fromEntries(edited.map(name => [name, 'line 11 uncommitted code\n'])))
        expect(await find(pattern), pattern).toEqual(gitGrep(repo, pattern, commit))
      }
    },
  )
  await fc.assert(property, { seed: 3, numRuns: 6, endOnFailure: true })
})

const FILES = { '.github/ci.yml': 'needle\n', 'src/a.js': 'hay\nList<T> needle1\n', 'src/b.js': 'hay\n' }

test('search keeps to its paths and limit, and ignores edits on disk', async () => {
  const repo = repoWith(FILES)
  const { repository, commit, find } = await opened(repo)
  expect(await find('List\\<T')).toEqual(['src/a.js:2'])
  expect(await find('needle', ['src'])).toEqual(['src/a.js:2'])
  repo.write({ 'src/a.js': 'edited during the review\n' })
  expect(await find('needle')).toEqual(['.github/ci.yml:1', 'src/a.js:2'])
  expect(await repository.snapshot(commit).search({ pattern: 'hay', limit: 1 })).toMatchObject({ truncated: true })
})

test('with a git without Perl patterns, search still works', async () => {
  const refusal = 'echo "fatal: cannot use Perl-compatible regexes when not compiled with USE_LIBPCRE" >&2; exit 128'
  install({ git: `case " $* " in *" -P "*) ${refusal};; esac; exec ${GIT} "$@"` })
  const { find } = await opened(repoWith(FILES))
  expect(await find('(?i)\\b(?:NEEDLE)\\d?$')).toEqual(['.github/ci.yml:1', 'src/a.js:2'])
  expect(await find('absent')).toEqual([])
  await expect(find('(')).rejects.toThrow(/Invalid regular expression/)
})

test('a failed search is an error, and a pattern is never an option', async () => {
  const { find } = await opened(repoWith({ 'a.txt': 'use --open-files-in-pager=false\n' }))
  await expect(find('(')).rejects.toThrow(/parenthesis/)
  expect(await find('--open-files-in-pager=false')).toEqual(['a.txt:1'])
})
