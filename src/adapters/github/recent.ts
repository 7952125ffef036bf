import { z } from 'zod'
import type { RecentPullRequest } from '../../domain/recent-pull-requests.ts'
import { account, tokenLogin } from './accounts.ts'
import type { Client } from './client.ts'
import { listComments } from './comments.ts'
import { PAGE_INFO, pageOf } from './pagination.ts'
import { listThreads, readThreads, threadFields, threadNode } from './threads.ts'

// GitHub charges a query by the most that it could return. These sizes hold most pull requests whole, at about 12 of
// the 1,000 points that a workflow's token gets in an hour. A longer conversation is read by itself.
const RECENT = `query RecentPullRequests($owner: String!, $repo: String!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequests(first: 20, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
      nodes {
        number state createdAt author { __typename login }
        comments(first: 50) { nodes { fullDatabaseId body url createdAt author { __typename login } } ${PAGE_INFO} }
        reviewThreads(first: 20) { nodes { ${threadFields(20)} } ${PAGE_INFO} }
      }
      ${PAGE_INFO}
    }
  }
}`

const STATES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const

const comment = z
  .object({
    fullDatabaseId: z.coerce.number(),
    body: z.string(),
    url: z.string(),
    createdAt: z.string(),
    author: account,
  })
  .transform(({ fullDatabaseId: id, ...rest }) => ({ id, ...rest }))
const pull = z.object({
  number: z.number(),
  state: z.enum(['OPEN', 'MERGED', 'CLOSED']).transform(state => STATES[state]),
  createdAt: z.string(),
  author: account,
  comments: pageOf(comment),
  reviewThreads: pageOf(threadNode),
})
const reply = z.object({ repository: z.object({ pullRequests: pageOf(pull) }) })

const purpose = { action: 'read recent pull requests', permission: 'pull-requests: read' }

export async function* listRecentPullRequests(client: Client): AsyncIterable<RecentPullRequest> {
  const login = await tokenLogin(client)
  let after: string | undefined
  do {
    const variables = { ...client.repository, after }
    const { items, cursor } = (await client.graphql({ ...purpose, query: RECENT, variables, reply })).repository
      .pullRequests
    for (const { comments, reviewThreads: threads, ...rest } of items)
      yield {
        ...rest,
        comments: comments.cursor
          ? await listComments(client, rest.number)
          : comments.items.map(each => ({ ...each, isOwn: each.author.login === login })),
        threads: await (threads.cursor
          ? listThreads(client, login, rest.number)
          : readThreads(client, login, threads.items)),
      }
    after = cursor
  } while (after)
}
