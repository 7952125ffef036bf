import { expect, it } from 'vitest'
import type { Report } from '../../src/domain/report.ts'
import { renderSummary, type SummaryOptions } from '../../src/report/summary.ts'
import { activeParts } from './markdown.ts'
import { BASE, file, finding, HEAD, markup, report, REPOSITORY_URL } from './samples.ts'

const render = (overrides: Partial<Report>, options: Partial<SummaryOptions> = {}) =>
  renderSummary(report(overrides), { minSeverity: 'medium', maxLength: 60_000, ...options })

const EVERYTHING: Partial<Report> = {
  status: 'partial',
  reason: 'The token budget ran out.',
  summary: 'Adds discounts to the cart. Totals are now rounded once, at checkout.',
  notes: ['The model cannot call tools, so it saw only the diff.'],
  files: [
    file('src/cart.ts'),
    file('src/tax.ts', 'reused'),
    file('src/pay.ts', 'failed', 'token budget reached'),
    file('yarn.lock', 'skipped', 'lockfile'),
    file('logo.png', 'skipped', 'binary'),
    file('web/yarn.lock', 'skipped', 'lockfile'),
  ],
  findings: [
    finding({ severity: 'low', lens: 'logging', fingerprint: 'f3', title: 'Wrong log level', message: 'Use `warn`.' }),
    finding({
      severity: 'medium',
      fingerprint: 'f2',
      title: 'Zero is ignored',
      message: 'Use `??`.',
      suggestion: 'a ?? b',
    }),
    finding(),
    finding({ fingerprint: 'f4', state: 'fixed', title: 'Tax is added twice', code: 'total += tax' }),
    finding({ fingerprint: 'f5', state: 'dismissed', dismissedBy: 'maintainer', title: 'No retry' }),
    finding({
      fingerprint: 'f6',
      state: 'dismissed',
      dismissedBy: 'contributor',
      dismissal: { login: 'ada', how: 'resolved' },
      title: 'No timeout',
    }),
  ],
  dropped: [{ ...finding({ title: 'Undefined name', severity: 'medium' }), reason: 'It is imported on line 2.' }],
}

it('lays out every part of a review', async () => {
  const summary = render(EVERYTHING, {
    name: 'backend',
    markup,
    runUrl: `${REPOSITORY_URL}/actions/runs/7`,
    commentUrls: new Map([['f1', `${REPOSITORY_URL}/pull/1#discussion_r1`]]),
  })
  await expect(summary).toMatchFileSnapshot('expected/summary.md')
})

it('has no empty sections', () => {
  const usage = { requests: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0 }
  expect(render({ status: 'skipped', reason: 'It is a draft.', files: [], usage })).toBe(
    '### Review skipped\n\nIt is a draft.\n\nPlumbline · commit `1a2b3c4`',
  )
})

it('links removed lines in the diff, and rendered files as source', () => {
  const findings = [
    finding({ side: 'LEFT', path: 'README.md' }),
    finding({ path: 'a (1)/#é.ts' }),
    finding({ path: 'README.md', endLine: 9 }),
  ]
  const summary = render({ findings }, { markup })
  const readme = 'diff-b335630551682c19a781afebcf4d07bf978fb1f8ac04c6bf87428ed5106870f5'
  expect(summary).toContain(`(${REPOSITORY_URL}/compare/${BASE}...${HEAD}#${readme}L9) (removed)`)
  expect(summary).toContain(`(${REPOSITORY_URL}/blob/${HEAD}/a%20%281%29/%23%C3%A9.ts#L9-L10)`)
  expect(summary).toContain(`(${REPOSITORY_URL}/blob/${HEAD}/README.md?plain=1#L9)`)
})

it('folds only what is below the minimum severity', () => {
  expect(render(EVERYTHING, { minSeverity: 'low' })).not.toContain('Minor findings')
  expect(render(EVERYTHING, { minSeverity: 'critical' })).toContain('Minor findings (3)')
})

it('fits any limit in bytes, with its sections closed and the least important items gone first', () => {
  const byImportance = ['never charged', 'Zero is', 'src/pay.ts', 'Wrong log', 'Tax is', 'Undefined name', 'web/yarn']
  const content = { ...EVERYTHING, notes: ['上下文'.repeat(20)] }
  const whole = render(content).split('\n\n<details>\n<summary>Copy')[0]!
  expect(render(content, { maxLength: Buffer.byteLength(whole) })).toBe(whole)

  for (let maxLength = 200; maxLength < Buffer.byteLength(whole); maxLength += 23) {
    const summary = render(content, { maxLength })
    expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(maxLength)
    expect(summary).toMatch(/^### Review incomplete.*\d+ more items? did not fit here\. The JSON report/s)
    expect(summary.split('<details>').length).toBe(summary.split('</details>').length)
    const shown = byImportance.filter(text => summary.includes(text))
    expect(shown).toEqual(byImportance.slice(0, shown.length))
  }
})

it('counts what it leaves out of a very large review', () => {
  const findings = Array.from({ length: 5000 }, (_, index) =>
    finding({ fingerprint: `f${index}`, severity: index === 4999 ? 'critical' : 'medium' }),
  )
  const usage = { requests: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0 }
  const summary = render({ findings, usage }, { maxLength: 20_000 })
  const shown = summary.split('every total is too low.').length - 1
  expect(shown).toBeGreaterThan(100)
  expect(summary).toContain('#### Critical severity')
  expect(summary).toContain(`${(5000 - shown).toLocaleString('en')} more items`)
  expect(activeParts(summary)).not.toContain('left open')
})

it('does not let a long list of failed files push out minor findings', () => {
  const files = Array.from({ length: 5000 }, (_, index) => file(`src/${index}.ts`, 'failed', 'timed out'))
  const summary = render({ ...EVERYTHING, files }, { maxLength: 5000 })
  expect(summary).toContain('timed out (5,000)')
  expect(summary).toContain('Wrong log level')
})

it('shows a serious finding that was dropped outside the folded parts, unless it only repeats another', () => {
  const drop = (title: string, reason: string) => ({ ...finding({ severity: 'critical', title }), reason })
  const dropped = [drop('Injection', 'Removed on reflection: it is escaped'), drop('Again', 'Duplicate of: Overflow')]
  const [open, folded] = render({ dropped }).split('<details>')
  expect(open).toMatch(/Injection.* · critical · Removed on reflection: it is escaped/)
  expect([open, folded]).toEqual([expect.not.stringContaining('Again'), expect.stringContaining('Again')])
})

it('does not repeat in its notes why the review is unfinished', () => {
  const reason = 'The budget is spent.'
  const summary = render({ status: 'partial', reason, notes: [`Reflection failed. ${reason}`, 'Another note.'] })
  expect(summary.split(reason)).toHaveLength(2)
  expect(summary).toContain('> - Reflection failed.\n> - Another note.')
})
