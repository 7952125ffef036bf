import { expect, test } from 'vitest'
import { FolderStore } from '../../../src/adapters/folder-store.ts'
import { emptyReport } from '../../../src/domain/report.ts'
import { readDataset, selectPulls } from '../../../src/lab/bench/dataset.ts'
import { readOutcome, readOutcomeList } from '../../../src/lab/bench/other-tools.ts'
import { Results } from '../../../src/lab/bench/results.ts'
import { temporaryFolder } from '../../support/temporary.ts'

const [SOURCE, TARGET] = ['a'.repeat(40), 'b'.repeat(40)]
const file = (value: unknown) => ({ path: 'in.json', text: JSON.stringify(value) })
const entry = (rest: object = {}) => ({
  githubPrUrl: 'https://github.com/acme/shop/pull/1',
  source_commit: SOURCE,
  target_commit: TARGET,
  comments: [],
  ...rest,
})
const pull = readDataset(file([entry()]))[0]!

test('reads entries as people write them', () => {
  const comments = [
    {
      note: 'One\r\ntwo',
      path: './a.go',
      side: 'Left',
      from_line: '9',
      to_line: 4,
      category: 'Security Vulnerability',
    },
    { note: 'Whole file', path: 'a.go', side: '', from_line: null, to_line: null, category: 'Performance' },
  ]
  const pulls = readDataset(
    file([
      entry({ githubPrUrl: 'https://github.com/acme/shop/pull/1/files', comments, createdAt: '2025-03-14' }),
      entry({ target_commit: 'C'.repeat(40) }),
    ]),
  )
  expect(pulls.map(one => one.id)).toEqual(['shop-1-bbbbbbb', 'shop-1-ccccccc'])
  expect(pulls[0]).toMatchObject({ url: 'https://github.com/acme/shop/pull/1', createdAt: Date.UTC(2025, 2, 14) })
  expect(pulls[0]!.references).toMatchObject([
    { path: 'a.go', side: 'LEFT', startLine: 4, endLine: 9, text: 'One two', isDefect: true },
    { side: 'RIGHT', startLine: 0, endLine: 0, isDefect: false },
  ])
  expect(() => selectPulls(pulls, ['cart'])).toThrow(/--only "cart" is in no pull request's.*shop-1-bbbbbbb/)
})

test.each([
  [{}, /in\.json: .*AACR-Bench/],
  [[], /the list is empty/],
  [[entry(), entry()], /lists shop-1-bbbbbbb twice/],
  [[entry(), entry({ target_commit: '--all' })], /entry 2 \(https.*pull\/1\), `target_commit`: expected a full commit/],
  [[entry({ githubPrUrl: 'https://github.com/acme/../pull/1' })], /`githubPrUrl`: expected a URL like/],
  [[entry({ comments: [{ note: 'x', path: 'a', from_line: 'ten' }] })], /`comments\[0\]\.from_line`: expected a line/],
])('names what is wrong with a dataset (%#)', (dataset, message) => {
  expect(() => readDataset(file(dataset))).toThrow(message)
})

test("reads other tools' findings, and never takes a failed run for a clean one", () => {
  const read = (value: unknown) => readOutcome(file(value), pull, 'medium')
  const location = { physicalLocation: { artifactLocation: { uri: 'a%20b.go' }, region: { startLine: 3 } } }
  const results = [{ message: { text: 'Leaks.' }, locations: [location] }, { message: { text: 'General.' } }]
  expect(read({ runs: [{ results }], requests: 4, longestChain: 2 })).toMatchObject({
    incomplete: undefined,
    findings: [{ path: 'a b.go', startLine: 3, endLine: 3, inline: true }, { inline: false }],
    requests: 4,
    longestChain: 2,
  })
  const unanchored = { path: 'a.go', content: 'Leaks.', start_line: 0, end_line: 0 }
  expect(read({ status: 'complete', comments: [unanchored] }).findings).toMatchObject([{ inline: false }])

  const finding = { path: 'a.go', startLine: 1, endLine: 1, side: 'RIGHT', lens: 'bugfix', severity: 'high' }
  const full = { ...finding, title: 'Leaks', message: 'Leaks a file.', state: 'new', fingerprint: 'f', inDiff: true }
  const findings = [...Array(26).fill(full), { ...full, state: 'fixed' }]
  const report = read({ ...emptyReport('failed', 'No key.'), findings, dropped: [{ ...full, reason: 'Wrong.' }] })
  expect(report).toMatchObject({ incomplete: 'No key.', findings: { length: 26, 0: { text: 'Leaks a file.' } } })
  expect(report.findings.filter(one => one.inline)).toHaveLength(25)

  expect(read({ status: 'partial', comments: null }).incomplete).toMatch(/partial/)
  expect(read({ runs: [{ results: [], invocations: [{ executionSuccessful: false }] }] }).incomplete).toBeDefined()
  for (const path of ['/ci/a.go', 'file:///ci/a.go', 'C:\\ci\\a.go'])
    expect(() => read({ findings: [{ path, message: 'Leaks.' }] })).toThrow('relative to the repository')
  expect(() => read({ status: 'ok' })).toThrow(/`comments`/)
  expect(() => read({ comments: [] })).toThrow(/`findings`.*SARIF/)
  expect(() => read(emptyReport('skipped', '', SOURCE))).toThrow(/is a review of a{40}, but shop-1 ends at b{40}/)
  const listed = { pullRequest: `${pull.url}/`, findings: [] }
  expect(() => readOutcomeList(file([listed, listed]), [pull], 'medium')).toThrow(/lists shop-1 twice/)
})

test("stored results belong to their commits, their grader and their format's version", async () => {
  const shelf = new FolderStore(temporaryFolder())
  const results = new Results(shelf)
  results.saveRun('a', pull, { findings: [] })
  expect(results.run('a', pull)).toEqual({ findings: [] })
  expect(results.run('a', { ...pull, target: SOURCE })).toBeUndefined()

  const known: string[][] = []
  for (const [model, prompt] of ['m1', 'n1', 'm2', 'm1']) {
    const failing = results.updateGrades('judge', pull, { model: model!, prompt: prompt! }, async entries => {
      known.push(Object.keys(entries))
      entries[model! + prompt!] = true
      throw new Error('Cut short')
    })
    await expect(failing).rejects.toThrow('Cut short')
  }
  expect(known).toEqual([[], [], [], ['m1']])
  expect(results.grades('judge', pull)[0]).toEqual({ model: 'm', prompt: '1', entries: { m1: true } })

  shelf.write('runs/a/shop-1.json', '{"version": 2}')
  expect(() => results.run('a', pull)).toThrow(/reads only version 1\. Delete the file/)
})
