import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { viewAround } from '../../src/context/finding-view.ts'
import { estimateTokens } from '../../src/domain/tokens.ts'
import { lines, changeFixture } from './change-fixture.ts'

const method = (name: string, size: number) =>
  `    def ${name}(self):\n${lines(size, n => `        ${name}_${n} = ${n}`)}`
const CART = `import os\n\nclass Cart:\n${method('first', 60)}${method('middle', 40)}${method('huge', 400)}`
const edit = (from: string, to = 'edited = 0') => [{ 'cart.py': CART }, { 'cart.py': CART.replace(from, to) }] as const
const numbers = (text: string) => [...text.matchAll(/^(\d+)[+ ]/gm)].map(match => Number(match[1]))
const span = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index)

describe('a bundle', () => {
  test('shows the whole function, its class and the imports', async () => {
    const { diff, related } = await (await changeFixture(...edit('middle_20 = 20'))).view()
    expect(numbers(diff)).toEqual([1, 3, ...span(65, 105)])
    expect(diff).toContain('-        middle_20 = 20\n85+        edited = 0')
    expect(related).toBe('')
  })

  test('shows the header of a long function and a window', async () => {
    const { diff } = await (await changeFixture(...edit('huge_200 = 200'))).view()
    expect(numbers(diff)).toEqual([1, 3, 106, ...span(281, 331)])
  })

  test('shows the function that only lost a line', async () => {
    const { diff } = await (await changeFixture(...edit('        middle_20 = 20\n', ''))).view()
    expect(numbers(diff)).toEqual([1, 3, ...span(65, 104)])
  })

  test('shows the test case around a change, not the suite', async () => {
    const cases = lines(8, n => `  it('case ${n}', () => {\n${lines(18, step => `    go(${n}, ${step})`)}  })`)
    const suite = `describe('suite', () => {\n${cases}})\n`
    const { view } = await changeFixture({ 'a.test.js': suite }, { 'a.test.js': suite.replace('go(3, 9)', 'go()') })
    expect(numbers((await view()).diff)).toEqual([1, ...span(42, 61)])
  })

  test('has a window where there is no grammar, and a small file whole', async () => {
    const files = { 'big.sql': lines(200, n => `line ${n}.`), 'small.sql': lines(60, n => `line ${n}.`) }
    const edited = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace('50.', 'x')]))
    const { diff } = await (await changeFixture(files, edited)).view()
    expect(numbers(diff)).toEqual([...span(40, 60), ...span(1, 60)])
  })

  test('has a plain window without code context, and when parsing and searching fail', async () => {
    const { view, sources } = await changeFixture(...edit('middle_20 = 20'))
    const plain = await view({ width: 'none' })
    expect(numbers(plain.diff)).toEqual(span(75, 95))
    sources.syntax = { outline: () => Promise.reject(new Error('broken')) }
    sources.head = { ...sources.head, search: () => Promise.reject(new Error('broken')) }
    expect(await view()).toEqual(plain)
  })

  test('never overshoots its budget, loses a line of the diff or repeats one', async () => {
    const after = CART.replace(/huge_(\d+0) = \d+/g, 'huge_$1 = self.first() + self.middle()')
    const { view, plain } = await changeFixture({ 'cart.py': CART }, { 'cart.py': after })
    await fc.assert(
      fc.asyncProperty(fc.nat(2500), fc.constantFrom('none', 'narrow', 'wide'), async (maxTokens, width) => {
        const { diff, related } = await view({ maxTokens, width })
        const budget = Math.min(maxTokens, Math.max(1800, 0.6 * estimateTokens(plain)))
        expect(estimateTokens(diff) + estimateTokens(related) - estimateTokens(plain)).toBeLessThanOrEqual(budget)
        expect(numbers(diff)).toEqual(expect.arrayContaining(numbers(plain)))
        const shown = numbers(`${diff}\n${related}`)
        expect(new Set(shown).size).toBe(shown.length)
      }),
      { seed: 1, numRuns: 25 },
    )
    expect((await view({ maxTokens: 0 })).diff).toBe(plain)
  })
})

describe('a finding', () => {
  const at = (startLine: number, endLine = startLine) => [{ startLine, endLine }]

  test('gets only its function out of a long hunk', async () => {
    const { files, sources } = await changeFixture({}, { 'cart.py': CART })
    const text = await viewAround(files[0]!, at(85), sources, 5000)
    expect(numbers(text)).toEqual([3, ...span(65, 105)])
    expect(text).toContain('85+        middle_20 = 20')
  })

  test('keeps the nearest lines and the header within the limit, and its own lines beyond it', async () => {
    const { files, sources } = await changeFixture(...edit('middle_20 = 20'))
    const text = await viewAround(files[0]!, at(85), sources, 90)
    expect(estimateTokens(text)).toBeLessThanOrEqual(90)
    expect(text).toContain('65     def middle(self):')
    expect(text).toContain('84         middle_19 = 19\n-        middle_20 = 20\n85+        edited = 0')
    expect(numbers(await viewAround(files[0]!, at(84, 86), sources, 0))).toEqual([84, 85, 86])
  })

  test('in a deleted file gets the start of what it had', async () => {
    const { files, sources } = await changeFixture({ 'cart.py': CART }, { 'cart.py': null })
    const text = await viewAround(files[0]!, at(1), sources, 100)
    expect(text).toContain('### cart.py (deleted)\n-import os')
    expect(estimateTokens(text)).toBeLessThanOrEqual(100)
  })
})
