import { z } from 'zod'
import { fallbackOn, type InlineComment, type ReviewDraft } from '../../domain/forge.ts'
import { acceptableComments } from './commentable-lines.ts'
import type { Client } from './client.ts'
import { findOurs } from './comments.ts'
import { Refusal } from './failure.ts'
import { account, type People } from './accounts.ts'

const OUR_MARKER = '<!-- plumbline:'
const permission = 'pull-requests: write'

const restReview = z
  .object({ id: z.number(), body: z.string().nullish(), user: account, state: z.string() })
  .transform(({ id, body, user, state }) => ({ id, body: body ?? '', author: user, pending: state === 'PENDING' }))

export async function createReview(
  client: Client,
  people: People,
  number: number,
  review: ReviewDraft,
): Promise<{ refusals: string[] }> {
  const post = (comments: InlineComment[]): Promise<Refusal | undefined> =>
    submit(client, people, number, { ...review, comments })

  const reasons = new Set<string>()
  let comments = review.comments
  let refusal = await post(comments)
  // GitHub names one fault at a time, in no promised order. Each has one cure, which is tried once.
  let draftCleared = false
  let anchorsChecked = false
  while (refusal) {
    if (/one pending review/i.test(refusal.message)) {
      if (draftCleared || !(await deleteOurDraft(client, people, number).catch(fallbackOn('unavailable', false)))) break
      draftCleared = true
    } else {
      for (const reason of refusal.reasons) reasons.add(reason)
      if (anchorsChecked) break
      anchorsChecked = true
      comments = await acceptableComments(client, number, review).catch(() => [])
      if (comments.length === 0 || comments.length === review.comments.length) break
    }
    refusal = await post(comments)
  }

  // With no comment missing from the pull request, a refusal would look like success.
  if (refusal && review.comments.length === 0) throw refusal
  return { refusals: [...new Set([...reasons, ...(refusal?.reasons ?? [])])] }
}

/** Creates and submits in one call, so that no draft is ever left behind. Returns GitHub's refusal, if any. */
async function submit(
  client: Client,
  people: People,
  number: number,
  { commit, body, comments }: ReviewDraft,
): Promise<Refusal | undefined> {
  const findSubmitted = async (): Promise<z.infer<typeof restReview> | undefined> => {
    const submitted = (await listReviews(client, number)).filter(review => !review.pending)
    return findOurs(people, submitted, body)
  }
  try {
    await client.create(
      {
        action: 'post the review',
        permission,
        route: 'POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews',
        params: { pull_number: number, commit_id: commit, event: 'COMMENT', body, comments: comments.map(toRest) },
        reply: restReview,
      },
      findSubmitted,
    )
    return undefined
  } catch (error) {
    if (error instanceof Refusal) return error
    throw error
  }
}

function toRest({ path, side, startLine, endLine, body }: InlineComment): object {
  const range = startLine === endLine ? {} : { start_line: startLine, start_side: side }
  return { path, body, line: endLine, side, ...range }
}

function listReviews(client: Client, number: number): Promise<z.infer<typeof restReview>[]> {
  return client.list({
    action: 'read the reviews',
    permission,
    route: 'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews',
    params: { pull_number: number },
    reply: restReview,
  })
}

/** Other workflows, or the person whose token this is, share our account: only the marker shows whose draft it is. */
async function deleteOurDraft(client: Client, people: People, number: number): Promise<boolean> {
  const isUs = await people.identity()
  const reviews = await listReviews(client, number)
  const draft = reviews.find(review => review.pending && isUs(review.author) && review.body.startsWith(OUR_MARKER))
  if (!draft) return false
  await client
    .rest({
      action: 'delete a leftover draft review',
      permission,
      route: 'DELETE /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}',
      params: { pull_number: number, review_id: draft.id },
      reply: z.unknown(),
    })
    .catch(fallbackOn('not-found', undefined))
  return true
}
