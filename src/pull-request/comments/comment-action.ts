import type { Comment, ConversationReader } from '../../domain/forge.ts'
import { allComments, type Conversation, type Posted } from '../conversation.ts'
import { isMarked, replyIn } from '../markers.ts'
import { isPlainRefusal, requestIn } from './commands.ts'

/** Answers and commands together, on one pull request. */
const MAX_REQUESTS = 30
const AT_LIMIT = `This pull request has reached Plumbline's limit of ${MAX_REQUESTS} answers and commands. Pushes are still reviewed, and dismissals still count.`
const HELP =
  'Plumbline knows `/plumbline review`, `/plumbline review full`, `/plumbline ask QUESTION` and `/plumbline dismiss ID`.'
const NO_SUCH_ID =
  "No finding has that id. Put the whole id from the summary right after `/plumbline dismiss`, or reply `/plumbline dismiss` in the finding's thread."

export interface TriggerComment extends Pick<Comment, 'id' | 'body' | 'author'> {
  /** For a comment on the diff: the first comment of its thread. */
  threadStart?: number | undefined
}

export type CommentAction =
  | { kind: 'review'; full: boolean }
  /** About the finding of a thread, or else about the whole pull request. */
  | { kind: 'answer'; posted: Posted | undefined }
  /** A reply that needs no model. */
  | { kind: 'notice'; text: string }
  | { kind: 'nothing'; reason: string }

const nothing = (reason: string): CommentAction => ({ kind: 'nothing', reason })

async function requestsBefore({ id }: TriggerComment, all: Comment[], forge: ConversationReader): Promise<number> {
  let count = all.filter(replyIn).length
  for (const comment of all) {
    const isCommand = comment.id !== id && !comment.author.isBot && requestIn(comment.body)?.kind === 'review'
    if (isCommand && (await forge.canWrite(comment.author.login))) count++
  }
  return count
}

/** What a comment asks for, if its author may ask. */
export async function commentActionOf(
  message: TriggerComment,
  conversation: Conversation,
  forge: ConversationReader,
): Promise<CommentAction> {
  const all = allComments(conversation)
  const posted = [...conversation.posted.values()].find(({ comment }) => comment.id === message.threadStart)
  const request = requestIn(message.body)
  // With a person's token, our own replies do not look like a bot's.
  if (isMarked(message)) return nothing("The comment is Plumbline's own.")
  // Another step's thread is that step's to answer.
  const isElsewhere = conversation.threads.some(
    ({ comments: [first] }) =>
      first?.id === message.threadStart && first?.ours && first.body.startsWith('<!-- plumbline:finding '),
  )
  if (!posted && (!request || (isElsewhere && request.kind !== 'review')))
    return nothing('The reply is not in a thread that this step started.')
  if (!(await forge.canWrite(message.author.login)))
    return nothing('Only people with write access can ask Plumbline for something.')
  // The review that follows reads the dismissal, and costs nothing unless the code has changed.
  const ids = request?.kind === 'dismiss' ? request.ids : []
  // Another step's findings are known by its summary.
  const isKnownId = (id: string): boolean =>
    conversation.posted.has(id) ||
    !!conversation.state?.findings.some(finding => finding.fingerprint === id) ||
    all.some(comment => comment.ours && !replyIn(comment) && comment.body.includes(id))
  if (ids.some(isKnownId) || (posted && isPlainRefusal(message.body))) return { kind: 'review', full: false }

  if (all.map(replyIn).some(reply => reply?.to === message.id && !reply.failed))
    return nothing('The comment has been answered already.')
  if ((await requestsBefore(message, all, forge)) >= MAX_REQUESTS) {
    const isKnown = all.some(comment => replyIn(comment) && comment.body.endsWith(AT_LIMIT))
    return isKnown ? nothing(AT_LIMIT) : { kind: 'notice', text: AT_LIMIT }
  }
  if (!request || request.kind === 'ask') return { kind: 'answer', posted }
  return request.kind === 'review' ? request : { kind: 'notice', text: request.kind === 'dismiss' ? NO_SUCH_ID : HELP }
}
