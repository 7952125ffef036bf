// Times a memory of 20,000 examples, and counts how often a recalled example has the category of the true comment.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { readTextFile, writeOutput } from '../../src/adapters/files.ts'
import { openRepository } from '../../src/adapters/git/repository.ts'
import { MEMORY_PATH } from '../../src/domain/example.ts'
import { LENSES } from '../../src/domain/finding.ts'
import { normaliseCode } from '../../src/domain/fingerprint.ts'
import { estimateTokens } from '../../src/domain/tokens.ts'
import { parseDataset } from '../../src/memory/dataset.ts'
import { readDatasetEntries } from '../../src/memory/learn/from-dataset.ts'
import { MemoryStore } from '../../src/memory/learn/store.ts'
import { UNSORTED } from '../../src/memory/memory-file.ts'
import { createMemory } from '../../src/memory/recall.ts'
import { loadMemory } from '../../src/memory/review-memory.ts'
import { secretScanner } from '../../src/secrets/scanner/scanner.ts'

const EXAMPLES = 20_000
const BUNDLE_TOKENS = 8000
const RUNS = 5

const { values, positionals: files } = parseArgs({ allowPositionals: true, options: { load: { type: 'string' } } })
if (files.length === 0) throw new Error('Usage: node scripts/benchmarks/memory.ts DATASET...')
const privacy = { scan: secretScanner([]), isWithheld: () => false }
const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!
const percent = (shares: number[]) => `${((100 * shares.reduce((a, b) => a + b, 0)) / shares.length).toFixed(1)}%`

/** The rows that have a lens, as `learn` stores them, each beside its whole hunk. */
async function examplesIn(name: string) {
  const file = readTextFile(name)
  const rows = new Map(parseDataset(file).map(row => [`${path.basename(name)}:${row.line}`, row]))
  return (await readDatasetEntries(file, privacy)).flatMap(({ lens, ...entry }) => {
    const { code: hunk = entry.code, fields = {} } = rows.get(entry.source ?? '') ?? {}
    const pull = fields.pr_number ? JSON.stringify([fields.repo, fields.pr_number]) : entry.source?.split('#')[0]
    const lines = new Set(
      hunk
        .split('\n')
        .map(line => normaliseCode(line.replace(/^[-+]/, '')))
        .filter(line => line.length > 8),
    )
    return lens === UNSORTED
      ? []
      : { ...entry, lens, hunk, pull, lines, words: normaliseCode(entry.comment).toLowerCase() }
  })
}
type Item = Awaited<ReturnType<typeof examplesIn>>[number]

/** Milliseconds on the clock, and of this process's CPU. */
async function timed(work: () => unknown) {
  const [start, before] = [performance.now(), process.cpuUsage()]
  await work()
  const { user, system } = process.cpuUsage(before)
  return [performance.now() - start, (user + system) / 1000]
}

/** In a process of its own, so that nothing is warm. */
async function measure(folder: string) {
  const repository = await openRepository(folder, process.env)
  const subject = { repository, scan: privacy.scan, revisions: { base: 'HEAD', head: 'HEAD', trusted: 'HEAD' } }
  let loading!: ReturnType<typeof loadMemory>
  const load = await timed(
    () => (loading = loadMemory(subject, { ...privacy, setting: MEMORY_PATH, changedPaths: [] })),
  )
  const { memory, notes } = await loading
  repository.close()

  const bundles = ['']
  let tokens = 0
  for (const { code } of files.flatMap(file => parseDataset(readTextFile(file)))) {
    if (tokens >= BUNDLE_TOKENS) {
      bundles.push('')
      tokens = 0
    }
    tokens += estimateTokens(code)
    bundles[bundles.length - 1] += `${code}\n`
  }
  const each = async (recall: (code: string) => unknown) =>
    (await timed(() => bundles.forEach(recall))).map(time => time / bundles.length)
  const one = await each(code => memory.recall(code))
  const panel = await each(code => LENSES.map(lens => memory.recall(code, lens)))
  console.log(JSON.stringify({ load, one, panel, about: `${notes.join(' ')} ${bundles.length} bundles.` }))
}

/** Each copy of the data has its own compound names, so that the index grows as it would with new code. */
function commitMemory(items: Item[], folder: string) {
  const written = new Map<string, string>()
  const memory = new MemoryStore(MEMORY_PATH, { read: () => undefined, write: (name, text) => written.set(name, text) })
  for (let index = 0; index < EXAMPLES; index++) {
    const [item, copy] = [items[index % items.length]!, Math.floor(index / items.length)]
    const source = `https://github.com/acme/shop/pull/${index}#discussion_r${2e9 + index}`
    const code = item.code.replace(/\b[a-z]+[A-Z_]\w+/g, `$&${copy}`)
    memory.add({ ...item, code, comment: `${index}: ${item.comment}`, source, date: '2026-01-05T09:30:00Z' })
  }
  memory.save()
  for (const [name, text] of written) writeOutput(path.join(folder, name), text)
  const git = (...args: string[]) => execFileSync('git', args, { cwd: folder })
  git('init', '-q')
  git('add', '.')
  git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '-qm', 'Add the memory')
  return [...written.values()].map(text => `${(Buffer.byteLength(text) / 2 ** 20).toFixed(1)} MB`).join(' + ')
}

function reportSpeed(items: Item[]) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-memory-'))
  const size = commitMemory(items, folder)
  const runs = Array.from({ length: RUNS }, () =>
    JSON.parse(execFileSync(process.execPath, [import.meta.filename, '--load', folder, ...files]).toString()),
  )
  fs.rmSync(folder, { recursive: true })
  const times = (key: string) => {
    const [clock, cpu] = [0, 1].map(at => Number(median(runs.map(run => run[key][at])).toFixed(1)))
    return { 'clock ms': clock, 'CPU ms': cpu }
  }
  console.log(`${runs[0].about} ${size}. Median of ${RUNS} processes:`)
  console.table({ load: times('load'), 'a bundle': times('one'), 'a bundle, 7 lenses': times('panel') })
}

/** The same pull request, the same comment, or half the lines of the shorter hunk. */
function isRepeat(a: Item, b: Item) {
  if (a.pull === b.pull || a.words === b.words || a.code === b.code) return true
  const shared = [...a.lines].filter(line => b.lines.has(line)).length
  return shared > 0 && shared >= Math.min(a.lines.size, b.lines.size) / 2
}

function reportAgreement(name: string, items: Item[]) {
  let others = new Set<Item>()
  const memory = createMemory(items, item => others.has(item))
  const queries = items.map(item => {
    others = new Set(items.filter(other => !isRepeat(item, other)))
    const chance = [...others].filter(({ lens }) => lens === item.lens).length / others.size
    return { lens: item.lens, chance, hits: memory.recall(item.hunk).map(({ lens }) => Number(lens === item.lens)) }
  })
  const rowOf = (all: typeof queries) => {
    const answered = all.filter(({ hits }) => hits.length > 0)
    return {
      hunks: all.length,
      'get an example': answered.length,
      'first has the category': percent(answered.map(({ hits }) => hits[0]!)),
      chance: percent(answered.map(({ chance }) => chance)),
    }
  }
  const byLens = LENSES.map(lens => [lens, queries.filter(query => query.lens === lens)] as const)
  console.log(name)
  console.table({
    all: rowOf(queries),
    ...Object.fromEntries(byLens.filter(([, own]) => own.length > 0).map(([lens, own]) => [lens, rowOf(own)])),
  })
}

if (values.load) await measure(values.load)
else {
  const datasets = await Promise.all(files.map(examplesIn))
  datasets.forEach((items, index) => reportAgreement(files[index]!, items))
  reportSpeed(datasets.flat())
}
