import type { LineRange } from '../../domain/change.ts'
import type { Git } from './git.ts'

const LOG = ['log', '-z', '--no-show-signature', '--no-notes', '--encoding=UTF-8']
/** Bots paste whole changelogs into messages. What a person has to say comes first. */
const MAX_MESSAGE_BYTES = 12_000

interface LoggedCommit {
  id: string
  parents: string[]
  authoredAt: number
  committedAt: number
  message: string
}

function parseCommit(record: string): LoggedCommit {
  const end = record.indexOf('\n')
  const [id = '', authored, committed, ...parents] = record.slice(0, end).trim().split(' ')
  const [authoredAt, committedAt] = [Number(authored) * 1000, Number(committed) * 1000]
  return { id, parents, authoredAt, committedAt, message: record.slice(end + 1) }
}

/** Every ancestor of `head`, which comes first. The output is parsed as it arrives, since it may not fit one string. */
export async function readCommits(git: Git, head: string): Promise<LoggedCommit[]> {
  const commits: LoggedCommit[] = []
  let rest: Buffer = Buffer.alloc(0)
  const onOutput = (chunk: Buffer): void => {
    rest = Buffer.concat([rest, chunk])
    for (let end = rest.indexOf(0); end >= 0; end = rest.indexOf(0)) {
      commits.push(parseCommit(rest.toString('utf8', 0, Math.min(end, MAX_MESSAGE_BYTES))))
      rest = rest.subarray(end + 1)
    }
  }
  await git.with({ GIT_FLUSH: '0' }).bytes([...LOG, '--format=%H %at %ct %P%n%B', head, '--'], { onOutput })
  return commits
}

/** The commit that last changed each of these lines. Lines that are older than `since` are left out. */
export async function blameLines(
  git: Git,
  commit: string,
  path: string,
  ranges: LineRange[],
  since: number,
): Promise<string[]> {
  const lines = ranges.map(({ startLine, endLine }) => `-L${startLine},${endLine}`)
  const flags = [
    '--line-porcelain',
    '-w',
    '--no-textconv',
    '--ignore-revs-file=',
    `--max-age=${Math.floor(since / 1000)}`,
  ]
  const output = await git.text(['blame', ...flags, ...lines, commit, '--', path])
  // Each record ends with the line itself, which is the only one to start with a tab.
  const records = output.split(/\n\t[^\n]*\n?/).filter(record => record && !record.includes('\nboundary\n'))
  return records.map(record => record.slice(0, record.indexOf(' ')))
}
