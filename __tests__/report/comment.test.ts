import fc from 'fast-check'
import { expect, it } from 'vitest'
import { renderComment } from '../../src/report/comment.ts'
import { activeParts, codeBlocksOf } from './markdown.ts'
import { finding, hostileText, markup } from './samples.ts'

it('shows the title, severity, lens, message, rule and suggestion', () => {
  expect(renderComment(finding({ rule: 'AGENTS.md', suggestion: '\tfor (const item of items)' }), markup)).toBe(
    [
      '**The last item is never charged**\nHigh severity · bugfix',
      'The loop stops one short of `items.length`, so every total is too low.',
      'Rule: `AGENTS.md`',
      '```suggestion\n\tfor (const item of items)\n```',
    ].join('\n\n'),
  )
})

it.each(['', '  a  \n\n  b', '```js\n@user #1\n```'])('offers %j exactly as given', suggestion => {
  expect(codeBlocksOf(renderComment(finding({ suggestion }), markup))).toEqual([
    { lang: 'suggestion', value: suggestion },
  ])
})

it.each([
  ['a sketch', { sketch: 'fix()' }],
  ['a fix for removed lines', { suggestion: 'fix()', side: 'LEFT' as const }],
  ['a fix that holds a marker', { suggestion: '<!-- plumbline -->' }],
  ['a fix that holds a bidirectional override', { suggestion: 'a\u202eb' }],
])('shows %s as plain code', (_, overrides) => {
  const comment = renderComment(finding(overrides), markup)
  expect(codeBlocksOf(comment).map(block => block.lang)).toEqual(['ts'])
  expect(activeParts(comment)).toEqual([])
})

it('offers any suggestion unchanged or not at all', () => {
  const check = (suggestion: string) => {
    const comment = renderComment(finding({ suggestion }), markup)
    const offered = codeBlocksOf(comment).filter(block => block.lang === 'suggestion')
    for (const { value } of offered) expect(value).toBe(suggestion.replaceAll('\r\n', '\n'))
    expect(activeParts(comment)).toEqual(offered.map(() => 'suggestion'))
  }
  fc.assert(fc.property(hostileText, check), { seed: 1, numRuns: 300 })
})

it('leaves out a fix that is too long rather than cut it', () => {
  const comment = renderComment(finding({ suggestion: 'line()\n'.repeat(10_000) }), markup)
  expect(codeBlocksOf(comment)).toEqual([])
  expect(comment).toContain('too long to show')
})

it('stays within 40,000 characters', () => {
  const long = '['.repeat(100_000)
  const comment = renderComment(
    finding({ title: long, message: long, rule: long, suggestion: 'x'.repeat(17_900) }),
    markup,
  )
  expect(comment).toContain('```suggestion')
  expect(comment.length).toBeLessThanOrEqual(40_000)
})

it('starts a fixed finding with a note and drops its suggestion', () => {
  const comment = renderComment(finding({ state: 'fixed', suggestion: 'fix()' }), markup)
  expect(comment).toMatch(/^\*\*Fixed\*\*.*never charged/s)
  expect(comment).not.toContain('fix()')
})
