import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeReports } from '../../src/app/merge.ts'
import type { PullRequestOutcome } from '../../src/app/pull-request/review-pull-request.ts'
import { digest } from '../../src/domain/fingerprint.ts'
import { mergeSpend, totalOf } from '../../src/domain/spend.ts'
import { MAX_SPEND_LENGTH, summaryWithSpend } from '../../src/pull-request/spend.ts'
import { inProcessScenario } from '../pull-request/in-process-scenario.ts'
import { summariesOn } from '../pull-request/visible-comments.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import type { ForgeName } from '../support/scenario.ts'
import { honestReviewer, passOf } from '../support/scripted-reviewer.ts'

/** Every reply has 1,000 output tokens and input is free, so a request costs one cent. */
const PRICED = { effort: 'fast', price: { '': { input: 0, output: 10 } }, 'max-output-tokens': 1000 } as const
const dollars = (cents: number) => `$${(cents / 100).toFixed(2)}`

/** Set PLUMBLINE_TEST_STEPS=20 for a longer pull request. */
const STEPS = Number(process.env.PLUMBLINE_TEST_STEPS ?? 7)

async function pricedScenario(forge?: ForgeName) {
  const scene = await inProcessScenario({
    forge,
    head: { 'a.txt': 'a = 1 # BUG one\n' },
    script: request => ({ ...honestReviewer(request), usage: { outputTokens: 1000 } }),
  })
  const { pull, scenario, start } = scene
  let pushes = 0
  return {
    ...scene,
    push: () => scenario.push({ 'b.txt': `b = ${++pushes}\n` }),
    ask: (given = {}, options = {}) => {
      const { id, body } = pull.comment('mia', '/plumbline ask Why?').comment
      const trigger = { id, body, author: { login: 'mia', isBot: false } }
      return start({ ...PRICED, ...given }, { trigger, ...options })
    },
    summary: () => summariesOn(pull)[0]!,
    costLine: () => /<sub>Estimated cost: (.*)<\/sub>$/.exec(summariesOn(pull)[0]!.body)?.[1]?.replaceAll('`', ''),
    /** What the model's server has billed. */
    billed: () => dollars(scenario.model.requests.length),
  }
}

testOnBothForges('over pushes and replies, one of them unfinished, the total is the sum of the runs', async forge => {
  const { start, push, ask, costLine, billed, scenario, summary } = await pricedScenario(forge)
  const honest = scenario.script
  let cents = 0
  for (let step = 0; step < STEPS; step++) {
    scenario.script = step === 2 ? () => ({ text: 'Hello.', usage: { outputTokens: 1000 } }) : honest
    if (step > 0 && step % 2 === 0) push()
    const { report } = await (step % 2 === 0 ? start(PRICED) : ask())
    expect(report.status === 'partial').toBe(step === 2)
    const own = Math.round(report.usage.cost! * 100)
    expect(costLine()).toBe(`${dollars(own)} for the last run, and ${dollars((cents += own))} in total.`)
  }
  expect(dollars(cents)).toBe(billed())
  expect(summary().body.match(/Estimated cost|plumbline:spend/g)).toHaveLength(2)
})

test('runs at once, which overwrite each other or are superseded, all count', async () => {
  const { start, push, ask, costLine, billed, connect, pull, summary } = await pricedScenario()
  await Promise.all([start(PRICED), start(PRICED)])
  expect(costLine()).toContain(`${billed()} in total.`)

  /** Both runs read the summary before either writes it, and then write in the order given. */
  async function race(...runs: ((options: object) => Promise<PullRequestOutcome>)[]) {
    const held = new Map<number, () => Promise<void>>()
    const forgeOf = (index: number) => {
      const forge = connect()
      const updateComment: typeof forge.updateComment = (...args) =>
        held.has(index)
          ? forge.updateComment(...args)
          : new Promise(resolve => {
              held.set(index, () => forge.updateComment(...args).then(() => void finished.then(resolve)))
              if (held.size === runs.length) void held.get(0)!().then(held.get(1)).then(finish)
            })
      return { ...forge, updateComment }
    }
    let finish = () => {}
    const finished = new Promise<void>(resolve => (finish = resolve))
    await Promise.all(runs.map((run, index) => run({ forge: () => forgeOf(index) })))
  }
  const review = (options: object) => start(PRICED, options)
  push()
  await race(review, review)
  expect(costLine()).toContain(`${billed()} in total.`)
  push()
  await race(review, options => ask({}, options))
  expect(costLine()).toContain(`${billed()} in total.`)
  expect(summary().body).toContain(pull.headSha)

  const late = await start(PRICED, { head: pull.heads[1]! })
  expect(late).toMatchObject({ published: { superseded: true }, report: { usage: { cost: expect.any(Number) } } })
  expect(costLine()).toContain(`${billed()} in total.`)
})

testOnBothForges('shards divide what is left, and count once however often they are merged', async forge => {
  const { start, scenario, costLine, billed, posted } = await pricedScenario(forge)
  await start(PRICED)
  scenario.push({ 'b.txt': 'b = 1 # BUG two\n', 'c/d.py': 'd = 1 # BUG three\n' })
  const shards = async (cap: number) => {
    const runs = [1, 2].map(index => start({ ...PRICED, effort: 'paper', 'max-cost': cap, shard: { index, count: 2 } }))
    return mergeReports((await Promise.all(runs)).map(({ report }) => report))
  }
  // Two cents are spent, which leaves each shard enough for one request.
  const unfinished = await shards(0.045)
  expect(unfinished).toMatchObject({
    reason: expect.stringMatching(/A shard's part.*push or run all the shards again/),
    runs: [{ cost: 0.01 }, { cost: 0.01 }],
  })
  await posted(unfinished)
  const merged = await shards(1)
  expect(merged).toMatchObject({ status: 'complete', runs: [{}, {}] })
  for (const _ of [1, 2]) await posted(merged)
  expect(costLine()).toContain(`${billed()} in total.`)
})

testOnBothForges('runs in turn stop at `max-cost`, say how to go on, and still work without a request', async forge => {
  const { start, push, ask, billed, pull, summary } = await pricedScenario(forge)
  const capped = { ...PRICED, 'max-cost': 0.03 }
  await start(capped)
  await ask(capped)
  expect(billed()).toBe('$0.03')
  expect((await start(capped)).report.status).toBe('complete')

  await expect(ask(capped)).rejects.toThrow('cost limit')
  expect(pull.comments.at(-1)!.body).toContain('raise `max-cost`')
  push()
  expect((await start(capped)).report.status).toBe('partial')
  expect(summary().body).toMatch(/Review incomplete[^]*To go on, raise `max-cost`/)
  expect(billed()).toBe('$0.03')
  expect((await start({ ...capped, 'max-cost': 1 })).report.status).toBe('complete')
})

test('going on at the same commit does not check the findings of finished files again', async () => {
  const { start, push, scenario, summary } = await pricedScenario()
  await start(PRICED)
  push()
  // This pays for checking the finding again, and leaves nothing for the new file.
  const capped = { ...PRICED, 'max-cost': 0.03 }
  for (const _ of [1, 2]) {
    expect((await start(capped)).report.status).toBe('partial')
    expect(summary().body).not.toContain('checked again')
  }
  const before = scenario.model.requests.length
  expect((await start(PRICED)).report.status).toBe('complete')
  expect(scenario.model.requests.slice(before).map(passOf)).toEqual(['review'])
})

test('a run whose review cannot be posted still counts', async () => {
  const { start, push, costLine, billed, connect } = await pricedScenario()
  await start(PRICED)
  push()
  const forge = connect()
  let reads = 0
  const threads = (number: number) => (++reads > 1 ? Promise.reject(new Error('Down')) : forge.threads(number))
  await expect(start(PRICED, { forge: () => ({ ...forge, threads }) })).rejects.toThrow('Down')
  expect(costLine()).toContain(`${billed()} in total.`)
})

test('spend that was not recorded shows as unknown, and a deleted summary is rebuilt from the copies', async () => {
  const { start, push, ask, costLine, billed, pull, summary } = await pricedScenario()
  await start(PRICED)
  await ask()
  pull.comments.splice(pull.comments.indexOf(summary()), 1)
  await start(PRICED)
  expect(costLine()).toContain(`${billed()} in total, plus other spend that is unknown.`)

  // As an earlier release left it, with a copy that a person has forged.
  pull.comment('mia', summary().body)
  for (const comment of [...pull.comments.slice(0, -1), ...pull.threads.flatMap(thread => thread.comments)])
    comment.body = comment.body.replace(/<!-- plumbline:spend.*\n|\n\n<sub>.*/g, '')
  await start({ effort: 'fast' })
  expect(costLine()).toBeUndefined()
  push()
  const cents = Math.round((await start(PRICED)).report.usage.cost! * 100)
  expect(costLine()).toContain(`${dollars(cents)} in total, plus other spend that is unknown.`)
})

test('the record stays small and exact, whichever old copies are merged into it', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 150, maxLength: 250 }), picks => {
      const copies = [mergeSpend([])]
      let nanodollars = 0
      for (const [index, pick] of picks.entries()) {
        const run = { id: digest(index, 10), at: 1.8e12 + index * 987_654 + (pick % 999), cost: pick / 1e9 }
        nanodollars += pick
        copies.push(mergeSpend([copies[pick % copies.length]!, { runs: [run, run] }, copies.at(-1)!]))
      }
      const spend = copies.at(-1)!
      expect(totalOf(spend)).toEqual({ known: nanodollars / 1e9, hasUnknown: false })
      expect(summaryWithSpend('', { spend, runCost: 1 }).length).toBeLessThan(MAX_SPEND_LENGTH)
    }),
    { seed: 1, numRuns: 5 },
  )
})
