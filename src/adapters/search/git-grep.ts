import { spawn } from 'node:child_process'
import { once } from 'node:events'
import vm from 'node:vm'
import { messageOf } from '../../domain/errors.ts'
import type { SearchMatch } from '../../domain/repository.ts'
import type { Git } from '../git/git.ts'

const TIME_LIMIT_MS = 10_000
/** This length fits the command line of every system, including Windows. */
const MAX_ARGUMENT_LENGTH = 24_000
const GREP = ['grep', '-z', '-n', '-I', '--no-color', '--no-column', '--no-textconv', '--no-recurse-submodules']

interface Grep {
  git: Git
  revision: string
  files: string[]
  pattern: string
  /** The search stops once it has more matches than this. */
  limit: number
}

type LineFilter = (lines: SearchMatch[]) => SearchMatch[]

/**
 * Runs `git grep`, for which exit code 1 means no match. `onOutput` returns true once it has seen enough.
 * The Actions executor cannot stop a child, which a search with a time limit needs.
 */
async function runGrep(git: Git, args: string[], onOutput: (text: string) => boolean): Promise<void> {
  const child = spawn(await git.program(), [...GREP, ...args], {
    ...git.invocation,
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: TIME_LIMIT_MS,
  })
  let enough = false
  let errors = ''
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    if (enough) return
    try {
      enough = onOutput(text)
    } catch (error) {
      child.emit('error', error)
      enough = true
    }
    if (enough) child.kill()
  })
  child.stderr.setEncoding('utf8').on('data', (text: string) => (errors ||= text))
  const [code] = (await once(child, 'close')) as [number | null]
  if (enough || code === 0 || code === 1) return
  throw new Error(code === null ? `the search took over ${TIME_LIMIT_MS / 1000} s` : errors.trim().split('\n')[0])
}

async function grep(
  { git, revision, files, limit }: Grep,
  matching: string[],
  filterLines: LineFilter,
): Promise<SearchMatch[]> {
  const listed = files.join(' ')
  const pathspecs = listed.length <= MAX_ARGUMENT_LENGTH && !listed.includes('\uFFFD') ? files : []
  const wanted = new Set(files)
  const matches: SearchMatch[] = []
  let pending = ''
  const collect = (output: string): boolean => {
    pending += output
    if (!output.includes('\n')) return false
    const lines: SearchMatch[] = []
    let consumed = 0
    for (const [record, name = '', line, text = ''] of pending.matchAll(/([^\0]*)\0(\d+)\0([^\n]*)\n/gy)) {
      consumed += record.length
      const path = name.slice(revision.length + 1)
      if (wanted.has(path)) lines.push({ path, line: Number(line), text: text.replace(/^\uFEFF|\r$/g, '') })
    }
    pending = pending.slice(consumed)
    return matches.push(...filterLines(lines)) > limit
  }
  await runGrep(git.with({ GIT_LITERAL_PATHSPECS: '1' }), [...matching, revision, '--', ...pathspecs], collect)
  return matches
}

/** Matches lines in a `vm` context, because only that can time out a pattern that backtracks without end. */
function regexLineFilter(pattern: string): LineFilter {
  const bare = pattern.replace(/^\(\?i\)/, '')
  const regex = new RegExp(bare, bare === pattern ? 's' : 'is')
  const context = vm.createContext()
  return lines => {
    context.filter = (): SearchMatch[] => lines.filter(line => regex.test(line.text))
    return vm.runInContext('filter()', context, { timeout: TIME_LIMIT_MS }) as SearchMatch[]
  }
}

/** If git was built without Perl-compatible patterns, it is asked for every line and the lines are matched here. */
export const gitGrep = (search: Grep): Promise<SearchMatch[]> =>
  grep(search, ['-P', '-e', search.pattern], lines => lines).catch((error: unknown) => {
    if (!messageOf(error).includes('USE_LIBPCRE')) throw error
    return grep(search, ['-G', '-e', ''], regexLineFilter(search.pattern))
  })
