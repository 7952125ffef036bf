import fc from 'fast-check'
import { expect, it } from 'vitest'
import type { Finding } from '../../src/domain/finding.ts'
import type { Report } from '../../src/domain/report.ts'
import { toSarif } from '../../src/report/sarif.ts'
import { sarifErrors } from '../support/sarif.ts'
import { file, finding, hostileText, report, reportOf } from './samples.ts'

/** The one run of a valid log, as it is read back from a file. */
function runOf(overrides: Partial<Report>, name?: string) {
  const log = JSON.parse(JSON.stringify(toSarif(report(overrides), { version: '1.2.3', name })))
  expect(sarifErrors(log)).toEqual([])
  expect(log.runs).toHaveLength(1)
  return log.runs[0]
}
const resultOf = (overrides: Partial<Finding>) => runOf({ findings: [finding(overrides)] }).results[0]

it('is checked by a schema that notices faults', () => {
  const log = toSarif(report({ findings: [finding({ startLine: 0 })] }), { version: '1' })
  expect(sarifErrors(log).join()).toContain('startLine must be >= 1')
})

it('writes a clean review as a successful run with no results', () => {
  expect(runOf({})).toMatchObject({
    tool: { driver: { name: 'Plumbline', version: '1.2.3' } },
    automationDetails: { id: 'plumbline/' },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: [] }],
    results: [],
  })
  expect(runOf({}, 'backend').automationDetails.id).toBe('plumbline/backend/')
})

it('locates a finding and carries its fingerprint and fix', () => {
  const artifactLocation = { uri: 'c%3A/a%20b/%23%C3%BC.ts' }
  const replacements = [{ deletedRegion: { startLine: 9, endLine: 10 }, insertedContent: { text: 'if (a) { b[0] }' } }]
  expect(resultOf({ path: 'c:/a b/#ü.ts', suggestion: 'if (a) { b[0] }' })).toMatchObject({
    ruleId: 'plumbline/bugfix',
    level: 'error',
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: 9, endLine: 10, endColumn: 28 } } }],
    fixes: [{ artifactChanges: [{ artifactLocation, replacements }] }],
  })
})

it('leaves the line hash to upload-sarif, which warns of any other', () => {
  expect(resultOf({}).partialFingerprints).toEqual({ 'plumbline/v1': 'f1' })
})

it('deletes whole lines for an empty suggestion', () => {
  expect(resultOf({ suggestion: '' }).fixes[0].artifactChanges[0].replacements).toEqual([
    { deletedRegion: { startLine: 9, startColumn: 1, endLine: 11, endColumn: 1 } },
  ])
})

it.each([
  [4, 4],
  [undefined, 1],
])('places removed lines with head line %s on line %i, with no fix', (headLine, line) => {
  const result = resultOf({ side: 'LEFT', headLine, suggestion: 'x' })
  expect(result.locations[0].physicalLocation.region).toMatchObject({ startLine: line, endLine: line })
  expect(result.fixes).toBeUndefined()
})

it.each([
  ['critical', '9.5'],
  ['low', '2.0'],
] as const)('gives a %s security finding a rule that scores %s', (severity, score) => {
  const run = runOf({ findings: [finding({ lens: 'security', severity })] })
  const rule = run.tool.driver.rules.find(({ id }) => id === run.results[0].ruleId)
  expect(rule.properties['security-severity']).toBe(score)
})

it('keeps an alert until it is fixed or a maintainer dismisses it', () => {
  const dismissed = (['maintainer', 'contributor', 'model'] as const).map(dismissedBy =>
    finding({ state: 'dismissed', dismissedBy, fingerprint: dismissedBy }),
  )
  const findings = [...dismissed, finding({ state: 'open', fingerprint: 'open' }), finding({ state: 'fixed' })]
  const kept = runOf({ findings }).results.map(result => result.partialFingerprints['plumbline/v1'])
  expect(kept).toEqual(['contributor', 'model', 'open'])
})

it.each(['partial', 'failed'] as const)('does not pass off a %s review as a clean scan', status => {
  const [invocation] = runOf({ status, reason: 'No key.', files: [file('a.ts', 'failed', 'timed out')] }).invocations
  expect(invocation.executionSuccessful).toBe(false)
  expect(JSON.stringify(invocation.toolExecutionNotifications)).toMatch(/No key.*timed out.*a\.ts/)
})

it("gives a skipped run and a shard categories of their own, so that their uploads close no review's alerts", () => {
  expect(runOf({ status: 'skipped', reason: 'No key.', findings: [finding()] }, 'api')).toMatchObject({
    automationDetails: { id: 'plumbline-skipped/api/' },
    invocations: [
      { executionSuccessful: true, toolExecutionNotifications: [{ message: { text: 'Review skipped. No key.' } }] },
    ],
    results: [],
  })
  expect(runOf({ shard: { index: 2, count: 3, plan: '' } }).automationDetails.id).toBe('plumbline-shard-2/')
})

it('escapes links and placeholders', () => {
  expect(resultOf({ title: 'T', message: String.raw`[a](1) \[b](2) {0} \d` }).message.text).toBe(
    `T\n\n${String.raw`\[a\](1) \\\[b\](2) {{0}} \d`}`,
  )
})

it('is valid, with no link or placeholder, for any text', () => {
  const check = (text: string) => {
    for (const { message } of runOf(reportOf(text)).results) {
      expect(message.text.replace(/\\[\\[\]]|\{\{|\}\}/g, '')).not.toMatch(/[[\]{}]/)
    }
  }
  fc.assert(fc.property(hostileText, check), { seed: 1, numRuns: 100 })
})

it.each([
  ['number', 'short'],
  ['size', 'x'.repeat(3900)],
])('keeps the most severe results within the limit on their %s, and says so', (_, message) => {
  const findings = [...Array(5100).fill(finding({ severity: 'low', message })), finding({ severity: 'critical' })]
  const run = runOf({ findings })
  expect(run.results.length).toBeLessThanOrEqual(5000)
  expect(JSON.stringify(run).length).toBeLessThan(10_000_000)
  expect(run.results[0].properties.severity).toBe('critical')
  expect(run.invocations[0].toolExecutionNotifications[0].message.text).toContain(
    `${(5101 - run.results.length).toLocaleString('en')} findings did not fit`,
  )
})
