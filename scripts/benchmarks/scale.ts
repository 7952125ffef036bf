// Measures the built command's tokens, time and memory as changes grow. Exits 1 if a target is missed.
// Usage: npx node scripts/benchmarks/scale.ts [--node OTHER_NODE]... [--only real|growth|long]... REPOSITORY
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import type { Preview } from '../../src/app/preview.ts'
import { copies, type Edit, lastEdits, longFile, repositoryWith } from './scale-changes.ts'
import { CLI, measure } from './scale-run.ts'

const { values, positionals } = parseArgs({
  options: {
    node: { type: 'string', multiple: true, default: [] },
    only: { type: 'string', multiple: true, default: ['real', 'growth', 'long'] },
  },
  allowPositionals: true,
})
const [source] = positionals
if (!source) throw new Error('Give the path of a git repository with at least 500 source files.')

/** A run of about a second is noisy, so the small change gets the median of several. */
const SMALL_RUNS = 5
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-scale-'))
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }))
const repository = (edits: Edit[], around?: string) =>
  repositoryWith(fs.mkdtempSync(path.join(scratch, 'repo-')), edits, around)

const rows: object[] = []
const verdicts: string[] = []

function target(what: string, value: number, most: number) {
  verdicts.push(`${value <= most ? 'met   ' : 'MISSED'} ${what}: ${Number(value.toFixed(2))} (at most ${most})`)
  if (!(value <= most)) process.exitCode = 1
}

async function run(change: string, repo: ReturnType<typeof repository>, node = process.execPath, times = 1) {
  const runs = []
  for (let count = 0; count < times; count++) runs.push(await measure(node, repo))
  const result = runs.sort((a, b) => a.firstSeconds - b.firstSeconds)[times >> 1]!
  const [tokens, diff] = [result.promptTokens(), result.diffTokens()]
  const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim()
  const round = (value: number) => Number(value.toFixed(2))
  rows.push({
    change,
    node: version,
    requests: result.requests,
    'diff tokens': diff,
    'prompt tokens': tokens,
    ratio: round(tokens / diff),
    'first request s': round(result.firstSeconds),
    'wall s': round(result.seconds),
    'CPU s': round(result.cpuSeconds),
    'peak MB': Math.round(result.megabytes),
    digest: result.digest,
  })
  if (!result.isComplete) {
    verdicts.push(`MISSED ${change}, ${version}: a file or an added line was not reviewed`)
    process.exitCode = 1
  }
  return { ...result, tokens, ratio: tokens / diff, label: `${change}, ${version}` }
}

/** A skipped file would count in the diff and cost nothing, which would flatter the ratio. */
function reviewable(edits: Edit[]) {
  const args = [CLI, 'plan', '--repo', repository(edits, source).dir, '--to', 'HEAD', '--format', 'json']
  const { files } = JSON.parse(execFileSync(process.execPath, args, { maxBuffer: 2 ** 30 }).toString()) as Preview
  const reviewed = new Set(files.filter(file => file.outcome === 'review').map(file => file.path))
  return edits.filter(edit => reviewed.has(edit.path))
}

const edits = reviewable(lastEdits(source)).slice(0, 500)
if (edits.length < 500) throw new Error(`${source} has only ${edits.length} source files to review.`)

for (const size of values.only.includes('real') ? [5, 50, 500] : []) {
  const repo = repository(edits.slice(0, size), source)
  for (const node of [process.execPath, ...values.node]) {
    const { label, ratio, firstSeconds, megabytes } = await run(
      `${size} files`,
      repo,
      node,
      size === 5 ? SMALL_RUNS : 1,
    )
    target(`${label}, prompt tokens over diff tokens`, ratio, 3)
    if (size === 5) target(`${label}, seconds to the first request`, firstSeconds, 1)
    if (size === 500) target(`${label}, peak MB`, megabytes, 300)
  }
}

if (values.only.includes('growth')) {
  // The repository grows with the change, so that a search of it for each bundle would show as quadratic.
  const small = await run('1 copy of 500', repository(copies(edits, 1)))
  const large = await run('10 copies of 500', repository(copies(edits, 10)))
  target('5,000 files over 500, time', large.seconds / small.seconds, 12)
  target('5,000 files over 500, tokens', large.tokens / small.tokens, 12)
  target('5,000 files, peak MB', large.megabytes, 1000)
}

if (values.only.includes('long')) await run('30,000 lines', repository([longFile(edits, 30_000)]))

console.table(rows)
console.log(verdicts.join('\n'))
