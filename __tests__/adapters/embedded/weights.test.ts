import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { displayOn } from '../../../src/adapters/embedded/display.ts'
import { machineWith } from './machine.ts'

const FIRST = 'Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF'
const SECOND = 'ibm-granite/granite-3.3-2b-instruct'

test('the quantisation asked for is fetched once, with all its parts and nothing else', async () => {
  const names = ['mmproj-Q8_0', 'm-bf16', 'm-f16', 'm.Q4_K_M', 'big/m-q8_0-00002-of-00002', 'big/m-q8_0-00001-of-00002']
  const files = Object.fromEntries([...names, 'm.Q4_K_M-00001-of-00001'].map(name => [`${name}.gguf`, name]))
  const { weights, hub, output } = await machineWith({ 'a/m': files }, { HF_TOKEN: 'token\n' })
  const fetched = async (name: string) => {
    const { file } = await weights(name)
    return [fs.readFileSync(file, 'utf8'), fs.readdirSync(path.dirname(file)).length]
  }
  expect(await Promise.all([fetched('local:a/m'), fetched('local:a/m')])).toEqual([
    ['m.Q4_K_M', 1],
    ['m.Q4_K_M', 1],
  ])
  expect(hub.seen.map(request => request.authorization)).toEqual(['Bearer token', 'Bearer token'])
  expect(output.join('')).toMatch(/^Downloading a\/m \(1 MB\).*\nDownloading \[#{20}\] 100%/)
  expect(await fetched('local:https://huggingface.co/a/m:f16')).toEqual(['m-f16', 1])
  expect(await fetched('local:a/m:Q8_0')).toEqual(['big/m-q8_0-00001-of-00002', 2])
  await expect(weights('local:a/m:Q2_K')).rejects.toThrow('one of BF16, F16, Q4_K_M, Q8_0.')
  hub.fault = 'down'
  expect(await fetched('Local:A/M')).toEqual(['m.Q4_K_M', 1])
})

test('the second choice is announced, and taken only when the hub refuses the first', async () => {
  const second = { [SECOND]: { 'g-Q8_0.gguf': 'second' } }
  const open = await machineWith({ [FIRST]: { 'q-q4_k_m.gguf': 'first' }, ...second })
  expect((await open.weights('local')).name).toBe(FIRST)

  const { weights, hub, output } = await machineWith(second)
  await expect(weights(`local:${FIRST}`)).rejects.toThrow(/answered 403.*HF_TOKEN/)
  hub.fault = 'down'
  await expect(weights('local')).rejects.toThrow(`answered 503 for ${FIRST}. Try again later.`)
  hub.fault = ''
  expect((await weights('local')).name).toBe(SECOND)
  expect(output[0]).toBe(`The model hub refused ${FIRST}, so the second choice is used: ${SECOND}.\n`)
  hub.fault = 'down'
  expect((await weights('local')).name).toBe(SECOND)
})

test('a damaged download is never used, and an interrupted one goes on where it stopped', async () => {
  const { weights, hub, host } = await machineWith({ 'a/m': { 'm.gguf': '0123456789' } })
  hub.fault = 'damage'
  await expect(weights('local:a/m')).rejects.toThrow('arrived damaged')
  hub.fault = ''
  const leftBy = (pid: number) => path.join(host.cache, 'models', 'a', 'm', `default.partial-${pid}`)
  const [ended, running] = [leftBy(spawnSync('git', ['version']).pid), leftBy(process.ppid)]
  for (const folder of [ended, running]) fs.mkdirSync(folder)
  fs.writeFileSync(path.join(ended, 'm.gguf'), '0123')
  expect(fs.readFileSync((await weights('local:a/m')).file, 'utf8')).toBe('0123456789')
  expect(hub.seen.at(-1)?.range).toBe('bytes=4-')
  expect([ended, running].map(fs.existsSync)).toEqual([false, true])
})

test('a wrong name, file, variable or cache gets its cause and cure', async () => {
  const { weights, folder } = await machineWith({ 'a/empty': { 'README.md': 'Hello' } })
  await expect(weights('local:')).rejects.toThrow('Nothing follows `local:`')
  await expect(weights('local:models/missing.GGUF')).rejects.toThrow(/missing.GGUF could not be read.*local:FILE/)
  await expect(weights('local:../..')).rejects.toThrow('could not be read')
  await expect(weights(`local:${folder}/npm`)).rejects.toThrow('is not a GGUF file')
  await expect(weights('local:a/empty')).rejects.toThrow('has no GGUF or safetensors model')
  await expect(machineWith({}, { PLUMBLINE_GPU: 'yes' })).rejects.toThrow('one of cuda, vulkan, metal, none')
  await expect(machineWith({}, { PLUMBLINE_THREADS: '0' })).rejects.toThrow('PLUMBLINE_THREADS is "0"')
  const blocked = await machineWith({}, { PLUMBLINE_CACHE: `${folder}/npm` })
  await expect(blocked.weights('local')).rejects.toThrow(/cannot be written.*PLUMBLINE_CACHE/)
})

test('in a terminal the bar is redrawn on one line', () => {
  const written: string[] = []
  const progressBar = displayOn({ write: text => written.push(text), isTTY: true }, String).progressBar(
    'Downloading',
    2e9,
  )
  for (const bytes of [1, 1e9 - 1]) progressBar.advance(bytes)
  progressBar.end()
  expect(written).toEqual([
    '\r\x1b[2KDownloading [--------------------] 0% of 2.0 GB',
    '\r\x1b[2KDownloading [##########----------] 50% of 2.0 GB',
    '\n',
  ])
})
