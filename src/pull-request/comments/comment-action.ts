import type { Comment, ConversationReader } from '../../domain/forge.ts'
import { MAX_LESSON_LENGTH } from '../../domain/lesson.ts'
import { formatNumber } from '../../report/text.ts'
import { allComments, type Conversation, type PostedFinding } from '../conversation.ts'
import { hasMarker, parseReplyMarker } from '../markers.ts'
import { isExplicitRefusal, parseCommand } from './commands.ts'

/** The most answers and review commands on one pull request, which limits what comments can cost. */
const MAX_REQUESTS = 30
const AT_LIMIT = `Plumbline has reached its limit of ${MAX_REQUESTS} answers and commands here. Pushes are still reviewed, and dismissals still count.`
const HELP =
  'Plumbline knows `/plumbline review`, `/plumbline review full`, `/plumbline ask QUESTION`, `/plumbline dismiss ID` and `/plumbline remember TEXT`.'
const NOT_UNDERSTOOD = `That command is unknown or incomplete. ${HELP}`
const LESSON_TOO_LONG = `A lesson can have up to ${formatNumber(MAX_LESSON_LENGTH)} characters. Shorten it, or commit it yourself as a Markdown file in \`.github/plumbline/\`.`
const NO_SUCH_ID =
  "No finding has that id. Put the whole id from the summary right after `/plumbline dismiss`, or reply `/plumbline dismiss` in the finding's thread."

/** The comment that started a run. */
export interface TriggerComment extends Pick<Comment, 'id' | 'body' | 'author'> {
  /** For a comment on the diff: the id of its thread's first comment. */
  threadStartId?: number | undefined
  /** Known for a comment that a run takes up later, whose reply may not come right after it. */
  url?: string | undefined
}

export type CommentAction =
  | { kind: 'review'; full: boolean }
  /** The model answers, or words a rule, about the `posted` finding or, without one, about the whole pull request. */
  | { kind: 'answer'; posted: PostedFinding | undefined }
  /** A fixed reply, which needs no model. */
  | { kind: 'notice'; text: string }
  | { kind: 'ignore'; reason: string }

export const INCREMENTAL_REVIEW: CommentAction = { kind: 'review', full: false }
const ignore = (reason: string): CommentAction => ({ kind: 'ignore', reason })

async function countEarlierRequests(id: number, all: Comment[], forge: ConversationReader): Promise<number> {
  const answered = all.flatMap(comment => parseReplyMarker(comment)?.to ?? [])
  let count = answered.length
  for (const comment of all) {
    const isCommand = comment.id !== id && !comment.author.isBot && parseCommand(comment.body)?.kind === 'review'
    if (isCommand && !answered.includes(comment.id) && (await forge.canWrite(comment.author.login))) count++
  }
  return count
}

/** Decides what to do about a comment, from what it asks for and whether its author may ask. */
export async function chooseCommentAction(
  trigger: TriggerComment,
  conversation: Conversation,
  forge: ConversationReader,
): Promise<CommentAction> {
  const all = allComments(conversation)
  const posted = [...conversation.posted.values()].find(({ comment }) => comment.id === trigger.threadStartId)
  const command = parseCommand(trigger.body)
  // With a personal token, Plumbline's replies do not come from a bot, so only the marker identifies them.
  if (hasMarker(trigger)) return ignore("The comment is Plumbline's own.")
  // A finding's thread that is not in `posted` belongs to another Plumbline step or account, which answers it.
  const isInFindingThread = conversation.threads.some(
    ({ comments: [first] }) => first?.id === trigger.threadStartId && first?.body.startsWith('<!-- plumbline:finding '),
  )
  if (!posted && (!command || (isInFindingThread && command.kind !== 'review')))
    return ignore('The reply is not in a thread that this step started.')
  if (!(await forge.canWrite(trigger.author.login)))
    return ignore('Only people with write access can ask Plumbline for something.')
  const ids = command?.kind === 'dismiss' ? command.ids : []
  // The ids of another step's findings appear in the text of that step's summary.
  const isKnownId = (id: string): boolean =>
    conversation.posted.has(id) ||
    !!conversation.state?.findings.some(finding => finding.fingerprint === id) ||
    all.some(comment => comment.isOwn && hasMarker(comment) && !parseReplyMarker(comment) && comment.body.includes(id))
  // A review applies the dismissal, and reviews no file again unless the code has changed.
  if (ids.some(isKnownId) || (posted && isExplicitRefusal(trigger.body))) return INCREMENTAL_REVIEW

  if (all.map(parseReplyMarker).some(reply => reply?.to === trigger.id && !reply.failed))
    return ignore('The comment has been answered already.')
  if ((await countEarlierRequests(trigger.id, all, forge)) >= MAX_REQUESTS) {
    const wasAnnounced = all.some(comment => parseReplyMarker(comment) && comment.body.endsWith(AT_LIMIT))
    return wasAnnounced ? ignore(AT_LIMIT) : { kind: 'notice', text: AT_LIMIT }
  }
  if (command?.kind === 'remember' && command.words.length > MAX_LESSON_LENGTH)
    return { kind: 'notice', text: LESSON_TOO_LONG }
  if (!command || command.kind === 'ask' || command.kind === 'remember') return { kind: 'answer', posted }
  if (command.kind === 'review') return command
  return { kind: 'notice', text: { dismiss: NO_SUCH_ID, help: HELP, unknown: NOT_UNDERSTOOD }[command.kind] }
}
