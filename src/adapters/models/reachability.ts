import { execFile } from 'node:child_process'
import { isIP } from 'node:net'
import { EnvHttpProxyAgent, Pool, request } from 'undici'
import { proxyAgentOptions } from '../proxy.ts'
import { resolveEndpoint } from './endpoint.ts'
import type { ModelOptions } from './options.ts'

/** A look-up cannot be cancelled, and one that hangs keeps its process from exiting. So another process tries it first. */
const tryLookUp = (host: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<unknown> =>
  new Promise(resolve => {
    const script = 'require("node:dns").lookup(process.argv[1], () => {})'
    execFile(process.execPath, ['--eval', script, '--', host], { env, signal, killSignal: 'SIGKILL' }, resolve)
  })

/**
 * Returns the name of the model's server if it stays silent for this long. A server answers a request for its root at
 * once, however slow its model is. No key is sent. Any other failure is left to a real request, which explains it.
 */
export async function silentServer(
  options: ModelOptions,
  env: NodeJS.ProcessEnv,
  milliseconds: number,
): Promise<string | undefined> {
  const { origin, host, hostname } = resolveEndpoint(options).url
  const proxy = proxyAgentOptions(options.proxy)
  const signal = AbortSignal.timeout(milliseconds)
  const isDirect = !proxy.httpProxy && !proxy.httpsProxy
  if (isDirect && !isIP(hostname)) await tryLookUp(hostname, env, signal)
  if (signal.aborted) return host
  // The signal does not end an attempt to connect, so each step of one, also through a proxy, has the same limit.
  const limit = { timeout: milliseconds }
  const dispatcher = new EnvHttpProxyAgent({
    ...proxy,
    connect: limit,
    proxyTls: limit,
    requestTls: limit,
    clientFactory: (proxyUrl, given) => new Pool(proxyUrl, { ...given, headersTimeout: milliseconds }),
  })
  const isSilent = await request(origin, { method: 'HEAD', dispatcher, signal }).then(
    () => false,
    () => signal.aborted,
  )
  await dispatcher.destroy()
  return isSilent ? host : undefined
}
