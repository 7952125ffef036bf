import { expect, test } from 'vitest'
import { isExplicitRefusal, parseCommand } from '../../src/pull-request/comments/commands.ts'
import { failureOf } from '../../src/report/merge-gate.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { SECRETS } from '../trust/secrets.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { classifyingReplies } from './refusals.ts'
import { filler, idOf, lines, rowOf, threadOf } from './visible-comments.ts'

testOnBothForges(
  'who turned a finding down decides whether it is dismissed, and whether it still counts',
  async forge => {
    const names = ['resolved', 'thumbed', 'replied', 'commanded', 'own', 'ownReply', 'passer', 'bot', 'asked']
    const code = names.map(name => `call('${name}') // BUG ${name}`)
    const { run, pull, scenario, reviewer } = await inProcessScenario({ forge, head: { 'a.js': lines(...code) } })
    scenario.script = classifyingReplies([], reviewer)
    const { threads } = await run()
    const thread = (name: string) => threadOf(pull, name)
    pull.resolve(thread('resolved'), 'mia')
    pull.thumbsDown(thread('thumbed'), 'mia')
    pull.replyTo(thread('replied'), 'mia', 'Intended.')
    pull.replyTo(thread('commanded'), 'mia', '/plumbline dismiss')
    pull.resolve(thread('own'), 'author')
    pull.replyTo(thread('ownReply'), 'author', 'False positive')
    pull.thumbsDown(thread('passer'), 'stranger')
    pull.replyTo(thread('passer'), 'stranger', '/plumbline dismiss')
    pull.resolve(thread('bot'), 'tidy[bot]')
    pull.replyTo(thread('asked'), 'mia', 'Is this intended?')

    const second = await run({ 'a.js': lines(...filler(5), ...code) })
    expect(second).toMatchObject({ threads, open: ['asked', 'bot', 'passer'] })
    expect(second.dismissed).toHaveLength(6)
    expect(names.filter(name => rowOf(pull, name).includes('still counts'))).toEqual(['own', 'ownReply'])

    thread('resolved').resolved = false
    expect(await run()).toMatchObject({ threads, open: ['asked', 'bot', 'passer', 'resolved'], requests: 0 })
  },
)

testOnBothForges('a dismissal by someone with write access ends when its code changes', async forge => {
  const { run, pull } = await inProcessScenario({
    forge,
    head: { 'a.js': lines('a(1) // BUG kept'), 'b.js': lines('b(1) // BUG mended') },
  })
  await run()
  for (const thread of pull.threads) pull.resolve(thread, 'mia')
  expect(await run()).toMatchObject({ blocked: false, dismissed: ['kept', 'mended'] })
  const after = { threads: ['kept', 'mended', 'kept'], open: ['kept'], fixed: ['mended'], dismissed: [] }
  expect(await run({ 'a.js': lines('a(2) // BUG kept'), 'b.js': lines('b(2)') })).toMatchObject(after)
  expect(await run()).toMatchObject({ ...after, requests: 0 })
})

testOnBothForges(
  'an author without write access cannot clear a finding by resolving it and touching its line',
  async forge => {
    const { run, pull, scenario, reviewer } = await inProcessScenario({
      forge,
      head: { 'a.js': lines('a(1) // BUG kept') },
    })
    await run()
    pull.resolve(pull.threads[0]!, 'author')
    // This time the reviewer overlooks it.
    scenario.script = request => reviewer({ ...request, prompt: request.prompt.replace(/<diff>[^]*<\/diff>/, '') })
    expect(await run({ 'a.js': lines('a(2) // BUG kept') })).toMatchObject({ blocked: true, dismissed: ['kept'] })
    expect(await run({ 'a.js': lines('a(3)') })).toMatchObject({ blocked: false, fixed: ['kept'] })
  },
)

testOnBothForges("the author's click lifts no gate, even with write access, and the author's words do", async forge => {
  const { run, pull, site } = await inProcessScenario({
    forge,
    head: { 'a.js': lines('a(1) // BUG:critical resolved', 'b(1) // BUG thumbed') },
  })
  site.writers.add('author')
  const { threads } = await run()
  pull.resolve(threadOf(pull, 'resolved'), 'author')
  pull.thumbsDown(threadOf(pull, 'thumbed'), 'author')
  const clicked = await run(undefined, { incremental: false })
  expect(clicked).toMatchObject({ blocked: true, threads, open: [], dismissed: ['resolved', 'thumbed'] })
  expect(clicked.summary).toMatch(/^### Review complete: 2 dismissed findings \(2 still count\)\n/)
  expect(clicked.summary).toContain('reply `/plumbline dismiss REASON` in its thread')
  expect(rowOf(pull, 'resolved')).toContain('resolved by `author`, still counts for `fail-on`')
  expect(rowOf(pull, 'thumbed')).toContain('thumbs-down from `author`, still counts')
  expect(failureOf(clicked.report, { 'fail-on': 'critical', 'fail-on-incomplete': false })?.message).toMatch(
    /`\/plumbline dismiss REASON`: a\.js:1\.$/,
  )

  pull.replyTo(threadOf(pull, 'resolved'), 'author', `/plumbline dismiss @mia made ${SECRETS.committed}\nfor tests.`)
  pull.replyTo(threadOf(pull, 'thumbed'), 'author', 'By design.')
  const said = await run()
  expect(said).toMatchObject({ blocked: false, requests: 1 })
  expect(said.summary).toMatch(/^### Review complete: 2 dismissed findings\n/)
  expect(rowOf(pull, 'resolved')).toMatch(/dismissed by `author` · reason: `@mia` made .*MASKED.* for tests\.$/)
  expect(rowOf(pull, 'thumbed')).toMatch(/turned down by `author` · reason: By design\.$/)
  expect(JSON.stringify([said.report, said.summary])).not.toContain(SECRETS.committed)
})

testOnBothForges("a thread that was resolved with Plumbline's own token lifts no gate", async forge => {
  const { run, pull, site } = await inProcessScenario({ forge, head: { 'a.js': lines('a(1) // BUG kept') } })
  site.viewer = 'mia'
  await run()
  pull.resolve(pull.threads[0]!, 'mia')
  expect(await run()).toMatchObject({ blocked: true })
  pull.replyTo(pull.threads[0]!, 'mia', '/plumbline dismiss')
  expect(await run()).toMatchObject({ blocked: false })
})

testOnBothForges(
  'the job that merges shards applies the dismissals of the moment, not those that the shards saw',
  async forge => {
    const { run, reviewed, posted, pull, site } = await inProcessScenario({
      forge,
      head: { 'a.js': lines('a(1) // BUG kept') },
    })
    site.writers.add('author')
    await run()
    const [thread, stale] = [pull.threads[0]!, await reviewed()]
    const dismisser = async (report = stale) => (await posted(report)).report.findings[0]?.dismissedBy
    pull.resolve(thread, 'author')
    expect(await dismisser()).toBe('contributor')
    pull.replyTo(thread, 'author', '/plumbline dismiss')
    expect(await dismisser()).toBe('maintainer')
    const lifted = await reviewed()
    thread.comments.pop()
    expect(await dismisser(lifted)).toBe('contributor')
  },
)

testOnBothForges('a command dismisses the ids that open it, and not one that its reason names', async forge => {
  const { run, pull } = await inProcessScenario({
    forge,
    head: { 'a.js': lines('a(1) // BUG:low meant', 'b(1) // BUG:low real') },
  })
  await run()
  pull.comment('mia', `/plumbline dismiss ${idOf(pull, 'meant')}, but ${idOf(pull, 'real')} stands`)
  expect(await run()).toMatchObject({ dismissed: ['meant'], open: ['real'] })
  expect(rowOf(pull, 'meant')).toContain('dismissed by `mia` · reason: but ')
})

testOnBothForges("a review has the model read each writer's reply that no run answered, once", async forge => {
  const replies = {
    chinese: '这是故意的，调用方已经检查过了。',
    changed: 'Intended. Going to change it anyway',
    ironic: 'False positive: I wish it were',
    formal: "Won't fix: the caller retries.",
  }
  const code = [...Object.keys(replies), 'passer'].map(name => `call('${name}') // BUG ${name}`)
  const { run, pull, scenario, reviewer } = await inProcessScenario({ forge, head: { 'a.js': lines(...code) } })
  await run()
  for (const [name, words] of Object.entries(replies)) pull.replyTo(threadOf(pull, name), 'mia', words)
  pull.replyTo(threadOf(pull, 'passer'), 'stranger', replies.chinese)

  scenario.script = () => ({ text: 'Perhaps.' })
  const unread = await run()
  expect(unread.open).toEqual(['changed', 'chinese', 'formal', 'ironic', 'passer'])
  expect(unread.summary).toContain('could not say whether a reply')

  scenario.script = classifyingReplies([replies.chinese, replies.formal], reviewer)
  const read = { dismissed: ['chinese', 'formal'], open: ['changed', 'ironic', 'passer'] }
  expect(await run()).toMatchObject({ ...read, requests: 4 })
  expect(await run()).toMatchObject({ ...read, requests: 0 })
  expect(rowOf(pull, 'chinese')).toContain(replies.chinese)

  threadOf(pull, 'chinese').comments.at(-1)!.body = '我再看看。'
  expect(await run()).toMatchObject({ dismissed: ['formal'], requests: 1 })
})

test('code alone takes only the command or a documented phrase for a refusal', () => {
  const plain = ['Intended.', 'by design', 'False positive!', 'Not a bug', 'won’t fix', '/Plumbline Dismiss']
  const others = [
    'Intended: to fix it tomorrow',
    "That's by design: the caller retries.",
    'Intended? ',
    'Not intended.',
    'Not a bug in X, the real one is here',
    'Not a bug, a disaster',
    'Intended. Going to change it anyway',
    'By design: yes. Correct: no.',
    'It is intended to return null, so you are right.',
    'Not a bug - but I will change it.',
    'False positive\nis what I thought at first.',
    '> False positive.\n\nI disagree.',
    '/plumbline dismiss?',
    '/plumbline dismiss 0123456789abcdef',
  ]
  expect([...plain, ...others].filter(isExplicitRefusal)).toEqual(plain)
})

test.each([
  [' /Plumbline review.\r\n', { kind: 'review', full: false }],
  ['/plumbline review FULL, please', { kind: 'review', full: true }],
  ['/plumbline ask: why?\nAnd how?', { kind: 'ask', question: 'why?\nAnd how?' }],
  ['/plumbline dismiss 0123456789ABCDEF-2', { kind: 'dismiss', ids: ['0123456789abcdef-2'], reason: '' }],
  [
    '/plumbline dismiss `0123456789abcdef` and 0123456789abcdef-2: a test',
    { kind: 'dismiss', ids: ['0123456789abcdef', '0123456789abcdef-2'], reason: 'a test' },
  ],
  ['/plumbline', { kind: 'unknown' }],
  ['/plumbliner review', undefined],
  ['Try /plumbline review', undefined],
])('reads the command in %j', (body, request) => expect(parseCommand(body)).toEqual(request))

testOnBothForges('a dismissed secret does not cover another of its kind that takes its place', async forge => {
  const { run, pull } = await inProcessScenario({
    forge,
    head: { 'a.js': `const token = '${SECRETS.inDescription}'\n` },
  })
  pull.comment('mia', `/plumbline dismiss ${(await run()).report.findings[0]?.fingerprint}`)
  expect((await run()).report.findings).toMatchObject([{ state: 'dismissed' }])
  const { blocked, report } = await run({ 'a.js': `const token = '${SECRETS.committed}'\n` })
  expect([blocked, report.findings.map(({ state }) => state).sort(), pull.threads.length]).toEqual([
    true,
    ['fixed', 'new'],
    2,
  ])
})
