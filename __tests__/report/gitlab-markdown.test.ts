import fc from 'fast-check'
import { expect, it } from 'vitest'
import { renderComment } from '../../src/report/comment.ts'
import { codeBlock, sanitizeInline, sanitizeMarkdown, suggestionBlock } from '../../src/report/sanitize.ts'
import { renderSummary } from '../../src/report/summary.ts'
import { nodesOf, shownText } from './markdown.ts'
import { finding, reportOf } from './samples.ts'

const REFERENCE =
  /@\w|[#!$&]\d|~[\w"]|%(?:"|[^"\s]*[\p{L}\d])|\[(?:issue|vulnerability):\d|\*iteration:|\w\/\w+>|\b[\da-f]{7,40}\b|\bOPS-\d/gu
/** Stricter than any version of GitLab, which exempts code blocks. */
const QUICK_ACTION = /^\/(?:merge|approve|close|plumbline)(?: .*)?\s*$/gim

const actedOn = (markdown: string) => [
  ...(markdown.match(QUICK_ACTION) ?? []),
  ...nodesOf(markdown).flatMap(node => (node.type === 'text' && node.value.match(REFERENCE)) || []),
]

const FRAGMENTS = [
  ['/', 'merge', '/merge', '/APPROVE', '/close now', '/plumbline dismiss', '\n/merge\n'],
  ['@', '#', '!', '$', '&', '~', '%', '1', 'bug', '版本', '"a b"', 'a/b', '>', '9ba12248', 'OPS-', '.'],
  ['[', ']', 'issue:', 'vulnerability:', '*iteration:', '&#47;', '&#33;'],
  ['\n', '\n\n', '\r', '\u2028', '\u200b', ' ', '    ', '\\', '*', '**', '_', '- ', '# ', '> ', '>>>'],
  ['`', '```', '\n```\n', '\n````\n', '\n~~~\n', '<div>', '</div>'],
].flat()
const text = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 14, size: 'max' }).map(parts => parts.join(''))

it.each([
  ['See !1, &2 and $3.', 'See `!1`, `&2` and `$3`.'],
  ['Add ~bug to %v1.2', 'Add `~bug` to `%v1.2`'],
  ['/merge', '`/merge`'],
  ['Fine.\n/approve now', 'Fine.\n`/approve` now'],
  ['It fails 5% of runs, or 50%. Use a /24 and `a`/`b`!', 'It fails 5% of runs, or 50%. Use a /24 and `a`/`b`!'],
  ['```plantuml\nx\n```', '```\nx\n```'],
  ['```\n// note\n/usr/bin/env\n```', '```\n// note\n/usr/bin/env\n```'],
])('turns %j into %j', (given, expected) => {
  expect(sanitizeMarkdown(given)).toBe(expected)
})

it.each(['~"needs work"', '%"next one"', '[issue:12]', 'acme/shop>', '*iteration:"May"', 'in 9ba12248', 'OPS-12'])(
  'shows %j whole, but not as a reference',
  given => {
    expect(actedOn(given)).not.toEqual([])
    expect(actedOn(sanitizeInline(given))).toEqual([])
    expect(shownText(sanitizeInline(given))).toBe(given)
  },
)

it('shows code with a line like a quick action, but does not offer it as a one-click fix', () => {
  expect(codeBlock('```\n/merge')).toBe('````\n```\n /merge\n````')
  expect(suggestionBlock('/merge')).toBeUndefined()
})

it('lets no text form a reference or a quick action in a comment or a reply', () => {
  const property = fc.property(text, given => {
    const comment = renderComment(finding({ title: given, message: `${given}.`, rule: given, sketch: given }))
    for (const markdown of [comment, sanitizeMarkdown(given), suggestionBlock(given) ?? ''])
      expect(actedOn(markdown)).toEqual([])
  })
  fc.assert(property, { seed: 1, numRuns: 150 })
})

it('lets no text form one in a summary, whose own words form none either', () => {
  const property = fc.property(text, given => {
    const summary = renderSummary(reportOf(given), { minSeverity: 'medium', maxLength: 1e6, commentUrls: new Map() })
    expect(actedOn(summary)).toEqual([])
  })
  fc.assert(property, { seed: 1, numRuns: 15 })
})
