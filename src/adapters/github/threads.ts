import { z } from 'zod'
import { fallbackOn, type Person, type Thread } from '../../domain/forge.ts'
import { account } from './accounts.ts'
import type { Client } from './client.ts'
import { allPages, inPullRequest, type Page, PAGE_INFO, pageOf } from './pagination.ts'

// Comment ids have outgrown the 32 bits of `databaseId`.
const COMMENTS = `nodes { fullDatabaseId body url createdAt state author { __typename login } } ${PAGE_INFO}`
const REACTIONS = `nodes { user { login } } ${PAGE_INFO}`

// Only the first comment's reactions are requested. Asking for all would exceed GitHub's limit on nodes in a query.
export const threadFields = (size: number): string => `id path isResolved resolvedBy { login }
  comments(first: ${size}) { ${COMMENTS} }
  opening: comments(first: 1) { nodes { id reactions(content: THUMBS_DOWN, first: ${size}) { ${REACTIONS} } } }`

const THREADS = `query Threads($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviewThreads(first: 50, after: $after) {
      nodes { ${threadFields(100)} }
      ${PAGE_INFO}
    }
  } }
}`

const MORE_COMMENTS = `query ThreadComments($id: ID!, $after: String) {
  node(id: $id) { ... on PullRequestReviewThread { page: comments(first: 100, after: $after) { ${COMMENTS} } } }
}`

const MORE_REACTIONS = `query ThumbsDown($id: ID!, $after: String) {
  node(id: $id) {
    ... on PullRequestReviewComment { page: reactions(content: THUMBS_DOWN, first: 100, after: $after) { ${REACTIONS} } }
  }
}`

const RESOLVE = `mutation Resolve($threadId: ID!) {
  resolveReviewThread(input: { threadId: $threadId }) { thread { isResolved } }
}`

const commentsPage = pageOf(
  z.object({
    fullDatabaseId: z.coerce.number(),
    body: z.string(),
    url: z.string(),
    createdAt: z.string(),
    state: z.string(),
    author: account,
  }),
)
const reactionsPage = pageOf<Person>(z.object({ user: account }).transform(reaction => reaction.user))
export const threadNode = z.object({
  id: z.string(),
  path: z.string(),
  isResolved: z.boolean(),
  resolvedBy: account,
  comments: commentsPage,
  opening: z.object({ nodes: z.array(z.object({ id: z.string(), reactions: reactionsPage }).nullable()) }),
})
const threadsPage = inPullRequest(z.object({ reviewThreads: pageOf(threadNode) }).transform(pull => pull.reviewThreads))

const purpose = { action: 'read the review threads' }

export async function listThreads(client: Client, tokenLogin: string, number: number): Promise<Thread[]> {
  const variables = { ...client.repository, number }
  const nodes = await allPages(after =>
    client.graphql({ ...purpose, query: THREADS, variables: { ...variables, after }, reply: threadsPage }),
  )
  return readThreads(client, tokenLogin, nodes)
}

export async function readThreads(
  client: Client,
  tokenLogin: string,
  nodes: z.infer<typeof threadNode>[],
): Promise<Thread[]> {
  const threads: Thread[] = []
  for (const node of nodes) threads.push(await readThread(client, tokenLogin, node))
  return threads.filter(thread => thread.comments.length > 0)
}

/** Fetches the comments and reactions that did not fit in the first page of a thread. */
async function readThread(client: Client, tokenLogin: string, node: z.infer<typeof threadNode>): Promise<Thread> {
  const readRest = <T>(query: string, id: string, page: z.ZodType<Page<T>>, first: Page<T>): Promise<T[]> => {
    const reply = z.object({ node: z.object({ page }) }).transform(data => data.node.page)
    return allPages(after => client.graphql({ ...purpose, query, variables: { id, after }, reply }), first)
  }
  const comments = await readRest(MORE_COMMENTS, node.id, commentsPage, node.comments)
  const opening = node.opening.nodes[0]
  return {
    id: node.id,
    path: node.path,
    comments: comments
      .filter(comment => comment.state !== 'PENDING')
      .map(({ fullDatabaseId: id, body, url, author, createdAt }) => {
        return { id, body, url, author, isOwn: author.login === tokenLogin, createdAt }
      }),
    resolvedBy: node.isResolved ? { ...node.resolvedBy, isOwn: node.resolvedBy.login === tokenLogin } : undefined,
    downvotedBy: opening ? await readRest(MORE_REACTIONS, opening.id, reactionsPage, opening.reactions) : [],
  }
}

export function resolveThread(client: Client, threadId: string): Promise<boolean> {
  return client
    .graphql({
      action: 'resolve a thread',
      permission: 'contents: write',
      query: RESOLVE,
      variables: { threadId },
      reply: z.object({ resolveReviewThread: z.object({ thread: z.object({ isResolved: z.boolean() }) }) }),
    })
    .then(data => data.resolveReviewThread.thread.isResolved, fallbackOn('forbidden', false))
}
