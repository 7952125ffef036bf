import { type ChildProcess, spawn } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { parse } from 'yaml'
import type { Report } from '../../src/domain/report.ts'
import { GIT_ENV } from './repo.ts'
import { withEmptyCache } from './temporary.ts'

export const ROOT = path.join(import.meta.dirname, '..', '..')

/** Tests run what users run. While working on the source, PLUMBLINE_TEST_SOURCE=1 spares the rebuild. */
const ENTRY = process.env.PLUMBLINE_TEST_SOURCE
  ? { cli: 'src/cli/main.ts', action: 'src/action/main.ts' }
  : { cli: 'dist/cli.js', action: 'dist/index.js' }

export const CLI = path.join(ROOT, ENTRY.cli)

/** Node keeps compiled code here, so that each spawned command does not compile it again. */
const NODE_COMPILE_CACHE = path.join(os.tmpdir(), 'plumbline-test-compile-cache')

export interface RunOptions {
  cwd?: string
  /** All that the process gets, besides a PATH, git's identity and Node's compile cache. */
  env?: Record<string, string | undefined>
  /** For sending signals. */
  onSpawn?: (child: ChildProcess) => void
}

async function run(entry: string, args: string[], { cwd, env, onSpawn }: RunOptions) {
  const child = spawn(process.execPath, [path.join(ROOT, entry), ...args], {
    cwd,
    env: { ...GIT_ENV, HOME: '/nonexistent', NODE_COMPILE_CACHE, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  onSpawn?.(child)
  const exited = new Promise<number | null>(resolve => child.on('close', resolve))
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), exited])
  return { code, stdout, stderr }
}

export const runCli = (args: string[], options: RunOptions = {}) =>
  withEmptyCache(cache => run(ENTRY.cli, args, { ...options, env: { ...cache, ...options.env } }))

export interface ActionOptions extends Omit<RunOptions, 'cwd'> {
  workspace: string
  /** An empty folder, which stands for the runner's own. */
  temp: string
  eventName: string
  event: object
  inputs: Record<string, string | number | boolean | undefined>
}

/** Runs the Action as the runner does. `env` should hold the loopback GitHub's variables. */
export async function runAction({ workspace, temp, eventName, event, inputs, env, onSpawn }: ActionOptions) {
  const declared = parse(fs.readFileSync(path.join(ROOT, 'action.yml'), 'utf8')).inputs
  const unknown = Object.keys(inputs).filter(name => !(name in declared))
  if (unknown.length > 0) throw new Error(`action.yml has no input ${unknown.join(', ')}`)
  const file = (name: string, content = '') => {
    fs.writeFileSync(path.join(temp, name), content)
    return path.join(temp, name)
  }
  const runner = {
    GITHUB_ACTIONS: 'true',
    GITHUB_RUN_ID: '1',
    GITHUB_WORKSPACE: workspace,
    GITHUB_EVENT_NAME: eventName,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(event)),
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary.md'),
    RUNNER_TEMP: temp,
  }
  const given = Object.entries(inputs).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, String(value ?? '')])
  const result = await run(ENTRY.action, [], {
    cwd: workspace,
    env: { ...runner, ...Object.fromEntries(given), ...env },
    onSpawn,
  })
  const written = fs.readFileSync(runner.GITHUB_OUTPUT, 'utf8').matchAll(/^([\w-]+)<<(\S+)\n([^]*?)\n\2$/gm)
  const outputs: Record<string, string> = Object.fromEntries([...written].map(([, name, , value]) => [name, value]))
  const json = (name: string) => JSON.parse(fs.readFileSync(outputs[name]!, 'utf8'))
  return {
    ...result,
    outputs,
    /** The lines that the runner obeys, other than masks. */
    commands: `${result.stdout}\n${result.stderr}`.match(/^[^\S\n]*::(?!add-mask::).*|^.*##\[.*/gm) ?? [],
    jobSummary: fs.readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8'),
    report: (): Report => json('report-file'),
    sarif: () => json('sarif-file'),
  }
}
