import { Command } from 'commander'
import { vi } from 'vitest'
import type { Preview } from '../../src/app/preview.ts'
import { addReviewCommands } from '../../src/cli/review.ts'
import type { Report } from '../../src/domain/report.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import type { Script } from '../support/model-server.ts'
import { type Files, GIT_ENV, TestRepo } from '../support/repo.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'
import { temporaryFolder, withEmptyCache } from '../support/temporary.ts'

export type Env = Record<string, string | undefined>

/** Runs `work` as if it were a process of its own, and returns its output and exit code. One call at a time. */
export async function captured(work: () => Promise<unknown>) {
  const seen = { stdout: '', stderr: '' }
  const keep = (stream: keyof typeof seen, end: string) => (text: unknown) => !!(seen[stream] += String(text) + end)
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation(keep('stdout', '')),
    vi.spyOn(console, 'log').mockImplementation(keep('stdout', '\n')),
    vi.spyOn(console, 'error').mockImplementation(keep('stderr', '\n')),
  ]
  const listening = (['SIGINT', 'SIGTERM'] as const).map(signal => [signal, process.listeners(signal)] as const)
  try {
    await work()
    return { ...seen, code: Number(process.exitCode ?? 0) }
  } finally {
    process.exitCode = undefined
    for (const spy of spies) spy.mockRestore()
    for (const [signal, before] of listening)
      for (const listener of process.listeners(signal)) if (!before.includes(listener)) process.off(signal, listener)
  }
}

/** Runs a command without the cost of a process. What would end the process with an error rejects. */
export function plumbline(args: string[], env: Env = {}) {
  return withEmptyCache(cache => {
    const program = new Command().exitOverride()
    addReviewCommands(program, { ...GIT_ENV, HOME: '/nonexistent', ...cache, ...env })
    return captured(() => program.parseAsync(args, { from: 'user' }))
  })
}

/** One commit for each set of files. */
export function repoWith(...commits: Files[]) {
  const repo = new TestRepo(temporaryFolder())
  for (const files of commits) repo.commit(files)
  return repo
}

export function folderWith(files: Files) {
  const dir = temporaryFolder()
  TestRepo.prototype.write.call({ dir }, files)
  return dir
}

export const LAST_COMMIT = ['--to', 'HEAD']

export async function plan({ dir }: { dir: string }, args: string[] = [], env?: Env) {
  const preview: Preview = JSON.parse(
    (await plumbline(['plan', '--repo', dir, '--format', 'json', ...args], env)).stdout,
  )
  const each = <Value>(part: (file: Preview['files'][number]) => Value) =>
    Object.fromEntries(preview.files.map(file => [file.path, part(file)]))
  return {
    ...preview,
    paths: preview.files.map(file => file.path),
    fates: each(file => file.reason ?? file.outcome),
    rules: each(file => file.rules),
    bundlesOf: each(file => file.bundles),
  }
}

/** `sent` is every byte that reached the model. */
export async function review(
  { dir }: { dir: string },
  args: string[] = [],
  script: Script = honestReviewer,
  env?: Env,
) {
  const { url, requests } = await serverFor(script)
  const flags = ['--repo', dir, '--model', 'm', '--base-url', url, '--format', 'json']
  const result = await plumbline(['review', ...flags, ...args], env)
  return {
    ...result,
    requests,
    sent: requests.map(request => `${request.system}\n${request.prompt}`).join('\n'),
    get report(): Report {
      return JSON.parse(result.stdout)
    },
    get places() {
      return this.report.findings.map(({ path, startLine }) => `${path}:${startLine}`)
    },
  }
}

export const lines = (count: number, line = (index: number) => `const value${index} = compute(${index})`) =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('')
