import fc from 'fast-check'
import { expect, test } from 'vitest'
import { prompt } from '../../src/agent/prompt.ts'
import { sliceBytes } from '../../src/report/text.ts'
import { lines, repoWith, review } from '../cli/in-process.ts'
import { briefPart, CART, idsIn, nextOf, wholeBrief } from './support.ts'

const TOKEN = ['ghp', 'x7Kq2LmZ9vTn4RbW8sYc1HdF6gJp3AeU5oXi'].join('_')

test("the brief is our reviewer's request, with other words on handing in", async () => {
  const repo = repoWith({ 'AGENTS.md': 'Money is in cents.\n', 'shop.py': 'from cart import average\naverage([])\n' })
  repo.write({ 'cart.py': `${CART}token = "${TOKEN}"\n`, '.env': 'DATABASE=inner-sanctum\n' })
  const { text, parts } = await wholeBrief(repo)
  const { system, prompt: message } = (await review(repo)).requests[0]!
  for (const piece of [...system.split(prompt('finish-with-tools')), message]) expect(text).toContain(piece)
  expect(parts).toHaveLength(1)
  expect(text).toMatch(/Money is in cents[^]*3\+token = "\[MASKED:\d+\]"/)
  expect(text).not.toMatch(new RegExp(`task_done|inner-sanctum|${TOKEN}`))
})

test('a bundle comes in parts that fit, none can be passed over, and only the last gives the id', async () => {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  const long = 'größe 価格 '.repeat(500)
  repo.write({ 'notes.txt': `${long}\n\x1b[2J ##[error]\u202e ⚠️\n` })
  const size = ['--part-size', '5000']
  const { parts, text } = await wholeBrief(repo, ...size)
  expect(parts.filter(part => Buffer.byteLength(part) > 5000)).toEqual([])
  expect(parts.map(part => idsIn(part).length)).toEqual([0, 0, 1])
  const joined = text.replace(/\n\nBundle 1 is not finished.*\n.*continued\n\n(\[line continued\] )?/g, '')
  expect(joined).toContain(`1+${long}\n2+\\u001b[2J ## [error]\\u202e`)

  const last = nextOf(parts[1]!)!
  await expect(briefPart(repo, '--part', last.replace(/-\w+$/, '-000000'))).rejects.toThrow(
    'does not continue bundle 1',
  )
  await expect(briefPart(repo, '--part', '2')).rejects.toThrow('no such part, in a brief of 1 bundle')
  repo.write({ 'notes.txt': `G${long}\n` })
  await expect(briefPart(repo, '--part', last)).rejects.toThrow(/have changed.*--part 1$/)
})

test('after an edit, only the edited bundle has a new id and is shown again', async () => {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  const textOf = (word: string) => lines(150, index => `${word} ${index}`)
  repo.write({ 'a.txt': textOf('apple'), 'b.txt': textOf('berry') })
  const small = ['--context-window', '4000']
  const before = await wholeBrief(repo, ...small)
  expect(before.ids).toHaveLength(2)
  repo.write({ 'a.txt': textOf('acorn'), 'brief.txt': before.text, 'uv.lock': 'version = 1\n' })
  const after = await wholeBrief(repo, ...small, '--read', before.ids.join(','))
  expect(after.parts).toEqual([expect.stringMatching(/bundle 1 of 2[^]*acorn[^]*That is the whole brief/)])
  expect(before.ids).not.toContain(after.ids[0])
})

test('the slices of any text fit, and join to the whole', () => {
  const texts = fc.array(fc.string({ unit: 'binary' }), { maxLength: 8 }).map(rows => rows.join('\n'))
  const property = fc.property(texts, fc.integer({ min: 4, max: 40 }), (text, size) => {
    let joined = ''
    for (let start: number | undefined = 0; start !== undefined;) {
      const { slice, next } = sliceBytes(text, start, size)
      expect(Buffer.byteLength(slice)).toBeLessThanOrEqual(size)
      joined += slice
      start = next
    }
    expect(joined).toBe(text)
  })
  fc.assert(property, { seed: 1 })
})
