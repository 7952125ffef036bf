// Each comment is posted as a discussion of its own. Draft notes would make one review of them, but GitLab publishes
// all of an account's drafts together, including those that its owner or a failed run left behind.
import { z } from 'zod'
import { ForgeError, RetriesExhaustedError, type ReviewDraft } from '../../domain/forge.ts'
import type { Client } from './client.ts'
import { discussion } from './discussions.ts'
import { findOwnNote } from './notes.ts'
import { type DiffFile, type Position, positionIn } from './position.ts'

const FAILURES_IN_AN_OUTAGE = 2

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

const isRefusal = (error: unknown): error is ForgeError => error instanceof ForgeError && error.kind === 'invalid'

async function startDiscussion(client: Client, number: number, body: string, position: Position): Promise<void> {
  try {
    await client.call<unknown>(
      {
        action: 'post a comment on the diff',
        // Gitbeaker's `create` sends a position as a form, which breaks a path that has `&` in it.
        send: (api, project) =>
          api.MergeRequestDiscussions.requester.post(
            `${encodeURIComponent(project)}/merge_requests/${number}/discussions`,
            { body: { body, position } },
          ),
        reply: z.object({ body: discussion }),
      },
      () => findOwnNote(client, number, body),
    )
  } catch (error) {
    if (!isRefusal(error) || !position.line_range) throw error
    // Releases of GitLab differ in the form of range that they accept. It only marks the lines, so it can be left out.
    await startDiscussion(client, number, body, { ...position, line_range: undefined })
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
  let failedInARow = 0
  for (const comment of review.comments) {
    const file = diff.files.get(comment.path)
    if (!file) {
      refusals.add("GitLab's diff leaves out a file that has a finding.")
      continue
    }
    try {
      await startDiscussion(client, number, comment.body, { ...diff.commits, ...positionIn(file, comment) })
      failedInARow = 0
    } catch (error) {
      // One comment on which the server always fails must not hold back the others, in this run and every later one.
      const failsAlone = error instanceof RetriesExhaustedError && ++failedInARow < FAILURES_IN_AN_OUTAGE
      if (!failsAlone && !isRefusal(error)) throw error
      refusals.add(error.message)
    }
  }
  return { refusals: [...refusals] }
}
