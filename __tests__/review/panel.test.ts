import { expect, test } from 'vitest'
import { LENSES } from '../../src/domain/finding.ts'
import { changeOf, titles } from '../support/change.ts'
import type { Script, SeenRequest } from '../support/model-server.ts'
import { claim, finish, honestReviewer, passOf } from '../support/scripted-reviewer.ts'

const DEEP = {
  effort: 'deep',
  models: Object.fromEntries([...LENSES, 'critic'].map(modelRole => [modelRole, `for-${modelRole}`])),
} as const
const seatOf = (request: SeenRequest): string => request.body.model.replace('for-', '')

const CODE = { 'a.js': '// Finds users\nfor (const id of ids) db.query(`select ${id}`)\nconsole.log(ids)\n' }
const SAYS: Record<string, object[]> = {
  bugfix: [claim('a.js', 2, 'db.query(', { title: 'Quoting', message: 'A quote breaks it.' })],
  security: [
    claim('a.js', 2, 'db.query(', { title: 'Injection', message: 'Callers can run any SQL.', lens: 'security' }),
  ],
  logging: [
    claim('a.js', 3, 'console.log(ids)', {
      title: 'Leftover',
      message: 'Remove it.',
      lens: 'logging',
      severity: 'low',
    }),
  ],
}
const panel =
  (critic: Script): Script =>
  request => {
    if (passOf(request) === 'critic') return critic(request)
    return passOf(request) === 'review' ? finish(request, SAYS[seatOf(request)] ?? []) : honestReviewer(request)
  }

test('each lens has its own model and shares a prefix, and the critic selects without knowing the lens', async () => {
  const { report, requests, readings } = await changeOf(CODE).review(
    panel(({ prompt }) => {
      const idOf = (title: string) => Number(new RegExp(`^(\\d+)\\. \\S+ ${title}`, 'm').exec(prompt)?.[1])
      const select = [{ id: idOf('Injection'), severity: 'critical' }]
      return { text: JSON.stringify({ select, reject: [{ id: idOf('Quoting'), reason: 'Same issue.' }] }) }
    }),
    DEEP,
  )
  expect(report.findings).toMatchObject([{ title: 'Injection', severity: 'critical' }, { title: 'Leftover' }])
  expect(report.dropped).toMatchObject([{ title: 'Quoting', reason: 'Not selected by the critic: Same issue.' }])

  expect(readings.map(seatOf).sort()).toEqual(LENSES.toSorted())
  const prefix = ({ body, system, prompt }: SeenRequest) =>
    JSON.stringify(body.tools) + system + prompt.split('</diff>')[0]
  expect(new Set(readings.map(prefix)).size).toBe(1)
  const [critic] = requests.filter(request => passOf(request) === 'critic')
  expect(seatOf(critic!)).toBe('critic')
  expect(critic?.prompt).not.toMatch(/security|logging|bugfix/)
})

test('only documents are spared some lenses', async () => {
  const { readings } = await changeOf({ 'guide.md': 'Run the query.\n' }).review(honestReviewer, DEEP)
  expect(readings.map(seatOf).sort()).toEqual(['bugfix', 'documentation', 'security'])
})

test("a failed commentator makes the review incomplete, and neither it nor a failed critic loses the others' findings", async () => {
  const script = panel(() => ({ text: 'Hard to say.' }))
  const { report } = await changeOf(CODE).review(
    request => (seatOf(request) === 'bugfix' ? { status: 400 } : script(request)),
    DEEP,
  )
  expect(report.status).toBe('partial')
  expect(titles(report)).toEqual(['Injection', 'Leftover'])
  expect(report.notes).toEqual([expect.stringContaining('The critic failed')])
})

test.each(['requirements.txt', 'tests/ping.py'])('%s gets every lens, whatever words it holds', async path => {
  const { readings } = await changeOf({ [path]: 'x = y\n' }).review(honestReviewer, DEEP)
  expect(readings.map(seatOf).sort()).toEqual(LENSES.toSorted())
})

test('the critic cannot lower a severity, merge a grave finding into a mild one, or remove on an unclear verdict', async () => {
  const change = changeOf(CODE)
  const found = [
    claim('a.js', 2, 'db.query(', { title: 'Grave', message: 'Callers can run any SQL.', severity: 'high' }),
    claim('a.js', 3, 'console.log(ids)', { title: 'Mild', message: 'Remove it.', severity: 'low' }),
  ]
  const cases: [verdict: (grave: number, mild: number) => object, kept: string[]][] = [
    [grave => ({ select: [{ id: grave, severity: 'low' }] }), ['high Grave', 'low Mild']],
    [(grave, mild) => ({ select: [{ id: mild }], reject: [{ id: grave, same_as: mild }] }), ['high Grave']],
    [grave => ({ select: [{ id: grave }], reject: [{ id: grave }] }), ['high Grave', 'low Mild']],
    [() => ({ select: [], reject: [{ id: 0 }, { id: 1 }] }), ['high Grave', 'low Mild']],
  ]
  for (const [verdict, kept] of cases) {
    const { report } = await change.review(request => {
      const idOf = (title: string) => Number(new RegExp(`^(\\d+)\\. \\S+ ${title}`, 'm').exec(request.prompt)?.[1])
      if (passOf(request) === 'critic') return { text: JSON.stringify(verdict(idOf('Grave'), idOf('Mild'))) }
      const isBugfix = passOf(request) === 'review' && seatOf(request) === 'bugfix'
      return isBugfix ? finish(request, found) : honestReviewer(request)
    }, DEEP)
    expect.soft(report.findings.map(({ severity, title }) => `${severity} ${title}`)).toEqual(kept)
  }
})
