import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { UsageError } from '../../../src/domain/errors.ts'
import { at, scenario } from './scene.ts'

const graphqlError = (error: object) => ({ status: 200, body: { errors: [error] } })

test('reads outlast server errors, broken JSON and a hang', async () => {
  const { connect, fail, waits } = await scenario()
  fail('pulls/get', { status: 500 }, { status: 503, body: '<html>' }, { cutJson: true }, { hang: true })
  expect(await connect({ requestTimeoutMs: 400 }).pullRequest(1)).toMatchObject({ title: 'Add a cart' })
  expect(waits.slice(0, 4)).toEqual([500, 1000, 2000, 4000])
})

test('GraphQL errors inside a 200 are retried only where they may pass', async () => {
  const { forge, fail, waits } = await scenario()
  const limited = graphqlError({ type: 'RATE_LIMITED', message: 'Slow down' })
  fail('graphql/Threads', graphqlError({ message: 'Something went wrong' }), { cutJson: true }, limited)
  expect(await forge.threads(1)).toEqual([])
  await expect(forge.threads(9)).rejects.toMatchObject({ kind: 'not-found' })
  expect(waits).toEqual([500, 1000, 60_000])
})

test('both rate limits are waited out for as long as GitHub asks', async () => {
  const { forge, pull, fail, waits } = await scenario()
  const date = 'Thu, 01 Jan 2026 00:00:00 GMT'
  const reset = String(Date.parse(date) / 1000 + 90)
  fail(
    'issues/create-comment',
    { status: 429, headers: { 'retry-after': '7' } },
    { status: 403, headers: { date, 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset } },
    { status: 403, body: { message: 'You have exceeded a secondary rate limit' } },
  )
  await forge.createComment(1, 'Summary')
  expect(waits).toEqual([7000, 91_000, 60_000])
  expect(pull.comments).toHaveLength(1)
})

test('gives up on a long rate limit at once, and on an outage after a few tries', async () => {
  const { forge, github, waits } = await scenario()
  github.fault = () => ({ status: 403, headers: { 'retry-after': '1800' } })
  await expect(forge.pullRequest(1)).rejects.toThrow(/rate limit lasts another 30 min/)
  expect(waits).toEqual([])
  github.fault = () => ({ status: 500 })
  await expect(forge.pullRequest(1)).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining('after 7 tries'),
  })
})

test('a refusal names the permission or input to fix, and is not retried', async () => {
  const { forge, connect, draft, pull, waits } = await scenario({ permissions: { 'pull-requests': 'read' } })
  const forbidden = (cure: string) => ({ kind: 'forbidden', message: expect.stringContaining(cure) })
  await expect(forge.createReview(1, draft(at(5)))).rejects.toMatchObject(forbidden('`pull-requests: write`'))
  await expect(forge.createComment(1, 'Summary')).rejects.toMatchObject(forbidden('`pull-requests: write`'))
  const upload = { commit: pull.headSha, ref: 'refs/pull/1/head', sarif: '{}' }
  await expect(forge.uploadSarif(upload)).rejects.toMatchObject(forbidden('`security-events: write`'))
  await expect(connect({ token: 'expired' }).comments(1)).rejects.toMatchObject(forbidden('`github-token`'))
  expect(waits).toEqual([])
  expect(() => connect({ token: '' })).toThrow(UsageError)
  expect(() => connect({ repository: 'shop' })).toThrow(UsageError)
})

test('an error is one line and never holds the token', async () => {
  const { forge, github, connect } = await scenario()
  github.fault = () => ({ status: 400, body: { message: `Bad header\n::error::${github.token}` } })
  const echoed = await forge.pullRequest(1).catch(error => error)
  expect(echoed.message).toContain('Bad header ::error::***')
  const unsendable = await connect({ token: `${github.token}\nmore` })
    .pullRequest(1)
    .catch(error => error)
  expect(inspect([echoed, unsendable], { depth: null })).not.toContain(github.token)
})

test('cancelling ends a request that hangs', async () => {
  const { github, connect } = await scenario()
  const run = new AbortController()
  github.fault = () => (run.abort(), { hang: true })
  await expect(connect({ signal: run.signal }).pullRequest(1)).rejects.toThrow(/cancelled/)
})

test('a failed look-up of an account is asked again, and an answer is not', async () => {
  const { forge, github, fail } = await scenario()
  github.writers.add('maya')
  fail('repos/get-collaborator-permission-level', { status: 403 })
  await expect(forge.canWrite('maya')).rejects.toMatchObject({ kind: 'forbidden' })
  expect(await Promise.all(['maya', 'visitor', 'app[bot]'].map(login => forge.canWrite(login)))).toEqual([
    true,
    false,
    false,
  ])
  github.fault = () => ({ status: 500 })
  expect(await forge.canWrite('maya')).toBe(true)
})

test('a secondary rate limit that GraphQL reports inside a 200 is waited out, and the wait is told', async () => {
  const { connect, fail, waits } = await scenario()
  const lines: string[] = []
  fail('graphql/Threads', { status: 200, body: { errors: [{ message: 'You have exceeded a secondary rate limit.' }] } })
  expect(await connect({ onRetry: line => lines.push(line) }).threads(1)).toEqual([])
  expect([waits, lines]).toEqual([[60_000], [expect.stringMatching(/secondary rate limit.*again in 60 s/)]])
})
