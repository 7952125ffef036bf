import { expect } from 'vitest'
import type { Files } from '../support/repo.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { addedLines, claim, finish, passOf } from '../support/scripted-reviewer.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { classifyingReplies } from './refusals.ts'
import { filler, lines } from './visible-comments.ts'

type Stage = Awaited<ReturnType<typeof inProcessScenario>>

function afterMerge({ repo, pull, run }: Stage, files: Files) {
  repo.git('checkout', '-q', 'main')
  repo.commit(files)
  repo.git('checkout', '-q', 'feature')
  repo.git('merge', '-q', '--no-edit', 'main')
  pull.sync()
  return run()
}

const reviewedIn = ({ report }: Awaited<ReturnType<Stage['run']>>) =>
  report.files.filter(({ outcome }) => outcome === 'reviewed').map(({ path }) => path)

testOnBothForges('a file is reviewed again when a path or a settings key that it names goes away', async forge => {
  const template = lines('<p>Thanks.</p>')
  const scenario = await inProcessScenario({
    forge,
    base: { 'views/order-mail.html': template, 'app.conf': lines('retries=3') },
    head: { 'mail.js': lines("render('order-mail')"), 'retry.js': lines("setting('retries')"), 'c.js': 'f(order)\n' },
  })
  await scenario.run()
  const renamed = await scenario.run({ 'views/order-mail.html': null, 'views/receipt.html': template })
  expect(reviewedIn(renamed)).toEqual(['mail.js', 'views/receipt.html'])
  expect(reviewedIn(await afterMerge(scenario, { 'app.conf': lines('attempts=3') }))).toEqual(['retry.js'])
})

testOnBothForges(
  'an unreadable file and a merge into a changed lockfile cost nothing, but an edit to the lockfile does',
  async forge => {
    const lock = (first: number, last: number) => lines(`a ${first}`, ...filler(30), `z ${last}`)
    const scenario = await inProcessScenario({
      forge,
      base: { 'yarn.lock': lock(1, 1) },
      head: { 'cart.js': lines('f() // BUG sign'), 'yarn.lock': lock(2, 1), 'x.py': 'a\0\0\x01b\0' },
    })
    await scenario.run()
    expect(await scenario.run()).toMatchObject({ requests: 0, report: { status: 'partial' } })
    expect(await afterMerge(scenario, { 'yarn.lock': lock(1, 2) })).toMatchObject({ requests: 0, open: ['sign'] })
    expect(await scenario.run({ 'yarn.lock': lock(3, 2) })).toMatchObject({ requests: 1, open: ['sign'] })
  },
)

testOnBothForges('a finding in a file that is now excluded reaches no model', async forge => {
  const { run, start, scenario, pull, reviewer } = await inProcessScenario({
    forge,
    head: { 'private/a.js': lines('charge() // BUG'), 'b.js': lines('function charge() {}') },
  })
  scenario.script = classifyingReplies([], request => {
    if (passOf(request) !== 'review') return reviewer(request)
    const flagged = addedLines(request).filter(({ text }) => text.includes('BUG'))
    const words = (path: string) => ({ title: `Bad «${path[0]}»`, message: 'See `charge` in b.js.' })
    return finish(
      request,
      flagged.map(({ path, line, text }) => claim(path, line, text, words(path))),
    )
  })
  await run()
  const [seen, exclude] = [scenario.model.requests.length, ['private/**']]
  pull.replyTo(pull.threads[0]!, 'mia', 'Why?')
  const pushed = await run({ 'b.js': lines('function charge() {}', 'x() // BUG') }, { exclude })
  expect(pushed.open).toEqual(['b', 'p'])

  scenario.script = classifyingReplies([], () => ({ text: 'Because.' }))
  const author = { login: 'mia', isBot: false }
  const threadStartId = pull.threads[0]!.comments[0]!.id
  await start({ exclude }, { trigger: { id: 9001, body: '/plumbline ask why?', author } })
  await start({ exclude }, { trigger: { id: 9002, body: 'And here?', author, threadStartId } })
  expect(pull.comments.at(-1)?.body).toContain('Because.')
  expect(pull.threads[0]!.comments.at(-1)?.body).toContain('now excluded')
  expect(scenario.model.requests.slice(seen).filter(({ prompt }) => prompt.includes('«p»'))).toEqual([])
})
