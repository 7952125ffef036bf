import { expect, test } from 'vitest'
import { changeFixture, lines } from './change-fixture.ts'

const longFunction = (last: string) =>
  `// Why.\nfunction long() {\n${lines(900, step => `  step(${step}, total)`)}  ${last}\n}\n`
const edit = (path: string, text: (last: string) => string) =>
  changeFixture({ [path]: text('finish(1)') }, { [path]: text('finish(2)') })
const stepsIn = ({ diff }: { diff: string }) => diff.match(/step\(/g)?.length ?? 0

test('a changed function is shown whole with its comment, unless it would overflow the window', async () => {
  const { view } = await edit('a.js', longFunction)
  const whole = await view({ width: 'wide', maxTokens: 25_000 })
  expect([stepsIn(whole), whole.diff.includes('// Why.')]).toEqual([900, true])

  const tight = await view({ width: 'wide', maxTokens: 2000 })
  expect([stepsIn(tight), tight.diff.includes('function long()')]).toEqual([25, true])
})

test('a test file gets no wide context', async () => {
  const { view } = await edit('a.test.js', longFunction)
  expect(await view({ width: 'wide', maxTokens: 25_000 })).toEqual(await view({ width: 'narrow' }))
})

test('a file is shown whole where the budget allows', async () => {
  const { view } = await edit('a.js', last => `${lines(120, step => `step(${step})`)}${last}\n`)
  expect(stepsIn(await view({ width: 'wide' }))).toBe(120)
  expect(stepsIn(await view({ width: 'narrow' }))).toBe(10)
})

test('without a grammar, indentation finds the function, and other code gets a wide window', async () => {
  const inFunction = await edit(
    'a.zig',
    last => `fn long() void {\n${lines(900, step => `  step(${step});`)}  ${last};\n}\n`,
  )
  expect(stepsIn(await inFunction.view({ width: 'wide' }))).toBe(900)
  const topLevel = await edit('a.zig', last => `${lines(3000, step => `step(${step});`)}${last}\n`)
  expect(stepsIn(await topLevel.view({ width: 'wide' }))).toBe(40)
})
