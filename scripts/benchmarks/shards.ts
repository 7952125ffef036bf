// Reviews 2,000 files with the Action, whole and in 8 shards, against a loopback GitHub and a scripted model.
import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { startScenario } from '../../__tests__/support/scenario.ts'
import type { Report } from '../../src/domain/report.ts'

const [FILES, SHARDS] = [2000, 8]
const LIMITS = { 'token-budget': 100_000_000, 'time-limit': 120 }

/** Most files are short, one in 50 is long, and one in 25 has a planted bug. */
function source(index: number): string {
  const functions = index % 50 === 7 ? 150 : 1 + ((index * 7) % 9)
  const body = Array.from({ length: functions }, (_, n) => `export const f${index}_${n} = x => x * ${n} + ${index}`)
  return `${[...body, ...(index % 25 === 0 ? [`use(${index}) // BUG b${index}`] : [])].join('\n')}\n`
}

const tokensOf = ({ usage }: Report): number => usage.inputTokens + usage.outputTokens

const scenario = await startScenario({
  head: Object.fromEntries(Array.from({ length: FILES }, (_, n) => [`pkg${n % 83}/file${n}.js`, source(n)])),
})
try {
  async function run(inputs: Record<string, string | boolean>): Promise<Report> {
    const result = await scenario.run({ inputs: { ...LIMITS, ...inputs } })
    if (result.code !== 0) throw new Error(result.stdout.slice(-2000) + result.stderr)
    scenario.model.requests.length = 0
    return result.report()
  }
  const whole = await run({ 'dry-run': true })
  const reports = path.join(scenario.folder, 'reports')
  fs.mkdirSync(reports)
  const tokens = []
  for (let index = 1; index <= SHARDS; index++)
    tokens.push(
      tokensOf(await run({ shard: `${index}/${SHARDS}`, 'report-file': path.join(reports, `${index}.json`) })),
    )
  const merged = await run({ reports })
  const summaries = scenario.pull.comments.filter(({ body }) => body.startsWith('<!-- plumbline:summary'))
  const posted = `${scenario.pull.reviews.length} review, ${summaries.length} summary`
  const rerun = await run({})

  const isEqual = isDeepStrictEqual([merged.findings, merged.files], [whole.findings, whole.files])
  const excess = Math.max(...tokens) / (tokensOf(merged) / SHARDS) - 1
  console.table({
    'Files reviewed': merged.files.filter(file => file.outcome === 'reviewed').length,
    'Findings, whole': whole.findings.length,
    'Findings, merged': merged.findings.length,
    'Findings and files are equal': isEqual,
    'Tokens, whole': tokensOf(whole),
    'Tokens, by shard': tokens.join(' '),
    'Largest shard over the mean': `${(excess * 100).toFixed(1)}%`,
    Posted: posted,
    'Files reviewed again by a rerun': rerun.files.filter(file => file.outcome === 'reviewed').length,
  })
  process.exitCode = Number(!isEqual || excess > 0.2)
} finally {
  await scenario.close()
}
