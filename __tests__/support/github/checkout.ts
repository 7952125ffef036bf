import { execFile } from 'node:child_process'
import fs from 'node:fs/promises'
import { promisify } from 'node:util'
import { FAST_GIT, GIT_ENV, TestRepo } from '../repo.ts'
import { basicCredentials } from './git-http.ts'
import type { Site } from './site.ts'

/**
 * Checks out one commit into `dir` as actions/checkout does: depth 1, detached, with the server as `origin`.
 * `ref` is a full ref such as `refs/pull/1/merge`, a branch or a SHA. Credentials are kept unless turned off.
 * With `sparse`, only that folder is checked out, and other files are not fetched.
 */
export async function checkout(
  github: Site,
  dir: string,
  ref: string,
  { persistCredentials = true, sparse }: { persistCredentials?: boolean; sparse?: string } = {},
) {
  const git = (...args: string[]) =>
    promisify(execFile)('git', [...FAST_GIT, ...args], { cwd: dir, env: { ...GIT_ENV, GIT_TERMINAL_PROMPT: '0' } })
  const key = `http.${github.url}/.extraheader`
  const header = `AUTHORIZATION: basic ${basicCredentials(github.token)}`

  await fs.mkdir(dir, { recursive: true })
  await git('init', '-q')
  await git('remote', 'add', 'origin', `${github.url}/${github.repository}`)
  const signedIn = ['-c', `${key}=${header}`]
  const filter = sparse ? ['--filter=blob:none'] : []
  await git(...signedIn, 'fetch', '-q', '--no-tags', '--depth=1', ...filter, 'origin', refspec(ref))
  if (sparse) await git('sparse-checkout', 'set', sparse)
  await git(...signedIn, 'checkout', '-q', '--force', '--detach', 'FETCH_HEAD')
  if (persistCredentials) await git('config', key, header)
  return new TestRepo(dir)
}

function refspec(ref: string) {
  if (/^[0-9a-f]{40}$/.test(ref)) return ref
  if (ref.startsWith('refs/pull/')) return `+${ref}:${ref.replace('refs/', 'refs/remotes/')}`
  if (ref.startsWith('refs/tags/')) return `+${ref}:${ref}`
  const branch = ref.replace(/^refs\/heads\//, '')
  return `+refs/heads/${branch}:refs/remotes/origin/${branch}`
}
