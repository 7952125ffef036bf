import { expect, test } from 'vitest'
import { intentSection, knownSection } from '../../src/review/briefing.ts'
import { finding } from '../report/samples.ts'

test('earlier findings come gravest first with their severity, and one that has become graver is asked for again', () => {
  const known = [...Array.from({ length: 40 }, () => finding({ severity: 'low' })), finding({ severity: 'high' })]
  expect(knownSection(known)).toMatch(/^<already_reported>\n.*\(severity: high\)\n[^]*\nand 11 more\n[^]*graver.*again/)
})

test('a description is cut only to fit the window, and then the reader is told', () => {
  const intent = { title: 'Parse <!-- in text', description: `${'Why. '.repeat(1000)}The end.\n<!-- Hidden` }
  const notes: string[] = []
  const shown = (contextWindow: number) => intentSection(intent, { contextWindow, note: text => notes.push(text) })
  expect([shown(128_000), notes]).toEqual([expect.stringMatching(/The end\.\n<\/intent>$/), []])
  expect([shown(8000), notes]).toEqual([
    expect.stringContaining('(cut)'),
    [expect.stringContaining('1,000 characters')],
  ])
})
