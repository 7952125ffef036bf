import { planReview } from '../../src/app/plan-review.ts'
import { reviewChange } from '../../src/app/review-change.ts'
import { withLocalChange } from '../../src/cli/local/change.ts'
import type { Settings } from '../../src/config/settings.ts'
import type { Report } from '../../src/domain/report.ts'
import { servicesFor } from '../../src/shell/wiring.ts'
import { KEY, serverFor } from './model-server-fixture.ts'
import type { Answer, Script, SeenRequest } from './model-server.ts'
import { type Files, GIT_ENV, TestRepo } from './repo.ts'
import { addedLines, honestReviewer, passOf } from './scripted-reviewer.ts'
import { temporaryFolder } from './temporary.ts'

/** A committed change that can be reviewed in this process, with a loopback model. */
export function changeOf(head: Files, base: Files = {}) {
  const repo = new TestRepo(temporaryFolder())
  repo.commit({ 'README.md': 'A shop.\n', ...base })
  repo.commit(head)

  /** Reads and plans the change once, which is most of the cost, and then reviews it afresh with each script. */
  async function reviewEach(scripts: Script[], given: Partial<Settings> = {}) {
    let current: Script
    const server = await serverFor(request => current(request), { apiKey: KEY })
    const env = { ...GIT_ENV, HOME: '/nonexistent' }
    return withLocalChange(
      { repo: repo.dir, from: 'HEAD~1', to: 'HEAD' },
      { model: 'm', 'base-url': server.url, 'api-key': KEY, ...given },
      env,
      async (source, settings) => {
        const plan = await planReview(source, settings)
        const runs = []
        for (current of scripts) {
          const start = server.requests.length
          const report = await reviewChange(plan, settings, servicesFor(settings, env))
          const requests = server.requests.slice(start)
          runs.push({ report, requests, readings: requests.filter(request => passOf(request) === 'review') })
        }
        return runs
      },
    )
  }
  return {
    repo,
    reviewEach,
    review: async (script: Script, given?: Partial<Settings>) => (await reviewEach([script], given))[0]!,
  }
}

/** Files `f0.txt`, `f1.txt` and so on, with one planted bug each. */
export const buggyFiles = (count: number, filler = ''): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}.txt`, `value = ${i} # BUG n${i}\n${filler}`]))

/** `paper` gives each file a conversation of its own. */
export const FILE_BY_FILE = { effort: 'paper' } as const

export const fileOf = (request: SeenRequest) => addedLines(request)[0]?.path

/** Scripts the first reading, and leaves the later passes to the honest reviewer. */
export const reading =
  (script: Script): Script =>
  request =>
    passOf(request) === 'review' ? script(request) : honestReviewer(request)

export const call = (name: string, input: object | string): Answer => ({ calls: [{ name, arguments: input }] })

export const titles = (report: Report) => report.findings.map(finding => finding.title).sort()

export const failures = (report: Report) =>
  Object.fromEntries(report.files.flatMap(file => (file.outcome === 'failed' ? [[file.path, file.reason]] : [])))

export const toolResults = (request: SeenRequest | undefined) =>
  request?.messages.filter(message => message.role === 'tool').map(message => message.text) ?? []

export const numbered = (count: number, line: (number: number) => string) =>
  Array.from({ length: count }, (_, i) => `${line(i + 1)}\n`).join('')
