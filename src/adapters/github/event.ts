import { z } from 'zod'
import { UsageError } from '../../domain/errors.ts'
import type { Comment, PullRequest } from '../../domain/forge.ts'
import { account } from './accounts.ts'
import { pullRequestSchema } from './pull-requests.ts'

type EventComment = Pick<Comment, 'id' | 'body' | 'author'>

export type GitHubEvent =
  | { kind: 'pull-request'; pullRequest: PullRequest; action: string }
  /** `before` is the branch's commit before a push, unless the push created the branch. */
  | { kind: 'branch'; defaultBranch?: string | undefined; before?: string | undefined }
  | { kind: 'comment'; number: number; comment: EventComment }
  | { kind: 'reply'; number: number; pullRequest: PullRequest; comment: EventComment; inReplyTo?: number | undefined }
  /** `number` is the pull request that the queue is about to merge. */
  | { kind: 'merge-queue'; number: number }
  | { kind: 'other'; reason: string }

const envelope = z.object({
  action: z.string().default(''),
  pull_request: z.unknown().optional(),
  repository: z.object({ default_branch: z.string().optional() }).nullish(),
})
const push = z.object({ before: z.string().optional(), deleted: z.boolean().optional() })
const withQueue = z.object({ merge_group: z.object({ head_ref: z.string().optional() }).optional() })
const withIssue = z.object({ issue: z.object({ number: z.int(), pull_request: z.unknown().optional() }) })
const withComment = z.object({
  comment: z.object({
    id: z.number(),
    body: z.string().nullish(),
    user: account,
    in_reply_to_id: z.number().nullish(),
  }),
})

/** Parses an event's payload. Throws a UsageError if a field that GitHub always sends is missing. */
export function readEvent(name: string, payload: unknown): GitHubEvent {
  const read = <T>(schema: z.ZodType<T>): T => parsePayload(schema, payload ?? {}, `${name} event`)
  const readComment = (): { comment: EventComment; inReplyTo: number | undefined } => {
    const { id, body, user, in_reply_to_id } = read(withComment).comment
    return { comment: { id, body: body ?? '', author: user }, inReplyTo: in_reply_to_id ?? undefined }
  }
  const { action, pull_request, repository } = read(envelope)
  const defaultBranch = repository?.default_branch

  switch (name) {
    case 'pull_request':
    case 'pull_request_target':
      return { kind: 'pull-request', pullRequest: parsePullRequest(pull_request), action }
    case 'push': {
      const { before = '', deleted } = read(push)
      if (deleted) return { kind: 'other', reason: 'The push deleted a branch or a tag.' }
      return { kind: 'branch', defaultBranch, before: /[^0]/.test(before) ? before : undefined }
    }
    case 'workflow_dispatch':
    case 'schedule':
      return { kind: 'branch', defaultBranch }
    case 'merge_group': {
      // The pull request's number appears only in the name of the queue's branch.
      const number = /\/pr-(\d+)-\w+$/.exec(read(withQueue).merge_group?.head_ref ?? '')?.[1]
      if (!number) return { kind: 'other', reason: 'The merge group names no pull request.' }
      return { kind: 'merge-queue', number: Number(number) }
    }
    case 'issue_comment': {
      if (action !== 'created') return { kind: 'other', reason: 'The comment is not a new one.' }
      const { issue } = read(withIssue)
      if (!issue.pull_request) return { kind: 'other', reason: 'The comment is on an issue, not a pull request.' }
      return { kind: 'comment', number: issue.number, comment: readComment().comment }
    }
    case 'pull_request_review_comment': {
      if (action !== 'created') return { kind: 'other', reason: 'The comment is not a new one.' }
      const pullRequest = parsePullRequest(pull_request)
      return { kind: 'reply', number: pullRequest.number, pullRequest, ...readComment() }
    }
    default:
      return { kind: 'other', reason: `Plumbline does not act on the ${name} event.` }
  }
}

export const parsePullRequest = (payload: unknown): PullRequest =>
  parsePayload(pullRequestSchema, payload, 'pull request')

function parsePayload<T>(schema: z.ZodType<T>, payload: unknown, label: string): T {
  const parsed = schema.safeParse(payload)
  if (parsed.success) return parsed.data
  const field = parsed.error.issues[0]?.path.join('.')
  const fault = field ? `has no valid \`${field}\`` : 'is missing'
  throw new UsageError(`The ${label} ${fault}. Pass the event's payload as GitHub sends it.`)
}
