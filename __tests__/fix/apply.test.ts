import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import type { Finding } from '../../src/domain/finding.ts'
import { Locator } from '../../src/findings/locate.ts'
import { applySuggestions, LEFT_BECAUSE } from '../../src/findings/suggestion-apply.ts'
import { withOccurrence } from '../../src/findings/suggestion-place.ts'
import { relocateFindings } from '../../src/pull-request/pushes/relocate.ts'
import { finding } from '../report/samples.ts'

/** A suggestion for some of a file's lines, as a review of that file records it. */
function suggest(lines: string[], startLine: number, endLine: number, suggestion: string): Finding {
  const code = lines.slice(startLine - 1, endLine).join('\n')
  return withOccurrence(finding({ startLine, endLine, code, suggestion }), lines)
}

const ENCODINGS = {
  utf8: (text: string) => Buffer.from(text),
  bom: (text: string) => Buffer.from(`\ufeff${text}`),
  utf16le: (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  utf16be: (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  latin1: (text: string) => Buffer.from(text, 'latin1'),
}

describe('for any file and suggestions', () => {
  // So few words that lines and whole ranges often occur twice.
  const word = fc.constantFrom('a', 'b', '  a', 'é', 'c$&', '', 'd\te')
  const cases = fc.record({
    rows: fc.array(fc.tuple(word, fc.constantFrom('\n', '\r\n')), { minLength: 1, maxLength: 12, size: 'max' }),
    ending: fc.constantFrom(undefined, '\n', '\r\n'),
    hasFinalNewline: fc.boolean(),
    encoding: fc.constantFrom(...(Object.keys(ENCODINGS) as (keyof typeof ENCODINGS)[])),
    edits: fc.array(fc.record({ at: fc.nat(), span: fc.nat(2), kept: fc.boolean(), added: fc.nat(2) }), {
      maxLength: 4,
    }),
    linesAddedAbove: fc.nat(3),
  })

  function setUp({
    rows,
    ending,
    hasFinalNewline,
    encoding,
    edits,
    linesAddedAbove,
  }: ReturnType<typeof cases.generate>['value']) {
    const texts = [...rows.map(([text]) => text), 'end']
    const endings = [...rows.map(([, own]) => ending ?? own), hasFinalNewline ? (ending ?? '\n') : '']
    const findings = edits.flatMap(({ at, span, kept, added }, number) => {
      const [start, end] = [(at % texts.length) + 1, Math.min((at % texts.length) + 1 + span, texts.length)]
      const fresh = Array.from({ length: added + 1 }, (_, index) => `new ${number}.${index} $1`)
      const old = texts.slice(start - 1, end)
      return old.join('') === '' ? [] : suggest(texts, start, end, [...fresh, ...(kept ? old : [])].join('\n'))
    })
    const above = `above${ending ?? '\n'}`.repeat(linesAddedAbove)
    const encode = (lines: string[]) => ENCODINGS[encoding](above + lines.join(''))
    return { lines: texts.map((text, index) => text + endings[index]), endings, findings, encode }
  }

  /** The file as it must be once these findings are applied, built from their line numbers alone. */
  function expected(lines: string[], endings: string[], applied: Finding[]) {
    const result = [...lines]
    for (const { startLine, endLine, suggestion } of applied.toSorted((a, b) => b.startLine - a.startLine)) {
      const own = endings.slice(startLine - 1, endLine)
      const usual = endings.slice(0, endLine).findLast(Boolean)
      const added = suggestion!
        .split('\n')
        .map((text, at, all) => text + (at === all.length - 1 ? own.at(-1) : own[at] || usual))
      result.splice(startLine - 1, own.length, ...added)
    }
    return result
  }

  it('changes exactly the suggested ranges or nothing, and nothing more when run again', () => {
    const seen = { applied: 0, moved: 0, copies: 0, overlap: 0 }
    const property = fc.property(cases, given => {
      const { lines, endings, findings, encode } = setUp(given)
      const { bytes, outcomes } = applySuggestions(encode(lines), findings)
      const applied = findings.filter(each => typeof outcomes.get(each) === 'number')
      expect(bytes.toString('hex')).toBe(encode(expected(lines, endings, applied)).toString('hex'))
      expect(applySuggestions(bytes, applied).bytes.toString('hex')).toBe(bytes.toString('hex'))

      const mayBeLeft = given.linesAddedAbove > 0 || given.encoding === 'latin1'
      for (const reason of outcomes.values())
        if (typeof reason === 'string' && !mayBeLeft) expect(reason).toBe(LEFT_BECAUSE.overlap)
      seen.applied += applied.length
      seen.moved += given.linesAddedAbove > 0 ? applied.length : 0
      seen.copies += applied.filter(each => each.occurrence).length
      seen.overlap += [...outcomes.values()].filter(reason => reason === LEFT_BECAUSE.overlap).length
    })
    fc.assert(property, { seed: 1, numRuns: 1000 })
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(100)
  })
})

const after = (text: string, ...findings: Finding[]) => {
  const { bytes, outcomes } = applySuggestions(Buffer.from(text), findings)
  return [bytes.toString(), ...outcomes.values()]
}

describe('lines that occur twice', () => {
  const lines = ['x', 'return err', 'y', 'z', 'return err']
  const [first, second] = [suggest(lines, 2, 2, 'log()\nreturn nil'), suggest(lines, 5, 5, 'log()\nreturn nil')]

  it('are fixed one after the other', () => {
    const once = 'x\nlog()\nreturn nil\ny\nz\nreturn err\n'
    expect(after(`${lines.join('\n')}\n`, first)).toEqual([once, 2])
    expect(after(once, first, second)).toEqual([
      'x\nlog()\nreturn nil\ny\nz\nlog()\nreturn nil\n',
      LEFT_BECAUSE.applied,
      6,
    ])
  })

  it('are not taken for the copy that was fixed by hand', () => {
    const text = 'x\npanic()\ny\nz\nreturn err\n'
    expect(after(text, first)).toEqual([text, LEFT_BECAUSE.ambiguous])
  })

  it('are counted again when a later review carries the finding over', () => {
    const text = 'x\npanic()\ny\nz\nreturn err\n'
    const carried = relocateFindings([second], new Locator(undefined, text)).get(second)!
    expect([after(text, second)[1], after(text, carried)[1]]).toEqual([LEFT_BECAUSE.ambiguous, 5])
  })

  it('are told apart by their line in a report that records no occurrence', () => {
    const old = { ...second, occurrence: undefined }
    const once = 'x\nreturn err\ny\nz\nlog()\nreturn nil'
    expect(after(lines.join('\n'), old)).toEqual([once, 5])
    expect(after(once, old)).toEqual([once, LEFT_BECAUSE.ambiguous])
    expect(after(`w\n${lines.join('\n')}`, old)[1]).toBe(LEFT_BECAUSE.ambiguous)
  })
})

it('deletes lines for an empty suggestion', () => {
  expect(after('a\r\nb\r\nc\r\n', suggest(['a', 'b', 'c'], 2, 2, ''))).toEqual(['a\r\nc\r\n', 2])
})

it.each<[keyof typeof LEFT_BECAUSE, Partial<Finding>]>([
  ['changed', { code: 'b ' }],
  ['masked', { suggestion: 'key = "[MASKED:1]"' }],
  ['invisible', { suggestion: 'c\u202e' }],
  ['invisible', { suggestion: 'c\x1b[2K\rd' }],
  ['malformed', { endLine: 3 }],
  ['malformed', { side: 'LEFT' }],
  ['malformed', { code: '' }],
])('leaves a suggestion that is %s', (reason, change) => {
  expect(after('a\nb\n\n', { ...suggest(['a', 'b'], 2, 2, 'c'), ...change })).toEqual([
    'a\nb\n\n',
    LEFT_BECAUSE[reason],
  ])
})

it('writes no UTF-8 into a file of another encoding', () => {
  const bytes = Buffer.from('é\nb\n', 'latin1')
  const result = applySuggestions(bytes, [suggest(['\ufffd', 'b'], 2, 2, 'ü')])
  expect([result.bytes, ...result.outcomes.values()]).toEqual([bytes, LEFT_BECAUSE.encoding])
})
