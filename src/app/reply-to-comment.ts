import type { Settings } from '../config/settings.ts'
import type { CommentPublisher, ConversationReader, ThreadPublisher } from '../domain/forge.ts'
import { ModelError } from '../domain/model.ts'
import type { PriorReview } from '../domain/prior-review.ts'
import type { Usage } from '../domain/report.ts'
import { requestIn } from '../pull-request/comments/commands.ts'
import type { TriggerComment } from '../pull-request/comments/comment-action.ts'
import type { Posted } from '../pull-request/conversation.ts'
import { replyKey } from '../pull-request/dismissals/objections.ts'
import { readReply } from '../pull-request/dismissals/refusals.ts'
import { type Reply, replyIn, replyMarker } from '../pull-request/markers.ts'
import { carryForward } from '../pull-request/pushes/carry.ts'
import { sanitizeMarkdown } from '../report/sanitize.ts'
import { maskSecrets } from '../secrets/masking.ts'
import { answer, type Question } from './answer.ts'
import { type ChangeSource, planReview } from './plan-review.ts'
import { type Reviewer, startSession } from './session.ts'

const CONCEDED = 'The finding counts for `fail-on` until someone with write access replies `/plumbline dismiss`.'
const DISMISSED =
  'Plumbline took your comment as a dismissal, so this finding no longer counts for `fail-on`. If you did not mean that, edit or delete the comment, then re-run the check.'
const CLOSED = "This finding's file is now excluded, so the model cannot discuss it. `/plumbline dismiss` clears it."
const NO_ANSWER = "Plumbline got no answer from the model. The workflow run's log says why."

/** What can be told of a comment without asking GitHub. */
export function reasonToIgnore({ body, author, threadStart }: TriggerComment): string | undefined {
  if (author.isBot) return 'The comment is from a bot.'
  const isReply = threadStart !== undefined
  return isReply || requestIn(body) ? undefined : 'The comment is not addressed to Plumbline.'
}

export interface Exchange {
  forge: ConversationReader & Pick<CommentPublisher, 'createComment'> & Pick<ThreadPublisher, 'reply'>
  number: number
  name: string
  message: TriggerComment
  dryRun: boolean
}

/** Replies where the message was written. */
export async function send(
  { forge, number, name, message, dryRun }: Exchange,
  text: string,
  outcome: Partial<Reply> = {},
): Promise<void> {
  const body = replyMarker(name, { to: message.id, conceded: false, ...outcome }) + text
  if (dryRun) return
  await (message.threadStart === undefined
    ? forge.createComment(number, body)
    : forge.reply(number, message.threadStart, body))
}

/** Only writers' words and our own reach the model. */
async function transcript(
  { forge, message }: Exchange,
  posted: Posted | undefined,
  { scan }: ChangeSource,
): Promise<Question['messages']> {
  const messages = []
  const before = posted?.thread.comments.slice(1).filter(comment => comment.id < message.id) ?? []
  for (const comment of [...before, message]) {
    const isOurs = 'ours' in comment && !!replyIn(comment)
    if (!isOurs && (comment.author.isBot || !(await forge.canWrite(comment.author.login)))) continue
    const words = comment.body.replace(/^(<!-- plumbline:.*\r?\n|\s*\/plumbline\s+ask\W?\s+)/i, '')
    messages.push({ from: isOurs ? 'you' : 'maintainer', text: (await maskSecrets('comment', words, scan)).text })
  }
  return messages
}

/** Answers a question or a reply from the code. After a reply that `dismissed` its finding, the summary is out of date. */
export async function respond(
  exchange: Exchange,
  posted: Posted | undefined,
  work: { subject: ChangeSource; settings: Settings; reviewer: Reviewer; earlier: PriorReview },
): Promise<{ text: string; usage: Usage; dismissed: boolean }> {
  const { message } = exchange
  const plan = await planReview(work.subject, work.settings)
  const { context, usage } = startSession(plan, work.settings, work.reviewer)
  const keys = new Map(plan.files.map(({ file, key }) => [file.path, key]))
  const { findings } = await carryForward(work.earlier, keys, context)
  const messages = await transcript(exchange, posted, work.subject)
  const finding =
    posted && (findings.find(({ fingerprint }) => fingerprint === posted.finding.fingerprint) ?? posted.finding)

  const mayRefuse = !!finding && finding.state !== 'fixed' && !requestIn(message.body)
  const refuses = mayRefuse ? await readReply(context, finding, messages.at(-1)?.text ?? '') : undefined
  const refusals = refuses === undefined ? undefined : { [replyKey(message)]: refuses }
  if (refuses) {
    await send(exchange, DISMISSED, { refusals })
    return { text: DISMISSED, usage: usage(), dismissed: true }
  }

  if (finding && context.isClosed(finding.path)) {
    await send(exchange, CLOSED, { refusals })
    return { text: CLOSED, usage: usage(), dismissed: false }
  }

  const known = findings.filter(({ state, path }) => state === 'open' && !context.isClosed(path))
  const question = { messages, finding, known }
  const { text, conceded } = await answer(context, plan, question).catch(async (error: unknown) => {
    // A run that a comment started may show nowhere on the pull request, so its failure would be silence.
    if (error instanceof ModelError) await send(exchange, NO_ANSWER, { failed: true, refusals })
    throw error
  })
  await send(exchange, [sanitizeMarkdown(text), ...(conceded ? [CONCEDED] : [])].join('\n\n'), { conceded, refusals })
  return { text, usage: usage(), dismissed: false }
}
