import { createHash } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import { displayOn } from '../../../src/adapters/embedded/display.ts'
import { hostOf } from '../../../src/adapters/embedded/host.ts'
import { parseModelName } from '../../../src/adapters/embedded/model-source.ts'
import { resolveWeights } from '../../../src/adapters/embedded/weights.ts'
import { temporaryFolder } from '../../support/temporary.ts'

export type Repositories = Record<string, Record<string, string | Buffer>>

export const scriptedModel = (...replies: (string | object | null)[]) =>
  `GGUF${JSON.stringify(replies.map(reply => (reply && typeof reply === 'object' ? JSON.stringify(reply) : reply)))}`

/** What the stand-in binding was asked through a model file. */
export const callsTo = (file: string) =>
  fs
    .readFileSync(`${file}.log`, 'utf8')
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))

/** A model hub on loopback, which refuses any repository that it does not hold. */
async function startHub(repositories: Repositories) {
  const hub = { url: '', seen: [] as { url: string; range?: string; authorization?: string }[], fault: '' }
  const server = http.createServer(({ url = '', headers: { range, authorization } }, response) => {
    hub.seen.push({ url, range, authorization })
    const [, listed, name = listed, file] = /^\/api\/models\/(.+)\/tree\/|^\/(.+)\/resolve\/main\/(.+)/.exec(url) ?? []
    const files = repositories[name!]
    if (hub.fault === 'down') return response.writeHead(503).end()
    if (!files) return response.writeHead(403).end()
    if (listed) {
      const entries = Object.entries(files).map(([path, content]) => {
        const lfs = { oid: createHash('sha256').update(content).digest('hex') }
        return { type: 'file', path, size: Buffer.byteLength(content), lfs }
      })
      return response.end(JSON.stringify(entries))
    }
    const body = Buffer.from(files[decodeURIComponent(file!)]!).subarray(Number(/\d+/.exec(range ?? '0')))
    response.writeHead(range ? 206 : 200, { 'content-length': body.length })
    response.end(hub.fault === 'damage' ? body.toReversed() : body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  hub.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return hub
}

const INSTALLS_STAND_IN = `mkdir -p node_modules/node-llama-cpp
echo '{"type": "module", "main": "index.js"}' > node_modules/node-llama-cpp/package.json
cp '${path.join(import.meta.dirname, 'stand-in-binding.mjs')}' node_modules/node-llama-cpp/index.js
echo "$@" > arguments`

/** An empty cache, a loopback hub, and an `npm` that runs a script in place of reaching a registry. */
export async function machineWith(repositories: Repositories = {}, variables = {}) {
  const [folder, hub] = [temporaryFolder(), await startHub(repositories)]
  const setNpm = (script = INSTALLS_STAND_IN) =>
    fs.writeFileSync(path.join(folder, 'npm'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  setNpm()
  const PATH = `${folder}${path.delimiter}${process.env.PATH}`
  const env = { PATH, PLUMBLINE_CACHE: folder, PLUMBLINE_THREADS: '1', HF_ENDPOINT: hub.url, ...variables }
  const output: string[] = []
  const host = hostOf(env, displayOn({ write: text => output.push(text) }, String))
  return {
    folder,
    hub,
    env,
    host,
    output,
    setNpm,
    weights: async (name: string) => resolveWeights(parseModelName(name), host),
  }
}
