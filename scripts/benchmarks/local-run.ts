// Runs the built command with a cache, against a loopback model that looks something up and reports each TODO.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { text } from 'node:stream/consumers'
import type { Answer, SeenRequest } from '../../__tests__/support/model-server.ts'
import { GIT_ENV } from '../../__tests__/support/repo.ts'
import { addedLines, claim, finish, honestReviewer, passOf } from '../../__tests__/support/scripted-reviewer.ts'
import type { Report } from '../../src/domain/report.ts'
import { CLI, NO_LIMITS } from './scale-run.ts'

export function todoReviewer(request: SeenRequest): Answer {
  const pass = passOf(request)
  if (pass === 'recheck') {
    const verdicts = [...request.prompt.matchAll(/^(\d+)\. \S+ Wrong result/gm)].map(([, id]) => ({
      id: Number(id),
      fixed: false,
    }))
    return { text: JSON.stringify({ verdicts }) }
  }
  if (pass !== 'review') return honestReviewer(request)
  const lines = addedLines(request)
  const name = /\b[a-z]+[A-Z]\w{8,}/.exec(lines.map(line => line.text).join('\n'))?.[0]
  if (request.turn === 1 && name) return { calls: [{ name: 'code_search', arguments: { pattern: name } }] }
  const todos = lines.filter(line => line.text.includes('TODO'))
  return finish(
    request,
    todos.map(({ path, line, text }) => claim(path, line, text)),
  )
}

interface Setup {
  dir: string
  cache: string
  url: string
}

const TICKS_PER_SECOND = 100

/** Reads Linux's /proc, which also works for a process that is about to be killed. The CPU time includes git's. */
function usageOf({ pid }: ChildProcess) {
  const peak = /^VmHWM:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
  const ticks = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ').slice(11, 15)
  const cpu = ticks.reduce((sum, each) => sum + Number(each), 0) / TICKS_PER_SECOND
  return peak ? { cpu, megabytes: Math.round((Number(peak) * 1024) / 1e6) } : undefined
}

export function startReview({ dir, cache, url }: Setup, args: string[]) {
  const start = performance.now()
  // In a process group of its own, so that a signal reaches git too, as Ctrl-C does.
  const child = spawn(process.execPath, [CLI, 'review', '--format', 'json', ...NO_LIMITS, ...args], {
    cwd: dir,
    detached: true,
    env: {
      ...GIT_ENV,
      HOME: dir,
      TMPDIR: cache,
      PLUMBLINE_MODEL: 'scripted',
      PLUMBLINE_BASE_URL: url,
      PLUMBLINE_CACHE: cache,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  let usage = { cpu: 0, megabytes: 0 }
  const watch = setInterval(() => (usage = usageOf(child) ?? usage), 20)
  child.on('exit', () => clearInterval(watch))
  const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]).then(([stdout, stderr]) => ({
    report: stdout ? (JSON.parse(stdout) as Report) : undefined,
    stderr,
    seconds: Number(((performance.now() - start) / 1000).toFixed(2)),
    ...usage,
  }))
  return { done, send: (signal: NodeJS.Signals) => process.kill(-child.pid!, signal) }
}
