import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { localModel } from '../../../src/adapters/embedded/model.ts'
import type { ModelRequest } from '../../../src/domain/model.ts'
import { callsTo, machineWith, scriptedModel } from './machine.ts'

const asking = (text: string, rest: Partial<ModelRequest> = {}): ModelRequest => ({
  system: 'Be brief.',
  messages: [{ role: 'user', text }],
  tools: [],
  ...rest,
})

async function modelOf(content: string) {
  const machine = await machineWith()
  const file = path.join(machine.folder, 'm.gguf')
  fs.writeFileSync(file, content)
  return { ...machine, file, connect: () => localModel(`local:${file}`, 8192, machine.host) }
}

test('it reports usage, cut-off replies, long prompts, tools and cancellation as any model does', async () => {
  const { connect, file } = await modelOf(scriptedModel('Yes', 'A long reply', 'x'.repeat(5000), null))
  const model = connect()
  expect(await model.complete(asking('One?'))).toEqual({
    message: { role: 'assistant', text: 'Yes', toolCalls: [] },
    truncated: false,
    usage: { inputTokens: 13, cachedTokens: 0, outputTokens: 3 },
  })
  expect(await model.complete(asking('Two?', { maxOutputTokens: 6 }))).toMatchObject({
    truncated: true,
    usage: { inputTokens: 13, cachedTokens: 9, outputTokens: 6 },
  })
  const { usage } = await model.complete(asking('x'.repeat(3000)))
  expect(usage!.inputTokens + usage!.outputTokens).toBeLessThan(4096)
  await expect(model.complete(asking('x'.repeat(4000)))).rejects.toMatchObject({ kind: 'context-length' })
  const tools = [{ name: 'look', description: '', parameters: {} }]
  await expect(model.complete(asking('?', { tools }))).rejects.toMatchObject({ kind: 'tools-unsupported' })

  const stop = new AbortController()
  const endless = model.complete(asking('Four?'), stop.signal)
  await vi.waitUntil(() => callsTo(file).length === 4, { timeout: 60_000, interval: 5 })
  stop.abort(new Error('Enough'))
  await expect(endless).rejects.toThrow('Enough')
})

test('on the CPU it runs without flash attention, whose result depends on the number of threads', async () => {
  const { connect, file } = await modelOf(scriptedModel('Yes'))
  await connect().complete(asking('?'))
  expect(callsTo(file)[0].flashAttention).toBe(false)
})

test('the binding is installed once, pinned and without scripts, and a failure says why', async () => {
  const { connect, setNpm, host, output } = await modelOf('GGUF of a newer kind')
  const failure = (message: RegExp) => ({ kind: 'setup', message: expect.stringMatching(message) })
  setNpm('printf "npm error code E403\\nnpm error 403 Forbidden\\n" >&2; exit 1')
  await expect(connect().complete(asking('?'))).rejects.toMatchObject(
    failure(/installed \(403 Forbidden\)\. Check npm/),
  )
  setNpm()
  for (const model of [connect(), connect()])
    await expect(model.complete(asking('?'))).rejects.toMatchObject(failure(/m\.gguf .*unknown model architecture/))
  expect(output.filter(line => line.startsWith('Installing node-llama-cpp'))).toHaveLength(2)

  const [folder, ...others] = fs.readdirSync(path.join(host.cache, 'runtime'))
  const read = (name: string) => fs.readFileSync(path.join(host.cache, 'runtime', folder!, name), 'utf8')
  expect(others).toEqual([])
  expect(read('arguments')).toMatch(/--before=.* --omit=optional .*--ignore-scripts/)
  expect(Object.entries(JSON.parse(read('package.json')).dependencies)).toEqual([
    ['node-llama-cpp', expect.stringMatching(/^[\d.]+$/)],
    [expect.not.stringMatching(/cuda|vulkan/), expect.stringMatching(/^[\d.]+$/)],
  ])
})
