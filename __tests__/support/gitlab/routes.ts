import { z } from 'zod'
import type { Reply } from '../github/http.ts'
import type { PullRequest } from '../github/pull-request.ts'
import { type Call, found, ok, page, pullOf } from './http.ts'
import * as notes from './notes.ts'
import { isBot, ROLES, type Site } from './site.ts'
import { versionsOf } from './versions.ts'

interface Route {
  /** The method and the path. A name after `:` is a parameter. */
  is: string
  /** The parameters of the query or the body that it accepts. Any other is a violation. */
  takes?: z.ZodRawShape
  /** A job token may call it. On a public project, so may anyone. */
  isOpen?: boolean
  serve(call: Call): Reply
}

const PAGES = { page: z.coerce.number().int().optional(), per_page: z.coerce.number().int().optional() }
const BODY = { body: z.string().regex(/\S/) }
const LINES = { old_line: z.int().optional(), new_line: z.int().optional() }
const boundary = z.strictObject({ line_code: z.string().max(100), type: z.enum(['new', 'old']).optional(), ...LINES })
const position = z.strictObject({
  base_sha: z.string(),
  start_sha: z.string(),
  head_sha: z.string(),
  position_type: z.literal('text'),
  old_path: z.string().optional(),
  new_path: z.string().optional(),
  ...LINES,
  line_range: z.strictObject({ start: boundary, end: boundary }).optional(),
})

const mergeRequestJson = (site: Site, pull: PullRequest) => ({
  iid: pull.number,
  title: pull.title,
  description: pull.body || null,
  state: pull.state === 'open' ? 'opened' : pull.state,
  created_at: new Date(Date.UTC(2025, 0, pull.number)).toISOString(),
  author: site.user(pull.author),
  source_branch: pull.head,
  target_branch: pull.base,
  source_project_id: pull.fork ? site.projectId + 1 : site.projectId,
  target_project_id: site.projectId,
  sha: pull.headSha,
  draft: pull.draft,
  labels: pull.labels,
  user_notes_count: pull.comments.length + pull.threads.length,
})

const versionJson = ({ id, base, start, head }: ReturnType<typeof versionsOf>[number]) => ({
  id,
  base_commit_sha: base,
  start_commit_sha: start,
  head_commit_sha: head,
})

const userJson = (site: Site, login: string) => ({ ...site.user(login), bot: isBot(login) })

const filesOf = ({ site, params: { project, ref } }: Call) =>
  found(site.otherRepositories.get(`${project}@${ref === 'HEAD' ? 'main' : ref}`), 'Project')

const MERGE_REQUEST = '/projects/:project/merge_requests/:iid'

/** By the name that a request has as its `operation`. */
export const ROUTES: Record<string, Route> = {
  'users/current': { is: 'GET /user', serve: ({ site }) => ok(userJson(site, site.viewer)) },
  'users/get': {
    is: 'GET /users/:user_id',
    serve: ({ site, params }) => ok(userJson(site, found(site.loginOf(params.user_id), 'User'))),
  },
  'users/list': {
    is: 'GET /users',
    takes: { username: z.string() },
    serve: ({ site, params }) => ok([site.user(params.username)]),
  },
  'members/get': {
    is: 'GET /projects/:project/members/all/:user_id',
    serve({ site, params }) {
      const login = found(site.loginOf(params.user_id))
      const role = site.roleOf(login)
      return ok({ ...site.user(login), access_level: found(role > ROLES.none ? role : undefined) })
    },
  },
  'merge-requests/list': {
    is: 'GET /projects/:project/merge_requests',
    takes: { ...PAGES, state: z.literal('opened').optional(), source_branch: z.string().optional() },
    isOpen: true,
    serve(call) {
      const { site, params } = call
      const all = site.pullRequests.map(pull => mergeRequestJson(site, pull)).reverse()
      const matches = (key: 'state' | 'source_branch') => (item: (typeof all)[number]) =>
        item[key] === (params[key] ?? item[key])
      return page(call, all.filter(matches('state')).filter(matches('source_branch')))
    },
  },
  'merge-requests/get': {
    is: `GET ${MERGE_REQUEST}`,
    isOpen: true,
    serve(call) {
      const { base, start, head } = versionsOf(call.site.repo, pullOf(call))[0]!
      return ok({
        ...mergeRequestJson(call.site, pullOf(call)),
        diff_refs: { base_sha: base, start_sha: start, head_sha: head },
      })
    },
  },
  'merge-requests/closes-issues': {
    is: `GET ${MERGE_REQUEST}/closes_issues`,
    takes: PAGES,
    serve(call) {
      const named = Array.from(pullOf(call).body.matchAll(/\b(?:fixes|closes) \S*#(\d+)/gi), match => Number(match[1]))
      const issues = call.site.issues.filter(({ number }) => named.includes(number))
      return page(call, issues, ({ number, title, body, projectId, confidential }) => {
        return { iid: number, project_id: projectId, title, description: body || null, confidential }
      })
    },
  },
  'versions/list': {
    is: `GET ${MERGE_REQUEST}/versions`,
    takes: PAGES,
    serve: call => page(call, versionsOf(call.site.repo, pullOf(call)), versionJson),
  },
  'versions/get': {
    is: `GET ${MERGE_REQUEST}/versions/:version_id`,
    serve(call) {
      const version = found(versionsOf(call.site.repo, pullOf(call)).find(({ id }) => id === call.params.version_id))
      return ok({ ...versionJson(version), diffs: version.files })
    },
  },
  'notes/list': {
    is: `GET ${MERGE_REQUEST}/notes`,
    takes: { ...PAGES, sort: z.enum(['asc', 'desc']).optional() },
    serve: notes.listNotes,
  },
  'notes/create': { is: `POST ${MERGE_REQUEST}/notes`, takes: BODY, serve: notes.createNote },
  'notes/update': { is: `PUT ${MERGE_REQUEST}/notes/:note_id`, takes: BODY, serve: notes.updateNote },
  'notes/delete': { is: `DELETE ${MERGE_REQUEST}/notes/:note_id`, serve: notes.deleteNote },
  'notes/reactions': {
    is: `GET ${MERGE_REQUEST}/notes/:note_id/award_emoji`,
    takes: PAGES,
    serve: notes.listReactions,
  },
  'discussions/list': { is: `GET ${MERGE_REQUEST}/discussions`, takes: PAGES, serve: notes.listDiscussions },
  'discussions/create': {
    is: `POST ${MERGE_REQUEST}/discussions`,
    takes: { ...BODY, position },
    serve: notes.createDiscussion,
  },
  'discussions/reply': {
    is: `POST ${MERGE_REQUEST}/discussions/:discussion_id/notes`,
    takes: BODY,
    serve: notes.createReply,
  },
  'discussions/resolve': {
    is: `PUT ${MERGE_REQUEST}/discussions/:discussion_id/notes/:note_id`,
    takes: { resolved: z.literal(true) },
    serve: notes.resolveNote,
  },
  'repository/tree': {
    is: 'GET /projects/:project/repository/tree',
    takes: { ...PAGES, path: z.string(), ref: z.string(), recursive: z.literal('true') },
    serve(call) {
      const folder = call.params.path ? `${call.params.path}/` : ''
      const paths = Object.keys(filesOf(call)).filter(path => path.startsWith(folder))
      return page(call, found(paths[0] ? paths : undefined, 'Tree'), path => ({ type: 'blob', mode: '100644', path }))
    },
  },
  'repository/file': {
    is: 'GET /projects/:project/repository/files/:file_path',
    takes: { ref: z.string() },
    serve: call => ok({ content: Buffer.from(found(filesOf(call)[call.params.file_path], 'File')).toString('base64') }),
  },
}
