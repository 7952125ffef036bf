import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { buggyFiles, call, changeOf, FILE_BY_FILE, numbered, reading, toolResults } from '../support/change.ts'
import type { SeenRequest } from '../support/model-server.ts'
import { honestReviewer, passOf } from '../support/scripted-reviewer.ts'

const BASE = {
  'lib.js': numbered(400, n => `export const price${n} = amount => amount * ${n}`),
  'cart.js': 'export function total(items) {\n  return 0\n}\n',
}
const HEAD = {
  ...buggyFiles(30),
  'cart.js':
    "import { price7 } from './lib.js'\nexport function total(items) {\n  return price7(items) // BUG:high sum\n}\n",
}

const explorer = reading(request => {
  if (request.turn > 3) return { ...honestReviewer(request), usage: { cachedTokens: 100 } }
  const range = { path: 'lib.js', start_line: request.turn * 50, end_line: request.turn * 50 + 40 }
  const search = { name: 'code_search', arguments: { pattern: `price${request.turn}` } }
  return { calls: [search, { name: 'file_read', arguments: range }] }
})

test('the same input gives byte-identical requests, in whatever folder and order they are made', async () => {
  const bodiesOf = async (delay: (index: number) => number) => {
    let index = 0
    const script = (request: SeenRequest) => sleep(delay(index++)).then(() => explorer(request))
    const { requests } = await changeOf(HEAD, BASE).review(script)
    expect(new Set(requests.map(passOf))).toEqual(new Set(['review', 'reflection']))
    return requests.map(request => JSON.stringify(request.body)).sort()
  }
  expect(await bodiesOf(index => (index === 0 ? 300 : 0))).toEqual(await bodiesOf(index => (index === 1 ? 300 : 0)))
})

const marksIn = (value: unknown) => JSON.stringify(value).split('"cache_control"').length - 1
const unmarked = (value: unknown) =>
  JSON.stringify(value, (key, inner) => (key === 'cache_control' ? undefined : inner))

test("Claude's cache gets a prefix that only grows, the panel's shared part, and never more than four marks", async () => {
  const change = changeOf({ 'cart.js': HEAD['cart.js'] }, BASE)
  const { report, requests, readings } = await change.review(explorer, { protocol: 'anthropic', effort: 'deep' })
  expect(Math.max(...requests.map(request => marksIn(request.body)))).toBe(4)

  const openings = readings.filter(request => request.turn === 1)
  const shared = openings.map(({ body }) => JSON.stringify([body.tools, body.system, body.messages[0].content[0]]))
  expect(openings.length).toBeGreaterThan(1)
  expect([...new Set(shared)].map(prefix => [marksIn(JSON.parse(prefix)), prefix.includes('BUG')])).toEqual([[2, true]])

  const prefixOf = ({ body }: SeenRequest, length?: number) =>
    unmarked([body.tools, body.system, body.messages.slice(0, length)])
  for (const request of readings.filter(({ turn }) => turn > 1)) {
    expect(readings.map(earlier => prefixOf(earlier))).toContain(prefixOf(request, -2))
    expect(marksIn(request.body.messages.at(-1).content.at(-1))).toBe(1)
  }
  // Nothing follows a reflection, so writing it to the cache would only cost more.
  expect(marksIn(requests.find(request => passOf(request) === 'reflection')?.body.messages)).toBe(0)
  expect(report.usage.cachedTokens).toBe(100 * openings.length)
})

test('a line that is cut in the middle of a character is still valid text for the server', async () => {
  const change = changeOf(buggyFiles(1), { 'faces.txt': `${'😀'.repeat(1500)}\nx${'😀'.repeat(1500)}\n` })
  const { readings } = await change.review(
    reading(request => (request.turn === 1 ? call('file_read', { path: 'faces.txt' }) : honestReviewer(request))),
    FILE_BY_FILE,
  )
  const [result = ''] = toolResults(readings[1])
  expect([result.includes('😀'), result.isWellFormed()]).toEqual([true, true])
})
