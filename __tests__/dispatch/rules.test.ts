import { expect, onTestFinished, test } from 'vitest'
import { openRepository } from '../../src/adapters/git/repository.ts'
import { parseRuleFile } from '../../src/dispatch/rules/markdown.ts'
import { workspaceRules } from '../../src/shell/external-rules.ts'
import { folderWith, plan, repoWith, review } from '../cli/in-process.ts'
import { GIT_ENV } from '../support/repo.ts'
import { finish, honestReviewer, passOf, plantedBugs } from '../support/scripted-reviewer.ts'

const rule = (frontMatter: string, text: string) => `---\n${frontMatter}\n---\n${text}\n`
const PROJECT = '.github/plumbline'

test('each kind of file gets its built-in rules, and any other the fallback', async () => {
  const expected: Record<string, string[]> = {
    'a.c': ['c'],
    'a.h': ['c', 'cpp'],
    'a.cs': ['csharp'],
    'a_test.go': ['go', 'tests'],
    'shop/CartTest.java': ['java', 'tests'],
    'shop/Latest.java': ['java'],
    'a.tsx': ['javascript'],
    'a.php': ['php'],
    'a.py': ['python'],
    'a.rb': ['ruby'],
    'a.rs': ['rust'],
    'a.kt': ['kotlin'],
    'a.swift': ['swift'],
    'a.sh': ['shell'],
    'a.sql': ['sql'],
    'api/Dockerfile': ['dockerfile'],
    'a.tf': ['terraform'],
    '.github/workflows/ci.yml': ['github-workflows'],
    'web/package.json': ['manifests'],
    'README.md': ['docs'],
    'a.jl': ['fallback'],
  }
  const repo = repoWith()
  repo.write(Object.fromEntries(Object.keys(expected).map(name => [name, 'x\n'])))
  const { files } = await plan(repo)
  const names = files.map(file => [file.path, file.rules.map(source => /^built-in\/(.*)\.md$/.exec(source)?.[1])])
  expect(Object.fromEntries(names)).toEqual(expected)
})

test('the four tiers add up, until a rule replaces those below it for its files', async () => {
  const config = folderWith({ 'plumbline/mine.md': 'Personal rule.\n', 'plumbline/README.md': 'No rule.\n' })
  const adHoc = `${folderWith({ 'my rules/sql.md': rule('paths: "*.sql"\nreplace: true', 'Ad hoc rule.') })}/my rules`
  const repo = repoWith({
    [`${PROJECT}/all.md`]: 'Project rule.\n',
    [`${PROJECT}/old/legacy.md`]: `\uFEFF${rule('Paths: [legacy]\nreplace: yes', 'Legacy rule.')}`.replaceAll(
      '\n',
      '\r\n',
    ),
  })
  repo.write({ 'a.go': 'a\n', 'legacy/b.go': 'b\n', 'c.sql': 'c\n' })
  const [flags, env] = [['--rules', adHoc, '--rules', 'Follow docs/style.md'], { XDG_CONFIG_HOME: config }]
  expect((await plan(repo, flags, env)).rules).toEqual({
    'a.go': ['rules', `${PROJECT}/all.md`, `${config}/plumbline/mine.md`, 'built-in/go.md'],
    'legacy/b.go': ['rules', `${PROJECT}/all.md`, `${PROJECT}/old/legacy.md`],
    'c.sql': [`${adHoc}/sql.md`, 'rules'],
  })
  const { requests } = await review(repo, flags, honestReviewer, env)
  expect(requests[0].system).toMatch(/Personal rule[^]*Project rule[^]*Follow docs\/style\.md/)

  const shared = folderWith({ 'team.md': 'Shared rule.\n' })
  expect((await plan(repo, ['--global-rules', shared], env)).rules['a.go']).toEqual([
    `${PROJECT}/all.md`,
    `${shared}/team.md`,
    'built-in/go.md',
  ])
})

test("a fallback covers what its tier's other rules do not, and `tests` narrows a rule", async () => {
  const repo = repoWith({
    'AGENTS.md': 'Be kind.\n',
    [`${PROJECT}/go.md`]: rule('paths: "*.go"\ntests: false', 'Go rule.'),
    [`${PROJECT}/rest.md`]: rule('fallback: true', 'Other rule.'),
  })
  repo.write({ 'a.go': 'a\n', 'a_test.go': 'b\n' })
  const { rules } = await plan(repo)
  expect([rules['a.go'][0], rules['a_test.go'][0]]).toEqual([`${PROJECT}/go.md`, `${PROJECT}/rest.md`])
  expect(rules['a.go']).not.toContain(`${PROJECT}/rest.md`)
})

test("a rule's lens seats that commentator on the panel for a document, which has only some", async () => {
  const repo = repoWith()
  repo.write({ 'guide.md': 'Run it.\n' })
  const readings = async (text: string) => (await review(repo, ['--effort', 'deep', `--rules=${text}`])).requests.length
  expect(await readings(rule('lens: logging', 'Log ids.'))).toBe((await readings('Log ids.')) + 1)
})

test('a finding names the rule file that it rests on, but never one that was not given', async () => {
  const repo = repoWith({ 'api/AGENTS.md': 'Never return null.\n' })
  repo.write({ 'api/a.js': 'return null // BUG real\nother() // BUG invented\n' })
  const { stdout } = await review(repo, ['--format', 'text'], request => {
    if (passOf(request) !== 'review') return honestReviewer(request)
    const [real, invented] = plantedBugs(request)
    return finish(request, [
      { ...real, rule: 'api/AGENTS.md' },
      { ...invented, rule: 'STYLE.md' },
    ])
  })
  expect(stdout).toContain('Bug invented')
  expect(stdout.match(/Rule: .*/g)).toEqual(['Rule: api/AGENTS.md'])
})

const RULE_JSON = '.opencodereview/rule.json'

test('in a rule.json the first match wins and replaces the built-in rule, unless it merges', async () => {
  const long = `${'Check this too. '.repeat(600)}The very end.`
  const rules = [
    { path: 'src/**/*.{TS,tsx}', rule: 'docs/web.md' },
    { path: 'src/**', rule: long, merge_system_rule: true },
    { path: '**/*.py', rule: null },
    { path: '**/*.py', rule: '../outside.md' },
    { path: '*.rb', rule: 'Root only.' },
  ]
  const repo = repoWith({ [RULE_JSON]: JSON.stringify({ rules, comment: 'unknown' }), 'docs/web.md': 'Web rule.\n' })
  repo.write({ 'src/a.ts': 'a\n', 'src/b.go': 'b\n', 'c.py': 'c\n', 'd.rb': 'd\n', 'lib/e.rb': 'e\n' })
  const home = folderWith({
    [RULE_JSON]: '{"rules": [{"path": "**/*.{go,py}", "rule": "m.txt"}]}',
    '.opencodereview/m.txt': 'Mine.',
  })
  const planned = await plan(repo, [], { HOME: home })
  expect(planned.rules).toEqual({
    'src/a.ts': ['docs/web.md'],
    'src/b.go': [RULE_JSON, 'built-in/go.md'],
    'c.py': ['m.txt'],
    'd.rb': [RULE_JSON],
    'lib/e.rb': ['built-in/ruby.md'],
  })
  expect(planned.notes).toEqual([expect.stringContaining('../outside.md, which could not be read')])
  expect((await review(repo)).sent).toContain(long)
})

test('in a rule.json `include` lets files back in, `exclude` beats it, and the highest file supplies both', async () => {
  const repo = repoWith({
    [RULE_JSON]: JSON.stringify({ include: ['gen/**', '.env'], exclude: ['gen/b.js', '*.go'] }),
  })
  repo.write({ 'gen/a.pb.go': 'a\n', 'gen/b.js': 'b\n', '.env': 'A=1\n', 'c.go': 'c\n', 'x/d.go': 'd\n' })
  const fates = { '.env': 'secret-like file', 'gen/a.pb.go': 'review', 'gen/b.js': 'excluded', 'c.go': 'excluded' }
  expect((await plan(repo)).fates).toEqual({ ...fates, 'x/d.go': 'review' })
  const adHoc = `${folderWith({ 'run.json': '{"exclude": ["x/**"]}' })}/run.json`
  expect((await plan(repo, ['--rules', adHoc])).fates).toMatchObject({
    'gen/a.pb.go': 'generated',
    'c.go': 'review',
    'x/d.go': 'excluded',
  })
})

test('in the Action a rule path is read at the base, and never from what the change put on disk', async () => {
  const repo = repoWith({ 'team/a.md': 'Base.\n' }, { 'team/a.md': 'Planted.\n', '..new/b.md': 'Planted.\n' })
  repo.write({ 'fetched/c.md': 'From an earlier step.\n' })
  const repository = await openRepository(repo.dir, GIT_ENV)
  onTestFinished(() => repository.close())
  const [trusted, untrusted] = [repository.snapshot('HEAD^'), [repository.snapshot('HEAD')]]
  const changedOnDisk = () => repository.changedFiles('HEAD^', 'HEAD')
  const find = workspaceRules({ root: repo.dir, trusted, untrusted, changedOnDisk, forge: () => expect.unreachable() })
  const texts = async (location: string) => (await find(location))?.files.map(file => file.text.trim())
  expect(await Promise.all(['team', '.', '..new', 'fetched', 'absent'].map(texts))).toEqual([
    ['Base.'],
    ['Base.'],
    [],
    ['From an earlier step.'],
    undefined,
  ])
})

test('in the Action, rules in a submodule are used only while it is at the commit that the base names', async () => {
  const repo = repoWith({ 'a.txt': 'a\n' })
  const point = (name: string, digit: string) => {
    repo.git('update-index', '--add', '--cacheinfo', `160000,${digit.repeat(40)},${name}`)
    repo.git('commit', '-qm', 'Point')
  }
  point('kept', '1')
  point('shared/moved', '1')
  point('shared/moved', '2')
  repo.write({ 'kept/a.md': 'Base.\n', 'shared/moved/rules/b.md': 'Planted.\n' })
  const repository = await openRepository(repo.dir, GIT_ENV)
  onTestFinished(() => repository.close())
  const find = workspaceRules({
    root: repo.dir,
    trusted: repository.snapshot('HEAD^'),
    untrusted: [repository.snapshot('HEAD')],
    changedOnDisk: () => repository.changedFiles('HEAD^', 'HEAD'),
    forge: () => expect.unreachable(),
  })
  expect((await find('kept'))?.files).toMatchObject([{ text: expect.stringContaining('Base.') }])
  for (const location of ['shared', 'shared/moved', 'shared/moved/rules/b.md'])
    expect(await find(location)).toMatchObject({ files: [], note: expect.stringContaining('submodule shared/moved') })
})

test('`paths` takes negations, and one without quotes is refused with the cure', () => {
  const parse = (paths: string) =>
    parseRuleFile({ path: 'r.md', text: rule(`paths:\n  - ${paths}`, 'Rule.') }, 'project')
  expect(['a.js', 'old/b.js'].map(file => parse('"!old"').appliesTo(file))).toEqual([true, false])
  expect(() => parse('!old/b.js')).toThrow('Put quotes around a value that starts with !')
})
