import { z } from 'zod'
import { ForgeError, type Issue, type PullRequest } from '../../domain/forge.ts'
import type { Client } from './client.ts'
import { allPages, PAGE_INFO, pageOf } from './pagination.ts'
import { pullRequestSchema } from './pull-request.ts'

const LINKED_ISSUES = `query LinkedIssues($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    closingIssuesReferences(first: 100, after: $after) {
      totalCount
      nodes { number title body repository { nameWithOwner } }
      ${PAGE_INFO}
    }
  } }
}`

const issue = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string(),
  repository: z.object({ nameWithOwner: z.string() }),
})
const total = z.object({ totalCount: z.number() })
const issuesPage = z
  .object({ repository: z.object({ pullRequest: z.object({ closingIssuesReferences: pageOf(issue).and(total) }) }) })
  .transform(data => data.repository.pullRequest.closingIssuesReferences)

export function getPullRequest(client: Client, number: number): Promise<PullRequest> {
  return client.rest({
    action: `read pull request ${number}`,
    permission: 'pull-requests: write',
    route: 'GET /repos/{owner}/{repo}/pulls/{pull_number}',
    params: { pull_number: number },
    reply: pullRequestSchema,
  })
}

export async function findOpenPullRequest(client: Client, branch: string): Promise<PullRequest | undefined> {
  const pulls = await client.list({
    action: "look for the branch's pull request",
    permission: 'pull-requests: write',
    route: 'GET /repos/{owner}/{repo}/pulls',
    params: { state: 'open', head: `${client.repository.owner}:${branch}` },
    reply: pullRequestSchema,
  })
  return pulls.find(pull => !pull.fromFork)
}

export async function listLinkedIssues(client: Client, number: number): Promise<Issue[]> {
  const fetchPage = (after?: string): Promise<z.infer<typeof issuesPage>> =>
    client.graphql({
      action: 'read the linked issues',
      permission: 'issues: read',
      query: LINKED_ISSUES,
      variables: { ...client.repository, number, after },
      reply: issuesPage,
    })
  const first = await fetchPage()
  const issues = await allPages(fetchPage, first)
  const here = `${client.repository.owner}/${client.repository.repo}`.toLowerCase()
  const ours = issues.filter(({ repository }) => repository.nameWithOwner.toLowerCase() === here)
  // Issues can also be hidden with no error. If one of this repository shows, the hidden ones are another's.
  if (ours.length === 0 && issues.length < first.totalCount) {
    const cure = 'If it is in this repository, give the workflow, or `github-token`, `issues: read`.'
    throw new ForgeError('forbidden', 'The token may not see an issue that the pull request closes.', cure)
  }
  return ours.map(({ number, title, body }) => ({ number, title, body }))
}
