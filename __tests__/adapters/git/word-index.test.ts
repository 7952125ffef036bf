import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { openRepository } from '../../../src/adapters/git/repository.ts'
import { definitionPattern, languageOf } from '../../../src/context/languages.ts'
import { GIT_ENV, TestRepo } from '../../support/repo.ts'
import { temporaryFolder } from '../../support/temporary.ts'

const NAMES = ['addTax', 'valid?', 'Cart']
const PIECES = [
  'addTax',
  'valid?',
  'Cart',
  'def ',
  'func ',
  'struct ',
  'class ',
  'int ',
  'final',
  'x',
  '(',
  ') {',
  ' = ',
]
const ODD_PIECES = [' ', '\t', '\n', '\n', '\n', '\r\n', '\u00A0', 'à', '\uFEFF']

test('a search for words, and a read, give the same from the index as from git', async () => {
  const text = fc.array(fc.constantFrom(...PIECES, ...ODD_PIECES), { maxLength: 120, size: 'max' })
  const texts = fc.sample(text, { seed: 1, numRuns: 100 }).map(pieces => pieces.join(''))
  const repo = new TestRepo(temporaryFolder())
  const revision = repo.commit({
    ...Object.fromEntries(texts.map((each, number) => [`${number % 3}/${number}.txt`, each])),
    '0/0-long.txt': `Cart\n${'x '.repeat(500)}addTax(\n${'x '.repeat(500)}addTax\nCart`,
    '0/2-common.txt': `x ${NAMES.join(' ')}\n`.repeat(200),
    '0/1-binary.txt': 'Cart\n\0',
  })
  const repository = await openRepository(repo.dir, GIT_ENV)
  onTestFinished(() => repository.close())
  const snapshot = repository.snapshot(revision)
  const definitions = ['a.c', 'a.go', 'a.java', 'a.rb'].map(file => ({
    pattern: definitionPattern(languageOf(file)!, NAMES),
    shape: definitionPattern(languageOf(file)!),
  }))
  const queries = [...definitions, { pattern: '\\b(addTax)\\(|\\b(valid\\?)|\\b(Cart)\\b' }].flatMap(query => [
    { ...query, limit: 1000 },
    { ...query, limit: 2, paths: ['0', '2'] },
  ])

  const readAll = async () => Promise.all((await snapshot.paths()).map(file => snapshot.read(file)))
  const contents = await readAll()
  const byGit = await Promise.all(queries.map(query => snapshot.search(query)))
  expect(byGit.filter(result => result.matches.length === 0)).toEqual([])
  const withWords = () => Promise.all(queries.map(query => snapshot.search({ ...query, words: NAMES })))
  expect(await withWords()).toEqual(byGit)
  // By now there is an index, which shows in that it takes the words on trust.
  expect((await snapshot.search({ pattern: 'Cart', words: ['absent'], limit: 9 })).matches).toEqual([])
  expect(await withWords()).toEqual(byGit)
  expect(await readAll()).toEqual(contents)
})
