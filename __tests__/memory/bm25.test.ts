import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bm25 } from '../../src/memory/bm25.ts'

test('matches names across spellings and by their words, and never an unrelated item', () => {
  const index = new Bm25(['retries += 1', 'MAX_RETRIES = 3', 'parseHTTPHeader(größe)', '{}'], text => text)
  expect(index.nearest('if (maxRetries)', 3)).toEqual(['MAX_RETRIES = 3', 'retries += 1'])
  expect(index.nearest('if (maxRetries)', 1, text => text.includes('+'))).toEqual(['retries += 1'])
  for (const query of ['http', 'Größe']) expect(index.nearest(query, 3)).toEqual(['parseHTTPHeader(größe)'])
  expect(new Bm25<string>([], text => text).nearest('anything', 3)).toEqual([])
})

test('ranks as the Okapi formula does', () => {
  const words = fc.array(fc.constantFrom('aa', 'bb', 'cc', 'dd', 'ee'), { maxLength: 8 })
  const property = fc.property(fc.array(words, { maxLength: 12 }), words, (texts, query) => {
    const average = texts.flat().length / texts.length
    const score = (text: string[]) =>
      [...new Set(query)].reduce((sum, word) => {
        const [holders, count] = [
          texts.filter(one => one.includes(word)).length,
          text.filter(one => one === word).length,
        ]
        const rarity = Math.log(1 + (texts.length - holders + 0.5) / (holders + 0.5))
        return sum + (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * text.length) / average))
      }, 0)
    const best = texts
      .map(score)
      .filter(value => value > 0)
      .sort((a, b) => b - a)
    const found = new Bm25(texts, text => text.join(' ')).nearest(query.join(' '), 3)
    expect(found.map(score)).toEqual(best.slice(0, 3).map(value => expect.closeTo(value, 9)))
  })
  fc.assert(property, { seed: 1 })
})
