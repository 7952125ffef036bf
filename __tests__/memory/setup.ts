import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { connectGitHub } from '../../src/adapters/github/forge.ts'
import { connectHistory } from '../../src/adapters/github/history.ts'
import { learn, type LearnOptions } from '../../src/app/learn.ts'
import { resolveSettings, type Settings } from '../../src/config/settings.ts'
import { MEMORY_PATH } from '../../src/domain/example.ts'
import { MemoryStore } from '../../src/memory/learn/store.ts'
import { secretScanner } from '../../src/secrets/scanner/scanner.ts'
import { closeDated, openDated } from '../support/github/history.ts'
import type { PullRequest } from '../support/github/pull-request.ts'
import type { Login } from '../support/github/records.ts'
import { startGitHub } from '../support/github/server.ts'
import { served } from '../support/model-server-fixture.ts'
import type { Script, SeenRequest } from '../support/model-server.ts'
import { type Files, TestRepo } from '../support/repo.ts'
import { temporaryFolder } from '../support/temporary.ts'

export const BOT = 'github-actions[bot]'
export const SECRET = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_')
export const SAMPLE = fs.readFileSync(path.join(import.meta.dirname, 'fixtures', 'memory-v1.jsonl'), 'utf8')

export const jsonLines = (...rows: object[]) => rows.map(row => `${JSON.stringify(row)}\n`).join('')

export const rowsIn = (text = '') =>
  text
    .split('\n')
    .filter(line => line.trim())
    .map(line => JSON.parse(line))

/** Sorts by a `[lens]` in the comment, and takes the rest for bugs. */
export const sorter = ({ prompt }: SeenRequest) => ({
  text: JSON.stringify({
    sorted: rowsIn(prompt).map(({ id, comment }) => ({ id, lens: /\[([a-z]+)\]/.exec(comment)?.[1] ?? 'bugfix' })),
  }),
})

/** The command in this process, with files in a map and a loopback model. */
export async function setUpLearning(script: Script = sorter) {
  const files = new Map<string, string>()
  const { model, requests, url } = await served(script)
  const run = (options: Partial<LearnOptions>, settings: Partial<Settings> = {}) =>
    learn(
      {
        memory: new MemoryStore(MEMORY_PATH, {
          read: name => files.get(name),
          write: (name, text) => files.set(name, text),
        }),
        datasets: [],
        github: undefined,
        model,
        scan: secretScanner([]),
        isWithheld: () => false,
        signal: new AbortController().signal,
        log: () => undefined,
        ...options,
      },
      resolveSettings(settings),
    )
  return {
    files,
    run,
    requests,
    url,
    header: () => rowsIn(files.get(MEMORY_PATH))[0],
    rows: () => rowsIn(files.get(MEMORY_PATH)).slice(1),
    sent: () => requests.flatMap(({ prompt }) => rowsIn(prompt).map(({ comment }) => comment)),
  }
}

export const CART = Array.from({ length: 14 }, (_, i) => `const price${i + 1} = lookupPrice(basket, ${i + 1})\n`).join(
  '',
)

/** A GitHub where `lead` and `author` can write, seen with the token of `me`. */
export async function history(head: Files = { 'cart.ts': CART }) {
  const folder = temporaryFolder()
  const repo = new TestRepo(path.join(folder, 'acme', 'shop'))
  repo.commit({ 'README.md': 'A shop.\n' })
  repo.git('switch', '-qc', 'feature')
  repo.commit(head)
  const github = await startGitHub({ repo, viewer: 'me' })
  onTestFinished(async () => {
    await github.close()
    expect(github.violations).toEqual([])
  })
  for (const login of ['lead', 'author', 'me']) github.writers.add(login)
  const waits: number[] = []
  const options = {
    token: github.token,
    repository: github.repository,
    apiUrl: github.env.GITHUB_API_URL,
    graphqlUrl: github.env.GITHUB_GRAPHQL_URL,
    sleep: async (ms: number) => void waits.push(ms),
  }
  return {
    folder,
    repo,
    github,
    waits,
    source: (rest: object = {}) => ({
      name: '127.0.0.1/acme/shop',
      history: connectHistory(options),
      forge: connectGitHub(options),
      postedBy: BOT,
      pulls: 1000,
      ...rest,
    }),
    open: (rest: object = {}) => openDated(github, { head: 'feature', ...rest }),
    close: (pull: PullRequest) => closeDated(github, pull),
    pullsRead: () =>
      github.requests
        .filter(({ operation }) => operation === 'graphql/PastPullRequest')
        .map(({ body }) => body.variables.number),
  }
}

export const say = (pull: PullRequest, login: Login, body: string, line = 1, file = 'cart.ts') =>
  pull.review(login, { comments: [{ path: file, line, body }] }).threads[0]!
