import { z } from 'zod'
import { ForgeError, type Issue, type PullRequest } from '../../domain/forge.ts'
import { OBJECT_ID } from '../../domain/repository.ts'
import { account } from './accounts.ts'
import type { Client } from './client.ts'
import { allPages, inPullRequest, PAGE_INFO, pageOf } from './pagination.ts'

const sha = z.string().regex(OBJECT_ID)
const repository = z.object({ full_name: z.string().optional(), fork: z.boolean().optional() }).nullish()
type Repository = z.infer<typeof repository>

export const pullRequestSchema: z.ZodType<PullRequest> = z
  .object({
    number: z.int().positive(),
    title: z.string().nullish(),
    body: z.string().nullish(),
    user: account,
    base: z.object({ ref: z.string(), sha, repo: repository }),
    head: z.object({ sha, repo: repository }),
    draft: z.boolean().nullish(),
    labels: z.array(z.object({ name: z.string().optional() })).nullish(),
  })
  .transform(pull => ({
    number: pull.number,
    title: pull.title ?? '',
    body: pull.body ?? '',
    author: pull.user,
    baseRef: pull.base.ref,
    baseSha: pull.base.sha,
    headSha: pull.head.sha,
    fromFork: isFork(pull.head.repo, pull.base.repo),
    draft: pull.draft ?? false,
    labels: (pull.labels ?? []).flatMap(label => label.name ?? []),
  }))

function isFork(head: Repository, base: Repository): boolean {
  // GitHub sends null for a fork that has been deleted.
  if (head === null) return true
  // `fork` is also true for a branch of a repository that is itself a fork, so the names decide.
  if (head?.full_name && base?.full_name) return head.full_name !== base.full_name
  return head?.fork ?? false
}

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
const issuesPage = inPullRequest(z.object({ closingIssuesReferences: pageOf(issue).and(total) })).transform(
  pull => pull.closingIssuesReferences,
)

export function getPullRequest(client: Client, number: number): Promise<PullRequest> {
  return client.rest({
    action: `read pull request ${number}`,
    route: 'GET /repos/{owner}/{repo}/pulls/{pull_number}',
    params: { pull_number: number },
    reply: pullRequestSchema,
  })
}

export async function findOpenPullRequest(client: Client, branch: string): Promise<PullRequest | undefined> {
  const pulls = await client.list({
    action: "look for the branch's pull request",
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
  const fullName = `${client.repository.owner}/${client.repository.repo}`.toLowerCase()
  const local = issues.filter(({ repository }) => repository.nameWithOwner.toLowerCase() === fullName)
  // GitHub can hide issues without an error. If any issue of this repository is visible, the token has access, and the
  // hidden issues belong to other repositories.
  if (local.length === 0 && issues.length < first.totalCount) {
    const cure = 'If it is in this repository, give the workflow, or `github-token`, `issues: read`.'
    throw new ForgeError('forbidden', 'The token may not see an issue that the pull request closes.', cure)
  }
  return local.map(({ number, title, body }) => ({ number, title, body }))
}
