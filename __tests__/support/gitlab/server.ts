import type http from 'node:http'
import { buffer, text } from 'node:stream/consumers'
import { z } from 'zod'
import { listen, respond, serveRepository } from '../forge-server.ts'
import type { ApiRequest } from '../github/http.ts'
import { refusal } from './http.ts'
import { ROUTES } from './routes.ts'
import { ROLES, Site, type SiteOptions } from './site.ts'

const PATTERNS = Object.entries(ROUTES).map(([operation, route]) => ({
  operation,
  route,
  pattern: new RegExp(`^${route.is.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`),
  schema: z.strictObject(route.takes ?? {}),
}))

/**
 * A GitLab on a loopback port: REST and git. site.ts lists what a test can see and do, and routes.ts what it serves.
 * It answers from this process, so run git and the product against it asynchronously, and `close()` it afterwards.
 */
export const startGitLab = (options: SiteOptions) => listen(origin => new Site(origin, options), serveApi, serveGit)

async function serveApi(site: Site, url: URL, incoming: http.IncomingMessage, response: http.ServerResponse) {
  const body = await text(incoming)
  const [method, path] = [incoming.method!, url.pathname.replace(/^.*?\/api\/v4/, '')]
  const match = PATTERNS.find(({ pattern }) => pattern.test(`${method} ${path}`))
  const request: ApiRequest = {
    method,
    path,
    query: Object.fromEntries(url.searchParams),
    body: body ? JSON.parse(body) : undefined,
    operation: match?.operation ?? 'unknown',
  }
  // Violations are recorded here, so that a fault does not hide them.
  const given = match?.schema.safeParse({ ...request.query, ...request.body })
  const problem = given ? given.error && z.prettifyError(given.error) : 'not a route that the loopback GitLab serves'
  if (problem) site.violations.push(`${method} ${path}: ${problem}`)

  respond(site, request, response, () => {
    if (!match || problem) throw refusal(match ? 400 : 404, { error: problem })
    const params: Record<string, any> = { ...given?.data }
    for (const [name, value] of Object.entries(match.pattern.exec(`${method} ${path}`)?.groups ?? {}))
      params[name] = /^(iid|(user|note|version)_id)$/.test(name) ? Number(value) : decodeURIComponent(value)
    authenticate(site, incoming, !!match.route.isOpen)
    const isOwnProject = [undefined, site.repository, String(site.projectId)].includes(params.project)
    const isHidden = site.private && params.project && site.roleOf(site.viewer) === ROLES.none
    if ((!isOwnProject && !match.operation.startsWith('repository/')) || isHidden)
      throw refusal(404, 'Project Not Found')
    return match.route.serve({ site, request, params })
  })
}

function authenticate(site: Site, { method, headers }: http.IncomingMessage, isOpen: boolean) {
  const token = headers['private-token'] ?? /^bearer (.+)$/i.exec(headers.authorization ?? '')?.[1]
  if (!token && isOpen && (headers['job-token'] === site.jobToken || !site.private)) return
  if (!token && isOpen) throw refusal(404, 'Project Not Found')
  if (token !== site.token) throw refusal(401, 'Unauthorized')
  const { expired, scope } = site.access
  if (expired) throw refusal(401, { error: 'invalid_token', error_description: 'Token is expired.' })
  if (scope !== 'api' && (scope !== 'read_api' || method !== 'GET'))
    throw refusal(403, { error: 'insufficient_scope', error_description: 'The token lacks a scope.', scope: 'api' })
}

/** Smart HTTP for fetching. An access token works with any name, and a job token only with `gitlab-ci-token`. */
async function serveGit(site: Site, url: URL, request: http.IncomingMessage, response: http.ServerResponse) {
  const body = await buffer(request)
  const [, project, service] = /^(.+?)(?:\.git)?(\/info\/refs|\/git-upload-pack)$/.exec(url.origin + url.pathname) ?? []
  if (project !== `${site.url}/${site.repository}`) return void response.writeHead(404).end()
  const sent = request.headersDistinct.authorization ?? []
  if (sent.length > 1) return void response.writeHead(400).end()
  const login = Buffer.from(/^basic (.+)$/i.exec(sent[0] ?? '')?.[1] ?? '', 'base64').toString()
  const isValid =
    login === `gitlab-ci-token:${site.jobToken}` || (login.endsWith(`:${site.token}`) && !site.access.expired)
  if (!isValid && (site.private || sent.length > 0))
    return void response.writeHead(401, { 'www-authenticate': 'Basic realm="GitLab"' }).end()
  await serveRepository(site, `${service}${url.search}`, request, body, response)
}
