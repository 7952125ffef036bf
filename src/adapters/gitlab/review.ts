// Each comment is posted as a discussion of its own. Draft notes would make one review of them, but GitLab publishes
// all of an account's drafts together, including those that its owner or a failed run left behind.
import { z } from 'zod'
import { ForgeError, type ReviewDraft } from '../../domain/forge.ts'
import { type Client } from './client.ts'
import { discussion, discussionsPath } from './discussions.ts'
import { findOwnNote } from './notes.ts'
import { type DiffFile, positionIn } from './position.ts'

const version = z.object({
  id: z.number(),
  base_commit_sha: z.string().nullable(),
  start_commit_sha: z.string().nullable(),
  head_commit_sha: z.string().nullable(),
})
const diffFile = z.object({ old_path: z.string(), new_path: z.string(), diff: z.string() })

interface ReviewedDiff {
  commits: Record<'base_sha' | 'start_sha' | 'head_sha', string | null>
  files: Map<string, DiffFile>
}

/** GitLab keeps a version of the diff for each push, so the reviewed commit has one even after a later push. */
async function reviewedDiff(client: Client, number: number, commit: string): Promise<ReviewedDiff | undefined> {
  const action = "read the merge request's diff"
  const versions = await client.call({
    action,
    send: (api, project) => api.MergeRequests.allDiffVersions(project, number),
    reply: z.array(version),
  })
  // The newest version comes first.
  const found = versions.find(({ head_commit_sha: head }) => head === commit)
  if (!found) return undefined
  const { diffs } = await client.call({
    action,
    send: (api, project) => api.MergeRequests.showDiffVersion(project, number, found.id),
    reply: z.object({ diffs: z.array(diffFile) }),
  })
  return {
    commits: { base_sha: found.base_commit_sha, start_sha: found.start_commit_sha, head_sha: commit },
    files: new Map(diffs.map(file => [file.new_path, file])),
  }
}

/** Returns GitLab's refusal, if any. */
async function startDiscussion(
  client: Client,
  number: number,
  body: string,
  position: object,
): Promise<string | undefined> {
  try {
    await client.call<unknown>(
      {
        action: 'post a comment on the diff',
        // Gitbeaker's `create` sends a position as a form, which breaks a path that has `&` in it.
        send: (api, project) =>
          api.MergeRequestDiscussions.requester.post(discussionsPath(project, number), { body: { body, position } }),
        reply: z.object({ body: discussion }),
      },
      () => findOwnNote(client, number, body),
    )
    return undefined
  } catch (error) {
    if (error instanceof ForgeError && error.kind === 'invalid') return error.message
    throw error
  }
}

export async function createReview(
  client: Client,
  number: number,
  review: ReviewDraft,
): Promise<{ refusals: string[] }> {
  const diff = await reviewedDiff(client, number, review.commit)
  if (!diff) return { refusals: ['GitLab has no version of the diff for the reviewed commit.'] }
  const refusals = new Set<string>()
  for (const comment of review.comments) {
    const file = diff.files.get(comment.path)
    if (!file) {
      refusals.add("GitLab's diff leaves out a file that has a finding.")
      continue
    }
    const position = { ...diff.commits, ...positionIn(file, comment) }
    let refusal = await startDiscussion(client, number, comment.body, position)
    // Releases of GitLab differ in the form of range that they accept. It only marks the lines, so it can be left out.
    if (refusal && position.line_range)
      refusal = await startDiscussion(client, number, comment.body, { ...position, line_range: undefined })
    if (refusal) refusals.add(refusal)
  }
  return { refusals: [...refusals] }
}
