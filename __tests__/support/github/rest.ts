import { gunzipSync } from 'node:zlib'
import { readContents } from './contents.ts'
import { Diff } from './diff.ts'
import { type ApiRequest, found, Rejection, type Reply, unprocessable } from './http.ts'
import { checkLength, createReview } from './reviews.ts'
import { commentJson, inlineCommentJson, reviewJson, userJson } from './shapes.ts'
import type { Site } from './site.ts'

interface Call {
  site: Site
  request: ApiRequest
  params: Record<string, any>
  body: any
}

const ok = (body: unknown, status = 200): Reply => ({ status, body })

function pullOf({ site, params }: Call, access: 'read' | 'write') {
  site.require('pull-requests', access)
  return found(site.pullRequests.find(pull => pull.number === (params.pull_number ?? params.issue_number)))
}

function page<T>({ site, request, params }: Call, items: T[], toJson: (item: T) => unknown): Reply {
  const size = Math.min(params.per_page ?? 30, 100)
  const number = params.page ?? 1
  const query = new URLSearchParams({ ...request.query, page: String(number + 1) })
  const link = `<${site.env.GITHUB_API_URL}${request.path}?${query.toString()}>; rel="next"`
  const body = items.slice((number - 1) * size, number * size).map(item => toJson(item))
  return { status: 200, body, headers: number * size < items.length ? { link } : {} }
}

/** By OpenAPI operation id. Only these are loaded and served. */
export const HANDLERS: Record<string, (call: Call) => Reply> = {
  'pulls/get': call => ok(pullOf(call, 'read').json()),

  'pulls/list': call => {
    call.site.require('pull-requests', 'read')
    const { state = 'open', head = '' } = call.params
    const pulls = call.site.pullRequests
      .map(pull => pull.json())
      .filter(pull => state === 'all' || pull.state === state)
      // GitHub ignores a `head` that names no owner.
      .filter(pull => !head.includes(':') || pull.head.label === head)
    return page(call, pulls.reverse(), pull => pull)
  },

  'pulls/list-files': call => {
    const pull = pullOf(call, 'read')
    const diff = new Diff(call.site.repo, pull.baseSha, pull.headSha)
    return page(call, diff.files.slice(0, 3000), file => ({ ...file, patch: diff.patch(file) }))
  },

  'repos/compare-commits-with-basehead': ({ site, params }) => {
    site.require('contents', 'read')
    const [, base, head] = found(/^(\w+)\.\.\.(\w+)$/.exec(params.basehead) ?? undefined)
    for (const ref of [base, head]) found(site.repo.git('rev-list', '-1', '--ignore-missing', ref!, '--') || undefined)
    const diff = new Diff(site.repo, base!, head!)
    return ok({ files: diff.files.slice(0, 300).map(file => ({ ...file, patch: diff.patch(file) })) })
  },

  'pulls/create-review': call => ok(reviewJson(createReview(call.site, pullOf(call, 'write'), call.body ?? {}))),

  'pulls/list-reviews': call => {
    const { reviews } = pullOf(call, 'read')
    const visible = reviews.filter(review => review.state !== 'PENDING' || review.author === call.site.viewer)
    return page(call, visible, reviewJson)
  },

  'pulls/delete-pending-review': call => {
    const { reviews } = pullOf(call, 'write')
    const review = found(reviews.find(({ id, author }) => id === call.params.review_id && author === call.site.viewer))
    if (review.state !== 'PENDING') throw unprocessable('Can not delete a non-pending pull request review')
    reviews.splice(reviews.indexOf(review), 1)
    return ok(reviewJson(review))
  },

  'pulls/list-review-comments': call => {
    const { threads } = pullOf(call, 'read')
    const comments = threads.flatMap(thread => thread.comments.map(comment => inlineCommentJson(thread, comment)))
    comments.sort((a, b) => a.id - b.id)
    return page(call, comments, comment => comment)
  },

  'pulls/create-reply-for-review-comment': call => {
    const pull = pullOf(call, 'write')
    const thread = found(pull.threads.find(({ comments }) => comments[0]?.id === call.params.comment_id))
    return ok(pull.replyTo(thread, call.site.viewer, checkLength(call.body.body)).comment, 201)
  },

  'pulls/update-review-comment': ({ site, params, body }) => {
    site.require('pull-requests', 'write')
    const threads = site.pullRequests.flatMap(pull => pull.threads)
    const thread = found(threads.find(({ comments }) => comments.some(({ id }) => id === params.comment_id)))
    const comment = found(thread.comments.find(({ id }) => id === params.comment_id))
    comment.body = checkLength(body.body)
    return ok(inlineCommentJson(thread, comment))
  },

  'pulls/delete-review-comment': ({ site, params }) => {
    site.require('pull-requests', 'write')
    const isIt = ({ id }: { id: number }) => id === params.comment_id
    const reviews = site.pullRequests.flatMap(pull => pull.reviews)
    const { threads } = found(reviews.find(review => review.threads.some(thread => thread.comments.some(isIt))))
    const thread = found(threads.find(({ comments }) => comments.some(isIt)))
    // As on GitHub, replies outlive the comment that they answer.
    thread.comments.splice(thread.comments.findIndex(isIt), 1)
    if (thread.comments.length === 0) threads.splice(threads.indexOf(thread), 1)
    return ok('', 204)
  },

  'issues/delete-comment': ({ site, params }) => {
    site.require('pull-requests', 'write')
    const isIt = ({ id }: { id: number }) => id === params.comment_id
    const { comments } = found(site.pullRequests.find(pull => pull.comments.some(isIt)))
    comments.splice(comments.findIndex(isIt), 1)
    return ok('', 204)
  },

  'issues/list-comments': call => page(call, pullOf(call, 'read').comments, commentJson),

  'issues/create-comment': call =>
    ok(pullOf(call, 'write').comment(call.site.viewer, checkLength(call.body.body)).comment, 201),

  'issues/update-comment': ({ site, params, body }) => {
    site.require('pull-requests', 'write')
    const comment = found(site.pullRequests.flatMap(pull => pull.comments).find(({ id }) => id === params.comment_id))
    comment.body = checkLength(body.body)
    return ok(commentJson(comment))
  },

  'repos/get-collaborator-permission-level': ({ site, params: { username } }) => {
    if (username.endsWith('[bot]') && !site.writers.has(username)) throw new Rejection(404, `${username} is not a user`)
    const permission = site.writers.has(username) ? 'write' : site.private ? 'none' : 'read'
    return ok({ permission, role_name: permission, user: userJson(username) })
  },

  'repos/get-content': ({ site, params }) =>
    ok(readContents(site, `${params.owner}/${params.repo}`, params.path, params.ref)),

  'code-scanning/upload-sarif': ({ site, body }) => {
    site.require('security-events', 'write')
    const { sarif, runs } = unpackSarif(body.sarif)
    const id = `sarif-${site.nextId()}`
    site.sarifUploads.push({ id, commit: body.commit_sha, ref: body.ref, sarif, errors: processingErrors(runs) })
    return ok({ id }, 202)
  },

  'code-scanning/get-sarif': ({ site, params }) => {
    site.require('security-events', 'read')
    const { errors } = found(site.sarifUploads.find(({ id }) => id === params.sarif_id))
    return ok(errors.length > 0 ? { processing_status: 'failed', errors } : { processing_status: 'complete' })
  },
}

function unpackSarif(packed: string) {
  try {
    const sarif = gunzipSync(Buffer.from(packed, 'base64')).toString()
    return { sarif, runs: [...JSON.parse(sarif).runs] }
  } catch {
    throw new Rejection(400, 'The sarif field is not gzipped, base64-encoded SARIF')
  }
}

function processingErrors(runs: any[]) {
  const regions = runs.flatMap(run => run.results ?? []).map(result => result.locations?.[0]?.physicalLocation?.region)
  const categories = new Set(runs.map(run => `${run.tool?.driver?.name} ${run.automationDetails?.id}`))
  return [
    runs.length === 0 && 'expected at least one run',
    categories.size < runs.length && 'several runs share a tool and category',
    regions.some(region => !(region?.startLine >= 1)) && 'expected each result to have a location, from line 1',
  ].filter(error => error !== false)
}
