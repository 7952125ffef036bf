import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect, type AddressInfo } from 'node:net'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { connectModel, type ModelOptions } from '../../../src/adapters/models/connect.ts'
import { ASK, failureOf, KEY, served, serverFor } from '../../support/model-server-fixture.ts'

const ok = () => ({ text: 'ok' })

/** Tunnels to one loopback server, whatever it is asked for. */
async function startProxy(target: string) {
  const asked: string[] = []
  const proxy = createServer().on('connect', (request, client) => {
    asked.push(request.url!)
    const upstream = connect(Number(new URL(target).port), '127.0.0.1')
    client.write('HTTP/1.1 200 OK\r\n\r\n')
    client.on('error', () => upstream.destroy())
    upstream.on('error', () => client.destroy())
    client.pipe(upstream).pipe(client)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  return { address: `127.0.0.1:${(proxy.address() as AddressInfo).port}`, asked }
}

afterEach(() => {
  vi.unstubAllEnvs()
  vi.restoreAllMocks()
})

describe.each(['chat', 'anthropic'] as const)('%s', protocol => {
  const at = (baseUrl: string, options: Partial<ModelOptions> = {}) =>
    connectModel({ model: 'm', protocol, baseUrl, apiKey: KEY, requestTimeoutMs: 60_000, ...options })

  test('presents the key, or the header given in its place', async () => {
    const { url, requests } = await serverFor(ok, { apiKey: KEY })
    await at(url).complete(ASK)
    await at(url, { apiKey: undefined, headers: { 'Api-Key': KEY } }).complete(ASK)
    await at(url, { apiKey: 'unused', headers: { Authorization: `Bearer ${KEY}` } }).complete(ASK)
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, undefined, `Bearer ${KEY}`])
    expect(requests[0]!.headers['x-api-key']).toBe(protocol === 'anthropic' ? KEY : undefined)
    expect((await failureOf(at(url, { apiKey: 'wrong' }).complete(ASK))).kind).toBe('setup')
  })

  test('takes nothing from the environment', async () => {
    const decoy = await serverFor(ok)
    const proxy = await startProxy(decoy.url)
    for (const name of ['API_KEY', 'ADMIN_KEY', 'AUTH_TOKEN', 'ORG_ID', 'PROJECT_ID']) {
      for (const sdk of ['OPENAI', 'ANTHROPIC']) vi.stubEnv(`${sdk}_${name}`, 'leaked')
    }
    for (const sdk of ['OPENAI', 'ANTHROPIC']) {
      vi.stubEnv(`${sdk}_BASE_URL`, decoy.url)
      vi.stubEnv(`${sdk}_CUSTOM_HEADERS`, 'X-Extra: leaked\nAuthorization: leaked')
      vi.stubEnv(`${sdk}_LOG`, 'debug')
    }
    vi.stubEnv('http_proxy', `http://${proxy.address}`)
    vi.stubEnv('no_proxy', '')
    const logs = (['debug', 'info', 'warn'] as const).map(level => vi.spyOn(console, level))
    const { model, requests } = await served(ok, { protocol, apiKey: undefined })
    await model.complete(ASK)
    expect(JSON.stringify(requests[0]!.headers)).not.toMatch(/leaked|authorization|api-key/)
    expect([...decoy.requests, ...logs.flatMap(log => log.mock.calls)]).toEqual([])
  })

  test('keeps the query, and shows no secret of the URL or the headers', async () => {
    const { url, requests } = await serverFor(({ path, headers }) => ({
      status: 400,
      body: `${path} ${JSON.stringify(headers['x-token'])}`,
    }))
    const model = at(`${url}/?api-version=7&code=hunter2`, { headers: { 'X-Token': 'Bearer swordfish' } })
    const { message } = await failureOf(model.complete(ASK))
    expect(requests[0]!.path).toMatch(/\?api-version=7&code=hunter2$/)
    expect(message).toContain('?api-version=7&code=***')
    expect(message).not.toMatch(/hunter2|swordfish/)
  })

  test('follows no redirect', async () => {
    const other = await serverFor(ok)
    const location = `${other.url}/messages`
    const { model } = await served(() => ({ status: 307, headers: { location } }), { protocol })
    expect(await failureOf(model.complete(ASK))).toMatchObject({
      kind: 'setup',
      message: expect.stringContaining(location),
    })
    expect(other.requests).toEqual([])
  })

  test('goes through the proxy, unless the host is exempt', async () => {
    const { url, requests } = await serverFor(ok)
    const { address, asked } = await startProxy(url)
    await at(url, { proxy: { httpProxy: address } }).complete(ASK)
    await at(url, { proxy: { httpProxy: address, noProxy: '127.0.0.1' } }).complete(ASK)
    expect([asked, requests.length]).toEqual([[new URL(url).host], 2])
  })

  test('a refused connection is transient', async () => {
    const server = await serverFor(ok)
    await server.close()
    const failure = await failureOf(at(server.url).complete(ASK))
    expect(failure).toMatchObject({ kind: 'transient', message: expect.stringMatching(/ECONNREFUSED.*`base-url`/) })
  })

  test('https to a plain server is a mistake in the set-up', async () => {
    const { url } = await serverFor(ok)
    const failure = await failureOf(at(url.replace('http', 'https')).complete(ASK))
    expect(failure).toMatchObject({ kind: 'setup', message: expect.stringContaining('start with http://') })
  })

  test.each([true, 'body'] as const)('times out on hang: %s', async hang => {
    const { model } = await served(() => ({ hang }), { protocol, requestTimeoutMs: 300 })
    expect(await failureOf(model.complete(ASK))).toMatchObject({
      kind: 'transient',
      message: expect.stringContaining('`request-timeout`'),
    })
  })

  test('stops on the signal, and then sends nothing', async () => {
    const controller = new AbortController()
    const { model, requests } = await served(
      () => {
        controller.abort()
        return { hang: true }
      },
      { protocol },
    )
    expect((await failureOf(model.complete(ASK, controller.signal))).kind).toBe('stopped')
    expect((await failureOf(model.complete(ASK, controller.signal))).kind).toBe('stopped')
    expect(requests).toHaveLength(1)
  })
})
