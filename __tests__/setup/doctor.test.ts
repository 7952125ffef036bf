import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { describe, expect, onTestFinished, test } from 'vitest'
import { connectModel } from '../../src/adapters/models/connect.ts'
import { statedWindow } from '../../src/adapters/models/window.ts'
import { checkModel } from '../../src/app/setup/check-model.ts'
import { checkRepository } from '../../src/app/setup/check-repository.ts'
import { resolveSettings, type Settings } from '../../src/config/settings.ts'
import { folderWith, plan, repoWith } from '../cli/in-process.ts'
import { KEY, serverFor } from '../support/model-server-fixture.ts'
import type { Script } from '../support/model-server.ts'
import { ROOT } from '../support/run.ts'
import { setupCommand, treeOf } from './in-process.ts'

const CALL = { calls: [{ name: 'confirm', arguments: { word: 'ready' } }] }
const healthy: Script = ({ tools }) => (tools.length > 0 ? CALL : { text: 'ok' })
const refusal = (status: number, message: string) => ({ status, body: { error: { message } } })

describe('the model', () => {
  async function check(script: Script, stated?: number, given: Partial<Settings> = {}) {
    const { url, requests } = await serverFor(script)
    const model = connectModel({ model: 'm', baseUrl: url, apiKey: KEY, requestTimeoutMs: 60_000 })
    const lines: string[] = []
    for await (const each of checkModel({ name: 'm', model, statedWindow: async () => stated }, resolveSettings(given)))
      lines.push(`${each.result} ${each.subject}: ${each.text}`)
    return { text: lines.join('\n'), requests: requests.length }
  }
  const probed =
    (answer: ReturnType<Script>): Script =>
    ({ tools }) =>
      tools.length > 0 ? CALL : answer

  test.each<[string, Script, number | undefined, RegExp, number]>([
    ['all is well', healthy, 200_000, /^ok key.*\nok tool.*\nok context window: .*200,000.*$/, 1],
    ['a wrong key', () => refusal(401, 'no'), 1, /^failed key and model: .*Set `api-key`.*$/, 1],
    ['a wrong model', () => refusal(404, 'model_not_found'), 1, /^failed key and model: .*Set `model`.*$/, 1],
    ['dropped tools', () => ({ text: 'ready' }), 200_000, /\nfailed tool calls: .*`effort: fast`/, 1],
    ['refused tools', () => refusal(400, 'needs --jinja'), 200_000, /^ok key.*\nfailed tool.*--jinja/, 1],
    ['a reply that is all reasoning', () => ({ truncated: true }), 200_000, /\nnote tool calls: Not shown/, 1],
    ['a small window', healthy, 8192, /\nfailed context window: .*Set `context-window: 8192`/, 1],
    ['an untold window', healthy, undefined, /\nnote context window: .*not tell.*whole, and no more was tried/, 2],
    ['a cut prompt', probed({ text: 'ok', usage: { inputTokens: 4096 } }), undefined, /\nfailed.*only 4,096/, 2],
    ['no counts', probed({ text: 'ok', usage: null }), undefined, /\nnote context window: .*Nothing was shown/, 2],
    ['a refused size', probed(refusal(400, 'prompt is too long')), undefined, /\nfailed context window/, 2],
  ])('%s', async (_, script, stated, text, requests) => {
    expect(await check(script, stated)).toEqual({ text: expect.stringMatching(text), requests })
  })

  test('needs no tools at `effort: fast`', async () => {
    expect((await check(() => ({ text: 'ready' }), 200_000, { effort: 'fast' })).text).not.toContain('failed')
  })
})

test.each([
  ['/v1/models', { data: [{ id: 'file.gguf', meta: { n_ctx: 4096, n_ctx_train: 8192 } }] }, 4096],
  [
    '/v1/models',
    {
      data: [
        { id: 'other', max_model_len: 1 },
        { id: 'm', max_model_len: 32_768 },
      ],
    },
    32_768,
  ],
  ['/v1/models', { data: [{ id: 'm', max_input_tokens: null, context_length: 64_000 }] }, 64_000],
  ['/v1/models', { data: [{ id: 'other', context_length: 64_000 }] }, undefined],
  ['/v1/models', 'a web page', undefined],
  ['/api/ps', { models: [{ name: 'm:latest', context_length: 4096 }] }, 4096],
])('the window is read from %s: %j', async (route, body, window) => {
  const server = createServer(({ url, headers }, response) =>
    response.end(url === route && headers.authorization === `Bearer ${KEY}` ? JSON.stringify(body) : ''),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  expect(await statedWindow({ model: 'm', baseUrl, apiKey: KEY, requestTimeoutMs: 1 }, route === '/api/ps')).toBe(
    window,
  )
})

test("doctor takes the workflow's model, but sends the key only to an address that the user gives", async () => {
  const { url, requests } = await serverFor(healthy, { apiKey: KEY })
  const repo = repoWith()
  repo.write({
    '.github/workflows/review.yml': `permissions: write-all\njobs:\n  a:\n    steps:\n      - uses: acme/plumbline@v1\n        with: { model: theirs, base-url: "${url}", api-key: k }\n`,
  })
  const unaddressed = await setupCommand('doctor', repo, [], { PLUMBLINE_API_KEY: KEY })
  expect([unaddressed.code, requests]).toEqual([1, []])
  expect(unaddressed.stdout).toMatch(/^failed +workflow .*--base-url/m)

  const { code, stdout } = await setupCommand('doctor', repo, ['--base-url', url], { PLUMBLINE_API_KEY: KEY })
  expect([code, requests.map(request => request.body.model)]).toEqual([0, ['theirs', 'theirs']])
  expect(
    stdout
      .match(/^\w+ +\w+/gm)
      ?.join()
      .replace(/ +/g, ' '),
  ).toBe('ok git,ok settings,ok workflow,ok key,ok tool,note context,note settings')

  repo.write({ '.github/plumbline.yml': 'max-cost: 5\n' })
  expect((await setupCommand('doctor', repo, ['--base-url', url])).stdout).toMatch(/^failed +settings .*Set `price`/m)
  repo.write({ '.github/plumbline.yml': 'efort: deep\n' })
  expect((await setupCommand('doctor', repo)).stdout).toMatch(/^failed +settings .*Did you mean "effort"/m)
})

test.each<[string, string, RegExp]>([
  ['OWNER/plumbline', 'acme/plumbline', /^ok/],
  ['OWNER/plumbline', 'acme/reviewer', /^ok/],
  ['', '', /^failed .*Replace OWNER/],
  ['pr: $', 'max_cost: $', /failed .*Write it as "max-cost"/],
  ['pr: $', 'failon: $', /failed .*Did you mean "fail-on"/],
  ['pr: $', 'overrides: x\n          pr: $', /failed .*belongs in .github\/plumbline.yml.$/],
  ['api-key:', '# api-key:', /failed .*add `api-key/],
  ['pull-requests: write', 'pull-requests: read', /failed .*Add `pull-requests: write`/],
  ['    runs-on:', '    permissions: {}\n    runs-on:', /failed .*Add `pull-requests: write`/],
  ['permissions:', 'env:', /note .*default permissions/],
])("the README's workflow with %j as %j", async (text, replacement, expected) => {
  const workflow = readFileSync(`${ROOT}/templates/github-workflow.yml`, 'utf8').replace(text, () => replacement)
  const { checks } = await checkRepository(treeOf({ '.github/workflows/plumbline.yml': workflow }), {})
  const lines = checks.flatMap(each => (each.subject === 'workflow' ? `${each.result} ${each.text}` : []))
  expect(lines.join('\n')).toMatch(expected)
})

async function jobLines(files: Record<string, string>, given: Partial<Settings> = {}) {
  const { checks, settings } = await checkRepository(treeOf(files), given)
  const lines = checks.flatMap(each => (each.subject === 'workflow' ? `${each.result} ${each.text}` : []))
  return { text: lines.join('\n'), settings }
}

test.each<[string, string, RegExp]>([
  ['', '', /^ok [^\n]*$/],
  ['pull-requests: write', 'pull-requests: read', /^failed .*Add `pull-requests: write`/],
  ['reports: $', 'fail_on: high\n          reports: $', /^failed .*Write it as "fail-on"/],
  ['reports: $', 'fail-on: hihg\n          reports: $', /^failed .*`fail-on` in/],
])('the job that merges shards is checked too, with %j as %j', async (text, replacement, expected) => {
  const guide = readFileSync(`${ROOT}/docs/guides/large-changes.md`, 'utf8').replaceAll('OWNER', 'acme')
  const workflow = /```yaml\n([^]*?)```/.exec(guide)![1]!.replace(text, () => replacement)
  expect((await jobLines({ '.github/workflows/shards.yml': workflow })).text).toMatch(expected)
})

test("doctor takes a GitLab job's model and flags, but not its address, and says what it leaves unchecked", async () => {
  const template = readFileSync(`${ROOT}/templates/gitlab-ci.yml`, 'utf8')
  expect((await jobLines({ '.gitlab-ci.yml': template })).text).toMatch(/^failed .*Replace OWNER/)
  expect((await jobLines({})).text).toMatch(/^note No workflow or GitLab job/)

  const job = template
    .replace('/OWNER/', '/acme/')
    .replace(/PLUMBLINE_MODEL: .*/, 'PLUMBLINE_MODEL: theirs\n    PLUMBLINE_BASE_URL: https://llm.example')
    .replace('review --post', () => 'review --post --context-window 32000 --effort $EFFORT')
    .replace('after_script: []', 'after_script: !reference [.clean, script]')
  const files = { '.gitlab-ci.yml': 'build: {}', '.gitlab/review.yml': job }
  expect((await jobLines(files)).text).toMatch(/^failed .*--base-url/m)
  expect(await jobLines(files, { 'base-url': 'http://127.0.0.1' })).toMatchObject({
    text: expect.stringMatching(/^note .*`include`.*\nnote GITLAB_TOKEN.*\nok .gitlab\/review.yml runs/),
    settings: { model: 'theirs', 'context-window': 32_000, 'base-url': 'http://127.0.0.1' },
  })
})

test('a path in `overrides` that matches no file gets a note', async () => {
  const settings = 'overrides: [{ paths: [paymnets, src, "!src/old"], fail-on: low }]'
  const { checks } = await checkRepository(treeOf({ '.github/plumbline.yml': settings, 'src/a.ts': '' }), {})
  expect(checks.filter(({ subject, result }) => subject === 'settings' && result !== 'ok')).toMatchObject([
    { text: expect.stringContaining('paymnets') },
  ])
})

test('outside a repository and without a key, doctor names both cures', async () => {
  const { code, stdout } = await setupCommand('doctor', { dir: folderWith({}) }, ['--model', 'claude-x'])
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^failed +git .*--repo.*\nfailed +key .*PLUMBLINE_API_KEY/)])
})

test('settings in a likely wrong place get a note in a review and in doctor, and other files get none', async () => {
  const misplaced = {
    '.github/plumbline.json': '{"effort": "deep"}',
    '.github/plumbline.yml.txt': 'effort: deep\n',
    '.github/plumbline/config.yaml': '# Ours\r\nFail_On: high\r\n',
    '.github/plumline.yml': 'effort: deep\n',
    '.github/workflows/plumbline.yaml': 'effort: deep\n',
    '.plumblinerc': 'model = "m"\n',
    'Plumbline.yml': '\uFEFFexclude: [docs]\n',
  }
  const repo = repoWith()
  repo.write({
    ...misplaced,
    '.github/workflows/plumbline.yml': 'concurrency: one\njobs: {}\n',
    '.gitlab/plumbline.yml': 'include: a.yml\nreview:\n  script: [plumbline]\n',
    'plumbline.json': '{\n  "model": "m",\n  "findings": []\n}\n',
    'config.yml': 'model: m\n',
    'docs/plumbline.yml': 'model: m\n',
    'pipeline.yml': 'model: m\n',
  })
  const notes = Object.keys(misplaced).map(
    path => `${path} looks like settings, but is not read. Move its settings into .github/plumbline.yml, in YAML.`,
  )
  expect((await plan(repo)).notes).toEqual(notes)
  expect((await setupCommand('doctor', repo)).stdout.match(/(?<=^note +settings +)\S.*/gm)).toEqual(notes)
})
