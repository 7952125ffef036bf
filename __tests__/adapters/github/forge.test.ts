import { expect, test } from 'vitest'
import { at, BOT, scenario } from './scene.ts'

const times = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i))
const note = (body: string) => ({ path: 'cart.ts', line: 5, body })

test('reads a pull request by number or by its branch', async () => {
  const { forge, github, pull, repo } = await scenario()
  github.openPullRequest({ head: 'feature', fork: true, author: 'dependabot[bot]', draft: true, labels: ['deps'] })
  expect(await forge.pullRequest(2)).toEqual({
    number: 2,
    title: 'Change things',
    body: '',
    author: { login: 'dependabot[bot]', isBot: true },
    baseRef: 'main',
    baseSha: repo.git('rev-parse', 'main'),
    headSha: repo.git('rev-parse', 'feature'),
    fromFork: true,
    draft: true,
    labels: ['deps'],
  })
  expect(await forge.openPullRequestFor('feature')).toMatchObject({ number: 1, fromFork: false })
  pull.state = 'closed'
  expect(await forge.openPullRequestFor('feature')).toBeUndefined()
  await expect(forge.pullRequest(9)).rejects.toMatchObject({ kind: 'not-found' })
})

test("linked issues are this repository's, and it is an error if the token may not read them", async () => {
  const { forge, github, pull, fail } = await scenario({ private: true })
  const issue = github.addIssue({ title: 'No cart', body: 'We need one' })
  const foreign = github.addIssue({ title: 'Secret', repository: 'acme/vault' })
  pull.body = `Fixes #${issue.number}, fixes acme/vault#${foreign.number}`
  await expect(forge.linkedIssues(1)).rejects.toThrow('`issues: read`')
  const hidden = { totalCount: 1, nodes: [null], pageInfo: { hasNextPage: false, endCursor: null } }
  fail('graphql/LinkedIssues', {
    status: 200,
    body: { data: { repository: { pullRequest: { closingIssuesReferences: hidden } } } },
  })
  await expect(forge.linkedIssues(1)).rejects.toThrow(/may not see an issue.*`issues: read`/)
  github.permissions.issues = 'read'
  expect(await forge.linkedIssues(1)).toEqual([{ number: issue.number, title: 'No cart', body: 'We need one' }])
})

test.each([BOT, 'maya'])('only what %s wrote is ours', async viewer => {
  const { forge, pull } = await scenario({ viewer })
  const authors = [viewer, 'github-actions', 'maya[bot]', null]
  for (const author of authors) {
    pull.comment(author, 'Hello')
    pull.resolve(pull.review(author, { comments: [note('Hello')] }).threads[0]!, author)
  }
  const expected = authors.map(login => ({
    login: login ?? 'ghost',
    isBot: Boolean(login?.endsWith('[bot]')),
    isOwn: login === viewer,
  }))
  const threads = await forge.threads(1)
  expect((await forge.comments(1)).map(({ author, isOwn }) => ({ ...author, isOwn }))).toEqual(expected)
  expect(threads.flatMap(t => t.comments).map(({ author, isOwn }) => ({ ...author, isOwn }))).toEqual(expected)
  expect(threads.map(thread => thread.resolvedBy)).toEqual(expected)
})

test('reads every page of comments, threads, replies and reactions, and no draft', async () => {
  const { forge, pull } = await scenario()
  times(205, i => pull.comment('maya', `Comment ${i}`))
  const last = pull.review(BOT, { comments: times(120, i => note(`Thread ${i}`)) }).threads.at(-1)!
  times(210, i => pull.replyTo(last, 'maya', `Reply ${i}`))
  times(101, i => pull.thumbsDown(last, `person-${i}`))
  pull.review(BOT, { state: 'PENDING', comments: [note('Draft')] })

  expect((await forge.comments(1)).map(comment => comment.body)).toEqual(pull.comments.map(comment => comment.body))
  const threads = await forge.threads(1)
  expect(threads.map(thread => thread.id)).toEqual(pull.threads.map(thread => thread.id))
  expect(threads[0]).toMatchObject({ path: 'cart.ts', resolvedBy: undefined, downvotedBy: [] })
  expect(threads.at(-1)!.comments.map(comment => comment.id)).toEqual(last.comments.map(comment => comment.id))
  expect(threads.at(-1)!.downvotedBy.map(person => person.login)).toEqual(last.thumbsDown)
})

test('edits comments, and resolves a thread only with `contents: write`', async () => {
  const { forge, github, pull, draft } = await scenario()
  await forge.createComment(1, 'First')
  await forge.createReview(1, draft(at(5)))
  const [summary] = await forge.comments(1)
  const [thread] = await forge.threads(1)
  await forge.updateComment(1, summary!.id, 'Second')
  await forge.updateInlineComment(1, thread!.comments[0]!.id, 'Fixed')
  await expect(forge.updateComment(1, summary!.id, 'x'.repeat(65_537))).rejects.toThrow(/too long/)
  expect(await forge.resolveThread(1, thread!.id)).toBe(false)
  expect(pull).toMatchObject({ comments: [{ body: 'Second' }] })
  expect(pull.threads).toMatchObject([{ resolved: false, comments: [{ body: 'Fixed' }] }])

  github.permissions.contents = 'write'
  expect(await forge.resolveThread(1, thread!.id)).toBe(true)
  expect(pull.threads[0]!.resolved).toBe(true)
})

test('deletes comments, and one that is gone counts as deleted', async () => {
  const { forge, pull } = await scenario()
  const { id } = pull.comment(BOT, 'Twice').comment
  const [first] = pull.review(BOT, { comments: [note('Twice'), note('Once')] }).threads[0]!.comments
  for (const _ of [1, 2]) await Promise.all([forge.deleteComment(1, id), forge.deleteInlineComment(1, first!.id)])
  expect(await forge.comments(1)).toEqual([])
  expect(await forge.threads(1)).toMatchObject([{ comments: [{ body: 'Once' }] }])
})

test('reads the Markdown and JSON under a path of any repository', async () => {
  const { forge, github, repo } = await scenario()
  const files = { 'rules/a #1.md': 'é'.repeat(99), 'rules/go/b.json': '{}', 'rules/c.png': '', 'top.md': 'Top' }
  github.addRepository('acme/rules', files)
  github.addRepository('acme/rules', { 'old.md': 'Old', 'big/huge.md': 'x'.repeat(2 ** 20 + 1) }, 'v1')
  repo.commit({ 'docs/own.md': 'Own\n' })

  expect(await forge.readFolder('acme/rules', './rules/')).toEqual([
    { path: 'rules/a #1.md', text: 'é'.repeat(99) },
    { path: 'rules/go/b.json', text: '{}' },
  ])
  expect(await forge.readFolder('acme/rules', '')).toHaveLength(3)
  expect(await forge.readFolder('acme/rules', 'old.md', 'v1')).toEqual([{ path: 'old.md', text: 'Old' }])
  expect(await forge.readFolder('acme/shop', 'docs', 'feature')).toEqual([{ path: 'docs/own.md', text: 'Own\n' }])
  await expect(forge.readFolder('acme/rules', 'big', 'v1')).rejects.toThrow(/huge.md is over 1 MB/)
  await expect(forge.readFolder('acme/rules', 'absent')).rejects.toMatchObject({ kind: 'not-found' })
  await expect(forge.readFolder('acme/rules', '..')).rejects.toMatchObject({ kind: 'invalid' })
})

test('uploads SARIF, and reports a failure in processing but not a slow one', async () => {
  const { forge, github, pull, fail } = await scenario({ permissions: { 'security-events': 'write' } })
  const sarif = JSON.stringify({ runs: [{ tool: { driver: { name: 'Plumbline' } }, results: [] }] })
  const upload = { commit: pull.headSha, ref: 'refs/pull/1/head', sarif }
  const pending = { status: 200, body: { processing_status: 'pending' } }
  fail('code-scanning/get-sarif', { status: 404 }, pending, pending, pending)
  await forge.uploadSarif(upload)
  expect(github.sarifUploads).toMatchObject([upload])
  await expect(forge.uploadSarif({ ...upload, sarif: '{"runs":[]}' })).rejects.toThrow(/at least one run/)
})
