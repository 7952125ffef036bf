import { expect, test } from 'vitest'
import { call, changeOf, failures, titles } from '../support/change.ts'
import type { Script, SeenRequest } from '../support/model-server.ts'
import { claim, finish, honestReviewer, passOf } from '../support/scripted-reviewer.ts'

const scripted =
  (passes: Partial<Record<ReturnType<typeof passOf>, Script>>): Script =>
  request =>
    (passes[passOf(request)] ?? honestReviewer)(request)
const json = (value: object) => () => ({ text: JSON.stringify(value) })
const inPass = (requests: SeenRequest[], pass: string) => requests.filter(request => passOf(request) === pass)

test('reflection sees only the diff and the findings, can only remove, and keeps everything when it fails', async () => {
  const change = changeOf({ 'a.txt': 'one # BUG first\ntwo # BUG second\n' }, { 'notes.txt': 'explored text\n' })
  const review: Script = request =>
    request.turn === 1 ? call('file_read', { path: 'notes.txt' }) : honestReviewer(request)
  const verdict = { remove: [{ id: 2, reason: 'It is fine.' }], findings: [claim('a.txt', 1, 'one')] }
  const { report, requests } = await change.review(scripted({ review, reflection: json(verdict) }))
  expect(titles(report)).toEqual(['Bug first'])
  expect(report.dropped).toMatchObject([{ title: 'Bug second', reason: 'Removed on reflection: It is fine.' }])
  expect(inPass(requests, 'review').at(-1)?.prompt).toContain('explored text')
  expect(inPass(requests, 'reflection')).toMatchObject([
    { turn: 1, tools: [], prompt: expect.not.stringContaining('explored') },
  ])

  const failed = await change.review(scripted({ reflection: () => ({ text: 'Remove them all.' }) }))
  expect(titles(failed.report)).toEqual(['Bug first', 'Bug second'])
  expect(failed.report.notes).toEqual([expect.stringContaining('Reflection failed')])
  expect(failed.report).toMatchObject({ status: 'complete', failedPasses: ['reflection'] })
})

test('`fast` offers no tools, and `paper` gives each file a conversation and adds no pass', async () => {
  const change = changeOf({ 'a.txt': 'one # BUG:high first\n', 'b.txt': 'two\n' })
  const fast = await change.review(honestReviewer, { effort: 'fast' })
  expect(fast.requests.map(request => [passOf(request), request.tools])).toEqual([
    ['review', []],
    ['reflection', []],
  ])
  const paper = await change.review(honestReviewer, { effort: 'paper' })
  expect(paper.requests.map(passOf).sort()).toEqual(['reflection', 'review', 'review'])
  expect(paper.readings[0]?.tools.sort()).toEqual([
    'code_comment',
    'code_search',
    'file_find',
    'file_read',
    'file_read_diff',
    'task_done',
  ])
  expect([titles(fast.report), titles(paper.report)]).toEqual([['Bug first'], ['Bug first']])
})

test('a finding beside the change is kept, and the graver of two identical findings stays', async () => {
  const old = 'one()\ntwo()\nthree()\n'
  const twice = ['high', 'critical'].map(severity => claim('a.js', 1, 'one()', { title: 'Too early', severity }))
  const { report } = await changeOf({ 'a.js': `${old}four()\n` }, { 'a.js': old }).review(
    scripted({ review: request => finish(request, twice) }),
  )
  expect(report.findings).toMatchObject([{ title: 'Too early', severity: 'critical' }])
})

test('code drops no finding for its words: only the model merges two, and the graver wording stays', async () => {
  const change = changeOf({ 'a.txt': 'pay(user, order)\n' })
  const about = (title: string, severity = 'medium', path = 'a.txt') =>
    claim(path, 1, path === 'a.txt' ? 'pay(user, order)' : '', { title, severity, message: `${title}, so it throws.` })
  const claims = [
    about('user may be null', 'low'),
    about('order may be null'),
    about('A guest has no account', 'critical'),
    about('Restoring a non-existent version'),
    about('No migration', 'high', 'migrations/2.sql'),
  ]
  const review: Script = request => finish(request, passOf(request) === 'review' ? claims : [])
  expect((await change.review(scripted({ review }))).report).toMatchObject({ findings: { length: 5 }, dropped: [] })

  const repeats: Script = ({ prompt }) => {
    const ids = ['user may', 'A guest'].map(title =>
      Number(new RegExp(`^(\\d+)\\. \\S+ ${title}`, 'm').exec(prompt)![1]),
    )
    return json({ matches: [{ id: Math.max(...ids), same_as: Math.min(...ids) }] })()
  }
  const { report } = await change.review(scripted({ review, repeats }))
  expect(report.findings[0]).toMatchObject({ severity: 'critical', message: 'A guest has no account, so it throws.' })
  expect(report.dropped).toMatchObject([{ title: 'user may be null', reason: 'Duplicate of: A guest has no account' }])
})

test('a run that ends during a pass keeps its findings, and leaves their files unfinished', async () => {
  const change = changeOf({ 'a.txt': 'one # BUG:high first\n', 'b.txt': 'two\n' })
  const costly: Script = request => ({ ...honestReviewer(request), usage: { inputTokens: 1500, outputTokens: 99_000 } })
  const { report } = await change.review(scripted({ review: costly }), { 'token-budget': 100_000 })
  expect([report.status, titles(report), report.failedPasses]).toEqual(['partial', ['Bug first'], ['reflection']])
  expect(failures(report)).toEqual({ 'a.txt': expect.stringContaining('`token-budget`') })
})

test('`standard` shows a long changed function whole, and `fast` does not', async () => {
  const source = (last: string) =>
    `function long() {\n${Array.from({ length: 900 }, (_, step) => `  step(${step}, total)\n`).join('')}  ${last}\n}\n`
  const change = changeOf({ 'a.js': source('finish(2)') }, { 'a.js': source('finish(1)') })
  const stepsShown = async (effort: 'standard' | 'fast') =>
    (await change.review(honestReviewer, { effort })).readings[0]!.prompt.match(/step\(/g)!.length
  expect(await stepsShown('standard')).toBe(900)
  expect(await stepsShown('fast')).toBeLessThan(50)
})

test("a possible secret, which is folded away, does not stand in for the model's grave finding", async () => {
  const grave = claim('a.py', 1, 'login(', { lens: 'security', severity: 'high', title: 'Password sent in the clear' })
  const { report } = await changeOf({ 'a.py': 'login("http://shop", password="k3v9x2m8q1z7")\n' }).review(
    scripted({ review: request => finish(request, [grave]) }),
  )
  expect(titles(report)).toEqual(['Password sent in the clear', 'Possible secret added: password or token'])
})

test('a removed name is not called unused while excluded files may use it', async () => {
  const base = { 'rates.js': 'function oldRate() {\n  return 1\n}\nstart()\n', 'legacy/use.js': 'oldRate()\n' }
  const change = changeOf({ 'rates.js': 'start()\n' }, base)
  expect((await change.review(honestReviewer)).readings[0]?.prompt).toContain('1 line mentions it')
  expect((await change.review(honestReviewer, { exclude: ['legacy/**'] })).readings[0]?.prompt).not.toContain('no line')
})
