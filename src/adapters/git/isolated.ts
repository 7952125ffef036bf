import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { isFolder } from '../files.ts'
import { Git } from './git.ts'
import { findCommit } from './refs.ts'
import { type GitRepository, openRepository } from './repository.ts'

interface RepositoryAddress {
  serverUrl: string
  owner: string
  name: string
}

/** `given` holds the user's own clones, which are only read. Otherwise commits are fetched into `cache`. */
export type Clones = { given: string } | { cache: string }

/** The latest fetch into each folder. The next fetch waits for it, so that nothing is downloaded twice. */
const fetches = new Map<string, Promise<unknown>>()

async function missingFrom(git: Git, commits: string[]): Promise<string[]> {
  const found = await Promise.all(commits.map(commit => findCommit(git, commit)))
  return commits.filter((_, index) => !found[index])
}

async function givenClone(git: Git, root: string, { owner, name }: RepositoryAddress, commits: string[]): Promise<Git> {
  const places = [path.join(root, owner, name), path.join(root, name)].flatMap(place => [place, `${place}.git`])
  const folders = places.filter(isFolder)
  if (folders.length === 0)
    throw new UsageError(`${root} has no clone of ${owner}/${name}. Clone it to ${places[0]}, or leave out --repos.`)
  let missing = commits
  for (const clone of folders.map(folder => git.with({}, path.resolve(folder)))) {
    missing = await missingFrom(clone, commits)
    if (missing.length === 0) return clone
  }
  throw new UsageError(`${folders.at(-1)} lacks a commit. Run \`git fetch origin ${missing.join(' ')}\` there.`)
}

async function cachedClone(git: Git, root: string, origin: RepositoryAddress, commits: string[]): Promise<Git> {
  const { serverUrl, owner, name } = origin
  // Spread, or the bundler takes the path for an asset and searches the whole project for `*.git`.
  const steps = [encodeURIComponent(new URL(serverUrl).host), owner, `${name}.git`]
  const folder = path.resolve(root, ...steps)
  const clone = git.with({}, folder)
  const fetch = async (): Promise<void> => {
    mkdirSync(folder, { recursive: true })
    if (!existsSync(path.join(folder, 'HEAD'))) await clone.text(['init', '--quiet', '--bare', '--template='])
    const refspecs = (await missingFrom(clone, commits)).map(commit => `${commit}:refs/commits/${commit}`)
    if (refspecs.length === 0) return
    await clone.text(['fetch', '--quiet', '--no-tags', '--no-auto-gc', `${serverUrl}/${owner}/${name}`, ...refspecs])
  }
  const fetched = (fetches.get(folder) ?? Promise.resolve()).then(fetch, fetch)
  fetches.set(folder, fetched)
  await fetched.catch((error: unknown) => {
    throw new UsageError(`${owner}/${name} could not be fetched (${messageOf(error)}). Clone it, and pass --repos.`)
  })
  return clone
}

async function linkObjects(clone: Git, root: string): Promise<void> {
  const gitPaths = ['--git-path', 'objects', '--git-path', 'shallow']
  const where = await clone.text(['rev-parse', '--path-format=absolute', ...gitPaths])
  const [objects = '', shallow = ''] = where.split('\n')
  writeFileSync(path.join(root, '.git', 'objects', 'info', 'alternates'), `${objects}\n`)
  if (existsSync(shallow)) copyFileSync(shallow, path.join(root, '.git', 'shallow'))
}

/** A temporary repository that borrows a clone's objects. It has no refs, so a review cannot see later commits. */
export async function openIsolated(
  origin: RepositoryAddress,
  { source, head }: { source: string; head: string },
  clones: Clones,
  env: NodeJS.ProcessEnv,
): Promise<GitRepository> {
  const root = mkdtempSync(path.join(os.tmpdir(), 'plumbline-bench-'))
  let repository: GitRepository | undefined
  const close = (): void => {
    repository?.close()
    rmSync(root, { recursive: true, force: true })
  }
  try {
    const format = head.length > 40 ? ['--object-format=sha256'] : []
    await new Git({ cwd: root, env: { PATH: env.PATH ?? '' } }).text(['init', '--quiet', '--template=', ...format])
    repository = await openRepository(root, env)
    const clone = await ('given' in clones
      ? givenClone(repository.git, clones.given, origin, [source, head])
      : cachedClone(repository.git, clones.cache, origin, [source, head]))
    await linkObjects(clone, root)
    return { ...repository, close }
  } catch (error) {
    close()
    throw error
  }
}
