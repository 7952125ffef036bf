// Measures local re-runs on a branch of 50 files, and `review --all` when it is interrupted. Needs Linux.
// Usage: npx node scripts/benchmarks/local.ts [--only branch|all] REPOSITORY [FOLDER...]
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { startModelServer } from '../../__tests__/support/model-server.ts'
import { addedLines, passOf } from '../../__tests__/support/scripted-reviewer.ts'
import { originByText } from '../../src/dispatch/generated.ts'
import type { Report } from '../../src/domain/report.ts'
import { startReview, todoReviewer } from './local-run.ts'
import { lastEdits, repositoryWith } from './scale-changes.ts'

const { values, positionals } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true })
const [source, ...folders] = positionals
if (!source) throw new Error('Give the path of a git repository.')

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-local-'))
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }))
const newFolder = () => fs.mkdtempSync(path.join(scratch, 'folder-'))
const tokensOf = ({ usage }: Report) => usage.inputTokens + usage.outputTokens
const pathsWith = (report: Report, outcome: string) =>
  report.files.flatMap(file => (file.outcome === outcome ? file.path : []))

async function branch(source: string) {
  const edits = lastEdits(source)
    .filter(({ path, after }) => !originByText(path, after))
    .slice(0, 50)
  const repo = repositoryWith(newFolder(), edits, source)
  const server = await startModelServer(todoReviewer)
  const setup = { dir: repo.dir, cache: newFolder(), url: server.url }
  const review = async () => {
    const { report, seconds, cpu, stderr } = await startReview(setup, ['--from', 'HEAD~']).done
    if (report?.status !== 'complete') throw new Error(stderr)
    const { usage, findings } = report
    return {
      seconds,
      cpu,
      requests: usage.requests,
      tokens: tokensOf(report),
      reviewed: pathsWith(report, 'reviewed').length,
      findings: findings.length,
    }
  }
  const first = await review()
  const again = []
  for (let count = 0; count < 5; count++) again.push(await review())
  // Every third file in turn gets a new line at its end, which stays uncommitted.
  const edited = []
  for (const [index, { path: file, after }] of edits.entries()) {
    if (index % 3 !== 0) continue
    repo.write({ [file]: `${after}var localNumber${index} = ${index}\n` })
    const run = await review()
    edited.push([file, { ...run, share: `${((100 * run.tokens) / first.tokens).toFixed(1)}%` }] as const)
  }
  const uncommitted = await review()
  await server.close()
  console.table({
    'first review': first,
    ...Object.fromEntries(again.map((run, index) => [`unchanged ${index + 1}`, run])),
    'unchanged, with uncommitted edits': uncommitted,
    ...Object.fromEntries(edited.sort(([, a], [, b]) => a.tokens - b.tokens)),
  })
}

/**
 * Stops the first run with Ctrl-C and the second with kill -9, each after some answers, and lets the third finish. Just
 * before a stop the model leaves its requests open, so that only answers which reached the run are counted.
 */
async function all(source: string) {
  const answersBeforeStop = folders.length > 0 ? 30 : 250
  const repo = repositoryWith(newFolder(), [], source)
  /** For each added line, how often the model finished a review of it. */
  const timesReviewed = new Map<string, number[]>()
  let onAnswer = () => {}
  let isSilent = false
  let shown = new Set<string>()
  const server = await startModelServer(async request => {
    server.requests.length = 0
    await setTimeout(200)
    if (isSilent) await new Promise(() => {})
    const answer = todoReviewer(request)
    if (passOf(request) !== 'review' || answer.calls?.[0]?.name !== 'task_done') return answer
    for (const { path: file, line } of addedLines(request)) {
      const times = timesReviewed.get(file) ?? []
      times[line] = (times[line] ?? 0) + 1
      timesReviewed.set(file, times)
      shown.add(file)
    }
    onAnswer()
    return answer
  })
  const setup = { dir: repo.dir, cache: newFolder(), url: server.url }
  const rows: Record<string, object> = {}
  let last: Report | undefined
  for (const ending of ['SIGINT', 'SIGKILL', 'finished', 'unchanged', 'one edit'] as const) {
    const edited = ending === 'one edit' && lastEdits(source).find(edit => edit.path.startsWith(folders[0] ?? ''))!
    if (edited) repo.write({ [edited.path]: `${edited.after}var localNumber = 1\n` })
    const run = startReview(setup, ['--all', ...folders])
    let answers = 0
    isSilent = false
    shown = new Set()
    onAnswer = () => {
      if (++answers !== answersBeforeStop || (ending !== 'SIGINT' && ending !== 'SIGKILL')) return
      isSilent = true
      void setTimeout(1000).then(() => run.send(ending))
    }
    const { report, seconds, cpu, megabytes, stderr } = await run.done
    await setTimeout(500)
    const twice = [...timesReviewed.values()].filter(times => times.some(count => count > 1)).length
    const reused = report && pathsWith(report, 'reused').length
    rows[ending] = {
      seconds,
      cpu,
      megabytes,
      tokens: report && tokensOf(report),
      bundles: answers,
      files: shown.size,
      reused,
      'twice so far': twice,
      status: report?.status,
    }
    console.error(ending, stderr.split('\n')[0], JSON.stringify(rows[ending]))
    last = report
  }
  await server.close()
  console.table(rows)
  const covered = [...pathsWith(last!, 'reused'), ...pathsWith(last!, 'reviewed')]
  const isWhole = (file: string) =>
    timesReviewed.has(file) && !Array.from(timesReviewed.get(file)!).includes(undefined!, 1)
  const skipped = Object.entries(
    Object.groupBy(
      last!.files.filter(file => file.reason),
      file => file.reason!,
    ),
  )
  console.log({
    files: last!.files.length,
    reviewed: covered.length,
    'with a line that the model never saw': covered.filter(file => !isWhole(file)),
    findings: last!.findings.length,
    skipped: Object.fromEntries(skipped.map(([reason, files]) => [reason, files!.length])),
  })
}

if (values.only !== 'all') await branch(source)
if (values.only !== 'branch') await all(source)
