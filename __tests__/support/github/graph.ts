import { pastCommentFields, pastPullFields, pastThreadFields } from './history.ts'
import { found } from './http.ts'
import type { PullRequest } from './pull-request.ts'
import type { Comment, Login, Review, Thread } from './records.ts'
import type { Site } from './site.ts'

interface Paging {
  first?: number
  after?: string
}

const CLOSING_REFERENCE = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?) ([\w.-]+\/[\w.-]+)?#(\d+)/gi

function connection<T>(items: T[], { first, after }: Paging, toNode: (item: T) => unknown) {
  if (!first || first > 100) throw new Error('A connection takes a `first` of 1 to 100')
  const start = Number(after ?? 0)
  const nodes = items.slice(start, start + first).map(item => toNode(item))
  const endCursor = nodes.length > 0 ? String(start + nodes.length) : null
  return { nodes, totalCount: items.length, pageInfo: { hasNextPage: start + first < items.length, endCursor } }
}

/** As an author, an app is a Bot and loses its suffix. */
function actor(login: Login) {
  if (login === null) return null
  return login.endsWith('[bot]') ? { __typename: 'Bot', login: login.slice(0, -5) } : { __typename: 'User', login }
}

/** Where the schema allows only a User, an app keeps its suffix. */
const user = (login?: Login) => (login ? { __typename: 'User', login } : null)

const commentNode = (site: Site, review: Review, thread: Thread, comment: Comment) => ({
  ...pastCommentFields(site, thread),
  __typename: 'PullRequestReviewComment',
  id: `PRRC_${comment.id}`,
  fullDatabaseId: String(comment.id),
  body: comment.body,
  url: comment.url,
  createdAt: comment.createdAt,
  state: review.state === 'PENDING' ? 'PENDING' : 'SUBMITTED',
  author: actor(comment.author),
  reactions: ({ content = 'THUMBS_DOWN', ...paging }: Paging & { content?: string }) => {
    const logins = content === 'THUMBS_DOWN' && comment === thread.comments[0] ? thread.thumbsDown : []
    return connection(logins, paging, login => ({ content, user: user(login) }))
  },
})

const threadNode = (site: Site, review: Review, thread: Thread) => ({
  ...pastThreadFields(site, thread),
  __typename: 'PullRequestReviewThread',
  id: thread.id,
  path: thread.path,
  line: thread.line,
  startLine: thread.startLine,
  diffSide: thread.side,
  isResolved: thread.resolved,
  resolvedBy: user(thread.resolvedBy),
  comments: (paging: Paging) =>
    connection(thread.comments, paging, comment => commentNode(site, review, thread, comment)),
})

/** The viewer sees the threads of its own draft too. */
const visibleThreads = (site: Site, pull: PullRequest) =>
  pull.reviews
    .filter(review => review.state !== 'PENDING' || review.author === site.viewer)
    .flatMap(review => review.threads.map(thread => ({ pull, review, thread })))

function closingIssues(site: Site, pull: PullRequest) {
  const named = Array.from(pull.body.matchAll(CLOSING_REFERENCE), match => `${match[1] ?? site.repository}#${match[2]}`)
  const issues = site.issues.filter(issue => named.includes(`${issue.repository}#${issue.number}`))
  if (issues.length > 0) site.require('issues', 'read')
  return issues
}

const pullRequestNode = (site: Site, pull: PullRequest) => ({
  ...pastPullFields(pull),
  comments: (paging: Paging) =>
    connection(pull.comments, paging, each => ({
      ...each,
      fullDatabaseId: String(each.id),
      author: actor(each.author),
    })),
  number: pull.number,
  title: pull.title,
  body: pull.body,
  author: actor(pull.author),
  reviewThreads: (paging: Paging) =>
    connection(visibleThreads(site, pull), paging, ({ review, thread }) => threadNode(site, review, thread)),
  closingIssuesReferences: (paging: Paging) =>
    connection(closingIssues(site, pull), paging, issue => ({
      ...issue,
      repository: { nameWithOwner: issue.repository },
    })),
})

/** The queries and mutations that are served. */
export function graphRoot(site: Site) {
  const allThreads = () => site.pullRequests.flatMap(pull => visibleThreads(site, pull))
  return {
    viewer: user(site.viewer),

    repository: ({ owner, name }: { owner: string; name: string }) => ({
      nameWithOwner: found(`${owner}/${name}` === site.repository ? site.repository : undefined),
      pullRequests: (paging: Paging) => {
        site.require('pull-requests', 'read')
        return connection(site.pullRequests.toReversed(), paging, pull => pullRequestNode(site, pull))
      },
      pullRequest: ({ number }: { number: number }) => {
        site.require('pull-requests', 'read')
        return pullRequestNode(site, found(site.pullRequests.find(pull => pull.number === number)))
      },
    }),

    node: ({ id }: { id: string }) => {
      site.require('pull-requests', 'read')
      const nodes = allThreads().flatMap(({ review, thread }) => [
        threadNode(site, review, thread),
        ...thread.comments.map(comment => commentNode(site, review, thread, comment)),
      ])
      return found(nodes.find(node => node.id === id))
    },

    resolveReviewThread: ({ input }: { input: { threadId: string } }) => {
      site.require('pull-requests', 'write')
      site.require('contents', 'write')
      const { pull, review, thread } = found(allThreads().find(({ thread }) => thread.id === input.threadId))
      if (!thread.resolved) pull.resolve(thread, site.viewer)
      return { thread: threadNode(site, review, thread) }
    },
  }
}
