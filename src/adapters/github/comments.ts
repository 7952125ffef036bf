import { z } from 'zod'
import { type Comment, fallbackOn, type Person } from '../../domain/forge.ts'
import { startAlike } from '../forge-requests.ts'
import { account, tokenLogin } from './accounts.ts'
import type { Client } from './client.ts'

const restComment = z
  .object({ id: z.number(), body: z.string().nullish(), html_url: z.string(), user: account, created_at: z.string() })
  .transform(comment => ({
    id: comment.id,
    body: comment.body ?? '',
    url: comment.html_url,
    author: comment.user,
    createdAt: comment.created_at,
  }))

/** Finds the post that starts with the same line as `body`. Anyone can copy that line, so the author is checked too. */
export async function findOwnPost<T extends { body: string; author: Person }>(
  client: Client,
  posts: T[],
  body: string,
): Promise<T | undefined> {
  const login = await tokenLogin(client)
  return posts.findLast(post => post.author.login === login && startAlike(post.body, body))
}

export async function listComments(client: Client, number: number): Promise<Comment[]> {
  const comments = await client.list({
    action: "read the pull request's comments",
    route: 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments',
    params: { issue_number: number },
    reply: restComment,
  })
  const login = await tokenLogin(client)
  return comments.map(comment => ({ ...comment, isOwn: comment.author.login === login }))
}

export function createComment(client: Client, number: number, body: string): Promise<{ url: string }> {
  const call = {
    action: 'post a comment',
    route: 'POST /repos/{owner}/{repo}/issues/{issue_number}/comments',
    params: { issue_number: number, body },
    reply: restComment,
  }
  return client.create(call, async () => findOwnPost(client, await listComments(client, number), body))
}

export async function createReply(client: Client, number: number, commentId: number, body: string): Promise<void> {
  const listInlineComments = {
    action: 'read the review comments',
    route: 'GET /repos/{owner}/{repo}/pulls/{pull_number}/comments',
    params: { pull_number: number },
    reply: restComment,
  }
  const call = {
    action: 'reply in a thread',
    route: 'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies',
    params: { pull_number: number, comment_id: commentId, body },
    reply: restComment,
  }
  await client.create(call, async () => findOwnPost(client, await client.list(listInlineComments), body))
}

/** GitHub serves comments on the whole pull request under `issues`, and inline comments under `pulls`. */
export async function updateComment(client: Client, kind: 'issues' | 'pulls', id: number, body: string): Promise<void> {
  await client.rest({
    action: 'edit a comment',
    route: `PATCH /repos/{owner}/{repo}/${kind}/comments/{comment_id}`,
    params: { comment_id: id, body },
    reply: restComment,
  })
}

export async function deleteComment(client: Client, kind: 'issues' | 'pulls', id: number): Promise<void> {
  await client
    .rest({
      action: 'delete a comment',
      route: `DELETE /repos/{owner}/{repo}/${kind}/comments/{comment_id}`,
      params: { comment_id: id },
      reply: z.unknown(),
    })
    .catch(fallbackOn('not-found', undefined))
}
