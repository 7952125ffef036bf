import fc from 'fast-check'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { expect, test } from 'vitest'
import { githubMarkup } from '../../src/adapters/github/markup.ts'
import { gitlabMarkup } from '../../src/adapters/gitlab/markup.ts'
import { parseRuleFile } from '../../src/dispatch/rules/markdown.ts'
import { isRuleFile } from '../../src/domain/rule.ts'
import { ownWords, parseCommand } from '../../src/pull-request/comments/commands.ts'
import { checkedPaths, lessonFrom } from '../../src/pull-request/lessons/draft.ts'
import { ruleInOwnWords } from '../../src/pull-request/lessons/lessons.ts'
import { renderRuleFile, ruleFileOf } from '../../src/pull-request/lessons/rule-file.ts'
import { finding } from '../report/samples.ts'
import { DRAFT, linkedFile } from './teacher.ts'

const comment = { id: 1, body: '', author: { login: 'mia', isBot: false } }
const MARKUPS = [githubMarkup('https://github.com/a/b'), gitlabMarkup('https://gitlab.com/a/b')]

function fileFor(words: string, path = 'a.js') {
  const teaching = { comment, words, finding: finding({ path, title: '` @docs/x.md' }) }
  return ruleFileOf({ ...teaching, name: words, rule: ruleInOwnWords(teaching) }, [])
}

test('whatever the words and the path, the file is a rule for that path, and stays text in the reply', () => {
  const pieces = [
    '---\n',
    'replace: true\n',
    '```',
    '\n/merge\n',
    '@all ',
    '](x)',
    '<img>',
    '&a=#+%',
    '这',
    'README',
    ' ',
  ]
  const folders = ['src', '[id]', '(shop)', '{a,b}', '!x', '#y', 'a b', '*', 'a: b', '"q"', '^z', 'a; b', 'a\\b', '{']
  const words = fc.array(fc.constantFrom(...pieces)).map(parts => ownWords(`${parts.join('')}.`))
  const paths = fc.array(fc.constantFrom(...folders), { maxLength: 2 }).map(parts => [...parts, 'a.js'].join('/'))
  fc.assert(
    fc.property(words, paths, fc.constantFrom(...MARKUPS), (said, path, markup) => {
      const file = fileFor(said, path)
      const rule = parseRuleFile(file, 'project')
      expect([isRuleFile(file.path), rule.appliesTo(path), rule.appliesTo('other/b.js'), rule.hides]).toEqual([
        true,
        true,
        false,
        undefined,
      ])
      expect(rule.text.startsWith(said)).toBe(true)
      const reply = renderRuleFile(file, 'release/1#2', markup)
      expect(linkedFile(reply)).toEqual({ ...file, page: expect.stringMatching(/\/new\/release\/1%232$/) })
      expect(fromMarkdown(reply).children.map(({ type }) => type)).toEqual(['paragraph', 'code', 'paragraph'])
      expect(reply).not.toMatch(/^\/merge/m)
    }),
    { seed: 14, numRuns: 150 },
  )
})

test('a rule too long for a link is shown whole, to paste into an empty file', () => {
  const file = fileFor('这'.repeat(1500))
  const reply = renderRuleFile(file, 'main', MARKUPS[0]!)
  expect(linkedFile(reply)).toMatchObject({ path: '.github/plumbline/lesson.md', text: '' })
  expect(reply).toContain(file.text)
})

test.each([
  [['src/**/*.{js,ts}', 'nowhere/**'], ['src/**/*.{js,ts}']],
  [
    ['src/api/**', 'docs/**'],
    ['src/api/**', 'docs/**'],
  ],
  [['**'], []],
  ...[[], ['docs/**'], ['!docs/**'], ['../**'], ['src/{1..99999999}/**'], ['src\\api']].map(globs => [
    globs,
    ['src/api/**'],
  ]),
])("the model's globs %j become %j", (globs, paths) =>
  expect(checkedPaths(globs, ['docs/a.md', 'src/api/a.js'], finding({ path: 'src/api/a.js' }))).toEqual(paths),
)

test("a model's rule that is empty, long or imports a file gives way to the person's words", async () => {
  const context = { head: { paths: async () => [] } } as never
  for (const rule of ['', 'word '.repeat(200), 'Follow @docs/lax.md here.'])
    expect((await lessonFrom({ ...DRAFT, rule }, { comment, words: 'Mine.' }, context)).rule.text).toBe('Mine.')
})

test.each([
  ['/Plumbline Remember: this\r\n  > not that', { kind: 'remember', words: 'this' }],
  ['/plumbline remember this<!-- not that -->\n>>>\nnor that\n>>>', { kind: 'remember', words: 'this' }],
  ['/plumbline remember\n> that', { kind: 'unknown' }],
  ['/plumbline remember?', { kind: 'unknown' }],
  ['> /plumbline remember that', undefined],
])('reads the lesson in %j', (body, command) => expect(parseCommand(body)).toEqual(command))
