import { stripVTControlCharacters } from 'node:util'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { renderTerminal } from '../../src/report/terminal.ts'
import { file, finding, hostileText, report, reportOf } from './samples.ts'

const OPTIONS = { minSeverity: 'medium', colour: false, width: 60 } as const

const REVIEW = report({
  status: 'partial',
  reason: 'The time limit was reached.',
  summary: 'Adds discounts to the cart.',
  notes: ['The model cannot call tools.'],
  files: [file('src/cart.ts'), file('src/pay.ts', 'failed', 'timed out'), file('yarn.lock', 'skipped', 'lockfile')],
  findings: [
    finding({ severity: 'low', lens: 'logging', side: 'LEFT', title: 'Retries are silent', message: 'Keep the log.' }),
    finding({ rule: 'AGENTS.md', suggestion: '  for (const item of items) total += item.price' }),
    finding({ state: 'fixed', title: 'Tax is added twice' }),
  ],
  dropped: [{ ...finding(), reason: 'Duplicate of: The total is wrong' }],
})

it('lays out every part of a review', async () => {
  await expect(renderTerminal(REVIEW, OPTIONS)).toMatchFileSnapshot('expected/terminal.txt')
})

it('names the first skipped files, and each serious finding that was dropped', () => {
  const files = Array.from({ length: 7 }, (_, n) => file(`${n}.js`, 'skipped', 'generated'))
  const reason = 'Removed on reflection: it is escaped'
  const dropped = (['critical', 'medium'] as const).map(severity => ({
    ...finding({ severity, title: `A ${severity} bug` }),
    reason,
  }))
  const text = renderTerminal(report({ files, dropped }), { ...OPTIONS, width: 80 })
  expect(text).toContain('Skipped (generated): 0.js, 1.js, 2.js, 3.js, 4.js and 2 more\n')
  expect(text).toContain(`  critical  bugfix\n  A critical bug\n  ${reason}\n`)
  expect(text).not.toContain('A medium bug')
})

it('says only the status and the cost of a clean review', () => {
  expect(renderTerminal(report(), OPTIONS)).toBe(
    'Review complete: no findings in 1 file\n' +
      '12,400 input tokens (8,000 cached) and 950 output tokens in 3 requests · test-model\n',
  )
})

it('adds colour when asked, and nothing else', () => {
  const coloured = renderTerminal(REVIEW, { ...OPTIONS, colour: true })
  expect(coloured).toContain('\x1b[31mhigh')
  expect(stripVTControlCharacters(coloured)).toBe(renderTerminal(REVIEW, OPTIONS))
})

it('shortens a long excerpt and says so', () => {
  const findings = [finding({ endLine: 38, code: `${'x'.repeat(500)}\n`.repeat(30) })]
  const output = renderTerminal(report({ findings }), OPTIONS)
  expect(output).toContain(`  16 │ ${'x'.repeat(52)}…\n  … 22 more lines`)
})

it('does not wrap a workflow command onto the start of a line', () => {
  const findings = [finding({ message: `${'x'.repeat(55)} ::error::forged` })]
  expect(renderTerminal(report({ findings }), OPTIONS)).toContain('\n  : :error::forged')
})

it('forms no workflow command or escape sequence from any text', () => {
  const check = (text: string) => {
    expect(renderTerminal(reportOf(text), OPTIONS)).not.toMatch(/^\s*::|##\[|(?![\n\t])\p{Cc}/mu)
  }
  fc.assert(fc.property(hostileText, check), { seed: 1, numRuns: 200 })
})
