import { rewordingReviewer } from '../../../__tests__/pull-request/rewording-reviewer.ts'
import { lines, threadOf } from '../../../__tests__/pull-request/visible-comments.ts'
import { startScenario } from '../../../__tests__/support/scenario.ts'

const FILES = 50
const pathOf = (index: number): string => `src/part${index % 5}/file${index}.js`

const functions = (index: number, from: number, to: number): string[] =>
  Array.from({ length: to - from }, (_, offset) => [
    `export function total${index}_${from + offset}(items, rate) {`,
    `  const sum = items.reduce((all, item) => all + item.price * ${from + offset}, 0)`,
    '  return Math.round(sum * rate)',
    '}',
  ]).flat()

/** Each file gains some lines, and every fifth a planted bug too. */
const changed = (index: number, added: number, isBuggy = index % 5 === 0): string =>
  lines(...functions(index, 0, 5 + added / 4), ...(isBuggy ? [`register(${index}) // BUG b${index}`] : []))

/** A rerun, a merge from the base, a rebase and a one-file fix, on a pull request of 50 files. */
export async function measureCost(added: number): Promise<void> {
  const all = (text: (index: number) => string) =>
    Object.fromEntries(Array.from({ length: FILES }, (_, index) => [pathOf(index), text(index)]))
  const scenario = await startScenario({
    base: all(index => lines(...functions(index, 0, 5))),
    head: all(index => changed(index, added)),
    site: { permissions: { contents: 'write' } },
  })
  const { pull, repo, model } = scenario
  const posts = (): number => pull.comments.length + pull.reviews.length + pull.threads.length
  let round = 0
  scenario.script = request => rewordingReviewer(request, round)
  async function run() {
    const [requests, comments] = [model.requests.length, posts()]
    const result = await scenario.run()
    if (result.code !== 0) throw new Error(result.stdout + result.stderr)
    round++
    const { inputTokens, outputTokens } = result.report().usage
    return {
      requests: model.requests.length - requests,
      tokens: inputTokens + outputTokens,
      comments: posts() - comments,
    }
  }
  function catchUp(index: number, ...how: string[]) {
    repo.git('checkout', '-q', 'main')
    repo.commit({
      [pathOf(index)]: lines('// From the base.', ...functions(index, 0, 5)),
      [`theirs${index}.js`]: 'x()\n',
    })
    repo.git('checkout', '-q', 'feature')
    repo.git(...how, 'main')
    pull.sync()
    return run()
  }
  try {
    const first = await run()
    const free = {
      rerun: await run(),
      merge: await catchUp(5, 'merge', '--no-edit'),
      rebase: await catchUp(10, 'rebase'),
    }
    scenario.push({ [pathOf(0)]: changed(0, added, false) })
    const fix = await run()
    const [share, isResolved] = [fix.tokens / first.tokens, threadOf(pull, 'b0').resolved]
    console.log(`With ${added} lines added to each file:`)
    console.table({ first, ...free, fix })
    console.log(
      `The fix took ${(share * 100).toFixed(1)}% of the first review's tokens. Its thread is resolved: ${isResolved}`,
    )
  } finally {
    await scenario.close()
  }
}
