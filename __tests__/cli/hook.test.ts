import { once } from 'node:events'
import fs from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { Command } from 'commander'
import { expect, it, onTestFinished } from 'vitest'
import { parse } from 'yaml'
import { addHookCommand } from '../../src/cli/hook.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import { type Files, GIT_ENV } from '../support/repo.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { SECRETS } from '../trust/secrets.ts'
import { captured, repoWith } from './in-process.ts'

const [{ entry }] = parse(fs.readFileSync(new URL('../../.pre-commit-hooks.yaml', import.meta.url), 'utf8'))

/** A repository whose `hook` stages files and then runs the command that pre-commit would. */
function setUp() {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  const env: NodeJS.ProcessEnv = { ...GIT_ENV, HOME: '/nonexistent', PLUMBLINE_CACHE: temporaryFolder() }
  function hook(files: Files, ...args: string[]) {
    repo.write(files)
    repo.git('add', '-A')
    const program = new Command().exitOverride()
    addHookCommand(program, env)
    return captured(() =>
      program.parseAsync([...entry.split(' ').slice(1), '--repo', repo.dir, ...args], { from: 'user' }),
    )
  }
  return { repo, hook, env }
}

const modelAt = (url: string) => ['--model', 'm', '--base-url', url, '--connect-timeout', '0.2']
const WARNS = { code: 0, stderr: expect.stringContaining('warning: The commit goes ahead') }

it('blocks for a high finding of a slow model, unless the settings file or a flag says otherwise', async () => {
  let script = async (request: Parameters<typeof honestReviewer>[0]) => honestReviewer(await sleep(1100, request))
  const server = await serverFor(request =>
    script(request).finally(() => (script = async next => honestReviewer(next))),
  )
  const { hook } = setUp()
  const model = [...modelAt(server.url), '--connect-timeout', '1']
  const blocked = await hook({ 'a.js': 'pay() // BUG:high twice\n' }, ...model)
  expect(blocked).toMatchObject({ code: 1, stdout: expect.stringContaining('Bug twice') })
  expect(server.requests[0]!.tools).toEqual([])
  expect((await hook({ '.github/plumbline.yml': 'fail-on: critical' }, ...model)).code).toBe(0)
  expect((await hook({}, ...model, '--fail-on', 'low')).code).toBe(1)

  script = async () => ({ status: 429, headers: { 'retry-after': '60' } }) as never
  const limited = await hook({ 'a.js': 'pay()\n' }, ...model, '--fail-on', 'low')
  expect(limited.stdout).toContain('could not be checked again')
  expect((limited.stdout + limited.stderr).match(/chat\/completions/g)).toHaveLength(1)
  expect(limited).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/warning: The commit goes ahead.*may still stand/),
  })
})

it('only warns when the server is silent or gone or no model is set, but a secret still blocks', async () => {
  const silent = createServer(socket => socket.resume())
  onTestFinished(() => void silent.close())
  await once(silent.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(silent.address() as AddressInfo).port}`
  const model = modelAt(url)
  const { hook, env } = setUp()
  expect(await hook({ 'a.js': 'pay()\n' }, ...model)).toMatchObject({
    ...WARNS,
    stdout: expect.stringContaining('did not answer within 0.2 s'),
  })
  env.HTTPS_PROXY = url
  expect(await hook({}, ...modelAt(url.replace('http', 'https')))).toMatchObject(WARNS)
  delete env.HTTPS_PROXY
  silent.close()
  const refused = await hook({}, ...model, '--connect-timeout', '30')
  expect(refused).toMatchObject({ ...WARNS, stdout: expect.stringContaining('ECONNREFUSED') })
  expect(refused.stderr).not.toContain('attempt 5')
  expect(refused.stdout).toMatch(/ in [1-4] requests? /)
  expect((refused.stdout + refused.stderr).match(/ECONNREFUSED/g)).toHaveLength(1)
  expect(await hook({})).toMatchObject({ ...WARNS, stdout: expect.stringContaining('No model is named') })
  const leaked = await hook({ 'a.js': `const token = '${SECRETS.committed}'\n` })
  expect(leaked).toMatchObject({ code: 1, stdout: expect.stringContaining('Secret added') })
})

it("in a merge, reviews what was written for it, and not the other branch's files", async () => {
  const { repo, hook } = setUp()
  const leak = `const token = '${SECRETS.committed}'\n`
  repo.git('checkout', '-q', '-b', 'other')
  repo.commit({ 'a.js': leak })
  repo.git('checkout', '-q', 'main')
  repo.git('merge', '--no-ff', '--no-commit', 'other')
  expect(await hook({})).toMatchObject({ code: 0, stderr: expect.stringContaining('other branch are not reviewed') })
  const { code, stdout } = await hook({ 'b.js': leak })
  expect([code, stdout.match(/\w\.js/g)]).toEqual([1, ['b.js', 'b.js']])
})
