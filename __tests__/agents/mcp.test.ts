import fs from 'node:fs'
import path from 'node:path'
import { PassThrough } from 'node:stream'
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { expect, onTestFinished, test } from 'vitest'
import { createServer } from '../../src/cli/mcp/server.ts'
import type { Settings } from '../../src/config/settings.ts'
import { repoWith } from '../cli/in-process.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import { GIT_ENV } from '../support/repo.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { connect } from './mcp-client.ts'
import { CART, FINDING, idsIn } from './support.ts'

async function serve(cart: string, given: Partial<Settings> = {}) {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  repo.write({ 'cart.py': cart })
  const [input, output] = [new PassThrough(), new PassThrough()]
  const env = { ...GIT_ENV, HOME: '/nonexistent', PLUMBLINE_CACHE: temporaryFolder() }
  const transport = new StdioServerTransport(input, output)
  const server = serveStdio(() => createServer(repo.dir, given, env), { transport })
  onTestFinished(() => server.close())
  return { repo, ...(await connect(input, output)) }
}

test('an agent reads the brief, mends a finding, applies its fix and gets a clean review', async () => {
  const { repo, call } = await serve(CART, { 'fail-on': 'high' })
  const bundles = idsIn((await call('brief', { from: '' })).text)
  expect(await call('submit_findings', { bundles, findings: [FINDING, { title: 'No path' }] })).toEqual({
    isError: true,
    text: expect.stringMatching(/# Review incomplete[^]*divides by zero[^]*Mend finding 2/),
  })
  const suggestion = '    return sum(items) / max(len(items), 1)'
  const { text } = await call('submit_findings', { bundles, findings: [{ ...FINDING, suggestion }] })
  expect(text).toContain('`fail-on: high` is reached')
  expect(await call('fix', { ids: [/Id: `(\w+)`/.exec(text)![1]] })).toMatchObject({ isError: false })
  expect(fs.readFileSync(path.join(repo.dir, 'cart.py'), 'utf8')).toBe(`def average(items):\n${suggestion}\n`)
  const again = idsIn((await call('brief', { read: bundles })).text)
  expect((await call('submit_findings', { bundles: again, findings: [] })).text).toContain('no findings in 1 file')
})

test('bad arguments get an error that names the cure, even when calls overlap', async () => {
  const { repo, call } = await serve(CART)
  const other = repoWith()
  fs.symlinkSync(other.dir, path.join(repo.dir, 'link'))
  const cases: [string, object, string][] = [
    ['brief', { repo: other.dir }, 'must be a folder inside'],
    ['fix', { repo: 'link', ids: ['a'] }, 'must be a folder inside'],
    ['brief', { from: '--help' }, 'is not a ref'],
    ['review', { model: 'other' }, 'Unrecognized key'],
    ['review', {}, 'Review with brief and submit_findings'],
    ['read_more', { part: 'a' }, 'Call the tool that gave it again'],
  ]
  expect(await Promise.all(cases.map(([name, input]) => call(name, input)))).toEqual(
    cases.map(([, , cure]) => ({ isError: true, text: expect.stringContaining(cure) })),
  )
})

test('a long result comes in parts, and loses no finding', async () => {
  const { call } = await serve(CART)
  const findings = Array.from({ length: 10 }, (_, i) => ({ ...FINDING, title: `Bug ${i}`, message: 'a'.repeat(3000) }))
  const first = (await call('submit_findings', { bundles: [], findings })).text
  const rest = (await call('read_more', { part: /part "(\w+)"\.$/.exec(first)![1] })).text
  expect(Buffer.byteLength(first)).toBeLessThan(25_000)
  expect((first + rest).match(/^## Bug \d$/gm)).toHaveLength(10)
})

test('a review reports progress, does not hold up other calls, and can be cancelled', async () => {
  const asked = Promise.withResolvers<void>()
  let hangs = true
  const model = await serverFor(request => {
    asked.resolve()
    return hangs ? new Promise(() => {}) : honestReviewer(request)
  })
  const { call, cancelLast, notifications } = await serve('x = 1 # BUG one\n', { model: 'm', 'base-url': model.url })
  const briefed = call('brief')
  void call('review')
  await Promise.all([asked.promise, briefed])
  hangs = false
  cancelLast()
  // Reviews take turns, so this one ends only if the first has stopped.
  expect(await call('review')).toEqual({ isError: false, text: expect.stringContaining('## Bug one') })
  expect(notifications.at(-1).params).toMatchObject({
    progressToken: 'review',
    message: expect.stringContaining('Reviewed 1 of 1 bundle: 1 finding'),
  })
})
