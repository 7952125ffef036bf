import fc from 'fast-check'
import { expect, test } from 'vitest'
import { splitLines } from '../../src/domain/change.ts'
import { changeOf, numbered, reading } from '../support/change.ts'
import { Diff } from '../support/github/diff.ts'
import { claim, finish } from '../support/scripted-reviewer.ts'

const reporting = (...claims: object[]) => reading(request => finish(request, claims))

const STEPS = numbered(30, line => (line % 10 === 5 ? '  return err' : `  step(${line})`))

test('the named line decides between equal lines, and the quote corrects a line that is off', async () => {
  const after = STEPS.replace('  step(20)\n', '  step(20)\n  return err\n  retry(20)\n  return err\n')
  const { report } = await changeOf({ 'a.txt': after }, { 'a.txt': STEPS }).review(
    reporting(
      claim('a.txt', 23, 'return err', { title: 'Second' }),
      claim('a.txt', 9, 'retry(20)', { title: 'Off', message: 'It never ends.' }),
      claim('b/a.txt', 0, '21+  return err', { title: 'First', message: 'Too early.' }),
    ),
  )
  expect(report.findings.map(({ title, path, startLine, inDiff }) => [title, path, startLine, inDiff])).toEqual([
    ['First', 'a.txt', 21, true],
    ['Off', 'a.txt', 22, true],
    ['Second', 'a.txt', 23, true],
  ])
})

test('a suggestion is one click only where it replaces exactly what was quoted', async () => {
  const names = ['exact', 'unindented', 'brace', 'neighbour', 'partial', 'unparsable']
  const code = names.map(name => `function ${name}(a) {\n  check(a)\n  return a + 1\n}\n`).join('')
  const fix = (name: string, suggestion: string, quote = '  return a + 1') =>
    claim('a.js', names.indexOf(name) * 4 + 3, quote, { title: name, suggestion })
  const { report } = await changeOf({ 'a.js': code }).review(
    reporting(
      fix('exact', '  return a - 1'),
      fix('unindented', 'return a - 1'),
      fix('brace', '  return a - 1\n}'),
      fix('neighbour', '  check(a)\n  return a - 1'),
      fix('partial', '  a - 1', 'a + 1'),
      fix('unparsable', '  return a - * 1'),
    ),
  )
  expect(report.findings.map(finding => finding.title)).toEqual(names)
  expect(report.findings.flatMap(finding => finding.suggestion ?? [])).toEqual(['  return a - 1'])
  expect(report.findings.filter(finding => finding.sketch)).toHaveLength(names.length - 1)
})

const line = fc.constantFrom('', 'end', '  run(a)', '  run(b)', '\tstop()', '-- note', '+ plus', 'ü = 1')
const edit = fc.record({
  before: fc.array(line, { minLength: 1, maxLength: 40, size: 'max' }),
  splices: fc.array(fc.tuple(fc.nat(40), fc.nat(3), fc.array(line, { maxLength: 4 })), { minLength: 1, maxLength: 3 }),
  eol: fc.constantFrom('\n', '\r\n'),
  guesses: fc.array(
    fc.record({ at: fc.nat(), span: fc.nat(12), off: fc.constantFrom(0, 0, 1, -3, 50), old: fc.boolean() }),
    {
      minLength: 4,
      maxLength: 6,
    },
  ),
})

test('for random edits and claims, GitHub accepts every inline anchor and a suggestion changes exactly its range', async () => {
  const cases = fc.sample(edit, { seed: 7, numRuns: 60 }).map(({ before, splices, eol, guesses }, index) => {
    const after = splices.reduce(
      (lines, [at, count, added]) => lines.toSpliced(at, count, ...added),
      [...before, 'last'],
    )
    const path = `f${index}.txt`
    const claims = guesses.map(({ at, span, off, old }, number) => {
      const source = old ? before : after
      const start = at % Math.max(source.length, 1)
      const quoted = source.slice(start, start + span + 1)
      return claim(path, start + 1 + off, quoted.join('\n'), {
        end_line: start + quoted.length + off,
        title: `${path} ${number}`,
        message: `m${number}a m${number}b m${number}c`,
        suggestion: quoted.map(text => text && `${text} fixed`).join('\n'),
      })
    })
    return { path, before: before.join(eol) + eol, after: after.join(eol), claims }
  })
  const files = (side: 'before' | 'after') => Object.fromEntries(cases.map(one => [one.path, one[side]]))
  const change = changeOf(files('after'), files('before'))
  const { report } = await change.review(
    reading(request =>
      finish(
        request,
        cases.filter(({ path }) => request.prompt.includes(`### ${path} `)).flatMap(one => one.claims),
      ),
    ),
  )

  const diff = new Diff(change.repo, 'HEAD~1', 'HEAD')
  const inline = report.findings.filter(finding => finding.inDiff)
  for (const { path, side, startLine, endLine } of inline)
    expect(
      diff.refusal({ path, side, line: endLine, start_line: startLine < endLine ? startLine : undefined }),
    ).toBeUndefined()

  const clickable = report.findings.filter(finding => finding.suggestion !== undefined)
  for (const { path, startLine, endLine, suggestion, inDiff } of clickable) {
    const lines = splitLines(files('after')[path]!)
    const applied = lines.toSpliced(startLine - 1, endLine - startLine + 1, ...suggestion!.split('\n'))
    const wanted = lines.map((text, index) =>
      text && index + 1 >= startLine && index < endLine ? `${text} fixed` : text,
    )
    expect([inDiff, applied.filter(Boolean)]).toEqual([true, wanted.filter(Boolean)])
  }
  expect(inline.length).toBeGreaterThan(80)
  expect(clickable.length).toBeGreaterThan(15)
  expect(inline.some(finding => finding.side === 'LEFT')).toBe(true)
})
