import type { CommentPublisher, ConversationReader, ThreadPublisher } from '../domain/forge.ts'
import type { Spend } from '../domain/spend.ts'
import type { TriggerComment } from '../pull-request/comments/comment-action.ts'
import { type Reply, replyMarker, withSpendMarker } from '../pull-request/markers.ts'
import type { Destination } from '../pull-request/publish.ts'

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
  const marked = replyMarker(name, { to: comment.id, conceded: false, ...markerData }) + text
  const body = spend ? withSpendMarker(marked, spend) : marked
  if (dryRun) return
  await (comment.threadStartId === undefined
    ? forge.createComment(number, body)
    : forge.reply(number, comment.threadStartId, body))
}
