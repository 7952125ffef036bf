import { expect, test } from 'vitest'
import { z } from 'zod'
import { ask } from '../../src/agent/ask.ts'
import type { Model, ModelReply } from '../../src/domain/model.ts'
import { call, changeOf, failures, FILE_BY_FILE, fileOf, reading, toolResults } from '../support/change.ts'
import type { Answer, Script } from '../support/model-server.ts'
import { claim, finish, passOf } from '../support/scripted-reviewer.ts'

const CODE = 'share = total / count'
const bugIn = (path: string, rest: object = {}) => claim(path, 1, CODE, { severity: 'high', ...rest })

/** Reviews one file for each script, and gives for each whether it finished and the severities found. */
async function outcomes(scripts: Record<string, Script>) {
  const paths = Object.keys(scripts)
  const change = changeOf(Object.fromEntries(paths.map(path => [path, `${CODE}\n`])))
  const reviewer = reading(request => scripts[fileOf(request)!]!(request))
  const { report, readings } = await change.review(
    request =>
      passOf(request) === 'prose'
        ? { text: JSON.stringify({ clean: /Looks good|It adds/.test(request.prompt) }) }
        : reviewer(request),
    FILE_BY_FILE,
  )
  const outcomeOf = (path: string) => {
    const severities = report.findings.filter(finding => finding.path === path).map(finding => finding.severity)
    return [path in failures(report) ? 'unfinished' : 'reviewed', ...severities].join(' ')
  }
  return { readings, byFile: Object.fromEntries(paths.map(path => [path, outcomeOf(path)])) }
}

const NO_ANSWERS: Record<string, Answer> = {
  'empty-object': call('task_done', {}),
  'no-arguments': call('task_done', ''),
  error: call('task_done', { error: 'I could not read the diff.' }),
  'error-and-list': call('task_done', { findings: [], error: 'I could not read the diff.' }),
  'summary-only': call('task_done', { summary: 'Line 1 divides by zero.' }),
  'null-list': call('task_done', { findings: null }),
  'prose-for-list': call('task_done', { findings: 'Line 1 divides by zero.' }),
  'dots-in-list': call('task_done', '{"findings": [...]}'),
  'comment-in-list': call('task_done', '{"findings": [/* line 1 divides by zero */]}'),
  draft: { text: '<think>The form is {"findings": []}.</think>Line 1 divides by zero.' },
  'draft-in-other-tags': { text: '[THINK]{"findings": []}[/THINK]Line 1 divides by zero.' },
  'only-a-draft': { text: '<think>{"findings": []}' },
  'code-block': { text: 'This is critical: the result is always\n```\n[]\n```' },
  'prose-and-list': { text: '第 1 行除以零。\n```json\n{"findings": []}\n```' },
}

test('what is no answer is asked for again, and then leaves its file unfinished', async () => {
  const scripts: Record<string, Script> = {}
  const expected: Record<string, string> = {}
  for (const [name, answer] of Object.entries(NO_ANSWERS)) {
    scripts[name] = () => answer
    expected[name] = 'unfinished'
    scripts[`${name}-mended`] = request => (request.turn === 1 ? answer : finish(request, [bugIn(fileOf(request)!)]))
    expected[`${name}-mended`] = 'reviewed high'
  }
  expect((await outcomes(scripts)).byFile).toEqual(expected)
})

test('a clean answer needs one request, and a second only if there is text beside the call', async () => {
  const { byFile, readings } = await outcomes({
    call: request => finish(request, []),
    fenced: () => ({ text: '<think>Nothing?</think>\n```json\n{"findings": []}\n```' }),
    chatty: request => ({ ...finish(request, []), text: 'Looks good.' }),
    told: request =>
      request.turn === 1
        ? { ...finish(request, []), text: 'Line 1 divides by zero.' }
        : finish(request, [bugIn('told')]),
    'quotes-code': request => ({
      ...finish(request, []),
      text: "It adds { path: '/a', title: 'A' } and severity: high.",
    }),
  })
  expect(byFile).toEqual({
    call: 'reviewed',
    fenced: 'reviewed',
    chatty: 'reviewed',
    told: 'reviewed high',
    'quotes-code': 'reviewed',
  })
  expect(
    readings
      .filter(({ turn }) => turn > 1)
      .map(fileOf)
      .sort(),
  ).toEqual(['chatty', 'quotes-code', 'told'])
})

test('a finding in an odd form is kept, or its file is unfinished', async () => {
  const thenNothing =
    (first: Answer): Script =>
    request =>
      request.turn === 1 ? first : finish(request, [])
  const { byFile } = await outcomes({
    chinese: request => finish(request, [bugIn('chinese', { severity: '严重' })]),
    blocking: thenNothing(call('task_done', { findings: [bugIn('blocking', { severity: 'Blocking' })] })),
    corrected: request => finish(request, [bugIn('corrected', { severity: request.turn === 1 ? 'nit' : 'low' })]),
    capitals: request => finish(request, [bugIn('capitals', { severity: ' Critical' })]),
    'key-twice': thenNothing(
      call('task_done', `{"findings": [${JSON.stringify(bugIn('key-twice'))}], "findings": []}`),
    ),
    yaml: thenNothing({ text: 'findings:\n- path: yaml\n  start_line: 1\n  severity: high' }),
  })
  expect(byFile).toEqual({
    chinese: 'unfinished high',
    blocking: 'unfinished high',
    corrected: 'reviewed low',
    capitals: 'reviewed critical',
    'key-twice': 'reviewed high',
    yaml: 'unfinished',
  })
})

test('going on without tools neither forgets what the model said nor excuses a model that has called them', async () => {
  const prose = { text: 'Line 1 divides by zero.' }
  const { byFile } = await outcomes({
    never: request =>
      request.tools.length > 0 ? prose : finish(request, request.prompt.includes(prose.text) ? [bugIn('never')] : []),
    once: request => {
      if (request.tools.length === 0) return finish(request, [])
      return request.turn === 1 ? call('file_read', { path: 'once' }) : prose
    },
  })
  expect(byFile).toEqual({ never: 'reviewed high', once: 'unfinished' })
})

test('searches that find nothing are no loop, but an answer that had to be forced is not a finished review', async () => {
  const names = 'legacyTotal OldCart parse_price TAX_RATE roundCents checkoutV1 Invoice refund shipping coupon'.split(
    ' ',
  )
  const searching =
    (count: number): Script =>
    request =>
      request.turn > count || request.prompt.includes('last turn')
        ? finish(request, [])
        : call('code_search', { pattern: names[request.turn - 1] })
  const { byFile, readings } = await outcomes({ some: searching(7), endless: searching(Infinity) })
  expect(byFile).toEqual({ some: 'reviewed', endless: 'unfinished' })
  expect(['some', 'endless'].map(path => readings.filter(request => fileOf(request) === path).length)).toEqual([8, 10])
  // Mistral refuses a user message after a tool result.
  expect(readings.flatMap(({ messages }) => messages.slice(1)).filter(({ role }) => role === 'user')).toEqual([])
})

test('a look-up says that nothing is there only if it looked where it was meant to', async () => {
  const cases: [name: string, input: object, result: RegExp][] = [
    ['code_search', { pattern: 'total', paths: '["src"]' }, /^src\/cart.js/],
    ['code_search', { pattern: 'total', paths: 'src' }, /^src\/cart.js/],
    ['code_search', { pattern: 'total', paths: 'src, lib' }, /^Error: no readable file matches/],
    ['code_search', { pattern: 'absent', paths: ['src', 'lib'] }, /^No match[^]*"lib"/],
    ['code_search', { pattern: 'total(items)' }, /^src\/cart.js/],
    ['code_search', { pattern: 'absent\\|items' }, /^src\/cart.js/],
    ['code_search', { pattern: '(absent|items' }, /^Error: that is no valid/],
    ['code_search', { pattern: 'absent' }, /^No match\.$/],
    ['file_find', { query: '["cart"]' }, /^src\/cart.js$/],
    ['file_find', { query: './src/ca' }, /^src\/cart.js$/],
    ['file_find', { query: '^src/.*' }, /^Error/],
  ]
  const calls = cases.map(([name, input]) => ({ name, arguments: input }))
  const { readings } = await changeOf({ 'a.txt': 'a\n' }, { 'src/cart.js': 'function total(items) {}\n' }).review(
    reading(request => (request.turn === 1 ? { calls } : finish(request, []))),
  )
  expect(toolResults(readings[1])).toEqual(cases.map(([, , result]) => expect.stringMatching(result)))
})

const REMOVE = '{"remove": [1]}'
const asking = (...replies: (Partial<ModelReply> & { text: string })[]) => {
  const model: Model = {
    async complete() {
      const { text, ...rest } = replies.shift()!
      return { message: { role: 'assistant', text, toolCalls: [] }, truncated: false, ...rest }
    },
  }
  return ask(model, 'Check.', 'Which?', z.object({ remove: z.array(z.number()) }))
}

test.each([
  [{ text: `<think>The form is ${REMOVE}.</think>All stand.` }, 'rejected'],
  [{ text: `The form is ${REMOVE}, but all stand.` }, 'rejected'],
  [{ text: `${REMOVE}\n{"remove": []}` }, 'rejected'],
  [{ text: REMOVE, truncated: true }, 'output-limit'],
])('the unclear verdict %j is asked for once more, and then fails', async (reply, kind) => {
  await expect(asking(reply, reply)).rejects.toMatchObject({ kind })
  expect(await asking(reply, { text: '```json\n{"remove": [2],}\n```' })).toEqual({ remove: [2] })
})

test('a verdict on a question that the server cut does not count', async () => {
  await expect(asking({ text: REMOVE, promptCut: true })).rejects.toMatchObject({ kind: 'context-length' })
})

test('prose that comes twice without a finding leaves the file unfinished, unless the model calls it clean', async () => {
  const text = `The count may be zero.\n${'More. '.repeat(100)}`
  const chatty = reading(request => ({ ...finish(request, []), text }))
  const judging =
    (verdict: string): Script =>
    request =>
      passOf(request) === 'prose' ? { text: verdict } : chatty(request)
  const runs = await changeOf({ 'a.txt': `${CODE}\n` }).reviewEach([
    judging('{"clean": false}'),
    judging('Hard to say.'),
    judging('{"clean": true}'),
    reading(request => ({ ...finish(request, []), text: request.turn === 1 ? text : '' })),
    reading(request => ({ ...finish(request, [bugIn('a.txt')]), text })),
  ])
  expect(runs.map(({ report }) => report.status)).toEqual(['failed', 'failed', 'complete', 'complete', 'complete'])
  expect(runs[0]!.report.reason).toMatch(/reported no finding.*: "The count may be zero\. More\./)
})
