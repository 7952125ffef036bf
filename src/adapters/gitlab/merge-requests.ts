import { z } from 'zod'
import type { Issue, PullRequest } from '../../domain/forge.ts'
import { OBJECT_ID } from '../../domain/repository.ts'
import { RetryableError, withRetries } from '../forge-requests.ts'
import { toPerson, user } from './accounts.ts'
import { type Client, LARGE_PAGES } from './client.ts'

const sha = z.string().regex(OBJECT_ID)
const listed = z.object({
  iid: z.int().positive(),
  /** Null for a fork that has been deleted. */
  source_project_id: z.number().nullable(),
  target_project_id: z.number(),
})
const mergeRequest = listed.extend({
  title: z.string(),
  description: z.string().nullish(),
  author: user,
  target_branch: z.string(),
  /** Empty until GitLab has worked out the diff of a new merge request. */
  diff_refs: z.object({ start_sha: sha.nullish(), head_sha: sha.nullish() }).nullish(),
  draft: z.boolean().default(false),
  labels: z.array(z.string()),
})

/** An issue of an outside tracker has a title and little else. */
const issue = z.object({
  iid: z.number().optional(),
  project_id: z.number().optional(),
  title: z.string(),
  description: z.string().nullish(),
  confidential: z.boolean().optional(),
})

const isFork = (request: z.infer<typeof listed>): boolean => request.source_project_id !== request.target_project_id

function readMergeRequest(client: Client, number: number): Promise<z.infer<typeof mergeRequest>> {
  return client.call({
    action: `read merge request ${number}`,
    send: (api, project) => api.MergeRequests.show(project, number),
    reply: mergeRequest,
  })
}

export function getMergeRequest(client: Client, number: number): Promise<PullRequest> {
  return withRetries(client.options, async () => {
    const request = await readMergeRequest(client, number)
    // `start_sha` is the tip of the target branch, as of the last push to the merge request.
    const { start_sha: baseSha, head_sha: headSha } = request.diff_refs ?? {}
    if (!baseSha || !headSha) throw new RetryableError(`GitLab has no diff for merge request ${number} yet.`)
    return {
      number,
      title: request.title,
      body: request.description ?? '',
      author: await toPerson(client, request.author),
      baseRef: request.target_branch,
      baseSha,
      headSha,
      fromFork: isFork(request),
      draft: request.draft,
      labels: request.labels,
    }
  })
}

export async function findOpenMergeRequest(client: Client, branch: string): Promise<PullRequest | undefined> {
  const requests = await client.call({
    action: "look for the branch's merge request",
    send: (api, projectId) =>
      api.MergeRequests.all({ ...LARGE_PAGES, projectId, state: 'opened', sourceBranch: branch }),
    reply: z.array(listed),
  })
  const found = requests.find(request => !isFork(request))
  return found && getMergeRequest(client, found.iid)
}

/** Confidential issues are left out, because the review could repeat their text to everyone who sees the merge request. */
export async function listLinkedIssues(client: Client, number: number): Promise<Issue[]> {
  const issues = await client.call({
    action: 'read the linked issues',
    send: (api, project) => api.MergeRequests.allIssuesClosed(project, number),
    reply: z.array(issue),
  })
  if (issues.length === 0) return []
  const { target_project_id: projectId } = await readMergeRequest(client, number)
  return issues.flatMap(({ iid, project_id, title, description, confidential }) =>
    iid && project_id === projectId && !confidential ? { number: iid, title, body: description ?? '' } : [],
  )
}
