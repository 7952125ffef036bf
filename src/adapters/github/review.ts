import { z } from 'zod'
import type { Side } from '../../domain/change.ts'
import { fallbackOn, type InlineComment, MARKER_PREFIX, type ReviewDraft } from '../../domain/forge.ts'
import { MAX_COMMENT_LENGTH } from '../../domain/limits.ts'
import { account, tokenLogin } from './accounts.ts'
import type { Client } from './client.ts'
import { findOwnPost } from './comments.ts'
import { RefusedRequest } from './failure.ts'
import { getPullRequest } from './pull-requests.ts'

type Hunk = Record<Side, { start: number; count: number }>

const HUNK_HEADER = /(?<=^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g

// A binary or very large file has no patch, and cannot be commented on.
const changedFile = z.object({ filename: z.string(), patch: z.string().nullish() })

/**
 * Keeps the comments that fit GitHub's own diff, because GitHub does not say which comments made it refuse a review.
 */
async function commentsOnDiff(client: Client, number: number, review: ReviewDraft): Promise<InlineComment[]> {
  const files = await changedFiles(client, number, review.commit)
  const hunksByPath = new Map(files.map(file => [file.filename, hunksOf(file.patch ?? '')]))
  return review.comments.filter(
    comment =>
      comment.body.length <= MAX_COMMENT_LENGTH &&
      hunksByPath.get(comment.path)?.some(hunk => containsComment(hunk, comment)),
  )
}

async function changedFiles(client: Client, number: number, commit: string): Promise<z.infer<typeof changedFile>[]> {
  const purpose = { action: "read the pull request's diff", permission: 'contents: read' }
  const { baseSha, headSha } = await getPullRequest(client, number)
  if (headSha === commit) {
    const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/files'
    return client.list({ ...purpose, route, params: { pull_number: number }, reply: changedFile })
  }
  // After a push, the pull request's file list no longer shows the reviewed commit. A comparison does, up to 300 files.
  const { files } = await client.rest({
    ...purpose,
    route: 'GET /repos/{owner}/{repo}/compare/{basehead}',
    params: { basehead: `${baseSha}...${commit}` },
    reply: z.object({ files: z.array(changedFile).default([]) }),
  })
  return files
}

function hunksOf(patch: string): Hunk[] {
  return Array.from(patch.matchAll(HUNK_HEADER), ([, oldStart, oldCount = 1, newStart, newCount = 1]) => ({
    LEFT: { start: Number(oldStart), count: Number(oldCount) },
    RIGHT: { start: Number(newStart), count: Number(newCount) },
  }))
}

function containsComment(hunk: Hunk, { side, startLine, endLine }: InlineComment): boolean {
  const { start, count } = hunk[side]
  return start <= startLine && startLine <= endLine && endLine < start + count
}

const restReview = z
  .object({ id: z.number(), body: z.string().nullish(), user: account, state: z.string() })
  .transform(({ id, body, user, state }) => ({ id, body: body ?? '', author: user, pending: state === 'PENDING' }))

export async function createReview(
  client: Client,
  number: number,
  review: ReviewDraft,
): Promise<{ refusals: string[] }> {
  const reasons = new Set<string>()
  let comments = review.comments
  let refusal = await submit(client, number, review)
  // GitHub reports one problem at a time, in any order: a leftover draft, or comments outside its diff. Each fix is
  // tried once.
  let draftCleared = false
  let linesChecked = false
  while (refusal) {
    if (/one pending review/i.test(refusal.message)) {
      if (draftCleared || !(await deleteOwnDraft(client, number).catch(fallbackOn('unavailable', false)))) break
      draftCleared = true
    } else {
      for (const reason of refusal.reasons) reasons.add(reason)
      if (linesChecked) break
      linesChecked = true
      comments = await commentsOnDiff(client, number, review).catch(() => [])
      if (comments.length === 0 || comments.length === review.comments.length) break
    }
    refusal = await submit(client, number, { ...review, comments })
  }

  // The caller notices a refusal by its missing comments. A review without comments must throw to be noticed.
  if (refusal && review.comments.length === 0) throw refusal
  return { refusals: [...new Set([...reasons, ...(refusal?.reasons ?? [])])] }
}

/** Creates and submits in one call, so that no draft is ever left behind. Returns GitHub's refusal, if any. */
async function submit(
  client: Client,
  number: number,
  { commit, body, comments }: ReviewDraft,
): Promise<RefusedRequest | undefined> {
  const call = {
    action: 'post the review',
    route: 'POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews',
    params: { pull_number: number, commit_id: commit, event: 'COMMENT', body, comments: comments.map(toRestComment) },
    reply: restReview,
  }
  try {
    await client.create(call, async () => {
      const submitted = (await listReviews(client, number)).filter(review => !review.pending)
      return findOwnPost(client, submitted, body)
    })
    return undefined
  } catch (error) {
    if (error instanceof RefusedRequest) return error
    throw error
  }
}

function toRestComment({ path, side, startLine, endLine, body }: InlineComment): object {
  const range = startLine === endLine ? {} : { start_line: startLine, start_side: side }
  return { path, body, line: endLine, side, ...range }
}

function listReviews(client: Client, number: number): Promise<z.infer<typeof restReview>[]> {
  return client.list({
    action: 'read the reviews',
    route: 'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews',
    params: { pull_number: number },
    reply: restReview,
  })
}

/**
 * Other workflows, or the token's owner, use the same account, so only the marker shows that a draft is Plumbline's.
 */
async function deleteOwnDraft(client: Client, number: number): Promise<boolean> {
  const login = await tokenLogin(client)
  const reviews = await listReviews(client, number)
  const draft = reviews.find(
    review => review.pending && review.author.login === login && review.body.startsWith(MARKER_PREFIX),
  )
  if (!draft) return false
  await client
    .rest({
      action: 'delete a leftover draft review',
      route: 'DELETE /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}',
      params: { pull_number: number, review_id: draft.id },
      reply: z.unknown(),
    })
    .catch(fallbackOn('not-found', undefined))
  return true
}
