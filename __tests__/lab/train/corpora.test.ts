import fc from 'fast-check'
import { expect, test } from 'vitest'
import { commentatorCorpus, criticCorpus } from '../../../src/lab/train/corpora.ts'
import { planTraining } from '../../../src/lab/train/plan.ts'
import { type Sample, split } from '../../../src/lab/train/samples.ts'
import { CATEGORIES } from '../../../src/review/readers/revagent.ts'
import { ROWS } from './samples.ts'

const SAMPLES = ROWS.map(({ category, ...row }): Sample => ({ ...row, lens: category, verdict: 'raised' }))
const WHOLE = { maxLength: 2000 }
const candidatesIn = (user = '') => user.split('Comments:\n')[1]?.split('\n').sort()

test('the split shares no hunk and no comment, loses no row, and ignores the order of the file', () => {
  const row = fc
    .tuple(fc.nat(60), fc.nat(60), fc.constantFrom(...CATEGORIES), fc.boolean())
    .map(([hunk, comment, lens, isRespelt]) => ({
      code: isRespelt ? `f( ${hunk} )` : `f(${hunk})`,
      comment: isRespelt ? `See ${comment}!` : `see ${comment}`,
      lens,
      verdict: 'raised' as const,
    }))
  const property = fc.property(fc.uniqueArray(row, { selector: JSON.stringify, maxLength: 50, size: 'max' }), rows => {
    const { train, test: held } = split(rows)
    for (const part of ['code', 'comment'] as const) {
      const seen = new Set(train.map(one => one[part].replace(/\D/g, '')))
      expect(held.filter(one => seen.has(one[part].replace(/\D/g, '')))).toEqual([])
    }
    expect(train.length + held.length).toBe(rows.length)
    expect(split(rows.toReversed()).test).toEqual(held)
  })
  fc.assert(property, { seed: 1 })
})

test('a quarter of each category is held out, and reaches no corpus', () => {
  const { test: held, corpora } = planTraining(SAMPLES, WHOLE)
  expect(CATEGORIES.map(name => held.filter(row => row.lens === name).length)).toEqual([2, 2, 2, 2, 2])
  expect([...corpora.values()].map(examples => examples.length)).toEqual([6, 6, 6, 6, 6, 30])
  const selected = JSON.stringify([...corpora])
  expect(held.filter(row => selected.includes(row.code) || selected.includes(row.comment))).toEqual([])
  expect(planTraining(SAMPLES, { ...WHOLE, maxRows: 2 }).test).toEqual(held)
})

test("the critic sees the true comment among each other category's nearest, and none that is as right", () => {
  const [socket] = SAMPLES as [Sample]
  const onSameHunk: Sample = { ...socket, lens: 'bugfix', comment: 'Also true.' }
  const [example] = criticCorpus([socket], [onSameHunk, ...SAMPLES.toReversed()])
  expect(example?.answer).toBe('refactoring')
  expect(candidatesIn(example?.user)).toEqual(CATEGORIES.map(name => `${name}: Mind the ${name} of the socket.`).sort())
})

test('a dismissed comment teaches its commentator silence, and the critic to choose none', () => {
  const dismissed: Sample = { code: '+tidy()', comment: 'Log this.', lens: 'logging', verdict: 'dismissed' }
  const clean: Sample = { code: '+clean()', comment: 'No comment.', verdict: 'dismissed' }
  const rows = [...SAMPLES, dismissed, clean]
  const silences = CATEGORIES.map(
    name => commentatorCorpus(name, rows).filter(one => one.answer === 'No comment.').length,
  )
  expect(silences).toEqual([1, 1, 1, 2, 1])
  const examples = criticCorpus([dismissed, clean], rows)
  expect(examples.map(example => example.answer)).toEqual(['none', 'none'])
  expect(candidatesIn(examples[0]?.user)).toContain('logging: Log this.')
  expect(candidatesIn(examples[1]?.user)).toHaveLength(5)
})

test('explains an empty category and each row that is left out', () => {
  const rows = SAMPLES.filter(row => row.lens !== 'testing').map(row =>
    row.lens === 'logging' ? { ...row, code: `${row.code}\n`.repeat(50) } : row,
  )
  const security: Sample = { code: 'eval(x)', comment: 'Unsafe.', lens: 'security', verdict: 'raised' }
  const { corpora, notes } = planTraining([...rows, rows[0]!, security], { maxLength: 50 })
  expect([...corpora.keys()]).toEqual(['refactoring', 'bugfix', 'documentation', 'critic'])
  expect(notes).toEqual([
    'Left out 1 row in none of the five categories.',
    'Left out 1 row given more than once.',
    expect.stringContaining('8 rows of over 50 tokens'),
    expect.stringContaining('no testing comment'),
    expect.stringContaining('Every logging training row is over --max-length'),
    expect.stringContaining('will comment on every hunk'),
  ])
  expect([...planTraining(SAMPLES.slice(0, 8), WHOLE).corpora.keys()]).toEqual(['refactoring'])
  expect(() => planTraining([security], WHOLE)).toThrow('Add a `category` column')
})
