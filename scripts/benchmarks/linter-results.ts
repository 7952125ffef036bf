// Times the built command on changes of 20 and 500 files, with a SARIF file of 100,000 results and with one past the limit.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { GIT_ENV, TestRepo } from '../../__tests__/support/repo.ts'
import { CLI, PRINT_PEAK, TIMED, cpuSecondsIn } from './scale-run.ts'

const [FILES, LINES] = [500, 200]

const pathOf = (file: number) => `pkg${file % 20}/module${file}.py`
const filesWith = (sign: (line: number) => string) =>
  Object.fromEntries(
    Array.from({ length: FILES }, (_, file) => [
      pathOf(file),
      Array.from({ length: LINES }, (_, line) => `value${line} = count ${sign(line)} ${file}\n`).join(''),
    ]),
  )

/** In the form of Ruff's output, with a fix, from another job's checkout. */
function resultAt(index: number) {
  const artifactLocation = { uri: `file:///home/runner/work/shop/shop/${pathOf(index % FILES)}` }
  const line = 1 + Math.floor(index / FILES)
  const region = { endColumn: 20, endLine: line, startColumn: 1, startLine: line }
  const replacements = [{ deletedRegion: region, insertedContent: { text: '_' } }]
  return {
    fixes: [{ artifactChanges: [{ artifactLocation, replacements }], description: { text: 'Remove the assignment' } }],
    level: 'error',
    locations: [{ physicalLocation: { artifactLocation, region } }],
    message: { text: `Local variable ‘value${line - 1}’ is assigned to but never used` },
    ruleId: `F8${index % 37}`,
  }
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-linters-'))
try {
  const repo = new TestRepo(path.join(folder, 'repo'))
  repo.commit(filesWith(() => '+'))
  const edited = Object.entries(filesWith(line => (line < 25 ? '-' : '+')))
  repo.commit(Object.fromEntries(edited.slice(20)))
  repo.commit(Object.fromEntries(edited))
  const file = path.join(folder, 'ruff.sarif')
  const results = Array.from({ length: FILES * LINES }, (_, index) => resultAt(index))
  const log = { version: '2.1.0', runs: [{ results, tool: { driver: { name: 'ruff' } } }] }
  fs.writeFileSync(file, JSON.stringify(log, null, 2))

  function measure(label: string, ...flags: string[]) {
    const args = ['--import', PRINT_PEAK, CLI, 'plan', '--to', 'HEAD', '--format', 'json', ...flags]
    const start = performance.now()
    const run = spawnSync('sh', ['-c', TIMED, 'sh', process.execPath, ...args], {
      cwd: repo.dir,
      env: GIT_ENV,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    })
    const seconds = ((performance.now() - start) / 1000).toFixed(1)
    const megabytes = Math.round((Number(/^peak (\d+)$/m.exec(run.stderr)?.[1]) * 1024) / 1e6)
    const said = run.stdout ? JSON.parse(run.stdout).notes.join(' ') : run.stderr.split('\n')[0]
    console.log(
      `${label}: ${seconds} s, ${cpuSecondsIn(run.output[3] ?? '').toFixed(1)} s of CPU, ${megabytes} MB. ${said}`,
    )
  }
  console.log(`${results.length} results in ${Math.round(fs.statSync(file).size / 1e6)} MB`)
  for (const [label, from] of Object.entries({ '20 files': 'HEAD~1', '500 files': 'HEAD~2' })) {
    measure(`${label}, without them`, '--from', from)
    measure(`${label}, with them`, '--from', from, '--linter-results', file)
  }
  fs.truncateSync(file, 2 ** 30)
  measure('A file of 1 GB', '--linter-results', file)
} finally {
  fs.rmSync(folder, { recursive: true, force: true })
}
