import { expect, test } from 'vitest'
import {
  buggyFiles,
  call,
  changeOf,
  failures,
  FILE_BY_FILE,
  fileOf,
  numbered,
  reading,
  titles,
} from '../support/change.ts'
import type { Answer, SeenRequest } from '../support/model-server.ts'
import { claim, finish, honestReviewer, passOf, plantedBugs } from '../support/scripted-reviewer.ts'

const LIBRARY = { 'lib.txt': numbered(1300, n => `export const constant${n} = compute(${n})`) }
const read = (start_line: number, end_line: number) => call('file_read', { path: 'lib.txt', start_line, end_line })
const handIn = (findings: object[]) => call('code_comment', { findings })

const LOOPS: Record<string, (request: SeenRequest) => Answer> = {
  'the same call': () => read(1, 20),
  'two calls in turn': ({ turn }) => (turn % 2 ? read(1, 200) : read(1000, 1200)),
  'a range that grows by a line': ({ turn }) => read(1, 100 + turn),
  'a range that slides': ({ turn }) => read(turn * 5, 200 + turn * 5),
  'one line after another': ({ turn }) => read(turn, turn),
  'other spacing': ({ turn }) => call('file_read', `{"path":${' '.repeat(turn)}"lib.txt"}`),
  'searches that find nothing': ({ turn }) => call('code_search', { pattern: `absent${'x'.repeat(turn)}` }),
  'searches that find the same': ({ turn }) => call('code_search', { pattern: `constant77\\b|${'z'.repeat(turn)}` }),
  'files that do not exist': ({ turn }) => call('file_read', { path: `${'a'.repeat(turn)}.js` }),
  'tools that do not exist': ({ turn }) => call(`tool_${'a'.repeat(turn)}`, {}),
  'broken arguments': ({ turn }) => call('task_done', `{"findings": [${' '.repeat(turn)}`),
  'the same finding': request => handIn(plantedBugs(request)),
  'a finding reworded': request =>
    handIn(plantedBugs(request).map(bug => ({ ...bug, message: `It fails${', really'.repeat(request.turn)}.` }))),
  prose: () => ({ text: 'This all looks quite good to me.' }),
}

/** Says that every finding repeats the first. */
const allAlike = ({ prompt }: SeenRequest): Answer => ({
  text: JSON.stringify({
    matches: [...prompt.matchAll(/^(\d+)\. /gm)].map(([, id]) => ({ id, same_as: id === '1' ? 0 : 1 })),
  }),
})

test('a looping model costs at most six requests a bundle, and its review is not called complete', async () => {
  const runs = await changeOf(buggyFiles(1), LIBRARY).reviewEach(
    Object.values(LOOPS).map(
      loop => request => (passOf(request) === 'repeats' ? allAlike(request) : reading(loop)(request)),
    ),
  )
  for (const [index, name] of Object.keys(LOOPS).entries()) {
    const { report, readings } = runs[index]!
    expect.soft(readings.length, name).toBeLessThanOrEqual(6)
    expect.soft(failures(report), name).toEqual({ 'f0.txt': expect.stringMatching(/repeating itself|form asked for/) })
    expect.soft(titles(report), name).toEqual(name.includes('finding') ? ['Bug n0'] : [])
  }
})

test('a model that keeps learning is left to it, and at the limit of turns its findings are kept', async () => {
  const change = changeOf(buggyFiles(2), LIBRARY)
  const explorer = (request: SeenRequest) => {
    if (fileOf(request) === 'f1.txt') return honestReviewer(request)
    const isLast = request.messages.at(-1)?.text.includes('last turn')
    return isLast ? finish(request, plantedBugs(request)) : read(request.turn * 40, request.turn * 40 + 39)
  }
  const { report, readings } = await change.review(reading(explorer), FILE_BY_FILE)
  expect(readings.filter(request => fileOf(request) === 'f0.txt')).toHaveLength(30)
  expect(report.status).toBe('partial')
  expect(failures(report)).toEqual({ 'f0.txt': expect.stringContaining('limit of turns') })
  expect(titles(report)).toEqual(['Bug n0', 'Bug n1'])
})

const BUG = claim('f0.txt', 1, 'value = 0 # BUG n0', { title: 'Bug n0', message: 'It prints "</think>".' })
const JSON_ANSWER = JSON.stringify({ findings: [BUG] })

test('nearly valid answers lose no finding, and need a second try only if words stand beside them', async () => {
  const change = changeOf(buggyFiles(1))
  const { path, message, ...rest } = BUG
  const answers: Answer[] = [
    { text: `\`\`\`json\n${JSON_ANSWER}\n\`\`\`` },
    { text: `<think>Perhaps {"findings": []}?</think>${JSON_ANSWER}<|im_end|>` },
    { text: JSON.stringify({ name: 'task_done', arguments: { findings: [BUG] } }) },
    call('task_done', { findings: BUG }),
    call('task_done', BUG),
    call('task_done', { findings: JSON.stringify([BUG]) }),
    call('task_done', { findings: [{ ...rest, file: path, description: message, start_line: '1', end_line: null }] }),
  ]
  const withWords: Answer[] = [
    { text: `The call passes { retries: 3 }, so:\n${JSON_ANSWER}\nThat is all.` },
    { text: `${'\n'.repeat(200_000)}Here: ${JSON_ANSWER.replace(/}]}$/, '},]}')}` },
  ]
  const all = [...answers, ...withWords]
  const runs = await change.reviewEach(all.map(answer => reading(() => answer)))
  for (const [index, answer] of all.entries()) {
    const { report, readings } = runs[index]!
    const seen = [report.status, readings.length, report.findings.map(finding => finding.message)]
    expect
      .soft(seen, JSON.stringify(answer).slice(0, 99))
      .toEqual(['complete', withWords.includes(answer) ? 2 : 1, [message]])
  }
})

test('one unreadable finding costs no other, is sent back to the model, and does not vanish in silence', async () => {
  const { report, readings } = await changeOf(buggyFiles(1)).review(
    reading(request => finish(request, request.turn === 1 ? [BUG, { path: 'f0.txt', start_line: 1 }] : [])),
  )
  expect(readings[1]?.prompt).toContain('`message` is missing')
  expect(titles(report)).toEqual(['Bug n0'])
  expect(report.status).toBe('partial')
  expect(report.files).toMatchObject([{ outcome: 'failed', reason: expect.stringContaining('could not be read') }])
})

test('a reply that is cut off keeps its whole findings, and never counts as finished', async () => {
  const change = changeOf(buggyFiles(1))
  const cut = `${JSON_ANSWER.slice(0, -2)}, {"path": "f0.t`
  const scripts = [call('task_done', cut), { text: cut }].map(answer => reading(() => ({ ...answer, truncated: true })))
  for (const { report } of await change.reviewEach(scripts)) {
    expect(titles(report)).toEqual(['Bug n0'])
    expect(failures(report)).toEqual({ 'f0.txt': expect.stringContaining('`max-output-tokens`') })
  }
})

test('a server that yields no tool calls is noticed on the first bundle, and the review says so', async () => {
  const change = changeOf(buggyFiles(4))
  const refusal = { status: 400, body: { error: { message: '"auto" tool choice requires --enable-auto-tool-choice' } } }
  const servers = [
    { answer: refusal, wasted: 1, hint: 'Start vLLM with' },
    { answer: { text: 'Sure, I can help.' }, wasted: 2, hint: 'tool-calling set-up' },
  ]
  for (const { answer, wasted, hint } of servers) {
    const { report, requests } = await change.review(
      request => (request.tools.length > 0 ? answer : honestReviewer(request)),
      { ...FILE_BY_FILE, concurrency: 1 },
    )
    expect(requests.filter(request => request.tools.length > 0)).toHaveLength(wasted)
    expect([report.status, report.findings.length]).toEqual(['complete', 4])
    expect(report.notes.join()).toContain(hint)
  }
})

test('prose about one file does not cost the other files their tools', async () => {
  const { readings } = await changeOf(buggyFiles(3)).review(
    request => (fileOf(request) === 'f1.txt' && request.tools.length > 0 ? { text: 'Hm.' } : honestReviewer(request)),
    { ...FILE_BY_FILE, concurrency: 1 },
  )
  expect(readings.filter(request => request.tools.length === 0).map(fileOf)).toEqual(['f1.txt'])
  expect(fileOf(readings.at(-1)!)).toBe('f2.txt')
})

test('a review is complete only if each finding that could not be read has come again', async () => {
  const change = changeOf(buggyFiles(1))
  const pathless = { ...BUG, path: undefined }
  const other = { path: 'f0.txt', start_line: 2, quote: 'other', title: 'Other', message: 'Another one.' }
  const cases: [first: string | object, then: object[], isComplete: boolean][] = [
    ['{"findings": [{"path": "f0.txt", "mess', [], false],
    ['{"findings": [{"path": "f0.txt", "start_line": 1, "mess', [BUG], true],
    // Nothing tells which finding was lost, so a mild one may be another.
    ['{"findings": [{"path": "f0.txt", "mess', [BUG], false],
    ['{"findings": [{"path": "f0.txt", "mess', [{ ...BUG, severity: 'high' }], true],
    [{ findings: [pathless] }, [other], false],
    [{ findings: [pathless] }, [BUG], true],
    [{ findings: 'none' }, [], true],
  ]
  const runs = await change.reviewEach(
    cases.map(([first, then]) =>
      reading(request => (request.turn === 1 ? call('task_done', first) : finish(request, then))),
    ),
  )
  for (const [index, [first, then, isComplete]] of cases.entries()) {
    const { report } = runs[index]!
    expect.soft(report.status === 'complete', JSON.stringify([first, then])).toBe(isComplete)
  }
})
