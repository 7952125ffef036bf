import type { Comment, Forge, Person } from '../domain/forge.ts'
import type { PastPull } from '../domain/review-history.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import { readConversation } from '../pull-request/conversation.ts'
import { isRefused, priorReviewIn } from '../pull-request/dismissals/dismissals.ts'
import { isMarked } from '../pull-request/markers.ts'
import type { MemoryEntry } from './memory-file.ts'

/** The pull request as Plumbline saw it. The person who runs `learn` is someone else. */
async function viewAsPlumbline(isPlumbline: (person: Person) => boolean, forge: Forge, number: number) {
  const withOwnership = (comment: Comment): Comment => ({ ...comment, ours: isPlumbline(comment.author) })
  const comments = (await forge.comments(number)).map(withOwnership)
  const threads = (await forge.threads(number)).map(thread => ({
    ...thread,
    comments: thread.comments.map(withOwnership),
  }))
  const marked = [...comments, ...threads.flatMap(thread => thread.comments)].filter(one => one.ours && isMarked(one))
  return {
    steps: new Set(marked.flatMap(({ body }) => body.split(' ', 4)[3] ?? [])),
    view: { ...forge, comments: async () => comments, threads: async () => threads } satisfies Forge,
  }
}

/**
 * Plumbline's findings on a pull request that were fixed, or that someone with write access turned down in words.
 * People also resolve what they have fixed or put off, so a click must not teach the reviewer to keep quiet.
 */
export async function readOwnFindings(
  { forge, postedBy }: { forge: Forge; postedBy: string },
  number: number,
  pull: PastPull,
  scan: SecretScanner,
): Promise<MemoryEntry[]> {
  const isPlumbline = ({ login }: Person): boolean => login.toLowerCase() === postedBy.toLowerCase()
  if (![...pull.speakers, ...pull.openings.map(opening => opening.author)].some(isPlumbline)) return []
  const { steps, view } = await viewAsPlumbline(isPlumbline, forge, number)
  const hunks = new Map(pull.openings.map(({ threadId, hunk }) => [threadId, hunk]))
  const entries: MemoryEntry[] = []
  for (const step of steps) {
    const conversation = await readConversation(view, number, step)
    for (const finding of (await priorReviewIn(conversation, view, pull.author, scan)).findings) {
      if (finding.byCode || (finding.state !== 'fixed' && !isRefused(finding))) continue
      const posted = conversation.posted.get(finding.fingerprint)
      entries.push({
        lens: finding.lens,
        verdict: finding.state === 'fixed' ? 'fixed' : 'dismissed',
        comment: `${finding.title}: ${finding.message}`,
        reason: finding.state === 'fixed' ? undefined : finding.dismissal?.reason,
        code: hunks.get(posted?.thread.id ?? '') || finding.code,
        path: finding.path,
        source: posted?.comment.url ?? pull.url,
        date: pull.closedAt,
      })
    }
  }
  return entries
}
