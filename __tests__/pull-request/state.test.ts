import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import type { Forge } from '../../src/domain/forge.ts'
import { readConversation } from '../../src/pull-request/conversation.ts'
import { file, finding } from '../report/samples.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { finish } from '../support/scripted-reviewer.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { rewordingReviewer } from './rewording-reviewer.ts'
import { filler, idOf, lines, shownOn, summariesOn, threadOf } from './visible-comments.ts'

const SIGN = 'total -= price * quantity // BUG sign'
const noise = (seed: unknown, length: number) =>
  createHash('shake256', { outputLength: length / 2 })
    .update(String(seed))
    .digest('hex')

testOnBothForges(
  'findings past the inline limit stay in the summary, where they can be dismissed by id',
  async forge => {
    const bugs = Array.from({ length: 27 }, (_, index) => `step(${index}) // BUG b${index + 10}`)
    const { run, pull } = await inProcessScenario({ forge, head: { 'cart.js': lines(...bugs) } })
    const first = await run()
    expect([first.threads.length, first.open.length]).toEqual([25, 27])
    expect(first.summary).toContain('/plumbline dismiss ID')
    expect(idOf(pull, 'b10')).toBeUndefined()
    pull.comment('author', `/plumbline dismiss ${idOf(pull, 'b35')}`)
    pull.comment('mia', `/plumbline dismiss \`${idOf(pull, 'b36')}\`, it is fine`)
    // The model reads the maintainer's reason once, to see whether it teaches a lesson.
    expect(await run()).toMatchObject({ threads: first.threads, dismissed: ['b36'], requests: 1 })
    expect(await run()).toMatchObject({ threads: first.threads, dismissed: ['b36'], requests: 0 })

    // With the summary goes the state: threads and commands are what is left.
    pull.comments.splice(pull.comments.indexOf(summariesOn(pull)[0]!), 1)
    const rebuilt = await run()
    expect(rebuilt).toMatchObject({ threads: [...first.threads, 'b35'], dismissed: ['b36'] })
    expect([rebuilt.open.length, summariesOn(pull).length]).toEqual([26, 1])
  },
)

testOnBothForges(
  'a review that could not be posted is posted by the next run, and a summary that could not be loses nothing',
  async forge => {
    const { run, site, pull } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
    const [postInline, editSummary] = {
      github: ['pulls/create-review', 'issues/update-comment'],
      gitlab: ['discussions/create', 'notes/update'],
    }[forge] as [string, string]
    const failing = (name: string, status = 403) =>
      (site.fault = ({ operation }) => (operation === name ? { status } : undefined))
    failing(postInline)
    expect(await run()).toMatchObject({ threads: [], open: ['sign'], problems: [expect.any(String)] })
    failing(postInline, 422)
    expect(await run()).toMatchObject({ threads: [], open: ['sign'] })
    failing('nothing')
    expect(await run()).toMatchObject({ threads: ['sign'], requests: 0 })

    failing(editSummary)
    await expect(
      run({ 'cart.js': lines(SIGN, 't = 0 // BUG tax'), 'pay.js': lines('p() // BUG pay') }),
    ).rejects.toThrow(/edit a comment/)
    failing('nothing')
    // The file is back at the change that the saved state calls done.
    expect(await run({ 'cart.js': lines(SIGN) })).toMatchObject({ open: ['pay', 'sign'], fixed: ['tax'] })
    expect(pull.threads).toHaveLength(3)
  },
)

testOnBothForges(
  'a state too long for the summary goes on in further comments, and without one of them all is reviewed again',
  async forge => {
    const { reviewed, posted, pull, connect } = await inProcessScenario({ forge, head: { 'a.js': lines('a()') } })
    const small = await reviewed()
    const files = Array.from({ length: 5000 }, (_, index) => ({ ...file(`f${index}.js`), key: noise(index, 12) }))
    const findings = files
      .slice(0, 400)
      .map(({ path }, index) => finding({ path, fingerprint: `f${index}`, message: noise(-index, 400), inDiff: false }))
    const remembered = async () => {
      const { state } = await readConversation(connect(), pull.number, 'default')
      return [Object.keys(state!.keys).length, state!.findings.length]
    }
    await posted({ ...small, files, findings })
    expect(await remembered()).toEqual([5000, 400])
    expect(summariesOn(pull)).toEqual([pull.comments[0]])

    pull.comments.splice(2, 1)
    expect(await remembered()).toEqual([0, 0])
    await posted(small)
    expect([await remembered(), pull.comments.length]).toEqual([[1, 0], 1])
  },
)

testOnBothForges(
  'a run leaves the state of a newer one alone, also when it is an old run started again',
  async forge => {
    const { scenario, reviewed, posted, pull } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
    const slow = await reviewed()
    scenario.push({ 'cart.js': lines('t = 0 // BUG tax') })
    await posted(await reviewed(), { startedAt: 20, run: 2 })
    const before = structuredClone([pull.comments, pull.reviews])
    expect(await posted(slow, { startedAt: 10, run: 1 })).toMatchObject({ superseded: true })
    scenario.push({ 'later.js': lines('later()') })
    expect(await posted(await reviewed({}, slow.head), { startedAt: 30, run: 1 })).toMatchObject({ superseded: true })
    expect([pull.comments, pull.reviews]).toEqual(before)
  },
)

testOnBothForges(
  'a bug that is fixed and put back stays open, though the run of the fix publishes in between',
  async forge => {
    const { scenario, start, run, pull } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
    await run()
    scenario.push({ 'cart.js': lines('total += price') })
    const fix = pull.headSha
    scenario.push({ 'cart.js': lines(SIGN) })
    await start({}, { startedAt: 20, onReport: () => start({}, { head: fix, startedAt: 10 }).then(() => undefined) })
    const { report } = await start({}, { startedAt: 30 })
    expect(report.findings.map(({ state }) => state).sort()).toEqual(['fixed', 'open'])
    expect(shownOn(pull)).toMatchObject({ open: ['sign'], threads: ['sign', 'sign'] })
  },
)

testOnBothForges('a run that found nothing counts what a newer run found in the same commit', async forge => {
  const { scenario, start, reviewer } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
  scenario.script = request => finish(request, [])
  const onReport = async () => {
    scenario.script = reviewer
    await start({}, { startedAt: 20 })
  }
  const { report, published } = await start({}, { startedAt: 10, onReport })
  expect([published?.superseded, report.findings.length]).toEqual([true, 1])
})

/** Holds each request for an operation until two have come, so that neither run sees what the other is about to do. */
function meetingAt(forge: () => Forge, operations: (keyof Forge)[]) {
  const meetings = new Map(operations.map(name => [name, { come: 0, ...Promise.withResolvers<void>() }]))
  return () =>
    new Proxy(forge(), {
      get:
        (target, name: keyof Forge) =>
        async (...args: unknown[]) => {
          const meeting = meetings.get(name)
          if (meeting && ++meeting.come === 2) meeting.resolve()
          await meeting?.promise
          return (target[name] as Function)(...args)
        },
    })
}

const RACES = [
  ['in other words', 1, ['createReview', 'createComment']],
  ['in the same words', 0, ['createReview', 'createComment']],
  ['one after the other', 1, []],
] as const

for (const [how, wording, together] of RACES)
  testOnBothForges(`two first runs at once leave one summary and say each thing once: ${how}`, async forge => {
    const { scenario, start, pull, run, connect } = await inProcessScenario({
      forge,
      head: { 'cart.js': lines(SIGN, ...filler(3), 'a() // BUG:low quick', ...filler(3, 'b'), 'b() // BUG slow') },
    })
    scenario.script = request => {
      const isSlow = request.body.model === 'slow'
      const prompt = request.prompt.replace(isSlow ? 'BUG:low quick' : 'BUG slow', '')
      return rewordingReviewer({ ...request, prompt }, isSlow ? wording : 0)
    }
    const meeting = meetingAt(connect, [...together])
    const bothReviewed = Promise.withResolvers<void>()
    const quick = start({}, { forge: meeting, onReport: () => bothReviewed.promise })
    const onReport = async () => {
      bothReviewed.resolve()
      if (together.length === 0) await quick
    }
    await Promise.all([quick, start({ model: 'slow' }, { forge: meeting, onReport })])
    const both = { threads: ['sign', 'slow'], open: ['quick', 'sign', 'slow'] }
    expect([shownOn(pull), summariesOn(pull).length]).toMatchObject([both, 1])
    scenario.script = rewordingReviewer
    expect(await run({ 'cart.js': lines('total += price') })).toMatchObject({ open: [] })
    expect(pull.threads.map(thread => thread.comments[0]!.body.includes('**Fixed**'))).toEqual([true, true])
  })

test.each([0, 1])('two runs whose comments alternate, as on GitLab, say each thing once: wording %i', async wording => {
  const { scenario, start, pull, connect } = await inProcessScenario({
    forge: 'gitlab',
    head: { 'cart.js': lines(SIGN, ...filler(3), 't = 0 // BUG tax') },
  })
  scenario.script = request => rewordingReviewer(request, request.body.model === 'other' ? wording : 0)
  const posts: (() => Promise<unknown>)[][] = []
  const done = Promise.withResolvers<void>()
  const forge = (): Forge => ({
    ...connect(),
    async createReview(number, review) {
      posts.push(
        review.comments.map(comment => () => connect().createReview(number, { ...review, comments: [comment] })),
      )
      // Each run is the first with one of the two findings.
      const [a, b] = posts
      if (a && b) {
        for (const post of [a[0], b[0], b[1], a[1]]) await post!()
        done.resolve()
      }
      await done.promise
      return { refusals: [] }
    },
  })
  await Promise.all([start({}, { forge }), start({ model: 'other' }, { forge })])
  expect([shownOn(pull), summariesOn(pull).length]).toMatchObject([
    { threads: ['sign', 'tax'], open: ['sign', 'tax'] },
    1,
  ])
})

testOnBothForges(
  "markers count only as the first line of Plumbline's own comments, and each step reads its own",
  async forge => {
    const { run, pull, site } = await inProcessScenario({ forge, head: { 'cart.js': lines(SIGN) } })
    await run()
    const [summary, comment] = [pull.comments.pop()!.body, pull.reviews.pop()!.threads[0]!.comments[0]!.body]
    pull.comment('author', summary)
    pull.comment(site.viewer, `The author wrote:\n${summary}`)
    pull.review('author', { comments: [{ path: 'cart.js', line: 1, body: comment }] })
    pull.resolve(pull.threads[0]!, 'mia')
    const forged = structuredClone(pull.comments)
    expect(await run()).toMatchObject({
      threads: ['sign', 'sign'],
      blocked: true,
      report: { files: [{ outcome: 'reviewed' }] },
    })
    expect(pull.comments.slice(0, 2)).toEqual(forged)

    pull.resolve(threadOf(pull, 'sign'), 'mia')
    expect(await run(undefined, { name: 'security' })).toMatchObject({ blocked: true })
    expect(await run()).toMatchObject({ blocked: false, requests: 0 })
    expect(await run(undefined, { name: 'security' })).toMatchObject({ blocked: true, requests: 0 })
    expect(summariesOn(pull).map(({ body }) => body.includes('Plumbline (security)'))).toEqual([false, true])
  },
)
