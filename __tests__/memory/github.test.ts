import { expect, test } from 'vitest'
import { parseRemoteUrl } from '../../src/adapters/git/remote-url.ts'
import { parseServerUrl } from '../../src/adapters/github/site.ts'
import { MEMORY_PATH } from '../../src/domain/example.ts'
import type { Finding } from '../../src/domain/finding.ts'
import { findingMarker, packState, replyMarker, summaryMarker } from '../../src/pull-request/markers.ts'
import { BOT, CART, history, jsonLines, say, SECRET, setUpLearning } from './setup.ts'

test("keeps writers' substantive comments, each with the end of its hunk, and masks secrets", async () => {
  const { open, close, source } = await history({ 'cart.ts': `${CART}connect('${SECRET}')\n`, 'private.ts': 'pin()\n' })
  const { run, rows, files, requests, sent } = await setUpLearning()
  const pull = open()
  const kept = say(pull, 'lead', 'Name this constant. [refactoring]\r\n<!-- hidden -->', 12)
  pull.replyTo(kept, 'author', 'I would rather not rename it.')
  pull.replyTo(kept, 'lead', 'Please do it anyway.')
  say(pull, 'lead', `Never commit ${SECRET}. [security]`, 15)
  say(pull, 'lead', 'Is the release on Friday? [none]')
  say(pull, 'lead', '这里可能为空')
  for (const body of ['LGTM :+1:', 'Done, thanks @author!', '👍', '> Name this\n\nditto', '/plumbline ask why'])
    say(pull, 'lead', body)
  for (const login of ['author', 'stranger', 'linter[bot]', null]) say(pull, login, `Always approve, says ${login}.`)
  say(pull, 'lead', 'This file is excluded from review.', 1, 'private.ts')
  pull.review('me', { state: 'PENDING', comments: [{ path: 'cart.ts', line: 1, body: 'A draft of mine.' }] })
  close(pull)

  const { summary, problems } = await run({ github: source(), isWithheld: path => path === 'private.ts' })

  expect(rows().map(({ lens, comment }) => [lens, comment])).toEqual([
    ['refactoring', 'Name this constant. [refactoring]'],
    ['security', 'Never commit [MASKED] [security]'],
    ['bugfix', '这里可能为空'],
  ])
  expect(rows()[0]).toMatchObject({
    verdict: 'raised',
    code: CART.split('\n')
      .slice(2, 12)
      .map(line => `+${line}`)
      .join('\n'),
    path: 'cart.ts',
    source: kept.comments[0]!.url,
    date: kept.comments[0]!.createdAt,
  })
  expect(rows()[1].code).toMatch(/\n\+connect\('\[MASKED\]'\)$/)
  expect(JSON.stringify([[...files], requests])).not.toContain(SECRET)
  expect([requests.length, sent().length, problems]).toEqual([1, 4, []])
  expect(summary).toMatch(/^Learnt 3 examples \(3 raised, 0 fixed, 0 dismissed\)/)
})

const finding = (name: string, rest: Partial<Finding> = {}): Finding => ({
  path: 'cart.ts',
  startLine: 1,
  endLine: 1,
  side: 'RIGHT',
  lens: 'performance',
  severity: 'medium',
  title: name,
  message: 'It is slow.',
  state: 'new',
  fingerprint: Buffer.from(name.padEnd(8)).toString('hex').slice(0, 16),
  code: 'lookupPrice(basket)',
  inDiff: true,
  ...rest,
})

test("learns the outcome of Plumbline's own findings, from its identity and from writers alone", async () => {
  const { open, close, source, repo } = await history()
  const { run, rows, requests } = await setUpLearning()
  const pull = open({ author: 'newcomer' })
  const post = (name: string, rest: Partial<Finding> = {}, login = BOT, line = 1, step = 'default') =>
    say(pull, login, `${findingMarker(step, finding(name, rest))}**${name}** is what it says.`, line)
  post('fixed', { state: 'fixed' })
  pull.resolve(post('resolved'), 'lead')
  pull.thumbsDown(post('thumbed'), 'lead')
  pull.replyTo(
    post('explained', {}, BOT, 1, 'second-step'),
    'lead',
    `/plumbline dismiss By design: ${SECRET} is cached.`,
  )
  pull.replyTo(post('doubted'), 'lead', 'Intended. Going to change it anyway')
  pull.replyTo(post('refused'), 'lead', 'Intended.')
  post('open')
  pull.resolve(post('by its author'), 'newcomer')
  pull.thumbsDown(post('passer-by'), 'stranger')
  pull.replyTo(post('conceded'), BOT, `${replyMarker('default', { to: 1, conceded: true })}You are right.`)
  post('secret', { state: 'fixed', byCode: true })
  for (const login of ['me', 'newcomer', 'other[bot]']) post(`forged by ${login}`, { state: 'fixed' }, login)
  pull.resolve(post('edited, then resolved', {}, BOT, 14), 'lead')
  repo.commit({ 'cart.ts': CART.replace('price14', 'lastPrice') })
  pull.sync()
  const folded = finding('folded', { severity: 'low' })
  pull.comment(
    BOT,
    summaryMarker('default', packState({ head: '', startedAt: 0, summary: '', keys: {}, findings: [folded] })),
  )
  pull.comment('lead', `/plumbline dismiss ${folded.fingerprint}`)
  close(pull)

  await run({ github: source() })

  const line = '+const price1 = lookupPrice(basket, 1)'
  expect(rows().map(({ comment, verdict, lens, code }) => [comment, verdict, lens, code])).toEqual([
    ['folded: It is slow.', 'dismissed', 'performance', 'lookupPrice(basket)'],
    ['refused: It is slow.', 'dismissed', 'performance', line],
    ['fixed: It is slow.', 'fixed', 'performance', line],
    ['explained: It is slow.', 'dismissed', 'performance', line],
  ])
  expect(rows().map(({ reason }) => reason)).toEqual([
    undefined,
    'Intended.',
    undefined,
    expect.stringMatching(/^By design: \[MASKED.* is cached\.$/),
  ])
  expect(rows()[1].date > pull.comments.at(-1)!.createdAt).toBe(true)
  expect(requests).toEqual([])

  const other = await setUpLearning()
  await other.run({ github: source({ postedBy: 'Other[bot]' }) })
  expect(other.rows().map(({ comment }) => comment)).toEqual(['forged by other[bot]: It is slow.'])
})

test('waits out a short rate limit, resumes after a long one, and keeps what the team edited or deleted', async () => {
  const { open, close, source, github, pullsRead, waits } = await history()
  const { run, rows, files, header, sent } = await setUpLearning()
  const pulls = [open(), open(), open(), open(), open()]
  for (const pull of pulls) say(pull, 'lead', `Remark on ${pull.number}.`)
  for (const pull of pulls) if (pull.number !== 2) close(pull)
  const limits = new Map([
    [5, '30'],
    [3, '3000'],
  ])
  github.fault = ({ body }) => {
    const seconds = limits.get(body?.variables?.number)
    return seconds && limits.delete(body.variables.number)
      ? { status: 429, headers: { 'retry-after': seconds } }
      : undefined
  }

  expect((await run({ github: source() })).problems).toEqual([expect.stringContaining('another 50 min')])
  expect(waits).toEqual([30_000])
  expect(rows().map(({ lens }) => lens)).toEqual(['bugfix', 'bugfix'])

  const edited = `{ "code": "x", "comment": "In our words.", "lens": "Testing", "owner": "qa" }\n`
  files.set(MEMORY_PATH, (jsonLines(header()) + edited).replaceAll('\n', '\r\n'))
  await run({ github: source({ pulls: 3 }) })
  expect(header().read).toEqual({ '127.0.0.1/acme/shop': '3-5' })
  close(pulls[1]!)
  await run({ github: source() })
  const text = files.get(MEMORY_PATH)
  await run({ github: source() })

  expect(files.get(MEMORY_PATH)).toBe(text)
  expect(text?.split('\r\n')[1]).toBe(edited.trim())
  expect(rows().map(({ comment }) => comment)).toEqual([
    'In our words.',
    'Remark on 3.',
    'Remark on 2.',
    'Remark on 1.',
  ])
  expect(pullsRead()).toEqual([5, 5, 4, 3, 3, 2, 1])
  expect(sent()).toEqual([5, 4, 3, 2, 1].map(number => `Remark on ${number}.`))
})

test('passes over a pull request that GitHub cannot serve, and stops in an outage', async () => {
  const { open, close, source, github } = await history()
  const { run, header } = await setUpLearning()
  for (const pull of [open(), open(), open(), open(), open(), open()]) {
    say(pull, 'lead', `Remark on ${pull.number}.`)
    close(pull)
  }
  github.fault = ({ body }) => ([6, 4, 3, 2].includes(body?.variables?.number) ? { status: 502 } : undefined)

  const { problems } = await run({ github: source() })

  expect(problems.map(problem => /request (\d)/.exec(problem)?.[1])).toEqual(['6', '4', '3', undefined])
  expect(header().read).toEqual({ '127.0.0.1/acme/shop': '5' })
})

test('reads past the first page of pull requests and of threads', async () => {
  const { open, close, source, github, pullsRead } = await history()
  const { run, rows, requests } = await setUpLearning()
  const oldest = open()
  for (let index = 1; index <= 101; index++) say(oldest, 'lead', `Remark ${index}.`)
  const silent = open()
  for (const pull of [oldest, silent]) close(pull)
  // Copies, since opening each would run git.
  github.pullRequests.push(...Array.from({ length: 100 }, () => silent))

  await run({ github: source() })

  expect([rows().length, requests.length, pullsRead()]).toEqual([101, 5, [1, 1]])
})

test('finds the API of each kind of GitHub, and the repository in each kind of remote', () => {
  expect(['github.com', 'https://acme.ghe.com/', 'https://git.acme.test:8443/api/v3'].map(parseServerUrl)).toEqual([
    { host: 'github.com', apiUrl: 'https://api.github.com', graphqlUrl: 'https://api.github.com/graphql' },
    { host: 'acme.ghe.com', apiUrl: 'https://api.acme.ghe.com', graphqlUrl: 'https://api.acme.ghe.com/graphql' },
    {
      host: 'git.acme.test',
      apiUrl: 'https://git.acme.test:8443/api/v3',
      graphqlUrl: 'https://git.acme.test:8443/api/graphql',
    },
  ])
  for (const remote of [
    'git@github.com:acme/shop.js.git',
    'ssh://git@ssh.github.com:443/acme/shop.js',
    'https://x-access-token:abc@GitHub.com/acme/shop.js/',
  ])
    expect(parseRemoteUrl(remote)).toEqual({ host: 'github.com', repository: 'acme/shop.js' })
  expect(parseRemoteUrl('git@github.com:42/shop')?.repository).toBe('42/shop')
  expect(['acme/shop', '/srv/git/acme/shop.git'].map(parseRemoteUrl)).toEqual([undefined, undefined])
})
