import { type ApiRequest, Rejection, type Reply } from '../github/http.ts'
import type { Site } from './site.ts'

export interface Call {
  site: Site
  request: ApiRequest
  /** The parameters of the path, the query and the body, which GitLab does not tell apart. */
  params: Record<string, any>
}

export const ok = (body: unknown, status = 200): Reply => ({ status, body })

/** Thrown by a handler. GitLab's errors have a `message`, or for a token an `error` and its description. */
export function refusal(status: number, body: string | object) {
  const rejection = new Rejection(status, String(status))
  rejection.reply.body = typeof body === 'string' ? { message: `${status} ${body}` } : body
  return rejection
}

export function found<T>(value: T | undefined, what = ''): T {
  if (value === undefined) throw refusal(404, what ? `${what} Not Found` : 'Not found')
  return value
}

export const pullOf = ({ site, params }: Call) => found(site.pullRequests[params.iid - 1])

export function page<T>(
  { site, request, params }: Call,
  items: T[],
  toJson: (item: T) => unknown = item => item,
): Reply {
  const size = Math.min(params.per_page ?? 20, 100)
  const number = params.page ?? 1
  const query = new URLSearchParams({ ...request.query, page: String(number + 1), per_page: String(size) })
  const link = `<${site.url}/api/v4${request.path}?${query.toString()}>; rel="next"`
  const body = items.slice((number - 1) * size, number * size).map(item => toJson(item))
  return { status: 200, body, headers: number * size < items.length ? { link } : {} }
}
