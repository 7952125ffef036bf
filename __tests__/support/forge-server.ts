// What the loopback GitHub and GitLab share: the port, faults, and git over HTTP.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { type ApiRequest, type Fault, Rejection, type Reply } from './github/http.ts'
import type { PullRequest } from './github/pull-request.ts'
import { GIT_ENV, type TestRepo } from './repo.ts'

export interface ServedSite {
  url: string
  repo: TestRepo
  pullRequests: PullRequest[]
  requests: ApiRequest[]
  violations: string[]
  fault: ((request: ApiRequest) => Fault | undefined) | undefined
}

type Serve<Site> = (site: Site, url: URL, request: http.IncomingMessage, response: http.ServerResponse) => Promise<void>

export async function listen<Site extends ServedSite>(
  siteAt: (url: string) => Site,
  serveApi: Serve<Site>,
  serveGit: Serve<Site>,
) {
  const server = http.createServer({ keepAliveTimeout: 0 }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const site = siteAt(`http://127.0.0.1:${(server.address() as AddressInfo).port}`)

  server.on('request', (request, response) => {
    const url = new URL(request.url!, site.url)
    const serve = url.href.startsWith(`${site.url}/api/`) ? serveApi : serveGit
    serve(site, url, request, response).catch(error => {
      if (!request.readableAborted) site.violations.push(`${request.method} ${url.pathname}: ${String(error)}`)
      response.destroy()
    })
  })

  const close = async () => {
    const closed = new Promise(resolve => server.close(resolve))
    server.closeAllConnections()
    await closed
  }
  return Object.assign(site, { close })
}

/** Records an API call, and answers it with what `handle` returns or rejects, unless the site has a fault for it. */
export function respond(site: ServedSite, request: ApiRequest, response: http.ServerResponse, handle: () => Reply) {
  const carryOut = (): Reply => {
    try {
      return handle()
    } catch (error) {
      if (error instanceof Rejection) return error.reply
      throw error
    }
  }
  const send = ({ status, headers, body = { message: http.STATUS_CODES[status] } }: Reply, share = 1) => {
    const json = typeof body === 'string' ? body : JSON.stringify(body)
    request.status = status
    response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers })
    response.end(json.slice(0, Math.floor(json.length * share)))
  }

  site.requests.push(request)
  const fault = site.fault?.(request)
  if (!fault) return send(carryOut())
  if ('cutJson' in fault) return send(carryOut(), 0.5)
  if (fault.afterEffect) carryOut()
  if (!('hang' in fault)) send(fault)
}

/** Answers a fetch by way of `git http-backend`. `target` is what follows the repository in the address. */
export async function serveRepository(
  site: ServedSite,
  target: string,
  request: http.IncomingMessage,
  body: Buffer,
  response: http.ServerResponse,
) {
  const [service, query = ''] = target.split('?')
  for (const pull of site.pullRequests) pull.writeRefs()
  const forkBranches = site.pullRequests.filter(pull => pull.fork).map(pull => `refs/heads/${pull.head}`)
  const config = ['uploadpack.allowAnySHA1InWant=true', 'uploadpack.allowFilter=true']
  config.push(...forkBranches.map(ref => `uploadpack.hideRefs=${ref}`))
  const backend = spawn('git', [...config.flatMap(setting => ['-c', setting]), 'http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...GIT_ENV,
      GIT_PROJECT_ROOT: site.repo.dir,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headersDistinct['git-protocol']?.[0],
      PATH_INFO: `/.git${service}`,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      CONTENT_LENGTH: String(body.length),
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    },
  })
  // The backend may answer without reading its input.
  backend.stdin.on('error', () => {}).end(body)

  const output = await buffer(backend.stdout)
  const headerEnd = output.indexOf('\r\n\r\n')
  const lines = output.subarray(0, headerEnd).toString().split('\r\n')
  const { Status = '200', ...headers } = Object.fromEntries(lines.map(line => line.split(': ')))
  response.writeHead(Number.parseInt(Status), headers).end(output.subarray(headerEnd + 4))
}
