import path from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { connectGitHub } from '../../../src/adapters/github/forge.ts'
import type { InlineComment } from '../../../src/domain/forge.ts'
import type { Fault } from '../../support/github/http.ts'
import { startGitHub } from '../../support/github/server.ts'
import type { SiteOptions } from '../../support/github/site.ts'
import { TestRepo } from '../../support/repo.ts'
import { temporaryFolder } from '../../support/temporary.ts'

export const BOT = 'github-actions[bot]'

/** Forty lines, with the given ones changed. */
export const source = (...changed: number[]) =>
  Array.from({ length: 40 }, (_, i) => `${changed.includes(i + 1) ? 'new' : 'old'} ${i + 1}\n`).join('')

export const at = (startLine: number, endLine = startLine, rest: Partial<InlineComment> = {}): InlineComment => ({
  path: 'cart.ts',
  side: 'RIGHT',
  startLine,
  endLine,
  body: `About ${startLine}-${endLine}`,
  ...rest,
})

/** A pull request whose hunks in cart.ts are lines 2-8 and 27-33, and the adapter connected to it. */
export async function scenario(options: Partial<SiteOptions> = {}) {
  const folder = temporaryFolder()
  const repo = new TestRepo(path.join(folder, 'origin'))
  repo.commit({ 'cart.ts': source(), 'gone.ts': 'a\nb\n', 'same.ts': 'same\n' })
  repo.git('switch', '-qc', 'feature')
  repo.commit({ 'cart.ts': source(5, 30), 'gone.ts': null, 'logo.png': Buffer.from([0, 1, 2]), 'ü "x".ts': 'one\n' })

  const github = await startGitHub({ repo, preload: true, ...options })
  onTestFinished(async () => {
    await github.close()
    expect(github.violations).toEqual([])
  })
  const pull = github.openPullRequest({ head: 'feature', title: 'Add a cart' })
  const waits: number[] = []
  const connect = (overrides: Partial<Parameters<typeof connectGitHub>[0]> = {}) =>
    connectGitHub({
      token: github.token,
      repository: github.repository,
      apiUrl: github.env.GITHUB_API_URL,
      graphqlUrl: github.env.GITHUB_GRAPHQL_URL,
      sleep: async ms => void waits.push(ms),
      ...overrides,
    })
  const draft = (...comments: InlineComment[]) => ({
    commit: pull.headSha,
    body: '<!-- plumbline:review 1 -->\nFindings',
    comments,
  })
  /** Fails the next calls of one operation, a fault for each. */
  const fail = (operation: string, ...faults: Fault[]) => {
    github.fault = request => (request.operation === operation ? faults.shift() : undefined)
  }
  return { folder, repo, github, pull, forge: connect(), connect, waits, draft, fail }
}
