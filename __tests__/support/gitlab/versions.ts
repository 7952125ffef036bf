// GitLab's diff of each push, and its check of a note's position. It shares no code with the product.
import { createHash } from 'node:crypto'
import type { PullRequest } from '../github/pull-request.ts'
import type { TestRepo } from '../repo.ts'

interface Row {
  /** Null on the side that does not have the line. */
  old_line: number | null
  new_line: number | null
  code: string
}

class Version {
  readonly id: number
  readonly start: string
  readonly head: string
  readonly #repo: TestRepo
  #base: string | undefined
  #files: { old_path: string; new_path: string; diff: string }[] | undefined

  constructor(repo: TestRepo, id: number, { baseSha, headSha }: PullRequest['pushes'][number]) {
    this.#repo = repo
    this.id = id
    this.start = baseSha
    this.head = headSha
  }

  get base() {
    return (this.#base ??= this.#repo.git('merge-base', this.start, this.head))
  }

  /** `diff` is empty for a binary file and a pure rename. */
  get files() {
    if (this.#files) return this.#files
    const [names = '', ...rest] = this.#diff('--raw', '-z', '-U3').split('\0\0')
    // A file that changes its type has two patches under one heading.
    const patches = Map.groupBy(rest.join('\0\0').split(/(?<=\n)(?=diff --git )/), patch => patch.split('\n', 1)[0])
    const [fields, texts] = [names.split('\0'), [...patches.values()].map(parts => parts.at(-1)!)]
    this.#files = []
    for (let i = 0; i + 1 < fields.length;) {
      const isRenamed = / R\d+$/.test(fields[i++]!)
      const old_path = isRenamed ? fields[i++]! : fields[i]!
      const diff = /(?<=\n)@@ [^]*/.exec(texts[this.#files.length]!)?.[0] ?? ''
      this.#files.push({ old_path, new_path: fields[i++]!, diff })
    }
    return this.#files
  }

  /** The line with exactly these two numbers. GitLab also takes an unchanged line outside the hunks. */
  lineAt(paths: { old_path?: string; new_path?: string }, { old_line = null, new_line = null }: Partial<Row>) {
    const file = this.files.find(({ old_path, new_path }) => old_path === paths.old_path && new_path === paths.new_path)
    if (!file?.diff) return undefined
    const lineIn = (patch: string) =>
      rowsOf(patch, file.new_path).find(row => row.old_line === old_line && row.new_line === new_line)
    return lineIn(file.diff) ?? lineIn(this.#diff('-U999999', '--', file.old_path, file.new_path))
  }

  #diff(...args: string[]) {
    return `${this.#repo.git('--literal-pathspecs', 'diff', '--no-color', '-M', this.base, this.head, ...args)}\n`
  }
}

function rowsOf(patch: string, path: string) {
  const hash = createHash('sha1').update(path).digest('hex')
  const rows: Row[] = []
  for (const hunk of patch.split(/(?<=^|\n)@@ -/).slice(1)) {
    const [heading = '', ...lines] = hunk.split('\n')
    let [left, right] = [Number.parseInt(heading), Number.parseInt(heading.split('+')[1]!)]
    for (const [sign] of lines.filter(line => /^[ +-]/.test(line))) {
      const code = `${hash}_${left}_${right}`
      rows.push({ code, old_line: sign === '+' ? null : left++, new_line: sign === '-' ? null : right++ })
    }
  }
  return rows
}

const known = new WeakMap<object, Version>()

/** The newest first. */
export const versionsOf = (repo: TestRepo, pull: PullRequest) =>
  pull.pushes
    .map((push, index) => known.get(push) ?? known.set(push, new Version(repo, index + 1, push)).get(push)!)
    .reverse()

/**
 * GitLab refuses a note unless its commits, its paths and both of its line numbers name a line of a diff. It stores a
 * `line_range` unchecked and then shows it wrongly, so here a wrong one is refused too.
 */
export function isValidPosition(repo: TestRepo, pull: PullRequest, position: Record<string, any>) {
  const version = versionsOf(repo, pull).find(
    ({ start, head }) => start === position.start_sha && head === position.head_sha,
  )
  if (!version || version.base !== position.base_sha) return false
  const line = version.lineAt(position, position)
  if (!line || !position.line_range) return !!line
  const { start, end } = position.line_range
  return end.line_code === line.code && [start, end].every(at => version.lineAt(position, at)?.code === at.line_code)
}
