import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { openRepository } from '../../../src/adapters/git/repository.ts'
import { showPath } from '../../../src/context/numbered-diff.ts'
import { splitLines } from '../../../src/domain/change.ts'
import { repoWith, review } from '../../cli/in-process.ts'
import { GIT_ENV } from '../../support/repo.ts'
import { change, importCommits } from './random-repositories.ts'

const linesOf = (text = '') => splitLines(text.replace(/^\uFEFF(?!$)/, '')).map(line => line.replace(/^\uFEFF$/, ''))

test("parsed lines equal the blobs' lines, and applying them to the base gives the head", async () => {
  const repo = repoWith()
  const repository = await openRepository(repo.dir, GIT_ENV)
  onTestFinished(() => repository.close())
  const property = fc.asyncProperty(change, async ({ base, head }) => {
    importCommits(repo, 'work', [base, head])
    const files = await repository.withHunks('work^', 'work', await repository.changedFiles('work^', 'work'))
    const rebuilt = new Map([...base].map(([path, text]) => [path, linesOf(text)]))
    for (const { oldPath } of files) rebuilt.delete(oldPath)
    for (const { path, oldPath, status, hunks } of files) {
      const [before, after] = [linesOf(base.get(oldPath)), linesOf(head.get(path))]
      const all = hunks.flatMap(hunk => hunk.lines)
      const [old, fresh] = [all.filter(line => line.kind !== 'added'), all.filter(line => line.kind !== 'removed')]
      expect(old.map(line => line.text)).toEqual(old.map(line => before[line.oldLine - 1]))
      expect(fresh.map(line => line.text)).toEqual(fresh.map(line => after[line.newLine - 1]))
      const patched = before.filter((_, index) => !old.some(line => line.oldLine === index + 1))
      for (const line of fresh) patched.splice(line.newLine - 1, 0, line.text)
      if (status !== 'deleted') rebuilt.set(path, patched)
    }
    expect(rebuilt).toEqual(new Map([...head].map(([path, text]) => [path, linesOf(text)])))
  })
  await fc.assert(property, { seed: 1, numRuns: 20 })
})

test('every file that git lists has exactly one outcome, and the model sees those said to be reviewed', async () => {
  const repo = repoWith()
  const property = fc.asyncProperty(change, async ({ base, head }) => {
    importCommits(repo, 'work', [base, head])
    const { report, requests } = await review(repo, ['--to', 'work', '--effort', 'fast', '--context-window', '8000'])
    const listed = repo.git('diff', '--name-only', '-z', 'work^', 'work').split('\0').slice(0, -1)
    expect(report.files.map(file => file.path)).toEqual(listed)
    for (const { path, outcome, reason } of report.files) {
      const isShown = requests.some(({ prompt }) => prompt.includes(`### ${showPath(path)} (`))
      expect([outcome, isShown], path).toEqual(reason ? ['skipped', false] : ['reviewed', true])
    }
  })
  await fc.assert(property, { seed: 2, numRuns: 4 })
})
