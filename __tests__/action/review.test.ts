import { expect, test } from 'vitest'
import { sarifErrors } from '../support/sarif.ts'
import { scenarioFor } from '../support/scenario-fixture.ts'

test('a pull request gets one review on the right lines, one summary and SARIF, and a rerun adds nothing', async () => {
  const scenario = await scenarioFor({
    head: { 'src/cart.js': 'let total = 0\ntotal -= price // BUG:high sign\nlet x // BUG:low name\n' },
  })
  const run = await scenario.run()
  expect(run.code, run.stdout + run.stderr).toBe(0)
  expect(run.outputs).toMatchObject({ status: 'complete', findings: '2' })
  expect(scenario.pull.reviews).toMatchObject([
    { commit: scenario.pull.headSha, threads: [{ path: 'src/cart.js', line: 2 }] },
  ])
  expect(scenario.pull.comments.map(comment => comment.body)).toEqual([expect.stringContaining('Bug name')])
  expect(sarifErrors(run.sarif())).toEqual([])

  expect((await scenario.run()).report().usage.requests).toBe(0)
  expect([scenario.pull.reviews.length, scenario.pull.comments.length]).toEqual([1, 1])
})
