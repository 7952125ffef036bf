// Lists the secret findings on whole repositories and on their last commits. It asks no model.
import { devNull } from 'node:os'
import { Command } from 'commander'
import { openRepository } from '../../src/adapters/git/repository.ts'
import { secretScanner } from '../../src/adapters/secret-scanner.ts'
import { examineFiles } from '../../src/dispatch/examine.ts'
import { type Selector, selector } from '../../src/dispatch/select.ts'
import { type Finding, SEVERITIES } from '../../src/domain/finding.ts'

const command = new Command('secrets')
  .argument('<repository...>', 'Paths of git repositories, which may be bare.')
  .option('--commits <n>', 'How many of the last commits to scan, merges aside.', Number, 200)
  .option('--list', 'Print each finding, masked.')
  .parse()
const flags = command.opts<{ commits: number; list?: true }>()
const scan = secretScanner([])

function print(label: string, findings: Finding[]): void {
  const counts = SEVERITIES.map(level => `${findings.filter(({ severity }) => severity === level).length} ${level}`)
  console.log(`${label}: ${counts.join(', ')}`)
  if (!flags.list) return
  for (const { severity, path, startLine, code } of findings)
    console.log(`  ${severity} ${path}:${startLine} ${code.trim()}`)
}

for (const folder of command.args) {
  const repository = await openRepository(folder, process.env)
  const git = async (...args: string[]) => (await repository.objects.text(args)).trim()

  async function findingsOf(base: string, head: string): Promise<Finding[]> {
    const files = await repository.changedFiles(base, head)
    const usual = selector(files, { include: [], exclude: [] }, new Map())
    // A skipped file has the same findings, and costs no diff.
    const select: Selector = { ...usual, byPath: file => usual.byPath(file) ?? 'not reviewed' }
    const examined = await examineFiles({ repository, scan, revisions: { base, head, trusted: base } }, select, files)
    return examined.flatMap(file => file.secrets)
  }

  const head = await git('rev-parse', 'HEAD')
  print(`${folder} at ${head.slice(0, 7)}`, await findingsOf(await git('hash-object', '-t', 'tree', devNull), head))
  const commits = await git('rev-list', '--parents', '--min-parents=1', '--no-merges', `-${flags.commits}`, head)
  const pairs = commits ? commits.split('\n').map(line => line.split(' ')) : []
  const findings: Finding[] = []
  for (const [commit = '', parent = ''] of pairs) findings.push(...(await findingsOf(parent, commit)))
  print(`  its last ${pairs.length} commits`, findings)
  await repository.close()
}
