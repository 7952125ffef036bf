import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { renderComment } from '../../src/report/comment.ts'
import { codeBlock, codeSpan, sanitizeInline, sanitizeLog, sanitizeMarkdown } from '../../src/report/sanitize.ts'
import { renderSummary } from '../../src/report/summary.ts'
import { activeParts, codeBlocksOf, nodesOf, shownText } from './markdown.ts'
import { finding, hostileText, markup, reportOf, REPOSITORY_URL } from './samples.ts'

const forAnyText = (numRuns: number, check: (text: string) => unknown) =>
  fc.assert(
    fc.property(hostileText, text => void check(text)),
    { seed: 1, numRuns },
  )

describe('sanitizeMarkdown', () => {
  it('leaves ordinary review prose as it was', () => {
    const text = 'This is *not* **safe**: see `a<b>@c`.\n\n- one\n- two\n\n1. first\n\n```ts\n@Get() // #12\n```'
    expect(sanitizeMarkdown(text)).toBe(text)
  })

  it.each([
    ['Ask @org/team.', 'Ask `@org/team`.'],
    ['See #552, GH-7 and (acme/shop#1)', 'See `#552`, `GH-7` and (`acme/shop#1`)'],
    ['From https://evil.test/a?b=c.', 'From `https://evil.test/a?b=c`.'],
    ['这个方法缺少@Transactional注解，见#12。', '这个方法缺少`@Transactional`注解，见`#12`。'],
    ['詳細はhttps://a.test/xを参照', '詳細は`https://a.test/x`を参照'],
    ['ไม่มี@Validที่นี่ josé@a.test', 'ไม่มี`@Valid`ที่นี่ `josé@a.test`'],
    ['# Title', 'Title'],
    ['\u00a0# Title', '\u00a0# Title'],
    ['```suggestion\nx\n```', '```\nx\n```'],
    ['```mermaid\nx', '```\nx\n```'],
    ['a\u202eb\x1b[31mc\0', 'abc'],
  ])('turns %j into %j', (text, expected) => {
    expect(sanitizeMarkdown(text)).toBe(expected)
  })

  it.each([
    'Return List<String>, not <T>',
    'Call handlers[0](event) in __init__.py',
    'Escape & as &amp; and @ as &#64;',
    '![x](https://evil.test/x.png) <!-- hidden -->',
    'a*b*c takes ~5 ms to ~9 ms, $a or $b',
  ])('loses no character of %j', text => {
    expect(shownText(sanitizeMarkdown(text))).toBe(text)
    expect(shownText(sanitizeInline(text))).toBe(text)
    expect(activeParts(sanitizeMarkdown(text))).toEqual([])
  })

  it.each(['>', '- ', '*a ', '*', '[', '`a``', '@a ', '1. a\n\t', '\\', 'a* '])('bounds a flood of %j', unit => {
    const markdown = sanitizeMarkdown(`${unit.repeat(200_000)}x`)
    expect(markdown.length).toBeLessThanOrEqual(16_000)
    expect(activeParts(markdown)).toEqual([])
  })
})

describe('code', () => {
  it('is fenced beyond its own backticks', () => {
    expect(codeBlocksOf(codeBlock('a\n```\nb', 'md'))).toEqual([{ lang: 'md', value: 'a\n```\nb' }])
    expect(shownText(codeSpan('`a`\nb'))).toBe('`a` b')
  })

  it('never holds a marker or a fence too long for GitHub to count', () => {
    const text = `<!-- plumbline:state -->${'`'.repeat(300)}`
    for (const markdown of [codeBlock(text), codeSpan(text)]) expect(markdown).not.toMatch(/<!-- plumbline|`{80}/)
  })
})

describe('any text', () => {
  it('is inert in a comment', () => {
    forAnyText(500, text => {
      const comment = renderComment(finding({ title: text, message: text, rule: text, sketch: text }))
      expect(activeParts(comment)).toEqual([])
    })
  })

  it('stays inside a list item, bold text and a link label', () => {
    forAnyText(300, text => {
      const inline = sanitizeInline(text) || 'empty'
      const markdown = `- ${inline}\n- **${inline}**\n- [${inline}](${REPOSITORY_URL})`
      const types = nodesOf(markdown).map(node => node.type)
      expect(types.filter(type => type !== 'text' && type !== 'inlineCode').join(' ')).toBe(
        'root list listItem paragraph listItem paragraph strong listItem paragraph link',
      )
      expect(activeParts(markdown)).toEqual(['link github.test'])
    })
  })

  it('adds nothing active to a summary, and takes nothing away', () => {
    const commentUrls = new Map([['linked', `${REPOSITORY_URL}/pull/1#discussion_r1`]])
    const options = { minSeverity: 'medium', maxLength: 1e6, markup, commentUrls } as const
    const ours = activeParts(renderSummary(reportOf('plain'), options))
    forAnyText(100, text => expect(activeParts(renderSummary(reportOf(text), options))).toEqual(ours))
  })

  it('forms no workflow command or escape sequence in a log', () => {
    forAnyText(1000, text => expect(sanitizeLog(text)).not.toMatch(/^\s*::|##\[|(?![\n\t])\p{Cc}/mu))
  })
})

it('keeps `::` inside a line of a log', () => {
  expect(sanitizeLog('std::move\r  ::error::x ##[group]')).toBe('std::move\n  : :error::x ## [group]')
})
