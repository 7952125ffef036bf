import fs from 'node:fs'
import path from 'node:path'
import { Command } from 'commander'
import fc from 'fast-check'
import { expect, it, onTestFinished } from 'vitest'
import { openCheckout } from '../../src/adapters/git/checkout.ts'
import { openWorkingTree } from '../../src/adapters/git/working-tree.ts'
import { fixableOf, fixFindings } from '../../src/app/fix.ts'
import { addFixCommand } from '../../src/cli/fix.ts'
import type { Finding } from '../../src/domain/finding.ts'
import { captured, type Env, folderWith, repoWith, review } from '../cli/in-process.ts'
import { inProcessScenario } from '../pull-request/in-process-scenario.ts'
import { file, finding, report } from '../report/samples.ts'
import { reading } from '../support/change.ts'
import { GIT_ENV } from '../support/repo.ts'
import { testOnBothForges } from '../support/scenario-fixture.ts'
import { finish, plantedBugs } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'

function fix({ dir }: { dir: string }, args: string[], env: Env = {}) {
  const program = new Command().exitOverride()
  addFixCommand(program, { ...GIT_ENV, HOME: '/nonexistent', ...env })
  return captured(() => program.parseAsync(['fix', '--repo', dir, ...args], { from: 'user' }))
}

const read = ({ dir }: { dir: string }, name: string) => fs.readFileSync(path.join(dir, name), 'utf8')

const suggesting = reading(request =>
  finish(
    request,
    plantedBugs(request).map(bug => ({ ...bug, suggestion: bug.quote.replace(/1\) # BUG.*/, '2)') })),
  ),
)

it("applies the last review's suggestions by the ids that it showed, and keeps the file's form", async () => {
  const env = { PLUMBLINE_CACHE: temporaryFolder() }
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  await expect(fix(repo, [], env)).rejects.toThrow('Run `plumbline review` first')
  repo.write({ 'run.py': '\ufeffa = price(1) # BUG one\r\nb = 0\r\nc = total(1) # BUG two' })
  fs.chmodSync(path.join(repo.dir, 'run.py'), 0o754)
  const { stdout } = await review(repo, ['--format', 'text'], suggesting, env)
  const id = /^run\.py:3 .* id ([\da-f]{8})$/m.exec(stdout)![1]!

  await expect(fix(repo, [id, 'abcd'], env)).rejects.toThrow('No finding of this review has the id "abcd"')
  expect(await fix(repo, [id], env)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Applied  ${id}  run.py:3`),
  })
  expect(read(repo, 'run.py')).toBe('\ufeffa = price(1) # BUG one\r\nb = 0\r\nc = total(2)')
  expect(await fix(repo, [], env)).toMatchObject({ code: 0, stdout: expect.stringContaining('applied already') })
  expect(read(repo, 'run.py')).toBe('\ufeffa = price(2)\r\nb = 0\r\nc = total(2)')
  expect(fs.statSync(path.join(repo.dir, 'run.py')).mode & 0o777).toBe(0o754)
  expect(repo.git('status', '--porcelain')).toBe('?? run.py')
})

const inFile = (name: string, more: Partial<Finding> = {}) =>
  finding({ path: name, startLine: 1, endLine: 1, code: 'old', suggestion: 'new', fingerprint: name, ...more })

it('writes only files of the change, whatever a report names', async () => {
  const outside = folderWith({ 'a.txt': 'old\n', 'hard.txt': 'old\n' })
  const repo = repoWith({ 'same.txt': 'old\n', 'folder/a.txt': 'x\n', '.gitignore': 'ignored.txt\n' })
  const base = repo.commit({})
  repo.write(
    Object.fromEntries(
      ['ok.txt', 'unlisted.txt', 'ignored.txt', '.git/note', 'locked.txt'].map(name => [name, 'old\n']),
    ),
  )
  fs.chmodSync(path.join(repo.dir, 'locked.txt'), 0o444)
  fs.rmSync(path.join(repo.dir, 'folder'), { recursive: true })
  fs.symlinkSync(outside, path.join(repo.dir, 'folder'))
  fs.symlinkSync('same.txt', path.join(repo.dir, 'link.txt'))
  fs.linkSync(path.join(outside, 'hard.txt'), path.join(repo.dir, 'hard.txt'))
  const absolute = path.join(outside, 'a.txt')
  const refused = [
    'same.txt',
    'ignored.txt',
    '.git/note',
    'locked.txt',
    'folder/a.txt',
    'link.txt',
    absolute,
    path.relative(repo.dir, absolute),
  ]
  const listed = ['ok.txt', 'hard.txt', ...refused]
  const findings = [...listed, 'unlisted.txt'].map(name => inFile(name, { title: '\x1b[2J\n::error::x' }))
  const text = `\ufeff${JSON.stringify(report({ base, files: listed.map(name => file(name)), findings }))}`

  const { code, stdout } = await fix(repo, ['--report', path.join(folderWith({ 'r.json': text }), 'r.json')])
  expect([code, stdout.split('\n').at(-2)]).toEqual([1, 'Applied 2 suggestions, and left 9 findings.'])
  expect(stdout).not.toMatch(/^\s*::|(?!\n)\p{Cc}/mu)
  expect(read(repo, 'ok.txt')).toBe('new\n')
  for (const name of [...refused, 'unlisted.txt', path.join(outside, 'hard.txt')])
    expect(fs.readFileSync(path.resolve(repo.dir, name), 'utf8')).toBe('old\n')
})

it('keeps any mode, writes no read-only file, and leaves no other file behind', async () => {
  const repo = repoWith({ 'a.txt': '' })
  const checkout = await openCheckout(repo.dir, GIT_ENV)
  onTestFinished(() => checkout.close())
  const [tree, onDisk] = [await openWorkingTree(checkout, ''), path.join(repo.dir, 'a.txt')]
  const fixable = fixableOf(report({ files: [file('a.txt')], findings: [inFile('a.txt')] }))
  const modes = fc.nat(0o777).map(mode => mode | 0o400)
  const property = fc.asyncProperty(modes, async mode => {
    fs.rmSync(onDisk)
    fs.writeFileSync(onDisk, 'old\n')
    fs.chmodSync(onDisk, mode)
    await fixFindings(fixable, tree)
    expect([read(repo, 'a.txt'), fs.statSync(onDisk).mode & 0o777]).toEqual([mode & 0o200 ? 'new\n' : 'old\n', mode])
  })
  await fc.assert(property, { seed: 1, numRuns: 50 })
  expect(fs.readdirSync(repo.dir).sort()).toEqual(['.git', 'a.txt'])
})

it('asks about each suggestion that fits, and applies those accepted before a quit', async () => {
  const files = new Map(
    ['a', 'b', 'c', 'd', 'e'].map(name => [name, Buffer.from(name === 'a' ? 'other\n' : 'top\nold\n')]),
  )
  const tree = {
    read: (name: string) => files.get(name)!,
    write: (name: string, bytes: Buffer) => files.set(name, bytes),
  }
  const names = [...files.keys()]
  const asked: string[] = []
  const confirm = async ({ path, startLine }: Finding) =>
    (['yes', 'no', 'quit'] as const)[asked.push(`${path}:${startLine}`) - 1]!
  const fixable = fixableOf(report({ files: names.map(name => file(name)), findings: names.map(name => inFile(name)) }))
  const { left } = await fixFindings(fixable, tree, { confirm })
  expect(asked).toEqual(['b:2', 'c:2', 'd:2'])
  expect(names.filter(name => String(files.get(name)) === 'top\nnew\n')).toEqual(['b'])
  expect(left.map(({ isFailure }) => isFailure)).toEqual([true, false, false, false])
})

testOnBothForges("applies a pull request's open suggestions, but unattended only those that are named", async forge => {
  const head = { 'run.py': 'a = price(1) # BUG one\n\n\n\n\n\nc = total(1) # BUG two\n' }
  const { repo, site, pull, run } = await inProcessScenario({ forge, head, script: suggesting })
  repo.git('remote', 'add', 'origin', `${site.url}/${site.repository}.git`)
  const env =
    forge === 'github'
      ? { GITHUB_SERVER_URL: site.url, GITHUB_TOKEN: site.token }
      : { GITLAB_HOST: site.url, GITLAB_TOKEN: site.token }
  const pr = ['--pr', String(pull.number)]
  await expect(fix(repo, [...pr, 'abcd'], env)).rejects.toThrow('has no review by Plumbline')
  const { report, summary } = await run()
  const [one, two] = report.findings.map(({ fingerprint }) => fingerprint) as [string, string]
  expect(summary).toContain(`plumbline fix --pr ${pull.number} ID`)
  pull.comment('mia', `/plumbline dismiss ${two} Intended`)

  await expect(fix(repo, pr, env)).rejects.toThrow('--pr needs the ids')
  expect(await fix(repo, [...pr, one, two], env)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('it is dismissed'),
  })
  expect(read(repo, 'run.py')).toBe(head['run.py'].replace('1) # BUG one', '2)'))
})
