import { z } from 'zod'
import { UsageError } from '../../domain/errors.ts'
import type { PullRequest } from '../../domain/forge.ts'
import { account } from './accounts.ts'

const sha = z.string().regex(/^[0-9a-f]{40,64}$/)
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
  // Null is a fork that has since been deleted.
  if (head === null) return true
  // `fork` is also true for a branch of a repository that is itself a fork, so the names decide.
  if (head?.full_name && base?.full_name) return head.full_name !== base.full_name
  return head?.fork ?? false
}

/** Takes a REST reply, or the `pull_request` object of an event. */
export function parsePullRequest(payload: unknown): PullRequest {
  return parsePayload(pullRequestSchema, payload, 'pull request')
}

export function parsePayload<T>(schema: z.ZodType<T>, payload: unknown, subject: string): T {
  const parsed = schema.safeParse(payload)
  if (parsed.success) return parsed.data
  const field = parsed.error.issues[0]?.path.join('.')
  const fault = field ? `has no valid \`${field}\`` : 'is missing'
  throw new UsageError(`The ${subject} ${fault}. Pass the event's payload as GitHub sends it.`)
}
