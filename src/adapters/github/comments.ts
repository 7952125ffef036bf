import { z } from 'zod'
import { type Comment, fallbackOn, type Person } from '../../domain/forge.ts'
import type { Client } from './client.ts'
import { account, type People } from './accounts.ts'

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

/** Our own post that opens as `body` does. Anyone can copy the line, so the author counts too. */
export async function findOurs<T extends { body: string; author: Person }>(
  people: People,
  posts: T[],
  body: string,
): Promise<T | undefined> {
  const isUs = await people.identity()
  const line = firstLine(body)
  return posts.findLast(post => isUs(post.author) && firstLine(post.body) === line)
}

export async function listComments(client: Client, people: People, number: number): Promise<Comment[]> {
  const comments = await client.list({
    action: "read the pull request's comments",
    permission,
    route: 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments',
    params: { issue_number: number },
    reply: restComment,
  })
  const isUs = await people.identity()
  return comments.map(comment => ({ ...comment, ours: isUs(comment.author) }))
}

export async function createComment(
  client: Client,
  people: People,
  number: number,
  body: string,
): Promise<{ url: string }> {
  const { url } = await client.create(
    {
      action: 'post a comment',
      permission,
      route: 'POST /repos/{owner}/{repo}/issues/{issue_number}/comments',
      params: { issue_number: number, body },
      reply: restComment,
    },
    async () => findOurs(people, await listComments(client, people, number), body),
  )
  return { url }
}

export async function createReply(
  client: Client,
  people: People,
  target: { number: number; commentId: number },
  body: string,
): Promise<void> {
  const inlineComments = {
    action: 'read the review comments',
    permission,
    route: 'GET /repos/{owner}/{repo}/pulls/{pull_number}/comments',
    params: { pull_number: target.number },
    reply: restComment,
  }
  await client.create(
    {
      action: 'reply in a thread',
      permission,
      route: 'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies',
      params: { pull_number: target.number, comment_id: target.commentId, body },
      reply: restComment,
    },
    async () => findOurs(people, await client.list(inlineComments), body),
  )
}

/** GitHub files the conversation's comments under `issues`, and inline ones under `pulls`. */
export async function editComment(client: Client, under: 'issues' | 'pulls', id: number, body: string): Promise<void> {
  await client.rest({
    action: 'edit a comment',
    permission,
    route: `PATCH /repos/{owner}/{repo}/${under}/comments/{comment_id}`,
    params: { comment_id: id, body },
    reply: restComment,
  })
}

export async function deleteComment(client: Client, under: 'issues' | 'pulls', id: number): Promise<void> {
  await client
    .rest({
      action: 'delete a comment',
      permission,
      route: `DELETE /repos/{owner}/{repo}/${under}/comments/{comment_id}`,
      params: { comment_id: id },
      reply: z.unknown(),
    })
    .catch(fallbackOn('not-found', undefined))
}
