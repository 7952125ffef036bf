import type http from 'node:http'
import { text } from 'node:stream/consumers'
import { listen, respond } from '../forge-server.ts'
import { serveGit } from './git-http.ts'
import { answerGraphql, loadSchema } from './graphql.ts'
import { type ApiRequest, found, Rejection } from './http.ts'
import { loadOperations, matchOperation, validatorsOf } from './openapi.ts'
import { HANDLERS } from './rest.ts'
import { Site, type SiteOptions } from './site.ts'

const OPERATIONS = Object.keys(HANDLERS)

/**
 * A GitHub on a loopback port: REST, GraphQL and git. site.ts and pull-request.ts list what a test can see and do.
 * It answers from this process, so run git and the product against it asynchronously, and `close()` it afterwards.
 *
 * The API descriptions load on first use, which takes about a second. Pass `preload` where that would be timed.
 */
export async function startGitHub(options: SiteOptions & { preload?: boolean }) {
  if (options.preload) {
    loadOperations(OPERATIONS).forEach(validatorsOf)
    loadSchema()
  }
  return listen(url => new Site(url, options), serveApi, serveGit)
}

async function serveApi(site: Site, url: URL, incoming: http.IncomingMessage, response: http.ServerResponse) {
  const body = await text(incoming)
  const request: ApiRequest = {
    method: incoming.method!,
    path: url.pathname.replace(/^\/api(\/v3)?/, ''),
    query: Object.fromEntries(url.searchParams),
    body: body ? JSON.parse(body) : undefined,
    operation: 'unknown',
  }
  const handle = url.pathname === '/api/graphql' ? routeGraphql(site, request) : routeRest(site, request)
  respond(site, request, response, () => {
    const token = /^(?:token|bearer) (.+)$/i.exec(incoming.headers.authorization ?? '')?.[1]
    if (token !== site.token) throw new Rejection(401, 'Bad credentials')
    return handle()
  })
}

function routeGraphql(site: Site, request: ApiRequest) {
  request.operation = `graphql/${/^\s*(?:query|mutation) (\w+)/.exec(request.body?.query)?.[1] ?? ''}`
  return () => answerGraphql(site, request)
}

/** Violations are recorded here, so that a fault does not hide them. */
function routeRest(site: Site, request: ApiRequest) {
  const match = matchOperation(OPERATIONS, request)
  const problems = match?.problems ?? ['not a route that the loopback GitHub serves']
  site.violations.push(...problems.map(problem => `${request.method} ${request.path}: ${problem}`))
  request.operation = match?.id ?? 'unknown'
  return () => {
    const { id, params } = found(match)
    if (problems.length > 0) throw new Rejection(422, 'Invalid request', problems)
    const elsewhere = `${params.owner}/${params.repo}` !== site.repository
    if (elsewhere && id !== 'repos/get-content') throw new Rejection(404, 'Not Found')
    return HANDLERS[id]!({ site, request, params, body: request.body })
  }
}
