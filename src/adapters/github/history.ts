import { z } from 'zod'
import { SIDES } from '../../domain/change.ts'
import type { ListedPullRequest, FirstComment, PastPullRequest, ReviewHistory } from '../../domain/review-history.ts'
import { account } from './accounts.ts'
import { Client, type GitHubOptions } from './client.ts'
import { allPages, inPullRequest, PAGE_INFO, pageOf } from './pagination.ts'

const PULLS = `query PastPulls($owner: String!, $repo: String!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequests(first: 100, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
      nodes { number state reviewThreads(first: 1) { totalCount } comments(first: 1) { totalCount } }
      ${PAGE_INFO}
    }
  }
}`

const PULL = `query PastPullRequest($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    url title body createdAt closedAt baseRefOid author { __typename login }
    comments(first: 100) { nodes { author { __typename login } } ${PAGE_INFO} }
    reviewThreads(first: 100, after: $after) {
      nodes {
        id path diffSide originalLine originalStartLine isOutdated
        comments(first: 1) {
          nodes { body url createdAt state diffHunk originalCommit { oid } author { __typename login } }
        }
      }
      ${PAGE_INFO}
    }
  } }
}`

const total = z.object({ totalCount: z.number() }).transform(({ totalCount }) => totalCount)
const listedPull = z
  .object({ number: z.number(), state: z.string(), reviewThreads: total, comments: total })
  .transform(({ number, state, reviewThreads, comments }): ListedPullRequest => ({
    number,
    isOpen: state === 'OPEN',
    hasComments: reviewThreads + comments > 0,
  }))
const pullsPage = z
  .object({ repository: z.object({ pullRequests: pageOf(listedPull) }) })
  .transform(data => data.repository.pullRequests)

const comment = z.object({
  body: z.string(),
  url: z.string(),
  createdAt: z.string(),
  state: z.string(),
  diffHunk: z.string(),
  originalCommit: z.object({ oid: z.string() }).nullable(),
  author: account,
})
const thread = z.object({
  id: z.string(),
  path: z.string(),
  diffSide: z.enum(SIDES),
  originalLine: z.number().nullable(),
  originalStartLine: z.number().nullable(),
  isOutdated: z.boolean(),
  comments: z.object({ nodes: z.array(comment.nullable()) }),
})
const pullPage = inPullRequest(
  z.object({
    url: z.string(),
    title: z.string(),
    body: z.string(),
    createdAt: z.string(),
    closedAt: z.string().nullable(),
    baseRefOid: z.string(),
    author: account,
    comments: pageOf(z.object({ author: account })),
    reviewThreads: pageOf(thread),
  }),
)

const purpose = { action: 'read past pull requests', permission: 'pull-requests: read' }

function parseFirstComment(node: z.infer<typeof thread>): FirstComment[] {
  const { id: threadId, path, diffSide: side, originalLine: endLine, originalStartLine: startLine, isOutdated } = node
  const [first] = node.comments.nodes
  // The token's owner is shown their own drafts too.
  if (!first || first.state === 'PENDING') return []
  const { body, url, author, createdAt, diffHunk: hunk, originalCommit } = first
  const place =
    originalCommit && endLine
      ? { commit: originalCommit.oid, side, startLine: Math.min(startLine ?? endLine, endLine), endLine }
      : undefined
  return [{ threadId, path, body, url, author, createdAt, hunk, place, isOutdated }]
}

async function* listPulls(client: Client): AsyncIterable<ListedPullRequest> {
  let after: string | undefined
  do {
    const variables = { ...client.repository, after }
    const { items, cursor } = await client.graphql({ ...purpose, query: PULLS, variables, reply: pullsPage })
    yield* items
    after = cursor
  } while (after)
}

async function readPull(client: Client, number: number): Promise<PastPullRequest> {
  const fetchPage = (after?: string): Promise<z.infer<typeof pullPage>> =>
    client.graphql({ ...purpose, query: PULL, variables: { ...client.repository, number, after }, reply: pullPage })
  const { reviewThreads, comments, closedAt, baseRefOid, ...pull } = await fetchPage()
  const threads = await allPages(async after => (await fetchPage(after)).reviewThreads, reviewThreads)
  return {
    ...pull,
    closedAt: closedAt ?? undefined,
    baseSha: baseRefOid,
    firstComments: threads.flatMap(parseFirstComment),
    commenters: comments.items.map(({ author }) => author),
  }
}

export function connectHistory(options: GitHubOptions): ReviewHistory {
  const client = new Client(options)
  return { pulls: () => listPulls(client), pull: number => readPull(client, number) }
}
