import { expect, test } from 'vitest'
import { fileHash, gitlabMarkup } from '../../../src/adapters/gitlab/markup.ts'
import { renderComment } from '../../../src/report/comment.ts'
import { finding } from '../../report/samples.ts'
import type { Discussion } from '../../support/gitlab/site.ts'
import { isValidPosition } from '../../support/gitlab/versions.ts'
import { at, ODD_PATH, scenario } from './scene.ts'

const LEFT = { side: 'LEFT' } as const
const numbers = ({ position }: Discussion) => [position?.old_line, position?.new_line]

test('an added line has its new number, a removed line its old one, and an unchanged line both', async () => {
  const { forge, pull, draft } = await scenario()
  const renamed = { path: 'new.ts' }
  const expected = [
    [at(6), [undefined, 6]],
    [at(31, 31, LEFT), [31, undefined]],
    [at(8), [6, 8]],
    [at(32, 32, LEFT), [32, 32]],
    [at(20), [18, 20]],
    [at(20, 20, renamed), [undefined, 20]],
    [at(20, 20, { ...renamed, ...LEFT }), [20, undefined]],
    [at(2, 2, { path: 'gone.ts', ...LEFT }), [2, undefined]],
    [at(1, 2, { path: ODD_PATH }), [undefined, 2]],
    [at(4, 7), [undefined, 7]],
  ] as const
  expect(await forge.createReview(1, draft(...expected.map(([comment]) => comment)))).toEqual({ refusals: [] })
  const threads: Discussion[] = pull.threads
  expect(threads.map(numbers)).toEqual(expected.map(([, lines]) => lines))
  expect(threads[6]!.position).toMatchObject({ old_path: 'old.ts', new_path: 'new.ts' })
  expect(threads[8]!.startLine).toBe(1)
  expect(threads[9]!.position!.line_range).toEqual({
    start: { line_code: `${fileHash('cart.ts')}_4_4`, type: 'old', old_line: 4, new_line: 4 },
    end: { line_code: `${fileHash('cart.ts')}_6_7`, type: 'new', new_line: 7 },
  })
})

test('every line of both sides of a file is accepted, alone and as the end of a range', async () => {
  const { forge, gitlab, draft } = await scenario()
  const lines = [1, 2, 4, 5, 6, 7, 8, 10, 11, 28, 29, 30, 31, 32, 34, 35, 40]
  const comments = lines.flatMap(line => [at(Math.max(line - 2, 1), line), at(line, line, LEFT)])
  expect(await forge.createReview(1, draft(...comments))).toEqual({ refusals: [] })
  expect(gitlab.requests.filter(({ status }) => status === 201)).toHaveLength(comments.length)
  expect(gitlab.requests.filter(({ status }) => status === 400)).toEqual([])
})

test('the loopback refuses the positions that GitLab refuses', async () => {
  const { repo, pull } = await scenario()
  const commits = { base_sha: pull.baseSha, start_sha: pull.baseSha, head_sha: pull.headSha }
  const isValid = (given: object) =>
    isValidPosition(repo, pull, { ...commits, old_path: 'cart.ts', new_path: 'cart.ts', ...given })
  expect(isValid({ old_line: 6, new_line: 8 })).toBe(true)
  const wrong = [
    { new_line: 8 },
    { old_line: 6 },
    { old_line: 8, new_line: 8 },
    { old_line: 6, new_line: 6 },
    { old_line: 30, new_line: 32 },
    { old_line: 41, new_line: 41 },
    { new_line: 6, head_sha: pull.baseSha },
    { new_line: 6, base_sha: pull.headSha },
    { old_path: 'new.ts', new_path: 'new.ts', old_line: 19, new_line: 19 },
  ]
  expect(wrong.filter(isValid)).toEqual([])
})

test('the loopback notices a quick action, unless it is in a fence', async () => {
  const { forge, gitlab } = await scenario()
  await forge.createComment(1, 'Text\n/merge\n\n```\n/approve\n```')
  expect(gitlab.quickActions).toEqual(['/merge'])
})

test('a refused comment costs no other, and a refused range is left out', async () => {
  const { forge, pull, draft, fail } = await scenario()
  fail('discussions/create', { status: 400, body: { message: { position: ['must be a valid json schema'] } } })
  const elsewhere = [at(1, 1, { path: 'logo.png' }), at(1, 1, { path: 'same.ts' })]
  const { refusals } = await forge.createReview(1, draft(at(5, 6), ...elsewhere, at(7)))
  expect(refusals).toEqual([expect.stringContaining('valid line code'), expect.stringContaining('leaves out a file')])
  expect(pull.threads).toMatchObject([{ line: 6, startLine: undefined }, { line: 7 }])
})

test('a comment on which the server always fails costs no other, but an outage ends the posting', async () => {
  const { forge, gitlab, pull, draft } = await scenario()
  gitlab.fault = ({ body }) => (body?.position?.new_line === 5 ? { status: 500 } : undefined)
  const { refusals } = await forge.createReview(1, draft(at(5), at(6)))
  expect([refusals, pull.threads]).toMatchObject([[expect.stringContaining('500')], [{ line: 6 }]])
  await expect(forge.createReview(1, draft(at(5), at(4, 5), at(7)))).rejects.toThrow('Gave up')
  expect(pull.threads).toHaveLength(1)
})

test('comments go on the reviewed commit, also after a later push', async () => {
  const { forge, pull, draft } = await scenario()
  pull.pushes.push({ baseSha: pull.baseSha, headSha: pull.baseSha })
  await forge.createReview(1, draft(at(6)))
  expect(pull.threads).toMatchObject([{ commit: pull.headSha }])
  const unknown = await forge.createReview(1, { ...draft(at(7)), commit: 'f'.repeat(40) })
  expect(unknown.refusals).toEqual([expect.stringContaining('no version')])
})

test("suggestions and links are in GitLab's form", () => {
  const markup = gitlabMarkup('https://gitlab.test/a/b')
  const fixOf = (endLine: number) => renderComment(finding({ startLine: 9, endLine, suggestion: 'fix()' }), markup)
  expect(fixOf(9)).toMatch(/```suggestion:-0\+0\nfix\(\)\n```$/)
  expect(fixOf(109)).toContain('```suggestion:-100+0\n')
  expect(fixOf(110)).toMatch(/Possible fix:\n\n```ts\n/)

  const change = { base: 'b1', head: 'h1' }
  expect([
    markup.commitUrl('h1'),
    markup.linesUrl(at(9, 10, { path: 'a (1).md' }), change),
    markup.linesUrl(at(9, 9, LEFT), change),
  ]).toEqual([
    'https://gitlab.test/a/b/-/commit/h1',
    'https://gitlab.test/a/b/-/blob/h1/a%20%281%29.md?plain=1#L9-10',
    `https://gitlab.test/a/b/-/compare/b1...h1#${fileHash('cart.ts')}`,
  ])
})
