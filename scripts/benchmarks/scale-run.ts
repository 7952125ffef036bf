// Runs the built command once, against a loopback model that reports nothing, and measures it.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import path from 'node:path'
import type { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { type SeenRequest, startModelServer } from '../../__tests__/support/model-server.ts'
import { GIT_ENV, type TestRepo } from '../../__tests__/support/repo.ts'
import { addedLines, finish } from '../../__tests__/support/scripted-reviewer.ts'
import type { Report } from '../../src/domain/report.ts'

export const CLI = path.join(import.meta.dirname, '..', '..', 'dist', 'cli.js')
export const NO_LIMITS = ['--token-budget', '1000000000', '--time-limit', '120']
export const PRINT_PEAK = `data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`
/** The shell's `times` also counts the git processes. */
export const TIMED = '"$@"; times >&3'

const tokensOf = (content: string) => countTokens(content, { disallowedSpecial: new Set() })
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0)
export const cpuSecondsIn = (times: string) =>
  sum([...times.matchAll(/(\d+)m([\d.]+)s/g)].map(([, m, s]) => Number(m) * 60 + Number(s)))

/** Whether the requests together show each line that git says was added. */
function showsEveryLine(requests: SeenRequest[], repo: TestRepo) {
  const shown = new Set(requests.flatMap(addedLines).map(({ path, line }) => `${line} ${path}`))
  const added = repo.git('diff', '--numstat', 'HEAD~', 'HEAD').split('\n')
  return shown.size === sum(added.map(row => Number.parseInt(row)))
}

export async function measure(node: string, repo: TestRepo) {
  let firstRequest: number | undefined
  const server = await startModelServer(request => {
    firstRequest ??= performance.now()
    return finish(request, [])
  })
  const command = [node, '--import', PRINT_PEAK, CLI, 'review', '--to', 'HEAD', '--format', 'json', ...NO_LIMITS]
  const start = performance.now()
  const child = spawn('sh', ['-c', TIMED, 'sh', ...command], {
    cwd: repo.dir,
    env: { ...GIT_ENV, HOME: '/nonexistent', PLUMBLINE_MODEL: 'quiet', PLUMBLINE_BASE_URL: server.url },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  })
  const outputs = Promise.all(child.stdio.slice(1).map(stream => text(stream as Readable)))
  await once(child, 'exit')
  const seconds = (performance.now() - start) / 1000
  const [stdout = '', stderr = '', times = ''] = await outputs
  await server.close()
  if (firstRequest === undefined || stdout === '') throw new Error(`The review failed: ${stderr}`)

  const { requests } = server
  const { status, files } = JSON.parse(stdout) as Report
  const prompts = requests.map(({ system, prompt, body }) => [JSON.stringify(body.tools), system, prompt].join('\n'))
  return {
    seconds,
    firstSeconds: (firstRequest - start) / 1000,
    cpuSeconds: cpuSecondsIn(times),
    megabytes: (Number(/^peak (\d+)$/m.exec(stderr)?.[1]) * 1024) / 1e6,
    requests: requests.length,
    isComplete:
      status === 'complete' && files.every(file => file.outcome === 'reviewed') && showsEveryLine(requests, repo),
    /** Equal digests mean that the model was shown the same. */
    digest: createHash('sha256').update(prompts.sort().join('\0')).digest('hex').slice(0, 8),
    promptTokens: () => sum(prompts.map(tokensOf)),
    diffTokens: () => tokensOf(repo.git('diff', 'HEAD~', 'HEAD')),
  }
}
