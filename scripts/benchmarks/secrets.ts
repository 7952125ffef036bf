// Lists the secret findings on whole repositories and on their last commits, and the files that those commits skip.
// It asks no model.
import { devNull } from 'node:os'
import { Command } from 'commander'
import { openRepository } from '../../src/adapters/git/repository.ts'
import { type ExaminedFile, examineFiles } from '../../src/dispatch/examine.ts'
import { type Selector, createSelector } from '../../src/dispatch/select.ts'
import { SEVERITIES } from '../../src/domain/finding.ts'
import type { Repository } from '../../src/domain/repository.ts'
import { secretScanner } from '../../src/secrets/scanner/scanner.ts'

const command = new Command('secrets')
  .argument('<repository...>', 'Paths of git repositories, which may be bare.')
  .option('--commits <n>', 'How many of the last commits to scan, merges aside.', Number, 200)
  .option('--list', 'Print each finding, masked, and each skipped file.')
  .parse()
const flags = command.opts<{ commits: number; list?: true }>()
const scan = secretScanner([])
const DEFAULTS = { include: [], exclude: [] }

async function examineTree(repository: Repository, base: string, head: string): Promise<ExaminedFile[]> {
  const files = await repository.changedFiles(base, head)
  const usual = createSelector(files, DEFAULTS, new Map())
  // A skipped file has the same findings, and costs no diff.
  const select: Selector = { ...usual, byPath: file => usual.byPath(file) ?? 'not reviewed' }
  return examineFiles({ repository, scan, revisions: { base, head, trusted: base } }, select, files)
}

async function examineCommit(repository: Repository, base: string, head: string): Promise<ExaminedFile[]> {
  const files = await repository.changedFiles(base, head)
  const paths = files.map(file => file.path)
  const trees = { base: await repository.snapshot(base).paths(), head: await repository.snapshot(head).paths() }
  const select = createSelector(files, DEFAULTS, await repository.attributes(base, paths), undefined, trees)
  return examineFiles({ repository, scan, revisions: { base, head, trusted: base } }, select, files)
}

function printFindings(label: string, files: ExaminedFile[]): void {
  const findings = files.flatMap(file => file.secrets)
  const counts = SEVERITIES.map(level => `${findings.filter(({ severity }) => severity === level).length} ${level}`)
  console.log(`${label}, ${files.length} files: ${counts.join(', ')}`)
  if (!flags.list) return
  for (const { severity, path, startLine, code } of findings)
    console.log(`  ${severity} ${path}:${startLine} ${code.trim()}`)
}

function printSkipped(files: ExaminedFile[]): void {
  for (const reason of new Set(files.flatMap(file => file.skipped ?? []))) {
    const paths = files.filter(file => file.skipped === reason).map(({ file }) => file.path)
    console.log(`  ${paths.length} skipped: ${reason}`)
    if (flags.list) for (const path of new Set(paths)) console.log(`    ${path}`)
  }
}

for (const folder of command.args) {
  const repository = await openRepository(folder, process.env)
  const git = async (...args: string[]) => (await repository.objects.text(args)).trim()
  const head = await git('rev-parse', 'HEAD')
  const emptyTree = await git('hash-object', '-t', 'tree', devNull)
  printFindings(`${folder} at ${head.slice(0, 7)}`, await examineTree(repository, emptyTree, head))

  const commits = await git('rev-list', '--parents', '--min-parents=1', '--no-merges', `-${flags.commits}`, head)
  const pairs = commits ? commits.split('\n').map(line => line.split(' ')) : []
  const files: ExaminedFile[] = []
  for (const [commit = '', parent = ''] of pairs) files.push(...(await examineCommit(repository, parent, commit)))
  printFindings(`  its last ${pairs.length} commits`, files)
  printSkipped(files)
  repository.close()
}
