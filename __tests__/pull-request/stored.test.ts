// The files in stored/ were written by version 1 of each format. Never change them: add new ones beside them.
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { mergeReports, parseReport } from '../../src/app/merge.ts'
import { fingerprintOf } from '../../src/domain/fingerprint.ts'
import { pathId } from '../../src/domain/prior-review.ts'
import { readConversation } from '../../src/pull-request/conversation.ts'
import { readPriorReview } from '../../src/pull-request/dismissals/dismissals.ts'
import { secretScanner } from '../../src/secrets/scanner/scanner.ts'
import { inProcessScenario } from './in-process-scenario.ts'
import { bugIn } from './rewording-reviewer.ts'
import { idOf, summariesOn } from './visible-comments.ts'

const stored = (name: string) => fs.readFileSync(new URL(`stored/${name}`, import.meta.url), 'utf8')

test('a pull request with markers of version 1 is taken up where it was left', async () => {
  const { head, summary, review, threads } = JSON.parse(stored('pull-request-v1.json'))
  const { pull, github, run, connect, reword } = await inProcessScenario({ head })
  pull.comment(github.viewer, summary)
  for (const { path, line, comments } of threads) {
    const [first, ...replies] = comments
    const posted = pull.review(first.author, { body: review, comments: [{ path, line, body: first.body }] })
    for (const { author, body } of replies) pull.replyTo(posted.threads[0]!, author, body)
  }
  const { keys } = await readPriorReview(
    await readConversation(connect(), pull.number, 'default'),
    connect(),
    { login: pull.author, isBot: false },
    secretScanner([]),
  )
  expect(Object.keys(keys).sort()).toEqual(Object.keys(head).map(pathId).sort())

  reword()
  expect(await run()).toMatchObject({ open: ['name', 'sign'], fixed: ['rate'], dismissed: ['meant'] })
  expect([pull.threads.length, summariesOn(pull).length]).toEqual([threads.length, 1])
  expect(summary).toContain(`id \`${idOf(pull, 'name')}\``)
})

test('a report of version 1 opens, also with fields added later, and a newer version is refused', () => {
  const text = stored('report-v1.json')
  const open = (changes: object) =>
    parseReport({ path: 'r.json', text: JSON.stringify({ ...JSON.parse(text), ...changes }) })
  const report = mergeReports([open({ addedLater: true })])
  expect(report).toMatchObject(JSON.parse(text))
  expect(report.findings.map(({ title, state }) => `${bugIn(title)} ${state}`)).toEqual([
    'sign open',
    'meant dismissed',
    'rate fixed',
    'name open',
  ])
  expect(report.findings.map(fingerprintOf)).toEqual(report.findings.map(finding => finding.fingerprint))
  expect(() => open({ version: 2 })).toThrow('r.json was written by a newer Plumbline')
  expect(() => open({ files: 3 })).toThrow('r.json is not a Plumbline report (files:')
})
