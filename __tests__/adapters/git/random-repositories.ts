import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { GIT_ENV, type TestRepo } from '../../support/repo.ts'

const AWKWARD = ['', ' ', '-- a/x', '++ b/x', '@@ -1 +1 @@', 'diff --git a/x b/x', '\\ No newline at end of file']
const MORE = ['Binary files a and b differ', 'lone\rreturn', 'é\u2028ü', 'List<String> a', 'foo(bar)', 'x && y', 'Foo']
const line = fc.oneof(
  fc.constantFrom(...AWKWARD, ...MORE),
  fc.nat(999).map(number => `line ${number} of plain code`),
)

const FOLDERS = ['', 'src/', 'src/a b/', '.github/', 'vendor/', 'tests/']
const NAMES = ['a.js', 'b.go', 'ü.py', 'q"x', 'new\nline', '*.c', '-n', 'x.lock', '.env', 'y.png', '.hidden']
export const filePath = fc.tuple(fc.constantFrom(...FOLDERS), fc.constantFrom(...NAMES)).map(parts => parts.join(''))

const text = fc.record({
  rows: fc.array(line, { maxLength: 40, size: 'max' }),
  start: fc.constantFrom('', '', '', '\uFEFF'),
  separator: fc.constantFrom('\n', '\n', '\r\n'),
  ended: fc.boolean(),
})
type Text = typeof text extends fc.Arbitrary<infer Value> ? Value : never

const written = ({ rows, start, separator, ended }: Text) => start + rows.join(separator) + (ended ? separator : '')

const history = fc.record({
  before: text,
  fate: fc.constantFrom('added', 'deleted', 'edited', 'edited', 'renamed', 'kept'),
  edits: fc.array(fc.tuple(fc.nat(40), fc.nat(2), fc.array(line, { maxLength: 3 })), { maxLength: 4 }),
  ended: fc.boolean(),
})

export type Tree = Map<string, string>

/** The files of a base and of a head. */
export const change = fc
  .uniqueArray(fc.tuple(filePath, history), { selector: ([path]) => path, minLength: 1, maxLength: 25, size: 'max' })
  .map(files => {
    const [base, head]: [Tree, Tree] = [new Map(), new Map()]
    for (const [path, { before, fate, edits, ended }] of files) {
      const rows = edits.reduce((some, [at, count, added]) => some.toSpliced(at, count, ...added), before.rows)
      if (fate !== 'added') base.set(path, written(before))
      if (fate === 'kept') head.set(path, written(before))
      else if (fate !== 'deleted')
        head.set(fate === 'renamed' ? `moved/${path}` : path, written({ ...before, rows, ended }))
    }
    return { base, head }
  })

/** Commits the trees in a row on a branch made afresh, in one process and without touching the checkout. */
export function importCommits(repo: TestRepo, branch: string, trees: Tree[]) {
  const data = (content: string) => `data ${Buffer.byteLength(content)}\n${content}\n`
  const commits = trees.map(tree => {
    const files = [...tree].map(([path, content]) => `M 644 inline ${JSON.stringify(path)}\n${data(content)}`)
    return `commit refs/heads/${branch}\ncommitter T <t@example.com> 0 +0000\n${data('Change')}deleteall\n${files.join('')}`
  })
  const input = `reset refs/heads/${branch}\n${commits.join('')}`
  execFileSync('git', ['fast-import', '--quiet', '--force'], { cwd: repo.dir, env: GIT_ENV, input })
}
