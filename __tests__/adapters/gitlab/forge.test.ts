import { once } from 'node:events'
import http from 'node:http'
import net, { type AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import type { Fault } from '../../support/github/http.ts'
import { type Discussion, ROLES } from '../../support/gitlab/site.ts'
import { at, scenario } from './scene.ts'

test('reads a merge request, under any path and with a job token or none', async () => {
  const { forge, connect, gitlab, pull, fail, waits } = await scenario({ root: '/git' })
  gitlab.openPullRequest({ head: 'feature', fork: true, draft: true, labels: ['a, b'], author: 'service_account_1' })
  const own = { number: 1, title: 'Add a cart', body: '', baseRef: 'main', baseSha: pull.baseSha, fromFork: false }
  expect(await forge.openPullRequestFor('feature')).toMatchObject({ ...own, headSha: pull.headSha })
  expect(await forge.openPullRequestFor('other')).toBeUndefined()
  expect(await forge.pullRequest(2)).toMatchObject({
    fromFork: true,
    draft: true,
    labels: ['a, b'],
    author: { isBot: true },
  })
  for (const jobToken of [gitlab.jobToken, undefined])
    expect(await connect({ token: '', jobToken }).pullRequest(1)).toMatchObject(own)

  const fresh = { iid: 1, title: '', author: gitlab.user('a'), target_branch: 'main', labels: [], diff_refs: null }
  fail('merge-requests/get', { status: 200, body: { ...fresh, source_project_id: 7, target_project_id: 7 } })
  expect([await forge.pullRequest(1), waits]).toMatchObject([own, [500]])
})

test('linked issues are those of this project that are not confidential', async () => {
  const { forge, gitlab, pull } = await scenario()
  gitlab.addIssue({ title: 'Ours', body: 'Text' })
  gitlab.addIssue({ title: 'Theirs', projectId: 9 })
  gitlab.addIssue({ title: 'Hidden', confidential: true })
  pull.body = 'Fixes #1, fixes other/project#2, closes #3'
  expect(await forge.linkedIssues(1)).toEqual([{ number: 1, title: 'Ours', body: 'Text' }])
})

test("a token's bot counts from the Reporter role, and write access from the Developer role", async () => {
  const { forge, gitlab } = await scenario()
  const names = Object.keys(ROLES)
  for (const [name, role] of Object.entries(ROLES)) gitlab.members.set(name, role).set(`group_3_bot_${name}`, role)
  const who = async (has: typeof forge.canWrite) =>
    (await Promise.all(names.map(has))).flatMap((yes, i) => (yes ? names[i] : []))
  const bots = (prefix: string, isBot: boolean) => who(name => forge.isTokenBot({ login: prefix + name, isBot }))
  expect(await bots('group_3_bot_', true)).toEqual(['reporter', 'developer', 'maintainer'])
  expect([await bots('group_3_bot_', false), await bots('', true)]).toEqual([[], []])
  expect(await who(name => forge.canWrite(name))).toEqual(['developer', 'maintainer'])
})

test("a finding's reactions are read again only after they change", async () => {
  const { forge, gitlab, pull, draft } = await scenario()
  await forge.createReview(1, draft(at(6), at(7), at(8, 8, { body: 'No marker.' })))
  for (const _ of [1, 2]) await forge.threads(1)
  pull.thumbsDown(pull.threads[1]!, 'noor')
  expect((await forge.threads(1)).map(({ downvotedBy }) => downvotedBy)).toMatchObject([[], [{ login: 'noor' }], []])
  expect(gitlab.requests.filter(({ operation }) => operation === 'notes/reactions')).toHaveLength(3)
})

test('reads every page of comments and threads, without system notes and internal ones', async () => {
  const { forge, gitlab, pull, draft } = await scenario()
  const { url } = await forge.createComment(1, 'Ours')
  for (const hidden of [{ system: true }, { internal: true }]) {
    pull.comment('mia', '/plumbline review')
    Object.assign(pull.comments.at(-1)!, hidden)
  }
  for (let count = 0; count < 100; count++) pull.comment(count ? 'mia' : 'group_3_bot_a', `Note ${count}`)
  await forge.createReview(1, draft(at(6)))
  const thread = pull.threads[0]!
  gitlab.outdate(pull, thread, 'author')
  await forge.reply(1, thread.comments[0]!.id, 'Because.')
  pull.thumbsDown(thread, 'noor')

  const comments = await forge.comments(1)
  expect(url).toBe(`${gitlab.url}/acme/web/shop/-/merge_requests/1#note_${comments[0]!.id}`)
  expect([comments.length, ...comments.slice(0, 3)]).toMatchObject([
    101,
    { body: 'Ours', url, isOwn: true },
    { isOwn: false, author: { isBot: true } },
    { isOwn: false, author: { login: 'mia', isBot: false } },
  ])
  const threads = await forge.threads(1)
  expect(threads).toMatchObject([
    { path: 'cart.ts', comments: [{ isOwn: true }, { body: 'Because.' }], downvotedBy: [{ login: 'noor' }] },
  ])

  gitlab.openPullRequest({ head: 'feature' }).state = 'closed'
  expect(await Array.fromAsync(forge.recentPullRequests())).toMatchObject([
    { number: 2, state: 'closed', comments: [] },
    { number: 1, state: 'open', comments, threads },
  ])
})

test('a thread that a push resolved was not resolved by the person who pushed', async () => {
  const { forge, gitlab, pull, draft } = await scenario()
  await forge.createReview(1, draft(at(5), at(6), at(7), at(8)))
  const [pushed, clickedAfter, clickedBefore]: Discussion[] = pull.threads
  Object.assign(clickedBefore!, { resolved: true, resolvedBy: 'mia', resolvedAt: '2025-12-31T00:00:00.000Z' })
  for (const thread of [pushed, clickedBefore]) gitlab.outdate(pull, thread!, 'mia', { resolves: true })
  gitlab.outdate(pull, clickedAfter!, 'mia')
  pull.resolve(clickedAfter!, 'mia')
  expect(await forge.resolveThread(1, (await forge.threads(1))[3]!.id)).toBe(true)
  expect((await forge.threads(1)).map(thread => thread.resolvedBy)).toMatchObject([
    { login: 'mia', isBot: true },
    { login: 'mia', isBot: false },
    { login: 'mia', isBot: false },
    { isOwn: true },
  ])
})

test("a Reporter resolves its own thread, but one with a person's reply takes a Developer", async () => {
  const { forge, gitlab, pull, draft } = await scenario()
  await forge.createReview(1, draft(at(5), at(6)))
  gitlab.outdate(pull, pull.threads[0]!, 'author')
  pull.replyTo(pull.threads[1]!, 'mia', 'Done.')
  const [alone, withReply] = await forge.threads(1)
  expect([await forge.resolveThread(1, alone!.id), await forge.resolveThread(1, withReply!.id)]).toEqual([true, false])
  expect(pull.threads.map(({ resolved }) => resolved)).toEqual([true, false])
  gitlab.access.role = ROLES.developer
  expect([await forge.resolveThread(1, withReply!.id), pull.threads[1]!.resolved]).toEqual([true, true])
})

test("edits and deletes its own comments, and is refused another account's", async () => {
  const { forge, pull } = await scenario()
  await forge.createComment(1, 'First')
  const [ours, theirs] = [pull.comments[0]!.id, pull.comment('mia', 'Mine').comment.id]
  await forge.updateComment(1, ours, 'Second')
  await expect(forge.updateComment(1, theirs, 'Ours')).rejects.toMatchObject({ kind: 'forbidden' })
  expect(pull.comments.map(({ body }) => body)).toEqual(['Second', 'Mine'])
  for (const _ of [1, 2]) await forge.deleteComment(1, ours)
  await expect(forge.updateComment(1, ours, 'Third')).rejects.toMatchObject({ kind: 'not-found' })
})

test('reads the Markdown and JSON under a path of any project', async () => {
  const { forge, gitlab } = await scenario()
  gitlab.addRepository('acme/policy', { 'rules/b.md': 'B', 'rules/deep/a.json': '{}', 'rules/c.txt': '', 'x.md': 'X' })
  const paths = async (folder: string) => (await forge.readFolder('acme/policy', folder)).map(({ path }) => path)
  expect(await paths('./rules/')).toEqual(['rules/b.md', 'rules/deep/a.json'])
  expect(await forge.readFolder('acme/policy', 'x.md', 'main')).toEqual([{ path: 'x.md', text: 'X' }])
  await expect(paths('missing')).rejects.toMatchObject({ kind: 'not-found' })
  gitlab.addRepository('acme/policy', Object.fromEntries(Array.from({ length: 999 }, (_, i) => [`${i}.md`, ''])))
  await expect(paths('')).rejects.toThrow('over 300')
})

test.each<[string, Fault]>([
  ['a 502', { status: 502 }],
  ['a 502 that took effect', { status: 502, afterEffect: true }],
  ['a rate limit', { status: 429, body: 'Retry later' }],
  ['an answer that is cut short', { cutJson: true }],
  ['no answer', { hang: true, afterEffect: true }],
])("after %s, each post is there once, and nobody's copy or draft counts", async (_, fault) => {
  const { connect, gitlab, pull, draft, fail } = await scenario()
  const forge = connect('hang' in fault ? { requestTimeoutMs: 400 } : {})
  pull.comment('author', 'Summary')
  const stale = pull.review(gitlab.viewer, {
    state: 'PENDING',
    comments: [{ path: 'cart.ts', line: 5, body: 'Draft' }],
  })
  fail('notes/create', fault)
  await forge.createComment(1, 'Summary')
  fail('discussions/create', fault)
  await forge.createReview(1, draft(at(6), at(7)))
  fail('discussions/reply', fault)
  await forge.reply(1, pull.threads[0]!.comments[0]!.id, 'Because.')
  expect([pull.comments.length, pull.threads.map(({ comments }) => comments.length), stale.state]).toEqual([
    2,
    [2, 1],
    'PENDING',
  ])
})

test('waits as long as GitLab asks, but not for ever', async () => {
  const { forge, fail, waits } = await scenario()
  fail('notes/list', { status: 429, headers: { 'retry-after': '7' } }, { status: 429 }, { status: 503, body: '<html>' })
  await forge.comments(1)
  expect(waits).toEqual([7000, 60_000, 2000])
  fail('notes/list', { status: 429, headers: { 'retry-after': '3600' } })
  await expect(forge.comments(1)).rejects.toThrow('another 60 min')
})

test('a token that cannot comment is named with its cure', async () => {
  const { connect, gitlab } = await scenario({ private: true })
  const { access, jobToken } = gitlab
  const errorOf = (options = {}, changes = {}) => {
    Object.assign(access, { scope: 'api', role: ROLES.reporter, expired: false }, changes)
    return connect(options)
      .createComment(1, 'Text')
      .then(String, error => `${error.kind} ${error.message}`)
  }
  for (const options of [{ token: jobToken }, { token: '', jobToken }])
    expect(await errorOf(options)).toMatch(/^forbidden .*CI_JOB_TOKEN.*cannot comment\. Set GITLAB_TOKEN/)
  await expect(connect({ token: '' }).comments(1)).rejects.toThrow(/comments\. Set GITLAB_TOKEN/)
  expect(await errorOf({ token: 'wrong' })).toMatch(/^forbidden .*"401 Unauthorized".*does not know this token/)
  expect(await errorOf({}, { scope: 'read_api' })).toMatch(/^forbidden .*anew with the `api` scope/)
  expect(await errorOf({}, { expired: true })).toMatch(/^forbidden .*is expired.*Rotate/)
  expect(await errorOf({}, { role: ROLES.guest })).toMatch(/^forbidden .*at least the Reporter role/)
  expect(await errorOf({}, { role: ROLES.none })).toMatch(/^not-found .*is a member/)
  expect(await errorOf({ token: ` ${gitlab.token}\n` })).not.toMatch(/Could not/)
})

test('the token follows no redirect or link to another host, and shows in no error', async () => {
  const [{ forge, gitlab, fail }, elsewhere] = [await scenario(), (await scenario()).gitlab]
  const target = `${elsewhere.url}/api/v4/user`
  fail('notes/create', { status: 307, headers: { location: target } })
  await expect(forge.createComment(1, 'Text')).rejects.toThrow(`redirects to ${target}`)
  fail('notes/list', { status: 200, body: [], headers: { link: `<${target}?page=2>; rel="next"` } })
  expect([await forge.comments(1), elsewhere.requests]).toEqual([[], []])
  fail('notes/list', { status: 400, body: { message: `Bad\n${gitlab.token}` } })
  await expect(forge.comments(1)).rejects.toThrow('"400 Bad ***"')
})

test('goes through the proxy of the environment, and stops when the run is cancelled', async () => {
  const { connect, gitlab } = await scenario()
  const tunnels: string[] = []
  const proxy = http.createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url!)
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    socket
      .on('error', () => {})
      .pipe(net.connect(Number(new URL(gitlab.url).port), '127.0.0.1').on('error', () => {}))
      .pipe(socket)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  const HTTP_PROXY = `127.0.0.1:${(proxy.address() as AddressInfo).port}`
  await connect({ env: { HTTP_PROXY, NO_PROXY: '127.0.0.1' } }).pullRequest(1)
  expect(tunnels).toEqual([])
  await connect({ env: { HTTP_PROXY } }).pullRequest(1)
  expect(tunnels[0]).toBe(new URL(gitlab.url).host)
  await expect(connect({ signal: AbortSignal.abort() }).pullRequest(1)).rejects.toThrow('cancelled')
})
