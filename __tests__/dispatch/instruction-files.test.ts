import fs from 'node:fs'
import path from 'node:path'
import { encode } from 'gpt-tokenizer'
import { expect, onTestFinished, test } from 'vitest'
import { openRepository } from '../../src/adapters/git/repository.ts'
import { readSettingsFile } from '../../src/config/settings-file.ts'
import { loadRules } from '../../src/dispatch/rules/sources.ts'
import { folderWith, lines, plan, repoWith, review } from '../cli/in-process.ts'
import { GIT_ENV } from '../support/repo.ts'

const borrowed = (sources: string[]) => sources.filter(source => !source.startsWith('built-in/')).sort()
const prose = (count: number, topic: string) =>
  lines(count, index => `Point ${index} is about ${topic} at some length.`)

test("other tools' files apply by folder and by front matter, and can be switched off", async () => {
  const everywhere = {
    'AGENTS.md': '',
    'REVIEW.md': '',
    '.claude/CLAUDE.md': '',
    '.cursorrules': '',
    '.github/copilot-instructions.md': '',
    '.cursor/rules/always.mdc': '---\nglobs:\nalwaysApply: true\n---\n',
  }
  const api = {
    'api/CLAUDE.md': '',
    'api/.cursor/BUGBOT.md': '',
    'api/.cursor/rules/own.mdc': '---\nglobs: v1/*.go\n---\n',
    '.github/instructions/go.instructions.md': '---\napplyTo: "**/*.go,**/go.mod"\n---\n',
  }
  const web = {
    '.cursor/rules/bare.mdc': '---\ndescription: Web: all of it\nglobs: *.tsx, *.{js,ts}\nalwaysApply: false\n---\n',
    '.cursor/rules/array.mdc': '---\nglobs: [\n  "lib/**",\n  "web/**"\n]\n---\n',
    '.claude/rules/list.md': '\uFEFF---\r\npaths:\r\n  - "web/**/*.ts" # ours\r\n---\r\n',
  }
  const nowhere = {
    'apiary/AGENTS.md': '',
    'web/agents.md': '',
    '.cursor/rules/manual.mdc': '---\ndescription: On request\n---\n',
    '.github/instructions/agent.instructions.md': '---\napplyTo: "**"\nexcludeAgent: "code-review"\n---\n',
  }
  const all = Object.entries({ ...everywhere, ...api, ...web, ...nowhere })
  const repo = repoWith(Object.fromEntries(all.map(([name, start]) => [name, `${start}Said by ${name}.\n`])))
  repo.write({ 'api/v1/a.go': 'a\n', 'web/b.ts': 'b\n' })
  const { rules } = await plan(repo)
  expect(borrowed(rules['api/v1/a.go'])).toEqual(Object.keys({ ...everywhere, ...api }).sort())
  expect(borrowed(rules['web/b.ts'])).toEqual(Object.keys({ ...everywhere, ...web }).sort())
  expect((await review(repo, ['--no-instruction-files'])).sent).not.toContain('Said by')
})

test('imports are followed, no text is given twice, and an unreadable file is named', async () => {
  const repo = repoWith({
    'AGENTS.md': 'Shared advice.\n',
    'GEMINI.md': 'Shared advice.\n',
    'CLAUDE.md': '@AGENTS.md\n@docs/style.md\n@../outside.md\n',
    'docs/style.md': 'Imported advice.\n',
    'REVIEW.md': Buffer.alloc(40),
  })
  repo.write({ 'a.js': 'a\n' })
  const { sent, report } = await review(repo)
  expect(sent.match(/\w+ advice/g)).toEqual(['Shared advice', 'Imported advice'])
  expect(report.notes).toEqual([
    expect.stringMatching(/not read: \.\.\/outside\.md \(in CLAUDE\.md\)\.$/),
    expect.stringMatching(/^REVIEW\.md is not UTF-8/),
  ])
})

test('files of 8,000 tokens arrive whole, side by side, with no note', async () => {
  const [root, nested] = [prose(800, 'builds'), prose(800, 'handlers')]
  expect(encode(root).length).toBeGreaterThanOrEqual(8000)
  const repo = repoWith({ 'AGENTS.md': root, 'api/CLAUDE.md': `---\nNever log a card.\n---\n${nested}` })
  repo.write({ 'api/a.js': 'a\n' })
  const { sent, report } = await review(repo)
  for (const text of [root, nested, 'Never log a card.']) expect(sent).toContain(text.trim())
  expect(report.notes).toEqual([])
})

test.each([
  ['a very long file', 2000, []],
  ['a small window', 300, ['--context-window', '8192']],
])('with %s, the start of every section is kept and the cut is named', async (_, count, flags) => {
  const agents = `# 商店\n\`\`\`sh\nmake setup\n\`\`\`\n## 构建\n${prose(count, 'builds')}## 金额\n金额以分为单位。\n`
  const repo = repoWith({ 'AGENTS.md': agents, '.cursorrules': 'A short rule.\n' })
  repo.write({ 'a.js': 'a\n', 'b.py': 'b\n' })
  expect((await plan(repo, flags)).rules['a.js'][0]).toBe('AGENTS.md (shortened)')
  const { sent, report, requests } = await review(repo, flags)
  expect(sent).toMatch(/Point 1 is[^]*## 金额\n金额以分为单位。[^]*A short rule/)
  expect(sent).not.toMatch(new RegExp(`Point ${count} |make setup`))
  expect(report.notes).toEqual([expect.stringMatching(/shortened: AGENTS\.md\.$/)])
  expect(requests).toHaveLength(1)
})

test.each([4000, 16_000, 128_000])(
  '300 rule files leave room in a window of %i, and the rest are named',
  async window => {
    const rules = Array.from({ length: 300 }, (_, index) => [
      `.github/plumbline/r${index}.md`,
      prose(Math.ceil(window / 3000), `r${index}`),
    ])
    const repo = repoWith(Object.fromEntries(rules))
    repo.write({ 'tests/a.h': lines(100), 'b.py': lines(20) })
    const { requests, report } = await review(repo, ['--context-window', String(window)])
    for (const { system, prompt, tools } of requests) {
      expect(encode(system + prompt + JSON.stringify(tools)).length).toBeLessThan(window * 0.8)
      expect(system).toContain('about r0 ')
    }
    expect(report.files.map(file => file.outcome)).toEqual(['reviewed', 'reviewed'])
    expect(report.notes.at(-1)).toMatch(/without: \.github\/plumbline\/r\d+\.md, .* and 2\d\d more\.$/)
    expect(requests.map(request => request.system).join()).toMatch(/\(c\)[^]*\(cpp\)[^]*\(tests\)/)
  },
)

test('links and imports are read from the trusted commit, and never lead to a closed or outside file', async () => {
  const outside = path.join(folderWith({ 'far.md': 'Leaked.\n' }), 'far.md')
  const repo = repoWith({
    'docs/guide.md': 'Linked advice.\nSee @more/deep.md, not `@docs/unused.md`.\n```\n@docs/unused.md\n```\n',
    'docs/more/deep.md': 'Deep advice.\n@../guide.md\n',
    'docs/unused.md': 'Leaked.\n',
    'docs/own.md': 'Own advice.\n',
    'docs/rule.md': 'Rule advice.\n',
    'shared/one.md': 'Folder advice.\n',
    'config/review.yml': 'exclude: [private]\n',
    'private/plan.md': 'Leaked.\n',
    '.env': 'Leaked.\n',
    '.github/plumbline/own.md': '@docs/own.md\n@private/plan.md\n',
    '.claude/settings.json': '{}\n',
  })
  const links = {
    'CLAUDE.md': 'middle.md',
    'middle.md': 'docs/guide.md',
    '.claude/rules': '../shared',
    '.github/plumbline.yml': '../config/review.yml',
    '.github/plumbline/linked.md': '../../docs/rule.md',
    'REVIEW.md': 'private/plan.md',
    'AGENT.md': '.env',
    'AGENTS.md': outside,
    'GEMINI.md': 'GEMINI.md',
  }
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(repo.dir, link))
  repo.commit({})
  repo.commit({ 'a.js': 'a\n', 'docs/guide.md': 'Planted.\n' })
  const repository = await openRepository(repo.dir, GIT_ENV)
  onTestFinished(() => repository.close())
  const trusted = repository.snapshot('HEAD^')
  const { exclude = [] } = await readSettingsFile(trusted)
  const loadExternalRules = { adHoc: [], global: [], builtIn: [] }
  const settings = { 'context-window': 128_000, exclude }
  const { rules, notes } = await loadRules(trusted, loadExternalRules, ['a.js'], async () => [], settings)
  expect(rules.flatMap(rule => rule.text.match(/\w+(?= advice)|Leaked|Planted/g))).toEqual([
    'Own',
    'Rule',
    'Folder',
    'Linked',
    'Deep',
  ])
  expect(notes).toEqual([
    expect.stringContaining(
      ': private/plan.md (in .github/plumbline/own.md), REVIEW.md, AGENT.md, AGENTS.md, GEMINI.md.',
    ),
  ])
})

test('a link to a file that is read anyway costs nothing, and an import is kept where its file does not apply', async () => {
  const repo = repoWith({ 'AGENTS.md': 'Root advice.\n@api/AGENTS.md\n', 'api/AGENTS.md': 'Api advice.\n' })
  fs.symlinkSync('AGENTS.md', path.join(repo.dir, 'CLAUDE.md'))
  repo.commit({})
  repo.write({ 'a.js': 'a\n' })
  const { sent, report } = await review(repo)
  expect([sent.match(/\w+ advice/g), report.notes]).toEqual([['Root advice', 'Api advice'], []])
})

test('files that share a conversation all keep the instructions that plan lists for them', async () => {
  const folders = ['one', 'two', 'three', 'four']
  const repo = repoWith(Object.fromEntries(folders.map(name => [`${name}/AGENTS.md`, prose(200, name)])))
  repo.write(Object.fromEntries(folders.map(name => [`${name}/a.js`, 'a\n'])))
  const { requests } = await review(repo, ['--context-window', '28000'])
  expect(requests).toHaveLength(2)
  for (const name of folders)
    expect(requests.find(({ prompt }) => prompt.includes(`### ${name}/a.js`))?.system).toContain(`about ${name}`)
})
