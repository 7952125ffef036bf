import path from 'node:path'
import { blameLines, readCommits } from '../../adapters/git/commit-log.ts'
import { describeCommits } from '../../adapters/git/describe-commit.ts'
import { findCommit, isShallow, parentsOf } from '../../adapters/git/refs.ts'
import { type GitRepository, openRepository } from '../../adapters/git/repository.ts'
import { readSettingsFile } from '../../config/settings-file.ts'
import { resolveSettings, type Settings } from '../../config/settings.ts'
import { createSelector } from '../../dispatch/select.ts'
import { UsageError } from '../../domain/errors.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import type { Backtest } from '../../lab/backtest/backtest.ts'
import { type Case, casesOf, entryOf, withMaskedSubject } from '../../lab/backtest/cases.ts'
import type { Clone } from '../../lab/backtest/history.ts'
import type { LinkEnd } from '../../lab/backtest/link-view.ts'
import { findLinks } from '../../lab/backtest/links.ts'
import { isChangeUrl } from '../../lab/bench/dataset.ts'
import { secretValuesIn } from '../../secrets/history-gate.ts'
import { log } from '../options.ts'
import { exclusionsAt, pastExclusionsAt } from './backtest-exclusions.ts'
import type { PullOpener } from './bench-sources.ts'

const REMOTE =
  /^(?:(https?):\/\/(?:[^/]*@)?([^/]+)\/|(?:ssh|git):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/|(?:[^/@]+@)?([^/:]{2,}):)(.+?)(?:\.git)?\/*$/i
const UNSHALLOW = 'Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.'

/** The web address of a remote, without its credentials. Undefined for a folder. */
export function webUrlOf(remote: string): string | undefined {
  const [, scheme = 'https', web, ssh, scp, project] = REMOTE.exec(remote.trim()) ?? []
  const url = `${scheme}://${web ?? ssh ?? scp}/${project}`
  return project && isChangeUrl(`${url}/pull/1`) ? url : undefined
}

/** A fork's pull requests are those of `upstream`, so that remote comes before `origin`. */
async function remoteUrls({ git }: GitRepository): Promise<string[]> {
  const remotes = ['upstream', 'origin', ...(await git.text(['remote'])).split('\n').filter(Boolean)]
  const urls = await Promise.all(remotes.map(remote => git.answer(['config', '--get', `remote.${remote}.url`])))
  return urls.flatMap(url => webUrlOf(url ?? '') ?? [])
}

export async function withRepositoryAtHead<Result>(
  folder: string,
  env: NodeJS.ProcessEnv,
  work: (repository: GitRepository, head: string) => Promise<Result>,
): Promise<Result> {
  const repository = await openRepository(folder, env)
  try {
    const head = await findCommit(repository.git, 'HEAD')
    if (!head) throw new UsageError(`${repository.root} has no commits. Check out a branch, or pass --repo.`)
    return await work(repository, head)
  } finally {
    repository.close()
  }
}

/** Whether the folder is a repository that has every case's commit. */
export const holdsAll = (folder: string, cases: Case[], env: NodeJS.ProcessEnv): Promise<boolean> =>
  withRepositoryAtHead(folder, env, async ({ git }) => {
    const input = cases.map(({ target }) => `${target}\n`).join('')
    return !(await git.text(['cat-file', '--batch-check'], { input })).includes('missing')
  }).catch(() => false)

interface SearchFlags {
  since?: string | undefined
  max: number
  url?: string | undefined
}

/** Searches the history of `head` for fixes of earlier changes, and logs what it had to leave out. */
export async function searchCases(
  repository: GitRepository,
  head: string,
  { since, max, url }: SearchFlags,
  given: Partial<Settings>,
  scan: SecretScanner,
): Promise<Case[]> {
  const { git, objects, root } = repository
  const urls = url ? [url] : await remoteUrls(repository)
  const today = repository.snapshot(head)
  const settings = resolveSettings(given, { ...(await readSettingsFile(today)), exclude: await exclusionsAt(today) })
  const selector = createSelector([], settings, new Map(), undefined)
  const clone: Clone = {
    ...repository,
    commits: await readCommits(git, head),
    mergeBase: (a, b) => git.answer(['merge-base', a, b]),
    blame: (...args) => blameLines(objects, ...args),
  }
  const { links, notes } = await findLinks({
    clone,
    projects: urls.map(one => path.posix.basename(one).toLowerCase()),
    since: since ? Date.parse(since) : 0,
    max,
    isSkipped: file => selector.byPath(file) !== undefined,
    isExcluded: file => selector.byPath(file) === 'excluded',
  })
  notes.forEach(log)
  const shallow = await isShallow(git)
  if (links.length === 0 && shallow)
    throw new UsageError(
      `This clone is shallow, and the history that it has holds no fix of an earlier change. ${UNSHALLOW}`,
    )
  if (links.length === 0)
    throw new UsageError(
      `No fix in this history could be traced to an earlier change. ${since ? 'Give an earlier --since' : 'Check out the main branch'}, or list the bugs that you know in a dataset. A line such as "Fixes: COMMIT" in a fix's message makes a link.`,
    )
  if (shallow) log(`This clone is shallow, so older changes are missing. ${UNSHALLOW}`)
  const name = path.basename(root, '.git').replace(/^\W+|[^\w.-]+/g, '-')
  const masked = casesOf(links.map(link => entryOf(link, name, urls[0]))).map(async (one, index) => {
    const { id = '', parents: [base = ''] = [] } = links[index]?.fix ?? {}
    const values = repository
      .changedFiles(base, id)
      .then(files => secretValuesIn(repository, { base, head: id }, files, scan))
    // A subject that cannot be checked against the fix's files, as in a partial clone, is left out.
    return values.then(
      known => withMaskedSubject(one, scan, known),
      () => ({ ...one, entry: { ...one.entry, fix_subject: undefined } }),
    )
  })
  return Promise.all(masked)
}

export function createLinkOpener(open: PullOpener): Backtest['openLink'] {
  return async one => {
    const fix = one.entry.fix_commit ?? ''
    const opened = await open(one, [fix], async base => ({ exclude: await pastExclusionsAt(base) }))
    const { repository, revisions, scan, close } = opened
    try {
      const [parent] = await parentsOf(repository.git, fix)
      if (!parent) throw new UsageError('Its `fix_commit` has no parent. Check the dataset.')
      const endOf = async (base: string, head: string, exclude: string[] = []): Promise<LinkEnd> => ({
        repository,
        scan,
        revisions: { base, head, trusted: base },
        commits: await describeCommits(repository.git, base, head),
        exclude,
      })
      return {
        change: await endOf(revisions.base, revisions.head, opened.settingsFile.exclude),
        fix: await endOf(parent, fix, await pastExclusionsAt(repository.snapshot(parent))),
        close,
      }
    } catch (error) {
      close()
      throw error
    }
  }
}
