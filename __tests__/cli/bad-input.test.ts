import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { UsageError } from '../../src/domain/errors.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import type { Files } from '../support/repo.ts'
import { runCli } from '../support/run.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { type Env, folderWith, plumbline, repoWith } from './in-process.ts'

/** The one line that a review is refused with, before any request. */
async function refusal(dir: string, args: string[], env?: Env) {
  const { url, requests } = await serverFor(honestReviewer)
  const model = { PLUMBLINE_MODEL: 'm', PLUMBLINE_BASE_URL: url }
  const error = await plumbline(['review', '--repo', dir, ...args], { ...model, ...env }).catch(thrown => thrown)
  expect(error, args.join(' ')).toBeInstanceOf(UsageError)
  expect(error.message).not.toContain('\n')
  expect(requests).toEqual([])
  return error.message
}

function withWork(files: Files = {}) {
  const repo = repoWith({ 'a.js': 'a\n' })
  repo.write({ 'a.js': 'b\n', ...files })
  return repo
}

test('a wrong flag value names its cause and cure', async () => {
  const [{ dir }, empty] = [withWork(), temporaryFolder()]
  const cases: [string[], RegExp][] = [
    [['--repo', `${dir}/a.js/x`], /is not a folder\. Give the path/],
    [['--repo', empty], /not a git repository.*pass --repo/],
    [['--from', 'mian'], /--from "mian" names no commit here\. Check the spelling/],
    [['--from', 'main..HEAD'], /Give the two ends of a range as --from and --to/],
    [[`--from=--output=${empty}/written`], /is not a ref/],
    [['--to=-p'], /--to "-p" is not a ref/],
    [['--staged', '--to', 'HEAD'], /cannot be combined/],
    [['--effort', 'max'], /--effort is "max", but must be one of fast, standard/],
    [['--token-budget', 'lots'], /must be a whole number of at least 1000/],
    [['--shard', '3/2'], /I\/N with I from 1 to N/],
    [['--exclude', 'src/{a,b'], /bracket that is not closed/],
    [['--exclude', '!'], /needs a pattern right after/],
    [['--exclude', 'src\\old'], /separate folders with "\/"/],
    [['--exclude', '*.md *.txt'], /put a comma or a line break between them/],
    [['--include', '^src/.*$'], /is a regular expression/],
    [['--rules', 'missing/rule.md'], /`rules` names missing\/rule\.md, which does not exist/],
    [['--rules', 'Be strict about errors.', '--rules', 'missing.md'], /`rules` names missing\.md/],
    [['--global-rules', empty], /holds no rules/],
    [['--headers', 'Bearer hidden'], /^--headers must be lines/],
    [['--base-url', 'not a url'], /base-url/],
    [['--output', empty], /cannot be written/],
    [['--sarif-file', `${dir}/a.js/out.sarif`], /cannot be written/],
  ]
  for (const [args, expected] of cases) expect(await refusal(dir, args)).toMatch(expected)
  expect(await refusal(dir, [], { PLUMBLINE_MODEL: '' })).toMatch(/No model is named/)
  expect(fs.readdirSync(empty)).toEqual([])
})

const SETTINGS = '.github/plumbline.yml'
const RULE = '.github/plumbline/a.md'

test('a wrong settings or rule file is named, with the cure', async () => {
  const repo = withWork()
  const cases: [string, string | Buffer, RegExp][] = [
    [SETTINGS, 'exlude: [docs]', /unknown key "exlude"\. Did you mean "exclude"\?/],
    [SETTINGS, 'review:\n  exclude: [docs]', /unknown key "review"\. Use one of/],
    [SETTINGS, 'base-url: http://localhost', /cannot be set from a file/],
    [SETTINGS, 'exclude:\n  - *.md', /Put quotes around a value that starts with \*/],
    [SETTINGS, 'exclude:\n\t- docs', /line 2.*Indent with spaces/],
    [SETTINGS, 'fail-on: always', /"fail-on" in .* must be one of critical/],
    [SETTINGS, '- effort', /must hold lines of "key: value"/],
    [SETTINGS, Buffer.from('effort: fast\n', 'utf16le'), /Save it as UTF-8/],
    [RULE, '---\npaths: src\nText', /never closed/],
    [RULE, '---\npath: src\n---\nText', /Did you mean "paths"/],
    [RULE, '---\npaths: []\n---\nText', /at least one glob/],
    [RULE, '---\nlens: style\n---\nText', /one of bugfix, security/],
    [RULE, 'Many words here. '.repeat(4000), /over the limit of 10000 tokens/],
    ['.opencodereview/rule.json', '{"rules": [{"paths": "a"}]}', /rules\.0\.path/],
    ['.opencodereview/rule.json', '{"rules": [', /not a valid rule\.json/],
  ]
  for (const [name, content, expected] of cases) {
    repo.write({ [name]: content })
    const message = await refusal(repo.dir, [])
    expect(message).toMatch(expected)
    expect(message).toContain(name)
    repo.write({ [name]: null })
  }
})

test('a conflict, a cut history and unrelated histories each say what to do', async () => {
  const repo = repoWith({ 'a.js': 'a\n' }, { 'a.js': 'b\n' })
  const shallow = temporaryFolder()
  repo.git('clone', '-q', '--depth=1', `file://${repo.dir}`, shallow)
  expect(await refusal(shallow, ['--to', 'HEAD'])).toMatch(/git fetch --deepen=1/)
  const unrelated = repo.git('commit-tree', '-m', 'Apart', 'HEAD^{tree}')
  expect(await refusal(repo.dir, ['--from', unrelated])).toMatch(/share no history/)
  repo.git('checkout', '-qb', 'other', 'HEAD^')
  repo.commit({ 'a.js': 'c\n' })
  expect(() => repo.git('merge', 'main')).toThrow()
  expect(await refusal(repo.dir, [])).toMatch(/unresolved conflicts\. Resolve and stage them/)
})

test('as a process, bad usage is one line and exit code 2', async () => {
  const cwd = withWork().dir
  const runs = await Promise.all([
    runCli(['review', '--stagd'], { cwd }),
    runCli(['plan'], { cwd, env: { PATH: path.join(folderWith({ 'bin/other': '' }), 'bin') } }),
  ])
  expect(runs).toEqual([
    { code: 2, stdout: '', stderr: "error: unknown option '--stagd' (Did you mean --staged?)\n" },
    { code: 2, stdout: '', stderr: expect.stringMatching(/^error: .* Install git 2\.31 or newer\.\n$/) },
  ])
})
