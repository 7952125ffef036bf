import type { Git } from './git.ts'

const LOG = ['log', '-1', '-z', '--no-show-signature', '--no-notes', '--no-color', '--encoding=UTF-8']
const PATHS = ['--name-only', '--no-renames', '--no-follow', '--no-relative', '--root', '--diff-merges=first-parent']
const MAX_COMMITS = 20

interface DescribedCommit {
  /** The author's date, as `2024-01-31`. */
  date: string
  message: string
  /** Every path that the commit changed. */
  touched: string[]
}

export async function describeCommit(git: Git, id: string): Promise<DescribedCommit> {
  const output = await git.text([...LOG, ...PATHS, '--format=%as%n%B', id, '--'])
  const [described = '', ...touched] = output.replace('\0\n', '\0').split('\0')
  const [date = '', ...message] = described.split('\n')
  return { date, message: message.join('\n').trimEnd(), touched: touched.filter(Boolean) }
}

/** The last commits of a change, oldest first. */
export async function describeCommits(git: Git, base: string, head: string): Promise<DescribedCommit[]> {
  const ids = await git.text(['rev-list', '--reverse', `-${MAX_COMMITS}`, `${base}..${head}`, '--'])
  return Promise.all((ids.match(/\w+/g) ?? []).map(id => describeCommit(git, id)))
}
