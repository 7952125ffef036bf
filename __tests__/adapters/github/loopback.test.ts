import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { checkout } from '../../support/github/checkout.ts'
import { GIT_ENV, type TestRepo } from '../../support/repo.ts'
import { scenario, source } from './scene.ts'

const fetchInto = (clone: TestRepo, ...args: string[]) =>
  promisify(execFile)('git', ['fetch', '-q', ...args], {
    cwd: clone.dir,
    env: { ...GIT_ENV, GIT_TERMINAL_PROMPT: '0' },
  })

test("requests that break GitHub's API descriptions are recorded", async () => {
  const { github, pull } = await scenario()
  const post = (route: string, body: object) =>
    fetch(`${github.url}/api/${route}`, {
      method: 'POST',
      headers: { authorization: `token ${github.token}` },
      body: JSON.stringify(body),
    }).then(response => response.text())
  const reviews = 'v3/repos/acme/shop/pulls/1/reviews'
  const comment = { path: 'cart.ts', line: 5, body: 'Bug' }
  await post(`${reviews}z`, {})
  await post(`${reviews}?draft=1`, {})
  await post(reviews, { event: 'COMMENT', comments: [{ ...comment, startLine: 4 }] })
  await post(reviews, { event: 'COMMENT', comments: [{ ...comment, side: 'right' }] })
  await post('graphql', { query: '{ viewer { logn } }' })
  expect(github.violations.splice(0)).toEqual(
    ['not a route', 'draft', 'startLine', 'side', 'logn'].map(word => expect.stringContaining(word)),
  )
  expect(pull.reviews).toEqual([])
})

test('a checkout is the test merge at depth 1, and the origin is left as it was', async () => {
  const { github, pull, repo, folder } = await scenario()
  repo.git('switch', '-q', 'main')
  const base = repo.commit({ 'later.ts': 'later\n' })
  pull.sync()
  const clone = await checkout(github, path.join(folder, 'work'), 'refs/pull/1/merge')
  expect(clone.git('rev-list', 'HEAD')).toBe(pull.mergeSha)
  expect(clone.git('cat-file', '-p', 'HEAD')).toContain(`parent ${base}\nparent ${pull.headSha}`)
  expect(clone.git('ls-files')).toMatch(/later.ts\nlogo.png/)
  expect([repo.git('rev-parse', 'HEAD'), repo.git('status', '--porcelain')]).toEqual([base, ''])

  repo.commit({ 'cart.ts': source(4, 6) })
  pull.sync()
  expect([pull.mergeSha, repo.git('for-each-ref', 'refs/pull/1/merge')]).toEqual(['', ''])
})

test("a private repository takes the token, and a fork's branch has no name there", async () => {
  const { github, pull, folder } = await scenario({ private: true })
  github.openPullRequest({ head: 'feature', fork: true })
  const trusted = await checkout(github, path.join(folder, 'trusted'), 'main')
  await expect(fetchInto(trusted, 'origin', 'feature')).rejects.toThrow(/couldn't find remote ref/)
  await fetchInto(trusted, '--depth=1', `${github.url}/acme/shop.git`, pull.headSha)
  expect(trusted.git('rev-parse', 'FETCH_HEAD')).toBe(pull.headSha)

  const bare = await checkout(github, path.join(folder, 'bare'), pull.baseSha, { persistCredentials: false })
  await expect(fetchInto(bare, 'origin', pull.headSha)).rejects.toThrow(/could not read Username/)
})
