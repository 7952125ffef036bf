// Reviews the change in demo-sample/ with the built command. Plain JavaScript, so that it runs before `npm ci`.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const SAMPLE = path.join(import.meta.dirname, 'demo-sample')
const COMMAND = path.join(import.meta.dirname, '..', 'dist', 'cli.js')
const TITLE = 'Apply coupons at checkout'
const BUGS = [
  { path: 'orders.py', line: 11, what: "the customer's coupon code goes into the SQL as it was typed" },
  { path: 'orders.py', line: 16, what: 'the dates are compared the wrong way round, so expired coupons are accepted' },
]

/** Without the variables of a git hook, which would point at another repository. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT_(?!SSL)/.test(name)))

function sampleRepository(folder) {
  const own = { ...env, GIT_CONFIG_GLOBAL: path.join(folder, 'none'), GIT_CONFIG_NOSYSTEM: '1' }
  const identity = ['-c', 'user.name=Demo', '-c', 'user.email=demo@example.com']
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: folder, env: own, stdio: 'pipe' })
  git('init')
  for (const [state, title] of Object.entries({ before: 'Add the checkout', after: TITLE })) {
    fs.cpSync(path.join(SAMPLE, state), folder, { recursive: true })
    git('add', '.')
    git('commit', '-m', title)
  }
  return git('show', '--format=', process.stdout.isTTY && !env.NO_COLOR ? '--color' : '--no-color').toString()
}

function verdict({ findings, model }) {
  const lines = BUGS.map(({ path, line, what }) => {
    const isFlagged = findings.some(found => found.path === path && found.startLine <= line && line <= found.endLine)
    return `  ${isFlagged ? 'flagged' : 'missed '}  ${path}:${line}  ${what}`
  })
  if (/^local(:|$)/i.test(model))
    lines.push('A small model misses much, and is often wrong. To use a stronger one, see docs/reference/providers.md.')
  return ["The sample's bugs, and whether a finding above is on their line:", ...lines].join('\n')
}

async function demo(folder) {
  const [repository, reportFile] = [path.join(folder, 'shop'), path.join(folder, 'report.json')]
  fs.mkdirSync(repository)
  console.log(`The sample change, "${TITLE}":\n\n${sampleRepository(repository)}`)
  const flags = process.argv.slice(2)
  const isNamed = env.PLUMBLINE_MODEL || flags.some(flag => /^--model(=|$)/.test(flag))
  if (!isNamed) console.log('PLUMBLINE_MODEL is not set, so the embedded model reviews it. That takes a few minutes.\n')
  const model = isNamed ? [] : ['--model', 'local', '--base-url', '']
  const args = ['review', '--repo', repository, '--to', 'HEAD', ...model, ...flags, '--report-file', reportFile]
  const [code] = await once(spawn(process.execPath, [COMMAND, ...args], { env, stdio: 'inherit' }), 'exit')
  const written = fs.existsSync(reportFile) && fs.readFileSync(reportFile, 'utf8')
  const report = written && JSON.parse(written)
  if (report.status === 'complete') console.log(`\n${verdict(report)}`)
  return code ?? 1
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-demo-'))
// Ctrl-C reaches the command too, which ends by itself.
process.on('SIGINT', () => undefined)
try {
  process.exitCode = await demo(folder)
} catch (error) {
  const isGitMissing = error.code === 'ENOENT' && error.path === 'git'
  console.error(`error: ${isGitMissing ? 'git is not on the PATH. Install it.' : error.message}`)
  process.exitCode = 2
} finally {
  fs.rmSync(folder, { recursive: true, force: true })
}
