import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { isFolder } from '../files.ts'
import { Git, GitError } from './git.ts'
import { createScratchClone } from './scratch-clone.ts'

/** The variables that git needs to start and to reach a server. Keys and tokens are not passed on. */
const INHERITED_ENV =
  /^(PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|TE?MP|TMPDIR|XDG_CONFIG_HOME|SSH_AUTH_SOCK|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|GIT_(SSL_\w+|EXEC_PATH|INDEX_FILE|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)))$/i
const FIXED_ENV = { LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', GIT_NO_REPLACE_OBJECTS: '1' }

/** A colon in a folder's name would otherwise split the list of alternates. */
const quoted = (folder: string): string => JSON.stringify(folder)

export interface Checkout {
  /** The top of the working tree, or the git folder where there is none. */
  root: string
  hasWorkTree: boolean
  /** Git with the real working tree and index. */
  git: Git
  /** Git with objects only, so that no checked-out `.gitattributes` can hide or alter a change. */
  objects: Git
  /** Git with the real working tree, but new objects go to the scratch folder instead of the repository. */
  scratchWrites: Git
  scratch: string
  close(): void
}

export interface CheckoutOptions {
  /** Skips git's ownership check. In a container, the user may not own the runner's workspace. */
  trustOwner?: boolean
  /** Sent only to `serverUrl`. In a partial checkout, any git command may need them to fetch a missing file. */
  credentials?: { serverUrl: string; token: string; user?: string } | undefined
  /** Sends whatever is fetched to the scratch folder, so that the repository stays as it was. */
  fetchAside?: boolean
}

function serverSettings({ credentials }: CheckoutOptions): [string, string][] {
  if (!credentials?.token) return []
  const header = `http.${new URL(credentials.serverUrl).origin}/.extraheader`
  const login = Buffer.from(`${credentials.user ?? 'x-access-token'}:${credentials.token}`).toString('base64')
  return [
    // The empty value clears the header that actions/checkout set, because GitHub refuses two.
    [header, ''],
    [header, `AUTHORIZATION: basic ${login}`],
  ]
}

function adviceFor(error: unknown, { trustOwner }: CheckoutOptions): string {
  if (!(error instanceof GitError)) return 'Install git 2.31 or newer.'
  if (/dubious ownership|unsafe repository/.test(error.message))
    return "If you trust its owner, add it to git's `safe.directory`."
  return trustOwner
    ? 'Check the repository out first: with actions/checkout on GitHub, or with `GIT_STRATEGY: fetch` on GitLab.'
    : 'Run this in a repository, or pass --repo.'
}

export async function openCheckout(
  folder: string,
  env: NodeJS.ProcessEnv,
  options: CheckoutOptions = {},
): Promise<Checkout> {
  const cwd = path.resolve(folder)
  if (!isFolder(cwd)) throw new UsageError(`${folder} is not a folder. Give the path of a git repository.`)
  const inherited = Object.entries(env).filter(
    (entry): entry is [string, string] => INHERITED_ENV.test(entry[0]) && !!entry[1],
  )
  const baseGit = new Git({ cwd, env: { ...Object.fromEntries(inherited), ...FIXED_ENV } }).configured([
    ['core.fsmonitor', 'false'],
    // Writing even a scratch index runs a hook, and a hook may be a file of the change.
    ['core.hooksPath', os.devNull],
    ['http.lowSpeedLimit', '1000'],
    ['http.lowSpeedTime', '120'],
    ...serverSettings(options),
    ...(options.trustOwner ? [['safe.directory', realpathSync(cwd)] satisfies [string, string]] : []),
  ])
  const locate = ['--is-inside-work-tree', '--absolute-git-dir', '--path-format=absolute', '--git-path', 'objects']
  const found = await baseGit.text(['rev-parse', ...locate]).catch((error: unknown) => {
    throw new UsageError(
      `No git repository could be opened at ${cwd} (${messageOf(error)}). ${adviceFor(error, options)}`,
    )
  })
  const [inWorkTree, ownGitDir = '', objectFolder = ''] = found.split('\n')
  if (!path.isAbsolute(objectFolder)) throw new UsageError('This git is too old. Install git 2.31 or newer.')
  const hasWorkTree = inWorkTree === 'true'
  const root = hasWorkTree ? await baseGit.text(['rev-parse', '--show-toplevel']) : ownGitDir

  const scratch = mkdtempSync(path.join(os.tmpdir(), 'plumbline-'))
  const [empty, newObjects] = [path.join(scratch, 'empty'), path.join(scratch, 'objects')]
  for (const made of [empty, newObjects]) mkdirSync(made)
  const gitDir = options.fetchAside ? path.join(scratch, 'clone') : ownGitDir
  if (options.fetchAside) await createScratchClone(baseGit, gitDir)
  const git = baseGit.with(options.fetchAside ? { GIT_DIR: gitDir } : {}, root)
  const scratchWrites = git.with({
    GIT_OBJECT_DIRECTORY: newObjects,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted(objectFolder),
  })
  const objects = git
    .with({ GIT_DIR: gitDir, GIT_WORK_TREE: empty, GIT_INDEX_FILE: path.join(scratch, 'no-index') }, empty)
    .with({ GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted(newObjects) })
    .configured([['core.attributesFile', path.join(scratch, 'no-attributes')]])
  return {
    root,
    hasWorkTree,
    git,
    objects,
    scratchWrites,
    scratch,
    close: () => rmSync(scratch, { recursive: true, force: true }),
  }
}
