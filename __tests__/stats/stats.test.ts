import { Command } from 'commander'
import { expect, onTestFinished, test } from 'vitest'
import { addStatsCommand } from '../../src/cli/stats.ts'
import { type Finding, LENSES, SEVERITIES } from '../../src/domain/finding.ts'
import { digest } from '../../src/domain/fingerprint.ts'
import { emptyReport } from '../../src/domain/report.ts'
import { findingMarker, withSpendMarker } from '../../src/pull-request/markers.ts'
import { encodeState } from '../../src/pull-request/state.ts'
import type { Stats } from '../../src/report/stats/tally.ts'
import { captured, repoWith } from '../cli/in-process.ts'
import { openDated } from '../support/github/history.ts'
import type { PullRequest } from '../support/github/pull-request.ts'
import { startGitHub } from '../support/github/server.ts'
import { GIT_ENV } from '../support/repo.ts'

const BOT = 'github-actions[bot]'

const finding = (id: unknown, rest: Partial<Finding> = {}): Finding => ({
  path: 'src/a.ts',
  startLine: 1,
  endLine: 1,
  side: 'RIGHT',
  lens: 'bugfix',
  severity: 'high',
  title: 'Wrong',
  message: 'It is wrong.',
  state: 'open',
  fingerprint: digest(id),
  code: '',
  inDiff: true,
  ...rest,
})

/** Posts a summary. Without a cost it is as an earlier release wrote it. */
function summarise(
  pull: PullRequest,
  findings: Finding[],
  { cost = NaN, name = 'default', by = BOT, report = {} } = {},
) {
  const { marker, continuations } = encodeState({ ...emptyReport('skipped', ''), ...report, findings }, name, {
    startedAt: 1,
  })
  pull.comment(by, cost >= 0 ? withSpendMarker(marker, { runs: [{ id: 'run', at: 1, cost }] }) : marker)
  for (const body of continuations) pull.comment(by, body)
  return continuations.length
}

const postInline = (pull: PullRequest, posted: Finding) =>
  pull.review(BOT, { comments: [{ path: posted.path, line: 1, body: findingMarker('default', posted) }] }).threads[0]!

/** The token is that of `eve`, a person. */
async function site() {
  const repo = repoWith()
  const github = await startGitHub({ repo, viewer: 'eve' })
  onTestFinished(github.close)
  github.writers.add('mia')
  repo.git('remote', 'add', 'origin', `${github.url}/${github.repository}.git`)
  const run = (...args: string[]) => {
    const program = new Command().exitOverride()
    addStatsCommand(program, { ...GIT_ENV, ...github.env, GITHUB_TOKEN: github.token })
    return captured(() => program.parseAsync(['stats', '--repo', repo.dir, ...args], { from: 'user' }))
  }
  return {
    github,
    run,
    open: (month = 1) => openDated(github, { head: 'x', withoutCommits: true }, `2026-0${month}-15T00:00:00Z`),
    json: async (...args: string[]): Promise<Stats> => JSON.parse((await run('--format', 'json', ...args)).stdout),
  }
}

test('500 pull requests give what was planted, in few calls and through a rate limit', async () => {
  const { github, open, json } = await site()
  const planted: (Finding & { month: string; outcome: string })[] = []
  for (let index = 0; index < 500; index++) {
    const month = 1 + Math.floor(index / 100)
    const pull = open(month)
    pull.merged = index % 3 > 0
    if (index % 50 === 0) summarise(pull, [finding('forged')], { cost: 99, by: 'eve' })
    if (index % 10 === 9) continue
    const own = finding(index, { severity: SEVERITIES[index % 4], lens: LENSES[index % 7], rule: `r${index % 3}.md` })
    const kind = index % 5
    if (kind === 0) own.state = 'fixed'
    summarise(pull, [own], { cost: month === 1 && index < 50 ? NaN : 0.25 })
    // Each of these comes after the last run. The last two kinds are only in the summary.
    if (kind === 1) pull.thumbsDown(postInline(pull, own), 'mia')
    if (kind === 2) pull.replyTo(postInline(pull, own), 'stranger', '/plumbline dismiss')
    if (kind === 3) pull.comment('mia', `/plumbline dismiss ${own.fingerprint}`)
    const standing = pull.merged ? 'mergedWhileOpen' : 'notMerged'
    planted.push({
      ...own,
      month: `2026-0${month}`,
      outcome: ['fixed', 'dismissed', standing, 'dismissed', standing][kind]!,
    })
  }
  const limit = {
    status: 200,
    headers: { 'retry-after': '0' },
    body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] },
  }
  github.fault = () => ([9, 10].includes(github.requests.length) ? limit : undefined)

  const stats = await json()
  const groups = { month: stats.byMonth, severity: stats.bySeverity, lens: stats.byLens, rule: stats.byRule }
  for (const [key, rows] of Object.entries(groups)) {
    const expected: Record<string, Record<string, number>> = {}
    for (const each of planted) {
      const row = (expected[each[key as 'month']] ??= {
        findings: 0,
        fixed: 0,
        dismissed: 0,
        mergedWhileOpen: 0,
        notMerged: 0,
      })
      for (const column of ['findings', each.outcome]) row[column]!++
    }
    expect(Object.fromEntries(rows.map(row => [row.name, row]))).toMatchObject(expected)
  }
  expect(stats).toMatchObject({ complete: true, pullRequestsRead: 500, total: { pullRequests: 450, findings: 450 } })
  expect(stats.byMonth.map(month => month.cost)).toEqual([undefined, 22.5, 22.5, 22.5, 22.5])
  expect(stats.total).not.toHaveProperty('cost')
  expect(stats.total.knownCost).toBe(405 * 0.25)
  // The token's owner, 25 pages, two people's access, and the two that were refused.
  expect(github.requests).toHaveLength(30)
  expect(github.violations).toEqual([])
})

test('long states and conversations, named steps and other accounts are read', async () => {
  const { open, json } = await site()
  const pull = open()
  for (let index = 0; index < 55; index++) pull.comment('mia', 'Hello.')
  const many = Array.from({ length: 600 }, (_, index) => finding(index, { message: digest(index, 64) }))
  expect(summarise(pull, many, { cost: 1 })).toBeGreaterThan(0)
  for (const each of many.slice(0, 25)) pull.resolve(postInline(pull, each), 'mia')
  summarise(pull, [finding('other')], { cost: 2, name: 'security' })
  summarise(open(2), [finding('app')], { cost: 4, by: 'acme[bot]' })

  const usual = await json()
  expect(usual.total).toMatchObject({ pullRequests: 1, findings: 601, dismissed: 25, cost: 3 })
  expect(usual.notes).toEqual([expect.stringMatching(/acme\[bot\].*--posted-by/)])
  expect((await json('--posted-by', 'acme[bot]', '--since', '2026-02-01')).total).toMatchObject({
    findings: 1,
    cost: 4,
  })
})

test('the rules and folders that are mostly dismissed are named, as text', async () => {
  const { github, open, run, json } = await site()
  const pull = open()
  const noisy = [1, 2, 3, 4].map(id =>
    finding(id, { path: `src/gen/v${id}/a.ts`, rule: 'a|@b\n::x.md', state: 'dismissed' }),
  )
  summarise(pull, [...noisy, finding(5, { state: 'fixed', rule: 'good.md' })], { cost: 0.5 })
  for (const each of noisy) pull.replyTo(postInline(pull, each), 'mia', '/plumbline dismiss')

  const { stdout } = await run()
  expect(stdout).toContain('It reported 5 findings, with 1 (20%) fixed. That is an estimated $0.50 for each one fixed.')
  expect(stdout).toMatch(/Mostly dismissed folder.*\nsrc\/gen\/ +4 +0 \(0%\) +4 \(100%\).*\n$/)
  expect((await run('--format', 'markdown')).stdout).toMatch(
    /Mostly dismissed rule.*\n.*\n\| `a\\\|@b ::x.md` \| 4 \|.*\n\n/,
  )

  github.fault = ({ path }) => (path.endsWith('/permission') ? { status: 403 } : undefined)
  expect(await json()).toMatchObject({ total: { dismissed: 4 }, notes: [expect.stringContaining('write access')] })
})

test('a dismissal still counts once its author has left, but not once it is taken back', async () => {
  const { open, json } = await site()
  const pull = open()
  const dismissedBy = (login: string) =>
    finding(login, { state: 'dismissed', dismissedBy: 'maintainer', dismissal: { login, how: 'command' } })
  summarise(pull, [dismissedBy('left'), dismissedBy('mia')])
  pull.replyTo(postInline(pull, finding('left')), 'left', '/plumbline dismiss')
  expect((await json()).total).toMatchObject({ dismissed: 1, notMerged: 1 })
})

test('with `dismiss-by: others`, what only the author dismissed was merged while open', async () => {
  const { github, open, json } = await site()
  const pull = open()
  pull.merged = true
  github.writers.add(pull.author)
  summarise(pull, [finding(pull.author), finding('mia')], { report: { dismissBy: 'others' } })
  for (const login of [pull.author, 'mia']) pull.replyTo(postInline(pull, finding(login)), login, '/plumbline dismiss')
  expect((await json()).total).toMatchObject({ dismissed: 1, mergedWhileOpen: 1 })
})

test('if the forge stops answering midway, what was read is printed as incomplete', async () => {
  const { github, open, run } = await site()
  for (let index = 0; index < 25; index++) summarise(open(), [finding(index)])
  github.fault = ({ body }) =>
    body?.variables?.after ? { status: 429, headers: { 'retry-after': '9000' } } : undefined
  expect(await run()).toMatchObject({ code: 3, stdout: expect.stringMatching(/20 of 20[^]*incomplete[^]*unknown/) })
})
