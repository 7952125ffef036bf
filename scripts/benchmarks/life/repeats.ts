import { rewordingReviewer } from '../../../__tests__/pull-request/rewording-reviewer.ts'
import { filler, lines, shownOn, summariesOn, threadOf } from '../../../__tests__/pull-request/visible-comments.ts'
import { startScenario } from '../../../__tests__/support/scenario.ts'
import { passOf } from '../../../__tests__/support/scripted-reviewer.ts'

const PUSHES = 20
const [FORCE_PUSH, RENAME] = [10, 14]

/** The truth that the pull request is held against. */
class Project {
  readonly files = new Map<string, string[]>(['cart.js', 'tax.js', 'order.js'].map(path => [path, filler(8)]))
  readonly planted: string[] = []
  readonly open: string[] = []
  readonly dismissed: string[] = []

  /** Every sixth bug goes on the line of one that is open. */
  plant(): void {
    const name = `b${this.planted.length}`
    const sharesLine = this.planted.length % 6 === 5
    if (sharesLine) this.edit(this.open.at(-1)!, line => `${line} BUG ${name}`)
    else
      [...this.files.values()][this.planted.length % this.files.size]!.push(`handle('${name}', order) // BUG ${name}`)
    this.planted.push(name)
    this.open.push(name)
  }

  edit(name: string, change: (line: string) => string): void {
    for (const rows of this.files.values())
      for (const [index, row] of rows.entries()) if (new RegExp(`BUG ${name}\\b`).test(row)) rows[index] = change(row)
  }

  /** Takes the oldest open bug that has a line to itself. */
  take(): string {
    const rows = [...this.files.values()].flat().filter(row => row.split('BUG').length === 2)
    const index = this.open.findIndex(name => rows.some(row => row.endsWith(`BUG ${name}`)))
    return this.open.splice(index, 1)[0]!
  }

  texts(): Record<string, string> {
    return Object.fromEntries([...this.files].map(([path, rows]) => [path, lines(...rows)]))
  }
}

/** Twenty pushes. Each shifts every file and plants a bug, and the model reports all that it sees in new words. */
export async function measureRepeats({ compares }: { compares: boolean }): Promise<void> {
  const project = new Project()
  for (let count = 0; count < 3; count++) project.plant()
  const scenario = await startScenario({ head: project.texts(), site: { permissions: { contents: 'write' } } })
  const { pull, repo } = scenario
  scenario.github.writers.add('mia')
  const dismissals = [
    (name: string) => pull.resolve(threadOf(pull, name), 'mia'),
    (name: string) => pull.thumbsDown(threadOf(pull, name), 'mia'),
    (name: string) => pull.replyTo(threadOf(pull, name), 'mia', 'Intended.'),
  ]
  const [back, missing, stale] = [new Set<string>(), new Set<string>(), new Set<string>()]
  let [repeatsOffered, incomplete] = [0, 0]
  try {
    for (let push = 1; push <= PUSHES; push++) {
      if (push > 1) {
        if (push % 4 === 0) project.edit(project.take(), line => line.replace(/\).*/, ', checked)'))
        if (push % 5 === 3) {
          project.dismissed.push(project.take())
          dismissals[project.dismissed.length % dismissals.length]!(project.dismissed.at(-1)!)
        }
        if (push % 7 === 0) project.edit(project.open[0]!, line => line.replace('order', 'order.id'))
        project.plant()
        for (const rows of project.files.values()) rows.unshift(`// Push ${push}.`)
        if (push === RENAME) {
          project.files.set('basket.js', project.files.get('cart.js')!)
          project.files.delete('cart.js')
        }
        if (push === FORCE_PUSH) repo.git('reset', '-q', '--soft', 'main')
        scenario.push({ 'cart.js': null, ...project.texts() })
      }
      scenario.script = request =>
        !compares && passOf(request) === 'repeats' ? { text: '?' } : rewordingReviewer(request, push)
      const result = await scenario.run({
        event: pull.payload('synchronize'),
        inputs: { 'fail-on-incomplete': 'false' },
      })
      if (result.code !== 0) throw new Error(result.stdout + result.stderr)
      repeatsOffered += result.report().dropped.length
      const { open } = shownOn(pull)
      for (const name of open)
        (project.dismissed.includes(name) ? back : project.open.includes(name) ? undefined : stale)?.add(name)
      for (const name of project.open) if (!open.includes(name)) missing.add(name)
      if (result.report().status !== 'complete') incomplete++
    }
    const { threads, fixed, open } = shownOn(pull)
    const repeated = threads.length - new Set(threads).size
    console.log(compares ? 'Twenty pushes:' : 'Twenty pushes, with a model that cannot compare findings:')
    console.table({
      'Bugs planted': project.planted.length,
      Fixed: new Set(fixed).size,
      Dismissed: project.dismissed.length,
      'Findings dropped as repeats': repeatsOffered,
      Summaries: summariesOn(pull).length,
      'Repeated inline comments': repeated,
      'Repeats in the last summary': open.length - new Set(open).size,
      'Dismissed findings back': back.size,
      'Fixed findings still open': stale.size,
      'Open bugs not shown': missing.size,
      'Runs reported incomplete': incomplete,
    })
  } finally {
    await scenario.close()
  }
}
