import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import type { Report } from '../../src/domain/report.ts'
import { parseFindingsFile } from '../../src/findings/findings-file.ts'
import { mergeShardReports } from '../../src/shell/shards.ts'
import { type Env, folderWith, plumbline, repoWith } from '../cli/in-process.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import type { TestRepo } from '../support/repo.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { briefPart, CART, FINDING, wholeBrief } from './support.ts'

const TOKEN = ['ghp', 'x7Kq2LmZ9vTn4RbW8sYc1HdF6gJp3AeU5oXi'].join('_')

/** The file lies in the working tree, as a Windows editor would save it. */
async function handIn(
  repo: TestRepo,
  submission: object,
  args: string[] = [],
  env?: Env,
  encoding: BufferEncoding = 'utf8',
) {
  const file = path.join(repo.dir, 'findings.json')
  fs.writeFileSync(file, `\ufeff${JSON.stringify(submission, null, 2).replaceAll('\n', '\r\n')}`, encoding)
  const result = await plumbline(['review', '--repo', repo.dir, '--findings', file, '--format', 'json', ...args], env)
  return { ...result, report: JSON.parse(result.stdout) as Report }
}

test('an agent hands in a bug, fixes it and gets a clean review, and no model is asked', async () => {
  const repo = repoWith({ '.github/plumbline.yml': 'model: local\neffort: deep\nmax-cost: 1\nfail-on: high\n' })
  repo.write({ 'cart.py': CART })
  const server = await serverFor(honestReviewer)
  const env = { PLUMBLINE_MODEL: 'm', PLUMBLINE_BASE_URL: server.url }
  const { ids } = await wholeBrief(repo)
  const suggestion = '    return sum(items) / max(len(items), 1)'
  const misplaced = { ...FINDING, path: path.join(repo.dir, 'cart.py'), start_line: 9, end_line: 9, suggestion }
  const first = await handIn(repo, { bundles: ids, findings: [misplaced, misplaced], summary: 'Adds a mean.' }, [], env)
  expect(first.code).toBe(1)
  expect(first.report).toMatchObject({
    status: 'complete',
    byAgent: true,
    summary: 'Adds a mean.',
    files: [{ path: 'cart.py', outcome: 'reviewed' }],
    findings: [{ path: 'cart.py', startLine: 2, suggestion }],
    notes: [expect.stringContaining('A coding agent wrote this review')],
  })
  expect(() => mergeShardReports(['.'], folderWith({ 'a.json': first.stdout }), first.report.head)).toThrow(
    'A coding agent wrote this report',
  )

  repo.write({ 'cart.py': `def average(items):\n${suggestion}\n` })
  const stale = await handIn(repo, { bundles: ids, findings: [] })
  expect([stale.code, stale.report.status]).toEqual([3, 'failed'])
  const second = await handIn(repo, { bundles: [...ids, ...(await wholeBrief(repo)).ids], findings: [] }, [], env)
  expect(second.report.notes).toContain('Ignored 1 id that no bundle has any more.')
  expect([second.code, second.report.status, second.report.findings]).toEqual([0, 'complete', []])
  expect(server.requests).toEqual([])
})

test('a bundle that is read again names the files edited since the hand-in', async () => {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  repo.write({ 'a.txt': 'apple\n', 'b.txt': 'berry\n' })
  const env = { PLUMBLINE_CACHE: temporaryFolder() }
  await handIn(repo, { bundles: (await wholeBrief(repo)).ids, findings: [] }, [], env, 'utf16le')
  repo.write({ 'b.txt': 'beet\n' })
  const text = await briefPart({ dir: repo.dir, env }, '--read', 'earlier')
  expect(text).toContain('\nEdited since you last handed in: b.txt\n')
})

test('a bundle that is not named keeps its findings, and secrets are reported but never printed', async () => {
  const old = `${CART}\ndb_password = "Tr0ub4dor&3x"\n\n`
  const repo = repoWith({ 'cart.py': old })
  const line = `token = "${TOKEN}"`
  repo.write({ 'cart.py': `${old}${line}\n` })
  const leak = {
    ...FINDING,
    quote: line,
    title: `Remove ${TOKEN}`,
    message: 'Like Tr0ub4dor&3x.',
    suggestion: `${line} # old`,
  }
  const { report, stdout, code } = await handIn(repo, { bundles: [], findings: [FINDING, leak], summary: TOKEN })
  expect([code, report.status, report.files[0]!.outcome]).toEqual([3, 'partial', 'failed'])
  expect(report.findings.map(({ startLine, title }) => `${startLine} ${title}`)).toEqual([
    '6 Secret added: GitHub token',
    '2 An empty cart divides by zero',
    '6 Remove [MASKED]',
  ])
  expect(stdout).not.toMatch(new RegExp(`${TOKEN}|Tr0ub4dor`))
})

test('each bad finding is named with its position and cure, and the review is not complete', async () => {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  repo.write({ 'cart.py': CART, '.env': 'DEBUG=1\n' })
  const findings = [
    FINDING,
    { ...FINDING, title: 'Misquoted', quote: 'return total / count' },
    { ...FINDING, title: 'Odd severity', severity: 'major' },
    { title: 'No path', severity: 'low' },
    'It also leaks.',
    { ...FINDING, title: 'No file', path: 'till.py', quote: 'open_till()' },
    { ...FINDING, title: 'Withheld', path: '.env', quote: 'DEBUG=1' },
  ]
  const { report, stderr, code } = await handIn(repo, { bundles: (await wholeBrief(repo)).ids, findings })
  expect([code, report.status, report.findings.length]).toEqual([3, 'partial', 5])
  const problems = report.notes.filter(note => note.startsWith('Mend'))
  expect(problems).toEqual(
    [
      /^Mend finding 2 \("Misquoted"\)\. `quote` is not in cart.py\. Copy a line/,
      /^Mend finding 3 .*`severity` must be one of critical/,
      /^Mend finding 4 .*`path` is missing/,
      /^Mend finding 5 \("It also leaks."\).*not an object/,
      /^Mend finding 6 .*There is no file till.py/,
      /^Mend finding 7 .*may hold secrets/,
    ].map(pattern => expect.stringMatching(pattern)),
  )
  expect(stderr).toContain(problems[0])

  const elsewhere = await handIn(repo, { bundles: [], findings: [FINDING] }, ['--staged'])
  expect([elsewhere.code, elsewhere.stderr]).toEqual([3, expect.stringMatching(/divides by zero.*no file to review/)])
})

test.each([['--post'], ['--shard', '1/2']])('%s is refused', async (...flag) => {
  const repo = folderWith({ 'findings.json': '{"bundles": [], "findings": []}' })
  const args = ['review', '--repo', repo, '--findings', path.join(repo, 'findings.json'), ...flag]
  await expect(plumbline(args)).rejects.toThrow(/cannot be (combined with --findings|sharded)/)
})

test.each([
  ['', 'JSON'],
  ['{"bundles": ["a"], "findings": [{"path": "a"', 'JSON'],
  ['{"bundles": ["a"], "findings": [{"path": "a"}], "findings": []}', 'same key twice'],
  ['{"bundles": ["a"], "findings": [], "issues": ["A leak"]}', '"issues"'],
  ['{"findings": []}', 'bundles: '],
  ['[]', 'expected object'],
])('the file %j is refused', (text, cause) => {
  expect(() => parseFindingsFile({ path: 'f.json', text })).toThrow(new RegExp(`^f.json .*${cause}.*Write one JSON`))
})
