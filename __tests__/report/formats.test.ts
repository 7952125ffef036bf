import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { isEarlierOutput } from '../../src/cli/local/own-output.ts'
import { toCodeQuality } from '../../src/report/code-quality.ts'
import { renderMarkdown } from '../../src/report/markdown.ts'
import { renderSummary } from '../../src/report/summary.ts'
import { folderWith, plumbline } from '../cli/in-process.ts'
import { activeParts, codeBlocksOf } from './markdown.ts'
import { file, finding, hostileText, report, reportOf } from './samples.ts'

const REVIEW = report({
  status: 'partial',
  reason: 'The time limit was reached.',
  notes: ['The model cannot call tools.'],
  files: [file('src/cart.ts'), file('src/pay.ts', 'failed', 'timed out'), file('yarn.lock', 'skipped', 'lockfile')],
  findings: [
    finding({ severity: 'low', side: 'LEFT', headLine: 4, title: 'No log', fingerprint: 'f2', sketch: 'log(total)' }),
    finding({ rule: 'AGENTS.md', suggestion: '  for (const item of items) total += item.price' }),
    finding({ state: 'fixed', title: 'Tax is added twice', fingerprint: 'f3' }),
    finding({ state: 'dismissed', dismissedBy: 'maintainer', title: 'No retry', fingerprint: 'f4' }),
  ],
  dropped: [{ ...finding({ title: 'Undefined name' }), reason: 'It is imported.' }],
})

it('gives an agent every open finding with its id, and says what was not reviewed', async () => {
  await expect(renderMarkdown(REVIEW)).toMatchFileSnapshot('expected/findings.md')
})

it('names the requirements that are not met', () => {
  const requirements = [{ text: 'Round to cents', status: 'unmet' as const, reason: 'Nothing rounds.', paths: [] }]
  expect(renderMarkdown(report({ overview: { requirements } }))).toContain(
    'not met\n\n- Round to cents · Nothing rounds.',
  )
})

it('keeps any text from acting, whether the Markdown is posted or printed', () => {
  const check = (text: string) => {
    const markdown = renderMarkdown(reportOf(text))
    expect(activeParts(markdown).filter(part => !part.startsWith('heading'))).toEqual([])
    expect(markdown).not.toMatch(/^\s*::|##\[|(?![\n\t])\p{Cc}/mu)
  }
  fc.assert(fc.property(hostileText, check), { seed: 1, numRuns: 20, examples: [['``\u200d`\nwww\u200d.evil.test']] })
})

it('ends the summary with the same findings to copy, and leaves that block out first when space is short', () => {
  const summaryIn = (maxLength: number) => renderSummary(REVIEW, { minSeverity: 'medium', maxLength, pullRequest: 7 })
  const whole = summaryIn(60_000)
  const copied = codeBlocksOf(whole).at(-1)!.value
  expect(renderMarkdown(REVIEW).replace('fix ID', 'fix --pr 7 ID')).toContain(copied)
  expect(copied).toContain('- Id: `f2`')
  expect(summaryIn(Buffer.byteLength(whole))).toBe(whole)
  expect(summaryIn(Buffer.byteLength(whole) - 1)).toBe(whole.split('\n\n<details>\n<summary>Copy')[0])
})

it('lists for GitLab the findings that count, on lines of the head, and the files that were not reviewed', () => {
  expect(toCodeQuality(REVIEW)).toEqual([
    {
      description:
        'The last item is never charged: The loop stops one short of `items.length`, so every total is too low.',
      check_name: 'plumbline/bugfix',
      fingerprint: 'f1',
      severity: 'major',
      location: { path: 'src/cart.ts', lines: { begin: 9, end: 10 } },
    },
    expect.objectContaining({ severity: 'info', location: { path: 'src/cart.ts', lines: { begin: 4, end: 4 } } }),
    expect.objectContaining({
      description: 'Not reviewed: timed out',
      location: { path: 'src/pay.ts', lines: { begin: 1 } },
    }),
  ])
})

it.each(['markdown', 'codequality'])('writes --format %s, and knows the file again as its own', async format => {
  const folder = folderWith({ 'report.json': JSON.stringify(REVIEW) })
  const output = path.join(folder, 'output')
  const { code } = await plumbline(['merge', path.join(folder, 'report.json'), '--format', format, '--output', output])
  expect(code).toBe(3)
  expect(fs.readFileSync(output, 'utf8')).toContain('The last item is never charged')
  expect(isEarlierOutput(output, true)).toBe(true)
})
