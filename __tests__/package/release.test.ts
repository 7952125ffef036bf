import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { expect, test } from 'vitest'
import { GIT_ENV, TestRepo } from '../support/repo.ts'
import { ROOT } from '../support/run.ts'
import { temporaryFolder } from '../support/temporary.ts'

test('a release tags its version once and moves the major tag, but not for a pre-release', () => {
  const [origin, clone] = [new TestRepo(temporaryFolder()), new TestRepo(temporaryFolder())]
  clone.git('remote', 'add', 'origin', origin.dir)
  const release = (version: string, changelog = version) => {
    const sha = clone.commit({ 'package.json': JSON.stringify({ version }), 'CHANGELOG.md': `## ${changelog}\n` })
    clone.git('fetch', '-q', '--force', 'origin', 'refs/tags/*:refs/tags/*', '--no-write-fetch-head')
    const script = path.join(ROOT, 'scripts', 'tag-release.sh')
    return { sha, ...spawnSync(script, { cwd: clone.dir, env: GIT_ENV, encoding: 'utf8' }) }
  }
  const tagged = (tag: string) => origin.git('rev-parse', tag)

  const first = release('0.2.0')
  expect(release('0.2.0')).toMatchObject({ status: 0, stdout: 'v0.2.0 is already released.\n' })
  expect([tagged('v0.2.0'), tagged('v0')]).toEqual([first.sha, first.sha])
  expect(release('0.3.0', '0.2.0')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no section for 0.3.0'),
  })
  const second = release('0.3.0')
  const candidate = release('0.4.0-rc.1')
  expect(['v0.2.0', 'v0.3.0', 'v0', 'v0.4.0-rc.1'].map(tagged)).toEqual([
    first.sha,
    second.sha,
    second.sha,
    candidate.sha,
  ])
})
