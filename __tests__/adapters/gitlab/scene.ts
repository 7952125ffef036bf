import { expect, onTestFinished } from 'vitest'
import type { GitLabOptions } from '../../../src/adapters/gitlab/client.ts'
import { connectGitLab } from '../../../src/adapters/gitlab/forge.ts'
import type { InlineComment } from '../../../src/domain/forge.ts'
import type { Fault } from '../../support/github/http.ts'
import { startGitLab } from '../../support/gitlab/server.ts'
import type { SiteOptions } from '../../support/gitlab/site.ts'
import { TestRepo } from '../../support/repo.ts'
import { temporaryFolder } from '../../support/temporary.ts'

const numbered = (name: string) => Array.from({ length: 40 }, (_, i) => `${name} ${i + 1}\n`).join('')
export const ODD_PATH = 'ü & "x"=[1].ts'

/** In cart.ts, line 5 becomes lines 5 to 7, and old lines 30 and 31 go. old.ts becomes new.ts, with line 20 edited. */
function changedRepo() {
  const repo = new TestRepo(temporaryFolder())
  repo.commit({ 'cart.ts': numbered('cart'), 'old.ts': numbered('moved'), 'gone.ts': 'a\nb\n' })
  repo.git('switch', '-qc', 'feature')
  repo.commit({
    'cart.ts': numbered('cart').replace('cart 5\n', 'one\n++ two\nthree\n').replace('cart 30\ncart 31\n', ''),
    'old.ts': null,
    'new.ts': numbered('moved').replace('moved 20', 'edited'),
    'gone.ts': null,
    'logo.png': Buffer.from([0, 1, 2]),
    [ODD_PATH]: 'first\nno line end',
  })
  return repo
}

export const at = (startLine: number, endLine = startLine, rest: Partial<InlineComment> = {}): InlineComment => {
  const place = { path: 'cart.ts', side: 'RIGHT', startLine, endLine, ...rest } as const
  return { body: `<!-- plumbline:finding ${JSON.stringify(place)} -->\nWrong.`, ...place }
}

/** A merge request of that change, and the adapter connected to it. */
export async function scenario(options: Partial<SiteOptions> = {}) {
  const repo = changedRepo()
  const gitlab = await startGitLab({ repo, ...options })
  onTestFinished(async () => {
    await gitlab.close()
    expect(gitlab.violations).toEqual([])
  })
  const pull = gitlab.openPullRequest({ head: 'feature', title: 'Add a cart' })
  const waits: number[] = []
  const connect = (overrides: Partial<GitLabOptions> = {}) =>
    connectGitLab({
      serverUrl: gitlab.url,
      repository: gitlab.repository,
      token: gitlab.token,
      env: {},
      sleep: async ms => void waits.push(ms),
      ...overrides,
    })
  const draft = (...comments: InlineComment[]) => ({ commit: pull.headSha, body: 'Findings', comments })
  /** Fails the next calls of one operation, a fault for each. */
  const fail = (operation: string, ...faults: Fault[]) => {
    gitlab.fault = request => (request.operation === operation ? faults.shift() : undefined)
  }
  return { repo, gitlab, pull, forge: connect(), connect, waits, draft, fail }
}
