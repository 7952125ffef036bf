import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { serverFor } from '../../support/model-server-fixture.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { runInProcess } from '../in-process.ts'
import { installTool, jsonLines, modelsByRole, ROWS } from './samples.ts'

/** Stands in for the Python libraries: every text measure is the share of comments that match exactly. */
const EXACT = `
const share = (pairs, a, b) => pairs.filter(pair => pair[a] === pair[b]).length / pairs.length
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(pairs => {
  const same = share(pairs, "reference", "comment")
  return { bleu: same, rougeL: same, meteor: same, sbert: same, accuracy: share(pairs, "category", "chosen") }
})))`

const HELD = ROWS.filter(({ code }) => /socket\.(bugfix|logging)|(socket|ledger|window)\.refactoring/.test(code))

test('scores runs side by side, per category and beside the majority, and resumes', async () => {
  const cwd = temporaryFolder()
  fs.writeFileSync(path.join(cwd, 'test.jsonl'), jsonLines(HELD))
  fs.writeFileSync(path.join(cwd, 'all.jsonl'), jsonLines(ROWS))
  installTool(path.join(cwd, 'tools'), 'python', `exec "${process.execPath}" -e '${EXACT}'`)
  let isDown = true
  const { url, requests } = await serverFor(({ body: { model }, prompt }) => {
    const [, topic, category] = /Code:\n\+(\w+)\.(\w+)/.exec(prompt)!
    if (model === 'base') return { text: prompt.includes('Hmm.') ? 'They are all good.' : 'Hmm.' }
    if (isDown && topic === 'window') return { status: 400 }
    return { text: model === 'critic' ? category!.replace('logging', 'bugfix') : `Mind the ${model} of the ${topic}.` }
  })
  const bench = (...more: string[]) =>
    runInProcess(['bench', 'test.jsonl', '--tools', 'tools', '--base-url', url, '--model', 'base', ...more], { cwd })

  const broken = await bench('--name', 'tuned', '--models', modelsByRole, '--format', 'json')
  expect(broken.code).toBe(3)
  const { majority, runs } = JSON.parse(broken.stdout)
  expect(majority).toEqual({ category: 'refactoring', accuracy: 0.6 })
  expect([runs[0].unanswered, runs[0].groups[0]]).toMatchObject([1, { group: 'all', rows: 5, accuracy: 0.6 }])

  requests.length = 0
  const shots = await bench('--name', '3-shot', '--examples', 'all.jsonl')
  expect(shots.stderr).toContain("Left out 5 examples with a test row's hunk or comment.")
  expect(requests.filter(({ prompt }) => HELD.some(row => prompt.includes(row.comment)))).toEqual([])
  expect(Math.max(...requests.map(({ prompt }) => prompt.match(/Mind the/g)?.length ?? 0))).toBe(3)

  isDown = false
  requests.length = 0
  const resumed = await bench('--name', 'tuned', '--models', modelsByRole)
  expect([resumed.code, requests.length]).toEqual([0, 6])
  expect(resumed.stdout.split('\n').map(line => line.replace(/ +/g, ' '))).toEqual(
    expect.arrayContaining([
      'all 3-shot 5 0.0 0.0 0.0 0.0 0.0',
      'all tuned 5 80.0 80.0 80.0 80.0 80.0',
      'all always refactoring 5 - - - - 60.0',
      'refactoring tuned 3 100.0 100.0 100.0 100.0 100.0',
      'logging tuned 1 0.0 0.0 0.0 0.0 0.0',
      'ideal critic tuned 5 100.0 100.0 100.0 100.0 -',
      '3-shot: 5 rows on which the critic gave no verdict, scored as zero.',
    ]),
  )

  const mixed = await bench('--name', 'tuned')
  expect([mixed.code, mixed.stderr]).toEqual([2, expect.stringContaining('Choose another --name')])
})
