import { z } from 'zod'
import { type Comment, fallbackOn, type Person } from '../../domain/forge.ts'
import { account, type Accounts } from './accounts.ts'
import type { Client } from './client.ts'

const permission = 'pull-requests: write'

const restComment = z
  .object({ id: z.number(), body: z.string().nullish(), html_url: z.string(), user: account, created_at: z.string() })
  .transform(comment => ({
    id: comment.id,
    body: comment.body ?? '',
    url: comment.html_url,
    author: comment.user,
    createdAt: comment.created_at,
  }))

const firstLine = (body: string): string | undefined => body.trimStart().split('\n', 1)[0]?.trimEnd()

/** Finds the post that starts with the same line as `body`. Anyone can copy that line, so the author is checked too. */
export async function findOwnPost<T extends { body: string; author: Person }>(
  accounts: Accounts,
  posts: T[],
  body: string,
): Promise<T | undefined> {
  const login = await accounts.tokenLogin()
  return posts.findLast(post => post.author.login === login && firstLine(post.body) === firstLine(body))
}

export async function listComments(client: Client, accounts: Accounts, number: number): Promise<Comment[]> {
  const comments = await client.list({
    action: "read the pull request's comments",
    permission,
    route: 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments',
    params: { issue_number: number },
    reply: restComment,
  })
  const login = await accounts.tokenLogin()
  return comments.map(comment => ({ ...comment, ours: comment.author.login === login }))
}

export function createComment(
  client: Client,
  accounts: Accounts,
  number: number,
  body: string,
): Promise<{ url: string }> {
  return client.create(
    {
      action: 'post a comment',
      permission,
      route: 'POST /repos/{owner}/{repo}/issues/{issue_number}/comments',
      params: { issue_number: number, body },
      reply: restComment,
    },
    async () => findOwnPost(accounts, await listComments(client, accounts, number), body),
  )
}

export async function createReply(
  client: Client,
  accounts: Accounts,
  number: number,
  commentId: number,
  body: string,
): Promise<void> {
  const inlineComments = {
    action: 'read the review comments',
    permission,
    route: 'GET /repos/{owner}/{repo}/pulls/{pull_number}/comments',
    params: { pull_number: number },
    reply: restComment,
  }
  await client.create(
    {
      action: 'reply in a thread',
      permission,
      route: 'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies',
      params: { pull_number: number, comment_id: commentId, body },
      reply: restComment,
    },
    async () => findOwnPost(accounts, await client.list(inlineComments), body),
  )
}

/** GitHub serves comments on the whole pull request under `issues`, and inline comments under `pulls`. */
export async function updateComment(client: Client, kind: 'issues' | 'pulls', id: number, body: string): Promise<void> {
  await client.rest({
    action: 'edit a comment',
    permission,
    route: `PATCH /repos/{owner}/{repo}/${kind}/comments/{comment_id}`,
    params: { comment_id: id, body },
    reply: restComment,
  })
}

export async function deleteComment(client: Client, kind: 'issues' | 'pulls', id: number): Promise<void> {
  await client
    .rest({
      action: 'delete a comment',
      permission,
      route: `DELETE /repos/{owner}/{repo}/${kind}/comments/{comment_id}`,
      params: { comment_id: id },
      reply: z.unknown(),
    })
    .catch(fallbackOn('not-found', undefined))
}
