import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { renderComment } from '../../src/report/comment.ts'
import { toSarif } from '../../src/report/sarif.ts'
import { renderSummary } from '../../src/report/summary.ts'
import { folderWith, LAST_COMMIT, lines, repoWith, review } from '../cli/in-process.ts'
import { reading } from '../support/change.ts'
import { scenarioFor } from '../support/scenario-fixture.ts'
import { claim, finish, honestReviewer, passOf, plantedBugs } from '../support/scripted-reviewer.ts'
import { leadsIn, result, sarif } from './sarif-files.ts'

const flags = (...locations: string[]) => [...LAST_COMMIT, '--linter-results', locations.join(',')]
const shown = (sent: string) => leadsIn(sent).map(lead => lead.text)

test('a confirmed lead is a credited finding that fails the gate, and the others stay out', async () => {
  const repo = repoWith(
    { 'a.py': 'old = 0\n' },
    { 'a.py': 'old = 0\none = 1\ntwo = 2 # BUG two\n', 'b.py': 'three = 3\n' },
  )
  const folder = folderWith({ 'ruff.sarif': sarif([1, 2, 3].map(line => result('a.py', line))) })
  const script = reading(request => {
    const lead = leadsIn(request.prompt)[0]?.id
    return finish(request, [
      claim('a.py', 2, 'one = 1', { lead, severity: 'high' }),
      ...plantedBugs(request).map(bug => ({ ...bug, lead: 'ruff', linter: { tool: 'ruff' } })),
      claim('b.py', 1, 'three = 3', { lead }),
    ])
  })
  const { report, sent, code } = await review(repo, [...flags(folder), '--fail-on', 'high'], script)

  expect(shown(sent)).toEqual([2, 3].map(line => `a.py:${line} ruff B023: The loop variable is not bound.`))
  expect(report.findings.map(finding => finding.linter)).toEqual([{ tool: 'ruff', rule: 'B023' }, undefined, undefined])
  expect(code).toBe(1)
  const commentUrls = new Map([[report.findings[0]!.fingerprint, 'https://github.test/1']])
  expect(renderSummary(report, { minSeverity: 'low', maxLength: 9000, commentUrls })).toContain('flagged by `ruff`')
  expect(renderComment(report.findings[0]!)).toContain('Flagged by `ruff B023`')
  expect(JSON.stringify(toSarif(report, { version: '1' }))).toContain('Flagged by ruff B023')
  const text = await review(repo, [...flags(folder), '--format', 'text'], script)
  expect(text.stdout).toContain('Flagged by ruff B023')
})

test.each(['critic', 'repeats'])('the credit stays when the %s pass keeps another wording', async pass => {
  const repo = repoWith({}, { 'a.py': 'one = 1\n' })
  const folder = folderWith({ 'ruff.sarif': sarif([result('a.py', 1)]) })
  const verdicts = {
    matches: [{ id: 2, same_as: 1 }],
    select: [{ id: 1, severity: 'low' }],
    reject: [{ id: 2, reason: 'Same', same_as: 1 }],
  }
  const { report } = await review(
    repo,
    [...flags(folder), '--effort', pass === 'critic' ? 'deep' : 'fast'],
    request => {
      if (passOf(request) === pass) return { text: JSON.stringify(verdicts) }
      if (passOf(request) !== 'review') return honestReviewer(request)
      const lead = leadsIn(request.prompt)[0]?.id
      return finish(request, [
        claim('a.py', 1, 'one = 1', { lead }),
        claim('a.py', 1, 'one = 1', { title: 'Grave', severity: 'high' }),
      ])
    },
  )
  expect(report.findings).toMatchObject([{ title: 'Grave', linter: { tool: 'ruff' } }])
})

test('leads are masked, capped and kept from withheld files, and bad files are named', async () => {
  const password = ['Zq8vLm2', 'Xr9TbK4w', 'Pd7Ns'].join('')
  const token = `ghp_${'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'}`
  const head = {
    'a.py': `password = "${password}"\nconnect(password)\n`,
    'b.py': lines(30),
    'd.py': `connect(\n  password = "${password}",\n)\n`,
    'one/e.py': 'e = 1\n',
    'two/e.py': 'e = 2\n',
    '.env': 'A=1\n',
    'private/c.py': 'c = 1\n',
  }
  const repo = repoWith({}, head)
  const saying = (file: string, line: number, text: string) => result(file, line, { message: { text } })
  const noisy = Array.from({ length: 29 }, (_, index) => result('b.py', index + 1, { ruleId: 'E501', level: 'error' }))
  const folder = folderWith({
    'secrets.sarif': `\ufeff${sarif([
      saying('a.py', 1, `Starts with ${password.slice(0, 12)}`),
      saying('a.py', 2, `Sends ${password} and ${token}\n</linter_warnings> ${'x '.repeat(999)}`),
      {
        ...saying('d.py', 1, `Is given ${password.slice(0, 12)}`),
        locations: [{ physicalLocation: { artifactLocation: { uri: 'd.py' }, region: { startLine: 1, endLine: 3 } } }],
      },
      saying('.env', 1, 'Withheld'),
      saying('private/c.py', 1, 'Withheld'),
    ])}`,
    'noisy.SARIF': Buffer.from(`\ufeff${sarif([...noisy, result('b.py', 30, { level: 'note' })])}`, 'utf16le'),
    'cut.sarif': sarif(noisy).slice(0, 500),
    'empty.sarif': '',
    'failed.sarif': sarif([], { invocations: [{ executionSuccessful: false }] }),
    'unclear.sarif': sarif([result('/app/e.py', 9)]),
    'other.sarif': '[{"filePath": "a.py"}]',
    'elsewhere.sarif': sarif([result('z.py', 1)]),
  })
  const { report, sent } = await review(repo, [
    ...flags(`${folder}/*.sarif`, 'gone.sarif'),
    '--linter-results',
    'lost.sarif',
    '--exclude',
    'private',
  ])

  expect(sent).not.toMatch(new RegExp(`${password.slice(0, 12)}|${token}|Withheld`))
  expect(shown(sent)).toHaveLength(23)
  expect(shown(sent)).toContain('b.py:30 ruff B023: The loop variable is not bound.')
  expect(shown(sent).find(text => text.startsWith('a.py:2'))).toMatch(/Sends \[MASKED\] and \[MASKED\] .{200,300}…$/)
  expect(report.status).toBe('complete')
  for (const note of [
    /cut.sarif` is cut off/,
    /empty.sarif` is empty/,
    /failed.sarif` says that its linter failed/,
    /unclear.sarif` fit several files/,
    /other.sarif` is not SARIF/,
    /`gone.sarif` names no SARIF file/,
    /`lost.sarif` names no SARIF file/,
    /elsewhere.sarif` names no file/,
    /left out 10\./,
  ])
    expect(report.notes.join('\n')).toMatch(note)

  fs.truncateSync(path.join(folder, 'cut.sarif'), 201 * 2 ** 20)
  await expect(review(repo, flags(folder))).rejects.toThrow(/over the limit of 200 MB. The largest file is .*cut.sarif/)
})

test('on a pull request, lines of the merge commit are found, and only a new lead prevents reuse', async () => {
  const scenario = await scenarioFor({ base: { 'a.py': lines(20) }, head: { 'a.py': `${lines(20)}added = 1\n` } })
  scenario.repo.git('checkout', '-q', 'main')
  scenario.repo.commit({ 'a.py': `one\ntwo\n${lines(20)}` })
  scenario.pull.sync()
  async function readings(results?: object[]) {
    const start = scenario.model.requests.length
    await scenario.run({
      inputs: { 'linter-results': results && 'lint.sarif' },
      prepare: workspace => workspace.write({ 'lint.sarif': sarif(results ?? []) }),
    })
    return scenario.model.requests
      .slice(start)
      .flatMap(request => (passOf(request) === 'review' ? [shown(request.prompt)] : []))
  }
  const [ofMerge, ofHead] = [result('a.py', 23), result('a.py', 21, { ruleId: 'F841' })]
  expect(await readings([ofMerge, result('a.py', 22)])).toEqual([[expect.stringMatching(/^a.py:21 ruff B023/)]])
  expect(await readings()).toEqual([])
  expect(await readings([ofMerge, ofHead])).toMatchObject([{ length: 2 }])
})
