import { spawn } from 'node:child_process'
import type { LineRange } from '../../domain/change.ts'
import { getOrCreate } from '../../domain/collections.ts'
import type { RawLineHistory, Repository } from '../../domain/repository.ts'
import { createBlobReader, textOf } from './blobs.ts'
import { describeCommit } from './describe-commit.ts'
import { type Git, GitError } from './git.ts'
import { parseSection } from './patch.ts'
import { parentsOf } from './refs.ts'

const TIME_LIMIT_MS = 20_000
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024
/** These flags keep the user's settings out of the result. */
const LOG = ['log', '--no-show-signature', '--no-color', '--no-ext-diff', '--no-textconv', '--no-follow', '--root']
const RENAMES = ['-M', '-l2000']
const PATCH = ['--diff-algorithm=myers', '--indent-heuristic', '--src-prefix=a/', '--dst-prefix=b/']

class TooSlow extends Error {}

type RunGit = (args: string[]) => Promise<string>

/** Runs commands under one time limit. The Actions executor cannot stop a child. */
function timedRunner(git: Git): RunGit {
  const deadline = Date.now() + TIME_LIMIT_MS
  return async args => {
    const timeout = Math.max(deadline - Date.now(), 1)
    const child = spawn(await git.program(), args, { ...git.invocation, stdio: ['ignore', 'pipe', 'ignore'], timeout })
    const chunks: Buffer[] = []
    let bytes = 0
    child.stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length
      if (bytes > MAX_OUTPUT_BYTES) child.kill()
      else chunks.push(chunk)
    })
    const code = await new Promise((resolve, reject) => child.on('close', resolve).on('error', reject))
    if (code === null || bytes > MAX_OUTPUT_BYTES) throw new TooSlow()
    if (code !== 0) throw new GitError(`git ${args[0]} failed`)
    return Buffer.concat(chunks).toString()
  }
}

/** Every path that a file has had. `git log --follow` is not used, since it loses a rename on a merged branch. */
async function pathsOf(run: RunGit, commit: string, path: string): Promise<string[]> {
  const visits = new Map([[`${commit}:${path}`, { commit, path }]])
  for (const visit of visits.values()) {
    const additions = ['--diff-merges=separate', '--no-renames', '--diff-filter=A', '--format=%H', '--no-patch']
    const added = await run([...LOG, ...additions, visit.commit, '--', visit.path])
    for (const id of new Set(added.split('\n').filter(Boolean))) {
      const renames = ['-r', '-m', '-z', '--no-commit-id', '--name-status', '--diff-filter=R', ...RENAMES]
      const fields = (await run(['diff-tree', ...renames, id])).split('\0')
      for (let index = 0; index < fields.length; index += 3) {
        const [, from = '', to] = fields.slice(index, index + 3)
        if (to === visit.path) visits.set(`${id}:${from}`, { commit: id, path: from })
      }
    }
  }
  return [...new Set([...visits.values()].map(visit => visit.path))]
}

/** Reads a patch's header. Only a path that the file is known to have had is accepted, so that none goes unchecked. */
function pathIn(header: string[], prefix: string, paths: string[]): string {
  const path = paths.find(each => header.includes(prefix + each) || header.includes(`${prefix}${each}\t`))
  if (path === undefined) throw new GitError('git log named an unknown path')
  return path
}

async function readEdits(
  git: Git,
  run: RunGit,
  commit: string,
  paths: string[],
  range: LineRange,
  limit: number,
): Promise<RawLineHistory> {
  const lines = `-L${range.startLine},${range.endLine}:${paths[0]}`
  const log = await run([
    ...LOG,
    ...RENAMES,
    ...PATCH,
    '--no-merges',
    '--format=%x00%H',
    `-${limit + 1}`,
    lines,
    commit,
  ])
  const readBlob = createBlobReader(git)
  const history: RawLineHistory = { paths, edits: [] }
  for (const entry of `\n${log}`.split('\n\0').slice(1)) {
    const header = entry.slice(0, entry.indexOf('\n@@ ')).split('\n')
    const [id = ''] = header
    const isNew = header.includes('--- /dev/null')
    // Git shows the oldest commit of a shallow clone as if it had added every file.
    if (
      isNew &&
      !(await run(['rev-list', '--parents', '-1', id])).includes(' ') &&
      (await parentsOf(git, id)).length > 0
    ) {
      history.gap ??= 'shallow'
      continue
    }
    if (history.edits.length === limit) return { ...history, gap: 'more' }
    const path = pathIn(header, '+++ b/', paths)
    const oldPath = isNew ? path : pathIn(header, '--- a/', paths)
    const [described, before, after] = await Promise.all([
      describeCommit(git, id),
      isNew ? undefined : readBlob(`${id}^:${oldPath}`).then(textOf),
      readBlob(`${id}:${path}`).then(textOf),
    ])
    const hunks = parseSection(entry) ?? []
    history.edits.push({ ...described, path, oldPath, hunks, versions: { before, after } })
  }
  return history
}

export function createLineHistory(objects: Git): Repository['lineHistory'] {
  // A partial clone would fetch every old version with a request of its own. Older gits heed only the second variable.
  const git = objects
    .with({ GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_LITERAL_PATHSPECS: '1' })
    .configured([
      ['core.quotePath', 'false'],
      ['diff.suppressBlankEmpty', 'false'],
    ])
  const known = new Map<string, Promise<string[]>>()
  return async (commit, path, range, limit) => {
    const run = timedRunner(git)
    try {
      const key = `${commit}:${path}`
      const paths = await getOrCreate(known, key, () =>
        pathsOf(run, commit, path).catch((error: unknown) => {
          // A later call may have more time.
          known.delete(key)
          throw error
        }),
      )
      return await readEdits(git, run, commit, paths, range, limit)
    } catch (error) {
      if (!(error instanceof TooSlow || error instanceof GitError)) throw error
      return { paths: [path], edits: [], gap: error instanceof TooSlow ? 'slow' : 'unreadable' }
    }
  }
}
