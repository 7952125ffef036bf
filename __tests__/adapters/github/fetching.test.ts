import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openCheckout } from '../../../src/adapters/git/checkout.ts'
import { Remote } from '../../../src/adapters/git/remote-change.ts'
import { checkout } from '../../support/github/checkout.ts'
import { GIT_ENV } from '../../support/repo.ts'
import { scenario } from './scene.ts'

test('a head that a force-push replaced is fetched by its id, and the merge base stays', async () => {
  const { github, pull, repo, folder, forge } = await scenario({ private: true })
  const commitOn = (parent: string, message: string) =>
    repo.git('commit-tree', 'HEAD^{tree}', '-p', parent, '-m', message)
  let trunk = pull.headSha
  for (let i = 0; i < 22; i++) trunk = commitOn(trunk, `Step ${i}`)
  const former = commitOn(trunk, 'Before')
  repo.git('update-ref', 'refs/heads/feature', commitOn(trunk, 'After'))
  pull.sync()

  const clone = await checkout(github, path.join(folder, 'work'), 'refs/pull/1/merge', { persistCredentials: false })
  const opened = await openCheckout(clone.dir, GIT_ENV, { credentials: { serverUrl: github.url, token: github.token } })
  onTestFinished(() => opened.close())
  const remote = new Remote(opened.git, { sources: ['origin'], advice: '' })
  const { base, head, trusted } = await remote.pullRequestRevisions(await forge.pullRequest(1))
  await remote.commit(former)
  expect(clone.git('show', `${former}:same.ts`)).toBe('same')
  expect(clone.git('merge-base', trusted, head)).toBe(base)
})

test("git sends the token to the repository's own server alone", async () => {
  const { repo } = await scenario()
  const credentials = { serverUrl: 'https://git.example.test', token: 'token' }
  const opened = await openCheckout(repo.dir, GIT_ENV, { credentials })
  onTestFinished(() => opened.close())
  const headerFor = (url: string) => opened.git.answer(['config', '--get-urlmatch', 'http.extraheader', url])
  expect(await headerFor('https://git.example.test/acme/shop')).toMatch(/^AUTHORIZATION/)
  for (const other of ['https://git.example.test.other.test/', 'http://git.example.test/', 'https://other.test/'])
    expect(await headerFor(other)).toBeUndefined()
})
