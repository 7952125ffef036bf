import { paragraphs } from '../../agent/prompt.ts'
import type { CommentPublisher, ConversationReader, ThreadPublisher } from '../../domain/forge.ts'
import type { Spend } from '../../domain/spend.ts'
import type { TriggerComment } from '../../pull-request/comments/comment-action.ts'
import { type Reply, replyMarker, withSpendMarker } from '../../pull-request/markers.ts'
import type { Destination } from '../../pull-request/publish.ts'
import { codeSpan } from '../../report/sanitize.ts'
import { link } from '../../report/summary-items.ts'

export interface ReplyTarget extends Pick<Destination, 'number' | 'name'> {
  forge: ConversationReader & Pick<CommentPublisher, 'createComment'> & Pick<ThreadPublisher, 'reply'>
  /** The comment to reply to. */
  comment: TriggerComment
  dryRun: boolean
}

/** Replies in the comment's thread, or on the pull request if the comment is not in a thread. */
export async function postReply(
  { forge, number, name, comment, dryRun }: ReplyTarget,
  text: string,
  markerData: Partial<Reply> = {},
  spend?: Spend,
): Promise<void> {
  const { id, url, author, threadStartId } = comment
  const reference = threadStartId === undefined && url && link(`In reply to ${codeSpan(author.login)}`, url)
  const marked = replyMarker(name, { to: id, conceded: false, ...markerData }) + paragraphs(reference, text)
  const body = spend ? withSpendMarker(marked, spend) : marked
  if (dryRun) return
  await (threadStartId === undefined ? forge.createComment(number, body) : forge.reply(number, threadStartId, body))
}
