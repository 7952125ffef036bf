import fs from 'node:fs'
import path from 'node:path'
import { Command } from 'commander'
import { expect, test } from 'vitest'
import { gitHubSource } from '../../src/cli/learn.ts'
import { addOtherCommands } from '../../src/cli/other-commands.ts'
import { UsageError } from '../../src/domain/errors.ts'
import { MEMORY_PATH } from '../../src/domain/example.ts'
import { captured } from '../cli/in-process.ts'
import { runInProcess } from '../lab/in-process.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import { GIT_ENV } from '../support/repo.ts'
import { runCli } from '../support/run.ts'
import { finish } from '../support/scripted-reviewer.ts'
import { CART, history, rowsIn, say, SECRET, sorter } from './setup.ts'

test('learns from the remote, and writes a dataset in which bench shows a pull request only earlier comments', async () => {
  const { open, close, github, repo, folder } = await history({ 'cart.ts': CART, 'private.ts': 'pin()\n' })
  const pulls = ['Alpha', 'Beta', 'Gamma'].map(title => {
    const pull = open({ title, body: `Uses ${SECRET} now` })
    say(pull, 'lead', `${title} remark. [performance]`, 2)
    return pull
  })
  const [reviewed, last] = [repo.git('rev-parse', 'HEAD'), pulls[2]!]
  say(last, 'lead', 'About an excluded file.', 1, 'private.ts')
  repo.commit({ 'cart.ts': `${CART}settle()\n` })
  last.sync()
  say(last, 'lead', 'On a later commit.', 15)
  pulls.forEach(close)
  repo.git('remote', 'add', 'origin', `${github.url}/acme/shop.git`)
  repo.write({ '.github/plumbline.yml': 'exclude: private.ts\n' })
  const model = await serverFor(request =>
    request.system.includes('"sorted"') ? sorter(request) : finish(request, []),
  )
  const env = {
    GITHUB_SERVER_URL: github.url,
    GH_TOKEN: github.token,
    PLUMBLINE_MODEL: 'm',
    PLUMBLINE_BASE_URL: model.url,
  }
  const read = (name: string) => fs.readFileSync(path.join(repo.dir, name), 'utf8')

  const learnt = await runCli(['learn', '--bench-dataset', 'pulls.json'], { cwd: repo.dir, env })

  expect(learnt).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/holds 4\.\npulls.json holds 3 pull requests/),
  })
  expect(rowsIn(read(MEMORY_PATH))[0]).toEqual({
    plumbline: 'memory',
    version: 1,
    read: { '127.0.0.1/acme/shop': '1-3' },
  })
  expect(JSON.parse(read('pulls.json'))[0]).toEqual({
    githubPrUrl: `${github.url}/acme/shop/pull/3`,
    createdAt: expect.stringMatching(/^2026-/),
    title: 'Gamma',
    description: 'Uses [MASKED] now',
    source_commit: last.baseSha,
    target_commit: reviewed,
    comments: [
      {
        note: 'Gamma remark. [performance]',
        path: 'cart.ts',
        side: 'right',
        from_line: 2,
        to_line: 2,
        category: 'Performance',
      },
    ],
  })

  model.requests.length = 0
  const flags = ['--repos', folder, '--steps', 'review', '--effort', 'fast', '--memory', MEMORY_PATH]
  expect(await runInProcess(['bench', 'pulls.json', ...flags], { cwd: repo.dir, env })).toMatchObject({ code: 0 })
  const shown = model.requests.map(({ prompt }) => [
    /<intent>\n(\w+)/.exec(prompt)?.[1],
    prompt.match(/\w+(?= remark\.)|On a later commit/g)?.sort() ?? [],
  ])
  expect(Object.fromEntries(shown)).toEqual({ Alpha: [], Beta: ['Alpha'], Gamma: ['Alpha', 'Beta'] })
})

test('a token that may not see who can write gets one line, and the pull request stays unread', async () => {
  const { open, close, github, repo } = await history()
  const pull = open()
  say(pull, 'lead', 'A remark.')
  close(pull)
  github.fault = ({ path }) =>
    path.endsWith('/permission') ? { status: 403, body: { message: 'Must have push access' } } : undefined

  const args = ['learn', '--repo', repo.dir, '--github', 'acme/shop', '--github-url', github.url]
  const program = new Command()
  await addOtherCommands(program, { ...GIT_ENV, GITHUB_TOKEN: github.token })
  const error = await program.parseAsync(args, { from: 'user' }).catch(error => error)

  expect(error).toBeInstanceOf(UsageError)
  expect(error.message).toMatch(/push access"\. Check .* write access to it\.$/)
  expect(fs.existsSync(path.join(repo.dir, MEMORY_PATH))).toBe(false)
})

test('says so if there is no comment to make a dataset of', async () => {
  const { github, repo, folder } = await history()
  const args = ['learn', '--repo', repo.dir, '--github', 'acme/shop', '--github-url', github.url]
  const program = new Command()
  await addOtherCommands(program, { ...GIT_ENV, GITHUB_TOKEN: github.token }, 'learn')
  const run = () => program.parseAsync([...args, '--bench-dataset', path.join(folder, 'pulls.json')], { from: 'user' })
  await expect(captured(run)).rejects.toThrow("The memory has no reviewer's comment from 127.0.0.1/acme/shop")
})

test('the token goes to no host that only a remote names', () => {
  const flags = { pulls: 1, postedBy: '', githubUrl: 'http://127.0.0.1' }
  const from =
    (remote?: string, env: object = { GH_TOKEN: 't' }) =>
    () =>
      gitHubSource(flags, remote, { ...env }, new AbortController().signal)
  expect(from('https://me:hunter2@lab.test/acme/shop.git')).toThrow(/^The repository is on lab.test, not 127.0.0.1\./)
  expect(from()).toThrow('--github owner/name')
  expect(from('git@127.0.0.1:acme/shop', {})).toThrow('GITHUB_TOKEN')
})
