import type { IncomingMessage, ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { serveRepository } from '../forge-server.ts'
import type { Site } from './site.ts'

export const basicCredentials = (token: string) => Buffer.from(`x-access-token:${token}`).toString('base64')

/** Smart HTTP for fetching. Nothing can be pushed. */
export async function serveGit(site: Site, url: URL, request: IncomingMessage, response: ServerResponse) {
  const body = await buffer(request)
  const [, repository, service] = /^\/(.+?)(?:\.git)?(\/info\/refs|\/git-upload-pack)$/.exec(url.pathname) ?? []
  if (repository !== site.repository) return void response.writeHead(404).end('Repository not found.')

  // GitHub refuses a repeated header, which a client sends by adding its own to the checkout's.
  const sent = request.headersDistinct.authorization ?? []
  if (sent.length > 1) return void response.writeHead(400).end('Duplicate header: "Authorization"')
  const valid = /^basic (.+)$/i.exec(sent[0] ?? '')?.[1] === basicCredentials(site.token)
  if (!valid && (site.private || sent.length > 0)) {
    return void response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end()
  }
  if (!site.allows('contents', 'read')) return void response.writeHead(403).end()

  await serveRepository(site, `${service}${url.search}`, request, body, response)
}
