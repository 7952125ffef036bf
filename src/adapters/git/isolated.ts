import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { isFolder } from '../files.ts'
import { Git } from './git.ts'
import { findCommit } from './refs.ts'
import { type GitRepository, openRepository } from './repository.ts'

/** A repository without a remote has only a name. */
interface RepositoryAddress {
  serverUrl: string
  owner: string
  name: string
}

/** `own` is one clone and `given` a folder of clones, which are only read. Otherwise commits are fetched into `cache`. */
export type Clones = { own: string } | { given: string } | { cache: string }

/** The latest fetch into each folder. The next fetch waits for it, so that nothing is downloaded twice. */
const fetches = new Map<string, Promise<unknown>>()

async function missingFrom(git: Git, commits: string[]): Promise<string[]> {
  const found = await Promise.all(commits.map(commit => findCommit(git, commit)))
  return commits.filter((_, index) => !found[index])
}

/** Where a folder of clones may keep a repository. */
export const clonePathsIn = (root: string, { owner, name }: Pick<RepositoryAddress, 'owner' | 'name'>): string[] =>
  [path.join(root, owner, name), path.join(root, name)].flatMap(place => [place, `${place}.git`])

function foldersIn(root: string, { owner, name }: RepositoryAddress): string[] {
  const places = clonePathsIn(root, { owner, name })
  const folders = places.filter(isFolder)
  if (folders.length === 0)
    throw new UsageError(
      `${root} has no clone of ${path.posix.join(owner, name)}. Clone it to ${places[0]}, or leave out --repos.`,
    )
  return folders
}

async function givenClone(git: Git, folders: string[], commits: string[]): Promise<Git> {
  let missing = commits
  for (const clone of folders.map(folder => git.with({}, path.resolve(folder)))) {
    missing = await missingFrom(clone, commits)
    if (missing.length === 0) return clone
  }
  throw new UsageError(`${folders.at(-1)} lacks a commit. Run \`git fetch origin ${missing.join(' ')}\` there.`)
}

const isReady = (folder: string): boolean => existsSync(path.join(folder, 'HEAD'))

/** Makes the repository aside and then moves it into place, because another process may be making the same one. */
async function createBare(git: Git, folder: string): Promise<void> {
  mkdirSync(path.dirname(folder), { recursive: true })
  const draft = mkdtempSync(`${folder}.`)
  try {
    await git.with({}, draft).text(['init', '--quiet', '--bare', '--template='])
    renameSync(draft, folder)
  } catch (error) {
    if (!isReady(folder)) throw error
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
}

async function cachedClone(git: Git, root: string, origin: RepositoryAddress, commits: string[]): Promise<Git> {
  const { serverUrl, owner, name } = origin
  if (!serverUrl)
    throw new UsageError(`${name} has no address to fetch it from. Pass --repos with the folder that holds it.`)
  // Spread, or the bundler takes the path for an asset and searches the whole project for `*.git`.
  const steps = [encodeURIComponent(new URL(serverUrl).host), owner, `${name}.git`]
  const folder = path.resolve(root, ...steps)
  const clone = git.with({}, folder)
  const fetch = async (): Promise<void> => {
    if (!isReady(folder)) await createBare(git, folder)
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
  { source, head, also = [] }: { source: string; head: string; also?: string[] },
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
    const commits = [source, head, ...also]
    const clone = await ('cache' in clones
      ? cachedClone(repository.git, clones.cache, origin, commits)
      : givenClone(repository.git, 'own' in clones ? [clones.own] : foldersIn(clones.given, origin), commits))
    await linkObjects(clone, root)
    return { ...repository, close }
  } catch (error) {
    close()
    throw error
  }
}
