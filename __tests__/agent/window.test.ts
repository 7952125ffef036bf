import { expect, test } from 'vitest'
import { estimateTokens } from '../../src/domain/tokens.ts'
import { buggyFiles, call, changeOf, failures, numbered, reading, titles, toolResults } from '../support/change.ts'
import type { Script, SeenRequest } from '../support/model-server.ts'
import { finish, honestReviewer, passOf, plantedBugs } from '../support/scripted-reviewer.ts'

const WORDS = 'the quick brown fox jumps over the lazy dog and runs back home again'
const many = (count: number, name: (index: number) => string, text: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [name(i), text]))

test('each of the six tools is capped in lines and in bytes, and says when it cut', async () => {
  const wide = numbered(400, n => `wide ${n} ${'語'.repeat(300)}`)
  const change = changeOf(
    { ...buggyFiles(1), 'tall.lock': numbered(900, n => `t${n}`), 'wide.lock': wide },
    {
      'tall.txt': numbered(900, n => `tall ${n}`),
      'wide.txt': wide,
      'one-line.js': `var all=${'1+'.repeat(325_000)}1\nvar needle=${'1+'.repeat(2000)}1\n`,
      ...many(120, i => `short/${i}`, ''),
      ...many(60, i => `long/${'語'.repeat(70)}${i}`, ''),
    },
  )
  const flood = Array.from({ length: 200 }, (_, i) => ({
    path: `${'p'.repeat(200)}${i}`,
    message: 'Wrong.',
    severity: 'low',
  }))
  const cases: [name: string, input: object, lines: number | undefined, maxBytes: number][] = [
    ['file_read', { path: 'tall.txt' }, 500, 24_000],
    ['file_read', { path: 'wide.txt' }, undefined, 24_000],
    ['file_read', { path: 'one-line.js', end_line: 1 }, undefined, 2000],
    ['file_find', { query: 'short/' }, 100, 8000],
    ['file_find', { query: 'long/*' }, undefined, 8000],
    // One more, for the file's name.
    ['code_search', { pattern: '^tall' }, 101, 8000],
    ['code_search', { pattern: '^wide' }, undefined, 8000],
    ['code_search', { pattern: 'needle' }, undefined, 200],
    ['code_search', { pattern: 'a', paths: Array.from({ length: 999 }, () => 1) }, undefined, 1000],
    ['file_read_diff', { path: 'tall.lock' }, 500, 24_000],
    ['file_read_diff', { path: 'wide.lock' }, undefined, 24_000],
    ['code_comment', { findings: flood }, undefined, 2000],
    ['task_done', { findings: [...flood, ...flood.map(() => 'not a finding')] }, undefined, 2500],
  ]
  const calls = cases.map(([name, input]) => ({ name, arguments: input }))
  const { readings } = await change.review(reading(request => (request.turn === 1 ? { calls } : finish(request, []))))
  const results = toolResults(readings[1])
  for (const [index, [name, input, lines, maxBytes]] of cases.entries()) {
    const [result, label] = [results[index] ?? '', `${name} ${JSON.stringify(input).slice(0, 40)}`]
    expect.soft(result, label).toMatch(/\[(Cut|line cut)/)
    expect.soft(Buffer.byteLength(result), label).toBeLessThanOrEqual(maxBytes + 100)
    if (lines) expect.soft(result.split('\n').length - 1, label).toBe(lines)
  }
})

const WINDOW = { 'context-window': 20_000 }
const LIBRARY = { 'lib.txt': numbered(1500, n => `${n} ${WORDS}`) }

/** Hands in its finding, then reads on for some turns, so many times forty lines a turn. */
function reader(reads: number, turns: number): Script {
  let [turn, line] = [0, 1]
  const next = () => ({
    name: 'file_read',
    arguments: { path: 'lib.txt', start_line: line, end_line: (line += 40) - 1 },
  })
  return reading(request => {
    if (++turn === 1) return call('code_comment', { findings: plantedBugs(request) })
    return turn > turns ? finish(request, []) : { calls: Array.from({ length: reads }, next) }
  })
}

const shareOf = ({ system, body, prompt }: SeenRequest) =>
  estimateTokens(system + JSON.stringify(body.tools ?? []) + prompt) / WINDOW['context-window']
const isCompressed = (request: SeenRequest) => request.prompt.includes('<your_work_so_far>')

test('history is summarised in the background from 60% of the window, while the review goes on', async () => {
  const { report, requests, readings } = await changeOf(buggyFiles(1), LIBRARY).review(reader(1, 18), WINDOW)
  const first = readings.findIndex(isCompressed)
  const started = requests.findIndex(request => passOf(request) === 'compression')
  const lastSummarised = Math.max(...[...requests[started]!.prompt.matchAll(/^(\d+) \1 /gm)].map(([, n]) => Number(n)))
  const sentMeanwhile = readings.find(request => request.prompt.includes(`\n${lastSummarised} ${lastSummarised} `))!

  expect(isCompressed(sentMeanwhile)).toBe(false)
  expect(shareOf(sentMeanwhile)).toBeGreaterThan(0.55)
  expect(shareOf(sentMeanwhile)).toBeLessThan(0.66)
  expect(readings[first]?.prompt).toContain('Notes.')
  expect(readings[first]?.prompt).toContain('BUG n0')
  expect(shareOf(readings[first]!)).toBeLessThan(0.4)
  expect([report.status, titles(report)]).toEqual(['complete', ['Bug n0']])
})

test('past 80% nothing is sent until history is compressed, even if the summary fails', async () => {
  const change = changeOf(buggyFiles(1), LIBRARY)
  const scripts = [{ text: 'Notes.' }, { status: 400 }].map((summary): Script => {
    const script = reader(12, 4)
    return request => (passOf(request) === 'compression' ? summary : script(request))
  })
  for (const { report, requests, readings } of await change.reviewEach(scripts, WINDOW)) {
    expect(readings.some(isCompressed)).toBe(true)
    expect(Math.max(...requests.map(shareOf))).toBeLessThan(0.8)
    expect([report.status, titles(report)]).toEqual(['complete', ['Bug n0']])
  }
})

const TOO_LONG = { status: 400, body: { error: { code: 'context_length_exceeded', message: 'Too long.' } } }

test('a context-length error splits the bundle, or compresses what has been read, and tries again', async () => {
  const change = changeOf(buggyFiles(4), LIBRARY)
  const split = await change.review(
    reading(request => (plantedBugs(request).length > 1 ? TOO_LONG : honestReviewer(request))),
  )
  expect([split.report.status, split.report.findings.length]).toEqual(['complete', 4])

  // The refused turn is the last, so the call to finish has to outlive the compression.
  let turn = 0
  const { report, readings } = await change.review(
    reading(request => {
      if (++turn < 4) return call('file_read', { path: 'lib.txt' })
      return isCompressed(request) ? honestReviewer(request) : TOO_LONG
    }),
  )
  const finishInstruction = expect.stringMatching(/last turn\. Call task_done with your findings\.$/)
  expect(readings[3]?.messages.at(-1)).toEqual({ role: 'tool', text: finishInstruction })
  expect(readings[4]?.prompt).toEqual(finishInstruction)
  expect([report.status, report.findings.length]).toEqual(['complete', 4])
})

test('a prompt that the server reads only in part is split, and if that does not help its file is unfinished', async () => {
  const filler = numbered(250, n => `${n} ${WORDS}`)
  const counting =
    (most: number): Script =>
    request => ({
      ...honestReviewer(request),
      usage: { inputTokens: Math.min(most, Math.ceil(JSON.stringify(request.body).length / 4)) },
    })
  const change = changeOf(buggyFiles(1, filler))
  for (const { report, readings } of await change.reviewEach([2500, 4000, 4096].map(counting))) {
    expect([report.status, titles(report)]).toEqual(['complete', ['Bug n0']])
    expect(readings.some(({ prompt }) => prompt.includes(`250 ${WORDS}`) && !prompt.includes('BUG n0'))).toBe(true)
  }

  const { report } = await changeOf(buggyFiles(1), { 'AGENTS.md': filler }).review(counting(2500))
  expect(failures(report)).toEqual({ 'f0.txt': expect.stringContaining('`context-window`') })
  expect(titles(report)).toEqual(['Bug n0'])
})
