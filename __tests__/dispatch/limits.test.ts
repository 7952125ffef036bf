import { expect, test } from 'vitest'
import * as limits from '../../src/domain/limits.ts'
import { importCommits } from '../adapters/git/random-repositories.ts'
import { lines, plan, repoWith, review } from '../cli/in-process.ts'

const many = (count: number, content: string, name = (index: number) => `data/${index}.csv`) =>
  new Map(Array.from({ length: count }, (_, index) => [name(index), content]))

function committed(base: Map<string, string>, head: Map<string, string>) {
  const repo = repoWith()
  importCommits(repo, 'work', [base, head])
  return repo
}
const WORK = ['--to', 'work']

test('huge files are skipped by name and reason, a long line is cut and told, and the rest is reviewed', async () => {
  const huge = `${'x'.repeat(1023)}\n`.repeat(limits.MAX_FILE_BYTES / 1024 + 1)
  const head = {
    'data.csv': huge,
    'shrunk.csv': 'x\n',
    'ones.txt': '1\n'.repeat(limits.MAX_FILE_DIFF_LINES + 1),
    'yarn.lock': lines(40_000),
    'wide.py': `text = "${'ab '.repeat(50_000)}"\nx # BUG after\n`,
    'long.py': `text = "${'cd '.repeat(3000)}" # BUG far\n`,
  }
  const repo = committed(new Map([['shrunk.csv', `y${huge}`]]), new Map(Object.entries(head)))
  const { report, places, sent } = await review(repo, WORK)
  const TOO_BIG = 'over 8 MB or 200,000 lines of diff'
  expect(Object.fromEntries(report.files.map(file => [file.path, file.reason ?? file.outcome]))).toEqual({
    'data.csv': TOO_BIG,
    'shrunk.csv': TOO_BIG,
    'ones.txt': TOO_BIG,
    'yarn.lock': 'lockfile',
    'wide.py': 'reviewed',
    'long.py': 'reviewed',
  })
  expect(places).toEqual(['long.py:1', 'wide.py:2'])
  expect(report.notes).toEqual([expect.stringMatching(/first 2,000 characters.*: wide\.py\.$/)])
  expect(sent).not.toContain('ab '.repeat(limits.MAX_LINE_LENGTH / 2))
})

test("a change past GitHub's limits for a diff is read whole", async () => {
  const { files } = await plan(
    committed(
      new Map(),
      many(320, lines(100), index => `src/${index}.js`),
    ),
    WORK,
  )
  expect(files.filter(file => file.outcome === 'review' && file.tokens > 500)).toHaveLength(320)
})

test('too many files are refused', async () => {
  const repo = committed(
    new Map(),
    many(limits.MAX_CHANGED_FILES + 1, '', index => `${index % 200}/${index}`),
  )
  await expect(plan(repo, WORK)).rejects.toThrow('The change has 20001 files, over the limit of 20000. Check its base')
})

test.for([
  ['bytes', 9, `${'x'.repeat(2 ** 16 - 1)}\n`.repeat(120)],
  ['lines', 8, '1\n'.repeat(190_000)],
] as const)('a diff of too many %s is refused, and excluding the data cures it', async ([, count, content]) => {
  // The data is deleted, not added: its diff is as large, but there is nothing to scan for secrets.
  const repo = committed(many(count, content), new Map([['a.js', 'a\n']]))
  await expect(plan(repo, WORK)).rejects.toThrow(/over the limit of 64 MB or 1\.5 million lines.*`exclude`/)
  expect((await plan(repo, [...WORK, '--exclude', 'data'])).fates['a.js']).toBe('review')
})
