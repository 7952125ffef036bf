import { z } from 'zod'
import type { Side } from '../../domain/change.ts'
import type { InlineComment, ReviewDraft } from '../../domain/forge.ts'
import { MAX_COMMENT_LENGTH } from '../../domain/limits.ts'
import type { Client } from './client.ts'
import { getPullRequest } from './pull-requests.ts'

type Hunk = Record<Side, { start: number; count: number }>

const HUNK_HEADER = /(?<=^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g

// A binary or very large file has no patch, and cannot be commented on.
const changedFile = z.object({ filename: z.string(), patch: z.string().nullish() })

/**
 * Keeps the comments that fit GitHub's own diff, because GitHub does not say which comments made it refuse a review.
 */
export async function commentsOnDiff(client: Client, number: number, review: ReviewDraft): Promise<InlineComment[]> {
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
