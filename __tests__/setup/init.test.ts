import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { connectModel } from '../../src/adapters/models/connect.ts'
import { importCodeRabbit } from '../../src/app/setup/coderabbit.ts'
import { planInit } from '../../src/app/setup/init.ts'
import { PROVIDER_NAMES } from '../../src/app/setup/providers.ts'
import { surveyRepository } from '../../src/app/setup/survey.ts'
import { installedFrom } from '../../src/cli/setup/installed-from.ts'
import { readSettingsFile } from '../../src/config/settings-file.ts'
import { resolveSettings, settingsFor } from '../../src/config/settings.ts'
import { parseRuleFile } from '../../src/dispatch/rules/markdown.ts'
import { pricesFor } from '../../src/shell/prices.ts'
import { folderWith, plan, repoWith } from '../cli/in-process.ts'
import { AWS_LOGIN } from '../support/aws.ts'
import { GIT_ENV } from '../support/repo.ts'
import { ROOT } from '../support/run.ts'
import { setupCommand, treeOf } from './in-process.ts'

const WORKFLOW = '.github/workflows/plumbline.yml'
const ANTHROPIC = ['--provider', 'anthropic', '--action', 'acme/plumbline']

const read = (dir: string, name: string) => fs.readFileSync(path.join(dir, name), 'utf8')

/** Answers the questions as a person would. The text of the first file is that of the job. */
async function planned(answers: Record<string, string>, host = 'github.com', files = {}, given = {}) {
  const asked: string[] = []
  const result = await planInit({
    survey: await surveyRepository(treeOf(files), host),
    host,
    template: name => read(ROOT, `templates/${name}`),
    installedFrom: 'acme/plumbline@v1',
    given,
    async ask(flag, _, accept, fallback = '') {
      asked.push(flag)
      return accept(answers[flag] ?? fallback)
    },
    checkConnection() {},
  })
  return { ...result, asked, job: parse(result.files[0]!.text) }
}

test("init writes the README's workflow and settings that reviews follow, and a second run changes nothing", async () => {
  const repo = repoWith({ 'AGENTS.md': 'Be kind.\n', 'docs/a.md': 'A\n', 'api/a.py': 'a = 1\n' })
  repo.git('remote', 'add', 'origin', 'git@github.com:acme/shop.git')
  repo.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk')
  const reviews = {
    poem: true,
    path_filters: ['!docs/**', '!*.py'],
    path_instructions: [{ path: 'api/**', instructions: 'Check the login.' }],
  }
  repo.write({ '.coderabbit.yaml': `\uFEFF${stringify({ language: 'de', reviews })}`.replaceAll('\n', '\r\n') })
  const { stdout } = await setupCommand('init', repo, ANTHROPIC)

  const inReadme = /```yaml\n(name: Plumbline[^]*?)```/.exec(read(ROOT, 'README.md'))![1]!
  expect(read(repo.dir, WORKFLOW)).toBe(inReadme.replace('OWNER', 'acme'))
  // Any other key would replace a default, such as the hook's `fail-on`.
  expect(parse(read(repo.dir, '.github/plumbline.yml'))).toEqual({ language: 'German', exclude: ['docs/**', '/*.py'] })
  expect(stdout).toMatch(/follow AGENTS.md[^]*Not carried over: reviews.poem[^]*MODEL_API_KEY[^]*doctor[^]*to trunk/)
  repo.write({ 'docs/a.md': 'B\n', 'api/a.py': 'a = 2\n' })
  const { fates, rules } = await plan(repo)
  expect([fates['docs/a.md'], rules['api/a.py']]).toEqual([
    'excluded',
    expect.arrayContaining(['.github/plumbline/paths-api.md']),
  ])

  const edited = { [WORKFLOW]: '# Ours\n', '.github/plumbline.yml': '', '.github/plumbline/paths-api.md': 'Ours.\n' }
  repo.write(edited)
  const again = await setupCommand('init', repo)
  expect(Object.keys(edited).map(name => read(repo.dir, name))).toEqual(Object.values(edited))
  expect([again.stdout.match(/^(Wrote|Kept)/gm), again.stdout]).toEqual([
    ['Kept', 'Kept', 'Kept'],
    expect.stringMatching(/provider and the model stay[^]*Merge these settings[^]*docs\/\*\*/),
  ])
})

test('the settings file sets nothing, and each of its examples works once its # is removed', async () => {
  const { path: name, text } = (await planned({ provider: 'openai' })).files[1]!
  expect(await readSettingsFile(treeOf({ [name]: text }))).toEqual({})
  const used = await readSettingsFile(treeOf({ [name]: text.replace(/^# (?=[\w-]+: )/gm, '') }))
  expect(used).toMatchObject({ 'fail-on': 'high', 'max-cost': 5 })
})

test('a missing or wrong answer names its flag, and nothing is written', async () => {
  const repo = repoWith()
  await expect(setupCommand('init', repo)).rejects.toThrow(
    /^--provider is missing.*anthropic.*\. --action is missing.*$/,
  )
  await expect(setupCommand('init', repo, ['--provider', 'azure'])).rejects.toThrow(
    /^--base-url .*\. --model .*\. --action .*$/,
  )
  await expect(setupCommand('init', repo, ['--provider', 'vertex'])).rejects.toThrow(/^--project .*\. --action .*$/)
  await expect(setupCommand('init', repo, [...ANTHROPIC, '--model', 'llama3'])).rejects.toThrow('`base-url`')
  expect(fs.readdirSync(repo.dir)).toEqual(['.git'])
})

test.each<[Record<string, string>, string]>([
  [{ provider: 'constructor' }, 'no provider'],
  [{ provider: 'openai', model: '${{ secrets.OTHER }}' }, '--model'],
  [{ provider: 'openai', model: 'local' }, 'only in a terminal'],
  [{ provider: 'bedrock', region: 'evil.example/' }, '--region'],
  [{ provider: 'other', 'base-url': 'https://host/v1?key=hunter2' }, 'must not be committed'],
  [{ provider: 'other', 'base-url': 'https://host/${{ github.token }}' }, 'not a plain'],
  [{ provider: 'other', 'base-url': 'https://host', model: 'm', 'context-window': '8k' }, '--context-window'],
])('%j is refused', async (answers, message) => {
  await expect(planned(answers)).rejects.toThrow(message)
})

test.each(PROVIDER_NAMES)("the step for %s has only the Action's inputs, and they connect", async provider => {
  const answers = { provider, project: 'shop', 'base-url': 'https://shop.openai.azure.com', model: 'claude-x' }
  const { job } = await planned(answers)
  const { steps } = job.jobs.review
  const inputs = steps.at(-1).with
  expect(settingsFor('action')).toEqual(expect.arrayContaining(Object.keys(inputs)))
  const login = inputs.auth ? { aws: AWS_LOGIN } : { apiKey: inputs['api-key'] && 'key' }
  connectModel({ model: inputs.model, baseUrl: inputs['base-url'], requestTimeoutMs: 1, ...login })
  const logsIn = ['bedrock', 'vertex'].includes(provider)
  expect([job.permissions['id-token'], !!steps[1].if]).toEqual([logsIn ? 'write' : undefined, logsIn])
  // A cloud does not trust a merge queue's temporary branch, and a failed login would block the queue.
  if (logsIn) expect(steps[1].if).toContain('!github.event.merge_group')
})

test.each(['anthropic', 'openai', 'bedrock', 'bedrock-key', 'vertex', 'deepseek'])(
  'the default model of %s has a known price',
  async provider => {
    const { job } = await planned({ provider, project: 'shop' })
    expect(await pricesFor(resolveSettings(job.jobs.review.steps.at(-1).with))()).toBeDefined()
  },
)

test("a gateway is spoken to in its provider's protocol", async () => {
  const { job, steps } = await planned({ provider: 'anthropic' }, 'github.com', {}, { baseUrl: 'https://llm.example' })
  expect(job.jobs.review.steps[1].with).toMatchObject({ 'base-url': 'https://llm.example', protocol: 'anthropic' })
  expect(steps.at(-1)).toContain("doctor --base-url 'https://llm.example' --protocol anthropic")
})

test('an Enterprise Server gets its own runner, and an unknown server is asked about', async () => {
  const { asked, job, steps } = await planned({ forge: 'github', provider: 'openai' }, 'git.acme.example')
  expect([asked, job.jobs.review['runs-on']]).toEqual([['forge', 'provider', 'model'], 'self-hosted'])
  expect(steps[0]).toContain('GitHub Connect')
})

test("GitLab gets the manual's job, beside a pipeline that exists and in one of its stages", async () => {
  const answers = { provider: 'other', 'base-url': 'http://llm:8000', model: '7', 'context-window': '32,000' }
  const fresh = await planned(answers, 'gitlab.com')
  expect([fresh.files[0]!.path, fresh.job.plumbline]).toMatchObject([
    '.gitlab-ci.yml',
    { variables: { PLUMBLINE_MODEL: '7', PLUMBLINE_BASE_URL: 'http://llm:8000' } },
  ])
  expect(JSON.stringify(fresh.job)).toMatch(/github.com\/acme\/plumbline.git#v1.*--context-window 32000/)

  const pipeline = 'stages: [.pre, lint, ship]\na:\n  script: !reference [.b, script]\n'
  const beside = await planned(answers, 'git.acme.example', { '.gitlab-ci.yml': pipeline })
  expect([beside.files[0]!.path, beside.job.plumbline.stage]).toEqual(['.gitlab/plumbline.gitlab-ci.yml', 'lint'])
  expect([fresh.notes, beside.notes]).toEqual([[], [expect.stringContaining('Pipelines must succeed')]])
  expect(beside.steps[0]).toContain('- local: .gitlab/plumbline.gitlab-ci.yml')
  const mirror = 'https://git.acme.example/tools/plumbline.git#v1'
  expect((await planned(answers, 'gitlab.com', {}, { action: mirror })).files[0]!.text).toContain(`git+${mirror}\n`)
  const written = { '.gitlab-ci.yml': pipeline, [beside.files[0]!.path]: beside.files[0]!.text }
  expect((await planned(answers, 'gitlab.com', written)).steps[0]).toBe(beside.steps[0])
  await expect(planned({ provider: 'bedrock' }, 'gitlab.com')).rejects.toThrow(
    /only for GitHub.*openai, bedrock-key, azure/,
  )
})

test("the Action's address comes from a clone's remote or npm's record, and never from the surrounding project", async () => {
  const clone = repoWith()
  clone.git('remote', 'add', 'origin', 'https://user:token@github.com/acme/plumbline.git')
  clone.write({ 'node_modules/plumbline/package.json': '{}' })
  const packages = { 'node_modules/plumbline': { resolved: 'git+ssh://git@github.com/acme/fork.git#0a1b' } }
  const installed = folderWith({ '.package-lock.json': JSON.stringify({ packages }) })
  const roots = [clone.dir, path.join(installed, 'plumbline'), path.join(clone.dir, 'node_modules/plumbline')]
  expect(await Promise.all(roots.map(root => installedFrom(root, GIT_ENV)))).toEqual([
    'acme/plumbline@main',
    'acme/fork@0a1b',
    undefined,
  ])
})

describe("CodeRabbit's file", () => {
  const FILES = { 'a.md': '', 'src/a.ts': '', 'src/b.ts': '', 'src/c.ts': '', 'docs/old/b.md': '' }
  const importing = async (text: string) => (await importCodeRabbit(treeOf({ ...FILES, '.coderabbit.yml': text })))!

  test.each<[unknown[], object, RegExp]>([
    [['!*.md', '!**/gen/**'], { exclude: ['/*.md', '**/gen/**'] }, /^$/],
    [['!docs/*'], { exclude: ['docs/*'] }, /also excludes 1 file such as docs\/old\/b.md/],
    [['src/**', '**/dist/**'], { include: ['src/**', '**/dist/**'] }, /limits reviews to 3 of 6 files/],
    [['**/*.ts'], { include: ['**/*.ts'] }, /limits reviews/],
    [['**/dist/**'], {}, /Left out \*\*\/dist\/\*\*, which would limit reviews to 0 of 6/],
    [['!', '!^src.*$', 7], {}, /is not a glob.*regular expression.*is not a glob/],
  ])('with the filters %j', async (filters, settings, notes) => {
    const imported = await importing(stringify({ reviews: { path_filters: filters } }))
    expect([imported.settings, imported.notes.join()]).toEqual([settings, expect.stringMatching(notes)])
  })

  test('says so when it is not YAML', async () => {
    const { notes } = await importing('reviews:\n  path_filters:\n    - !docs/**\n')
    expect(notes).toEqual([expect.stringMatching(/Nothing was carried over.*quotes/)])
  })

  test('has each instruction become a rule with the same text, or named in a note', async () => {
    const glob = fc.oneof(fc.constantFrom('*', '**', 'src/**/*.{ts,js}', '../up'), fc.string())
    const entries = fc.array(
      fc.record({ path: glob, instructions: fc.oneof(fc.string(), fc.constant('---\na: b\n---')) }),
    )
    const property = fc.asyncProperty(entries, async all => {
      const { rules, notes } = await importing(stringify({ reviews: { path_instructions: all } }))
      const kept = all.filter((_, index) => !notes.some(note => note.includes(`instruction ${index + 1}.`)))
      expect(rules.map(rule => parseRuleFile(rule, 'project').text)).toEqual(kept.map(each => each.instructions.trim()))
      expect(new Set(rules.map(rule => /^\.github\/plumbline\/([\w-]+)\.md$/.exec(rule.path)![1])).size).toBe(
        kept.length,
      )
    })
    await fc.assert(property, { seed: 1, numRuns: 40 })
  })
})
