import fs from 'node:fs'
import path from 'node:path'
import { serverFor } from '../../support/model-server-fixture.ts'
import type { Answer, Script, SeenRequest } from '../../support/model-server.ts'
import { TestRepo } from '../../support/repo.ts'
import { honestReviewer, passOf } from '../../support/scripted-reviewer.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { runInProcess } from '../in-process.ts'

export const stepOf = (request: SeenRequest) =>
  request.system.includes('{"pairs"') ? 'judge' : request.tools.includes('label_findings') ? 'audit' : passOf(request)

const caseIn = (text = '') => /(\w+) case/.exec(text)?.[1] ?? text

export const auditedLines = ({ messages }: SeenRequest) =>
  /<findings>\n([^]*)\n<\/findings>/.exec(messages[0]!.text)![1]!.split('\n')

/** Two comments are the same if they name the same "case". That case is also the issue, and decides the label. */
export function honestModel(request: SeenRequest): Answer {
  if (stepOf(request) === 'judge') {
    const comment = (name?: string) => new RegExp(`^${name}\\. (.*)`, 'm').exec(request.prompt)?.[1]
    const pairs = [...request.prompt.matchAll(/^(\d+)\. (A\d+) and (B\d+)$/gm)].map(([, id, a, b]) => ({
      id,
      same: caseIn(comment(a)) === caseIn(comment(b)),
    }))
    return { text: JSON.stringify({ pairs }) }
  }
  if (stepOf(request) !== 'audit') return honestReviewer(request)
  const labels = auditedLines(request).map((line, index) => {
    const issue = caseIn(line)
    return { id: index + 1, reason: 'Checked.', issue, label: { naming: 'minor', ghost: 'false' }[issue] ?? 'defect' }
  })
  return { calls: [{ name: 'label_findings', arguments: { labels } }] }
}

const comment = (file: string, line: number, name: string, category = 'Code Defect') => ({
  path: file,
  side: 'right',
  from_line: line,
  to_line: line,
  note: `Mind the ${name} case.`,
  category,
})

/** Two pull requests, shop-1 and shop-12, in a repository whose main branch has since fixed them. */
export async function setUpBench(script: Script = honestModel) {
  const folder = temporaryFolder()
  const repo = new TestRepo(path.join(folder, 'repos', 'acme', 'shop'))
  const start = repo.commit({ 'cart.txt': 'start\n', 'keep.sh': 'echo kept\n' })
  const branch = (files: Record<string, string>, message: string) => {
    repo.git('checkout', '-q', '--detach', start)
    return repo.commit(files, message)
  }
  const cart = ['a # BUG empty', 'b', 'c', 'd', 'e # BUG:low naming', 'f', 'g', 'h', 'i # BUG:low overflow', 'j']
  const first = branch({ 'cart.sh': `${cart.join('\n')}\n` }, 'Add the cart')
  const second = branch({ 'pay.sh': 'charge twice\n' }, 'Add payment')
  repo.git('checkout', '-q', 'main')
  const source = repo.commit({ 'later.sh': 'LATER fix\n', 'AGENTS.md': 'LATER rule\n' })

  const entry = (number: number, target: string, language: string, comments: object[]) => ({
    githubPrUrl: `https://forge.invalid/acme/shop/pull/${number}`,
    source_commit: source,
    target_commit: target,
    project_main_language: language,
    comments,
  })
  const entries = [
    entry(1, first, 'Shell', [
      comment('cart.sh', 2, 'empty'),
      comment('cart.sh', 5, 'naming', 'Maintainability and Readability'),
      comment('cart.sh', 7, 'overflow'),
    ]),
    { ...entry(12, second, 'Go', [comment('pay.sh', 1, 'double')]), title: 'Take payments' },
  ]
  const write = (name: string, value: unknown) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
    fs.writeFileSync(path.join(folder, name), typeof value === 'string' ? value : JSON.stringify(value))
  }
  write('dataset.json', entries)
  const server = await serverFor(script)
  const env = { PLUMBLINE_MODEL: 'm', PLUMBLINE_BASE_URL: server.url }

  /** `requests` are those of this call alone. */
  async function bench(args: string[], more: Record<string, string> = {}, run = runInProcess) {
    const before = server.requests.length
    const result = await run(['bench', 'dataset.json', '--out', 'out', ...args], {
      cwd: folder,
      env: { ...env, ...more },
    })
    return { ...result, requests: server.requests.slice(before) }
  }
  return { folder, repo, entries, env, write, bench }
}

export const REPOS = ['--repos', 'repos']

export function valuesOf(figures: Record<string, { value: number | null }>) {
  return Object.fromEntries(Object.entries(figures).map(([key, { value }]) => [key, value]))
}
