import { expect, test } from 'vitest'
import { NO_MEMORY } from '../../../src/domain/example.ts'
import type { Model } from '../../../src/domain/model.ts'
import type { Report } from '../../../src/domain/report.ts'
import { commentatorCorpus, criticCorpus } from '../../../src/lab/train/corpora.ts'
import { parseDataset } from '../../../src/memory/dataset.ts'
import { deliberate, Undecided } from '../../../src/review/readers/revagent.ts'
import { changeOf } from '../../support/change.ts'
import { serverFor } from '../../support/model-server-fixture.ts'
import { TestRepo } from '../../support/repo.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { runInProcess } from '../in-process.ts'
import { jsonLines, modelsByRole } from './samples.ts'

const COMMENTS: Record<string, string> = { bugfix: 'This is off by one.', refactoring: 'Name this value.' }

test('each role gets its own model and the prompts of training, and what the critic rejects is dropped', async () => {
  const repo = new TestRepo(temporaryFolder())
  repo.commit({
    'last.py': 'def last(xs):\n    return xs[-1]\n',
    'fine.py': 'size = 1\n',
    'close.py': 'f = open(p)\nf.close()\nprint(p)\n',
    'spaced.py': 'a = 1\nb = 2\n',
  })
  repo.write({
    'last.py': 'def last(xs):\n    return xs[len(xs)]\n',
    'fine.py': 'size = 2\n',
    'close.py': 'f = open(p)\nprint(p)\n',
    'spaced.py': 'a = 1\n\nb = 2\n',
  })
  const { url, requests } = await serverFor(({ body, prompt }) => ({
    text:
      body.model === 'critic' ? (prompt.includes('size') ? 'none' : 'bugfix') : (COMMENTS[body.model] ?? 'No comment.'),
  }))
  const flags = [
    '--effort',
    'revagent',
    '--base-url',
    url,
    '--model',
    'base',
    '--models',
    modelsByRole,
    '--format',
    'json',
  ]
  const { code, stdout } = await runInProcess(['review', ...flags], { cwd: repo.dir })

  const report: Report = JSON.parse(stdout)
  expect([code, report.status, requests.length]).toEqual([0, 'complete', 18])
  expect(report.findings).toMatchObject([
    { path: 'close.py', side: 'LEFT', startLine: 2, lens: 'bugfix', inDiff: true },
    { path: 'last.py', side: 'RIGHT', startLine: 2, message: COMMENTS.bugfix, inDiff: true },
  ])
  expect(report.dropped.map(({ path, lens, reason }) => `${path} ${lens}: ${reason}`).sort()).toEqual(
    ['close.py refactoring', 'fine.py bugfix', 'fine.py refactoring', 'last.py refactoring'].map(
      which => `${which}: Not selected by the critic.`,
    ),
  )

  const text = jsonLines([
    { code: repo.git('diff', 'last.py').replace(/^[^@]*/, ''), comment: COMMENTS.bugfix, category: 'bugfix' },
    { code: '+x = 86400', comment: COMMENTS.refactoring, category: 'refactoring' },
  ])
  const rows = parseDataset({ path: 'reviews.jsonl', text })
  const served = (model: string) =>
    requests
      .filter(one => one.body.model === model)
      .map(({ system, prompt }) => ({ system, user: prompt, answer: expect.any(String) }))
  expect(served('bugfix')).toContainEqual(commentatorCorpus('bugfix', rows)[0])
  expect(served('critic')).toContainEqual(criticCorpus(rows, rows)[0])
})

function panel(replies: Record<string, string | Error>) {
  const model: Model = {
    async complete({ modelRole = '' }) {
      const text = { ...COMMENTS, ...replies }[modelRole] ?? 'No comment.'
      if (text instanceof Error) throw text
      return { message: { role: 'assistant', text, toolCalls: [] }, truncated: false }
    },
  }
  return deliberate({ model, memory: NO_MEMORY, language: 'English' }, '+x = 1')
}

test.each([
  ['**Bugfix**', 'bugfix'],
  ['<think>bugfix?</think>\nrefactoring', 'refactoring'],
  ['"Name this value"', 'refactoring'],
  ['None.', undefined],
  ['No comment.', undefined],
])('reads the verdict %j', async (critic, category) => {
  const { selected, failure } = await panel({ critic })
  expect([selected?.category, failure]).toEqual([category, undefined])
})

test('tells declining from a comment that speaks of comments', async () => {
  const { candidates } = await panel({
    testing: 'No comment. But no test covers zero.',
    logging: 'Comment: "No comments"',
    documentation: 'No comment explains this.',
    critic: 'none',
  })
  expect(candidates.map(({ category }) => category)).toEqual(['refactoring', 'bugfix', 'testing', 'documentation'])
})

test.each(['None of the others matter: bugfix.', 'Not refactoring.', ''])('%j is no verdict', async critic => {
  expect(await panel({ critic })).toMatchObject({ selected: undefined, failure: expect.any(Undecided) })
})

test.each(['', '<think>Line 1 is wrong.</think>', 'Comment:'])('the reply %j is not "no comment"', async logging => {
  expect((await panel({ logging, critic: 'none' })).failure).toMatchObject({ kind: 'rejected' })
})

test('without a verdict, the comments are kept and the file is unfinished', async () => {
  const { report } = await changeOf({ 'a.py': 'x = 1\n' }).review(
    ({ system }) => ({
      text: system.includes('bugfix') ? 'Off by one.' : system.includes('Choose') ? 'Hm.' : 'No comment.',
    }),
    { effort: 'revagent' },
  )
  expect(report).toMatchObject({ findings: [{ message: 'Off by one.' }], files: [{ outcome: 'failed' }] })
})

test('a failed commentator or an undecided critic is a failure, and costs no other comment', async () => {
  const failure = new Error('down')
  expect(await panel({ logging: failure, critic: 'bugfix' })).toMatchObject({
    selected: { category: 'bugfix' },
    failure,
  })
  const undecided = await panel({ critic: 'They are all good.' })
  expect([undecided.failure, undecided.candidates.length]).toEqual([expect.any(Undecided), 2])
})

test.each(['<think>Let me look at', '<think>hm</think>'])(
  'the cut-off reply %j is no comment and no silence',
  async text => {
    const { report } = await changeOf({ 'a.py': 'x = 1\n' }).review(() => ({ text, truncated: true }), {
      effort: 'revagent',
    })
    expect(report).toMatchObject({
      status: 'failed',
      findings: [],
      reason: expect.stringContaining('max-output-tokens'),
    })
  },
)

test('a deleted file, which no commentator reads, is listed as skipped', async () => {
  const { report } = await changeOf({ 'README.md': null }).review(() => ({ text: 'Unused.' }), { effort: 'revagent' })
  expect(report.files).toMatchObject([{ outcome: 'skipped', reason: 'deleted' }])
})
