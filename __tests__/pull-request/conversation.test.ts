import { expect, test } from 'vitest'
import { postReply } from '../../src/app/pull-request/post-reply.ts'
import { reasonToIgnore } from '../../src/app/pull-request/reply-to-comment.ts'
import type { Settings } from '../../src/config/settings.ts'
import { type TriggerComment, chooseCommentAction } from '../../src/pull-request/comments/comment-action.ts'
import { readConversation } from '../../src/pull-request/conversation.ts'
import { scenarioFor, testOnBothForges } from '../support/scenario-fixture.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { classifyingReplies } from './refusals.ts'
import { rewordingReviewer } from './rewording-reviewer.ts'
import { idOf, lines, shownOn } from './visible-comments.ts'

test('on a fork, commands from someone with write access review, answer and dismiss', async () => {
  const scenario = await scenarioFor({
    head: { 'cart.js': lines('total -= price // BUG sign', 'let x // BUG:low name') },
    pull: { fork: true, labels: ['WIP'] },
    script: rewordingReviewer,
  })
  const { pull, github, model } = scenario
  github.writers.add('mia')
  const run = (event: object) => scenario.run({ eventName: 'issue_comment', event, inputs: { 'skip-labels': 'wip' } })

  await run(pull.comment('mia', '/plumbline review'))
  expect(shownOn(pull)).toMatchObject({ threads: ['sign'], open: ['name', 'sign'] })

  const question = pull.comment('mia', '/plumbline ask Can the total be negative?')
  scenario.script = () => ({ status: 400 })
  expect((await run(question)).code).toBe(1)
  expect(pull.comments.at(-1)!.body).toContain('got no answer')
  scenario.script = rewordingReviewer
  expect((await run(question)).code).toBe(0)
  expect(pull.comments.at(-1)!.body).toContain('It still stands.')
  expect(model.requests.at(-1)!.prompt).toMatch(/1\+total -= price.*«sign».*Can the total be negative\?/s)

  const dismissal = await run(pull.comment('mia', `/plumbline dismiss ${idOf(pull, 'name')}`))
  expect(shownOn(pull)).toMatchObject({ open: ['sign'], dismissed: ['name'] })
  expect(dismissal.report().usage.requests).toBe(0)
})

testOnBothForges(
  'a refusal in any language is confirmed in a reply and shown in the summary, until it is deleted',
  async forge => {
    const { run, start, pull, scenario, reviewer } = await inProcessScenario({
      forge,
      head: { 'cart.js': lines('total -= price // BUG sign') },
    })
    await run()
    const [thread, refusal] = [pull.threads[0]!, 'Das ist so gewollt, Gutschriften sind negativ.']
    scenario.script = classifyingReplies([refusal], reviewer)
    const reply = (body: string) => {
      const { id } = pull.replyTo(thread, 'mia', body).comment
      return start(
        {},
        { trigger: { id, body, author: { login: 'mia', isBot: false }, threadStartId: thread.comments[0]!.id } },
      )
    }

    await reply('False positive: I wish it were')
    expect(thread.comments.at(-1)!.body).toContain('It still stands.')
    expect(await run()).toMatchObject({ blocked: true, requests: 0 })

    await reply(refusal)
    expect(thread.comments.at(-1)!.body).toMatch(/took your comment as a dismissal.*edit or delete/)
    expect(shownOn(pull).summary).toContain(`turned down by \`mia\` · reason: ${refusal}`)
    expect(await run()).toMatchObject({ blocked: false, requests: 0 })

    thread.comments.splice(-2, 1)
    expect(await run()).toMatchObject({ blocked: true, open: ['sign'], requests: 0 })
  },
)

testOnBothForges('a push is skipped for a draft, an author or a label, however the name is spelt', async forge => {
  const { reviewed } = await inProcessScenario({
    forge,
    head: { 'a.js': lines('a()') },
    pull: { draft: true, author: 'Renovate[bot]', labels: ['No Review'] },
  })
  const reason = async (given: Partial<Settings>) => (await reviewed({ 'skip-drafts': false, ...given })).reason
  expect(await reason({ 'skip-drafts': true })).toContain('is a draft')
  expect(await reason({ 'skip-labels': ['no'] })).toBeUndefined()
  expect(await reason({ 'skip-authors': ['@renovate'] })).toContain('Renovate[bot], is in `skip-authors`')
  expect(await reason({ 'skip-labels': ['no review'] })).toContain('"No Review" is in `skip-labels`')
})

testOnBothForges(
  'only people with write access are answered: once, by the right step, and up to a limit',
  async forge => {
    const { run, pull, connect } = await inProcessScenario({
      forge,
      head: { 'cart.js': lines('total -= price // BUG sign') },
    })
    await run()
    const thread = pull.threads[0]!
    const said = (login: string, body: string, inThread = false): TriggerComment => ({
      id: (inThread ? pull.replyTo(thread, login, body) : pull.comment(login, body)).comment.id,
      body,
      author: { login, isBot: login.endsWith('[bot]') },
      threadStartId: inThread ? thread.comments[0]!.id : undefined,
    })
    const api = connect()
    async function outcomeOf(message: TriggerComment, name = 'default') {
      if (reasonToIgnore(message)) return 'ignore'
      const action = await chooseCommentAction(message, await readConversation(api, pull.number, name), api)
      if (action.kind === 'answer' || action.kind === 'notice')
        await postReply(
          { forge: api, number: pull.number, name, comment: message, dryRun: false },
          'text' in action ? action.text : 'Because.',
        )
      return 'text' in action ? action.text : action.kind
    }

    for (const message of [
      said('author', '/plumbline review'),
      said('author', 'Why?', true),
      said('mia', 'Nice work.'),
      said('helper[bot]', '/plumbline review'),
    ])
      expect(await outcomeOf(message), message.body).toBe('ignore')
    const why = said('mia', '/plumbline ask Why?', true)
    expect([await outcomeOf(why, 'other'), await outcomeOf(why), await outcomeOf(why)]).toEqual([
      'ignore',
      'answer',
      'ignore',
    ])
    // With a person's token, that answer is from someone with write access.
    expect(await outcomeOf({ ...why, id: 1, body: thread.comments.at(-1)!.body })).toBe('ignore')
    expect(await outcomeOf(said('mia', '/plumbline help'))).toContain('`/plumbline dismiss ID`')
    expect(await outcomeOf(said('mia', '/plumbline dismiss 0123456789abcdef'))).toContain('No finding has that id')
    expect(await outcomeOf(said('mia', 'False positive', true))).toBe('review')

    // Three answers so far. Commands from others use up nothing.
    for (let count = 0; count < 26; count++) for (const login of ['mia', 'author']) said(login, '/plumbline review')
    expect(await outcomeOf(said('mia', '/plumbline review'))).toBe('review')
    expect(await outcomeOf(said('mia', 'And now?', true))).toContain('limit of 30')
    expect(await outcomeOf(said('mia', '/plumbline review'))).toBe('ignore')
    expect(await outcomeOf(said('mia', '/plumbline dismiss', true))).toBe('review')
  },
)
