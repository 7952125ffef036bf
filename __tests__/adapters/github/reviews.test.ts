import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Fault } from '../../support/github/http.ts'
import { at, BOT, scenario, source } from './scene.ts'

const ONE_REASON = { refusals: [expect.any(String)] }

test('posts one submitted review, pinned to the commit, with ranges and both sides', async () => {
  const { forge, pull, draft } = await scenario()
  const comments = [at(5), at(27, 33), at(1, 2, { path: 'gone.ts', side: 'LEFT' }), at(1, 1, { path: 'ü "x".ts' })]
  expect(await forge.createReview(1, draft(...comments))).toEqual({ refusals: [] })
  expect(pull.reviews).toMatchObject([{ state: 'COMMENTED', commit: pull.headSha, author: BOT }])
  expect(pull.threads.map(({ path, side, startLine, line }) => [path, side, startLine, line])).toEqual([
    ['cart.ts', 'RIGHT', undefined, 5],
    ['cart.ts', 'RIGHT', 27, 33],
    ['gone.ts', 'LEFT', 1, 2],
    ['ü "x".ts', 'RIGHT', undefined, 1],
  ])
})

test("bad comments are left out with GitHub's reason, and the rest are posted in one review", async () => {
  const { forge, pull, draft } = await scenario()
  const bad = [
    at(9),
    at(5, 30),
    at(6, 4),
    at(1, 1, { path: 'same.ts' }),
    at(1, 1, { path: 'logo.png' }),
    at(1, 1, { path: 'gone.ts' }),
    at(5, 5, { body: 'x'.repeat(65_537) }),
  ]
  for (const comment of bad) expect(await forge.createReview(1, draft(comment))).toEqual(ONE_REASON)
  expect(pull.reviews).toEqual([])

  expect(await forge.createReview(1, draft(at(2), ...bad, at(33)))).toEqual(ONE_REASON)
  expect(pull.reviews).toHaveLength(1)
  expect(pull.threads.map(thread => thread.line)).toEqual([2, 33])
})

test('anchors are judged by the reviewed commit when a push has moved the head', async () => {
  const { forge, pull, repo, draft } = await scenario()
  const review = draft(at(5), at(18))
  repo.commit({ 'cart.ts': source(18) })
  pull.sync()
  expect(await forge.createReview(1, review)).toEqual(ONE_REASON)
  expect(pull.threads).toMatchObject([{ line: 5, commit: review.commit }])
})

test('a 422 with no known cause posts nothing, and each of its reasons is given once', async () => {
  const { forge, pull, draft, fail } = await scenario()
  fail(
    'pulls/create-review',
    { status: 422, body: { message: 'Validation Failed', errors: ['Locked', { message: 'Too\nold' }, 'Locked'] } },
    { status: 422 },
    { status: 422 },
  )
  expect(await forge.createReview(1, draft(at(5), at(30)))).toEqual({ refusals: ['Locked', 'Too old'] })
  expect(await forge.createReview(1, draft(at(5)))).toEqual({ refusals: ['422 Unprocessable Entity'] })
  await expect(forge.createReview(1, draft())).rejects.toMatchObject({ kind: 'invalid' })
  expect(pull.reviews).toEqual([])
})

test('our own leftover draft is deleted, and a bad anchor is still sorted out', async () => {
  const { forge, pull, draft } = await scenario()
  pull.review(BOT, { state: 'PENDING', body: '<!-- plumbline:review 0 -->' })
  expect(await forge.createReview(1, draft(at(5), at(20)))).toEqual(ONE_REASON)
  expect(pull.reviews.map(review => review.state)).toEqual(['COMMENTED'])
})

test("another tool's draft under the same account is kept", async () => {
  const { forge, pull, draft } = await scenario()
  const theirs = pull.review(BOT, { state: 'PENDING', body: 'Lint results' })
  expect(await forge.createReview(1, draft(at(5)))).toEqual({
    refusals: ['User can only have one pending review per pull request'],
  })
  expect(pull.reviews).toEqual([theirs])
})

test.each<Fault>([{ status: 502 }, { status: 502, afterEffect: true }, { cutJson: true }])(
  'after %j, a review, a comment and a reply each exist once',
  async fault => {
    const { forge, pull, draft, fail } = await scenario()
    fail('pulls/create-review', fault)
    await forge.createReview(1, draft(at(5)))
    fail('issues/create-comment', fault)
    const { url } = await forge.createComment(1, '<!-- plumbline:summary -->\nClean')
    fail('pulls/create-reply-for-review-comment', fault)
    await forge.reply(1, pull.threads[0]!.comments[0]!.id, '<!-- plumbline:reply 1 -->\nAgreed')

    expect(pull.reviews).toHaveLength(1)
    expect(pull.comments.map(comment => comment.url)).toEqual([url])
    expect(pull.threads[0]!.comments).toHaveLength(2)
  },
)

test('a write that hangs after taking effect is not repeated', async () => {
  const { connect, pull, fail } = await scenario()
  fail('issues/create-comment', { hang: true, afterEffect: true })
  await connect({ requestTimeoutMs: 400 }).createComment(1, 'Summary')
  expect(pull.comments).toHaveLength(1)
})

test("a person's copy of the first line, or a longer line of ours, does not pass for the post", async () => {
  const { forge, pull, fail } = await scenario()
  pull.comment('github-actions', 'run 1')
  pull.comment(BOT, 'run 12')
  fail('issues/create-comment', { status: 502 })
  await forge.createComment(1, 'run 1\nSummary')
  expect(pull.comments.at(-1)).toMatchObject({ author: BOT, body: 'run 1\nSummary' })
})

test('a write is not resent when the look-up fails too', async () => {
  const { forge, github, pull, draft } = await scenario()
  github.fault = () => ({ status: 502, afterEffect: true })
  await expect(forge.createReview(1, draft(at(5)))).rejects.toThrow(/may have worked, so it was not sent again/)
  expect(pull.reviews).toHaveLength(1)
})

test('under mixed faults, each comment is either posted once or refused with a reason', async () => {
  const { forge, github, draft } = await scenario()
  const fault = fc.constantFrom<Fault | undefined>(
    undefined,
    undefined,
    undefined,
    { status: 500 },
    { status: 429 },
    { status: 502, afterEffect: true },
    { cutJson: true },
  )
  const anchor = fc
    .tuple(fc.integer({ min: 1, max: 10 }), fc.integer({ min: -1, max: 3 }), fc.constantFrom('LEFT', 'RIGHT'))
    .map(([start, extra, side]) => at(start, start + extra, { side }))
  const property = fc.asyncProperty(
    fc.array(anchor, { minLength: 1, maxLength: 5 }),
    fc.array(fault, { maxLength: 5 }),
    async (comments, faults) => {
      const pull = github.openPullRequest({ head: 'feature' })
      const queue = [...faults]
      github.fault = () => queue.shift()
      const { refusals } = await forge.createReview(pull.number, draft(...comments))
      const fitting = comments.filter(c => c.startLine >= 2 && c.startLine <= c.endLine && c.endLine <= 8)
      expect(pull.threads.map(thread => thread.comments[0]!.body)).toEqual(fitting.map(comment => comment.body))
      expect(refusals.length > 0).toBe(fitting.length < comments.length)
      expect(pull.reviews).toHaveLength(Math.min(fitting.length, 1))
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 12 })
})
