import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isAtLeast } from '../../src/domain/finding.ts'
import { PROTOCOLS } from '../../src/domain/model.ts'
import { changeOf, failures, FILE_BY_FILE, fileOf, reading } from '../support/change.ts'
import { claim, finish } from '../support/scripted-reviewer.ts'
import { mangled, mangling, proseCases, replyWithProse } from './mangling.ts'

const CASES = Number(process.env.PLUMBLINE_TEST_CASES ?? 40)
const [GRAVE, MILD] = ['share = total / count', 'pritn(share)']

// Each case is a file with a conversation of its own, so that one review tries them all.
test.each(PROTOCOLS)('a high finding in a mangled reply is kept, or its file is unfinished (%s)', async protocol => {
  const sampled = fc.sample(mangling, { seed: 9 + PROTOCOLS.indexOf(protocol), numRuns: CASES })
  const cases = new Map(sampled.map((how, index) => [`f${index}.txt`, how]))
  const change = changeOf(Object.fromEntries([...cases.keys()].map(path => [path, `${GRAVE}\n${MILD}\n`])))
  const { report } = await change.review(
    reading(request => {
      const path = fileOf(request)!
      const how = cases.get(path)!
      const message = 'With { count: 0 } or "[]" it divides by zero.'
      const high = claim(path, 1, GRAVE, { severity: 'high', title: 'Division by zero', message })
      const mild = claim(path, 2, MILD, { severity: 'low', title: 'Typo', message: 'Write print.' })
      if (how.next === 'the same' || (request.turn === 1 && request.tools.length > 0)) return mangled(how, high, mild)
      return finish(request, { nothing: [], 'the mild one': [mild], everything: [mild, high] }[how.next])
    }),
    { ...FILE_BY_FILE, protocol, 'token-budget': 100_000_000 },
  )

  const kept = new Set(report.findings.filter(({ severity }) => isAtLeast(severity, 'high')).map(({ path }) => path))
  const unfinished = failures(report)
  const lost = [...cases].filter(([path]) => !kept.has(path) && !(path in unfinished))
  expect(lost).toEqual([])
  // Calling everything unfinished would pass the check above. A model that mends its reply must get through.
  const mended = [...cases].filter(([, how]) => how.next === 'everything')
  expect(mended.filter(([path, { cut }]) => !kept.has(path) || (!cut && path in unfinished))).toEqual([])
})

test.each(PROTOCOLS)(
  'a bug told in words beside an answer is asked about, whatever the answer holds (%s)',
  async protocol => {
    const cases = new Map(proseCases.map(how => [`${how.where} ${how.hasMild}.txt`, how]))
    // The first file is asked for a summary.
    const paths = ['a.txt', ...cases.keys()]
    const { report } = await changeOf(Object.fromEntries(paths.map(path => [path, `${GRAVE}\n${MILD}\n`]))).review(
      reading(request => {
        const path = fileOf(request)!
        const how = cases.get(path)
        if (how && request.turn === 1)
          return replyWithProse(how, 'Line 1 divides by zero.', claim(path, 2, MILD, { severity: 'low' }))
        const isAsked =
          !how || request.messages.some(({ text }) => /does not reach the author|not in the form/.test(text))
        return finish(request, isAsked ? [claim(path, 1, GRAVE, { severity: 'high' })] : [])
      }),
      { ...FILE_BY_FILE, protocol },
    )
    const high = report.findings.filter(({ severity }) => severity === 'high')
    expect(high.map(({ path }) => path).sort()).toEqual(paths.sort())
    expect(failures(report)).toEqual({})
  },
)
