import type { Report } from '../../src/domain/report.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import type { Script } from '../support/model-server.ts'
import { addedLines, honestReviewer, passOf } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { plumbline } from './in-process.ts'

/** A user who keeps one cache and one model from run to run. */
export async function userOf({ dir }: { dir: string }, script: Script = honestReviewer, cache = temporaryFolder()) {
  const { url, requests } = await serverFor(script)
  const flags = ['--repo', dir, '--model', 'm', '--base-url', url, '--format', 'json']
  async function review(args: string[] = [], folder = cache) {
    const start = requests.length
    const result = await plumbline(['review', ...flags, ...args], { PLUMBLINE_CACHE: folder })
    const report: Report = JSON.parse(result.stdout)
    const own = requests.slice(start)
    const readings = own.filter(request => request.turn === 1 && passOf(request) === 'review')
    return {
      ...result,
      report,
      requests: own,
      /** A file appears once for each conversation that reviewed it. */
      read: readings.flatMap(request => [...new Set(addedLines(request).map(({ path }) => path))]).sort(),
      states: report.findings.map(({ title, state }) => `${title}: ${state}`).sort(),
    }
  }
  return { review, cache, flags }
}
