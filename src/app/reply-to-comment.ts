import { CostLimitError } from '../agent/budget.ts'
import type { Settings } from '../config/settings.ts'
import type { CommentPublisher, ConversationReader, ThreadPublisher } from '../domain/forge.ts'
import { ModelError } from '../domain/model.ts'
import type { PriorReview } from '../domain/prior-review.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import type { Spend } from '../domain/spend.ts'
import { parseCommand } from '../pull-request/comments/commands.ts'
import type { TriggerComment } from '../pull-request/comments/comment-action.ts'
import type { PostedFinding } from '../pull-request/conversation.ts'
import { replyKey } from '../pull-request/dismissals/objections.ts'
import { askIfRefusal } from '../pull-request/dismissals/refusals.ts'
import { parseReplyMarker, type Reply, replyMarker, withSpendMarker } from '../pull-request/markers.ts'
import type { Destination } from '../pull-request/publish.ts'
import { carryForward } from '../pull-request/pushes/carry.ts'
import { sanitizeMarkdown } from '../report/sanitize.ts'
import { maskSecrets } from '../secrets/masking.ts'
import { answerQuestion, type Question } from './answer.ts'
import { checkPricesKnown } from './cost-limit.ts'
import { type ChangeSource, planReview } from './plan-review.ts'
import { type ReviewServices, startSession } from './session.ts'

const CONCEDED = 'The finding counts for `fail-on` until someone with write access replies `/plumbline dismiss`.'
const DISMISSED =
  'Plumbline took your comment as a dismissal, so this finding no longer counts for `fail-on`. If you did not mean that, edit or delete the comment, then re-run the check.'
const FILE_EXCLUDED =
  "This finding's file is now excluded, so the model cannot discuss it. `/plumbline dismiss` clears it."
const NO_ANSWER = "Plumbline got no answer from the model. The workflow run's log says why."

/** Rules out the comments that can be ignored without a request to the forge. */
export function reasonToIgnore({ body, author, threadStartId }: TriggerComment): string | undefined {
  if (author.isBot) return 'The comment is from a bot.'
  const isReply = threadStartId !== undefined
  return isReply || parseCommand(body) ? undefined : 'The comment is not addressed to Plumbline.'
}

export interface ReplyTarget extends Pick<Destination, 'number' | 'name'> {
  forge: ConversationReader & Pick<CommentPublisher, 'createComment'> & Pick<ThreadPublisher, 'reply'>
  /** The comment to reply to. */
  comment: TriggerComment
  dryRun: boolean
}

export interface ReviewSetup {
  source: ChangeSource
  settings: Settings
  services: ReviewServices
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

/** Anyone can comment, so the model sees only Plumbline's replies and comments by people with write access. */
async function messagesForModel(
  { forge, comment: latest }: ReplyTarget,
  posted: PostedFinding | undefined,
  scan: SecretScanner,
): Promise<Question['messages']> {
  const messages = []
  const before = posted?.thread.comments.slice(1).filter(comment => comment.id < latest.id) ?? []
  for (const comment of [...before, latest]) {
    const isByPlumbline = 'isOwn' in comment && !!parseReplyMarker(comment)
    if (!isByPlumbline && (comment.author.isBot || !(await forge.canWrite(comment.author.login)))) continue
    const body = comment.body.replace(/^((<!-- plumbline:.*\r?\n)+|\s*\/plumbline\s+ask\W?\s+)/i, '')
    const { text } = await maskSecrets('comment', body, scan)
    messages.push({ from: isByPlumbline ? 'you' : 'maintainer', text })
  }
  return messages
}

/** Answers a question, or a reply to a finding. `dismissed` is true if the reply turned out to reject the finding. */
export async function answerComment(
  target: ReplyTarget,
  posted: PostedFinding | undefined,
  prior: PriorReview,
  { source, settings, services }: ReviewSetup,
): Promise<{ text: string; dismissed: boolean }> {
  const { comment } = target
  await checkPricesKnown(services.model, settings)
  const reply = (text: string, markerData: Partial<Reply>): Promise<void> =>
    postReply(target, text, markerData, services.spend?.update().spend)
  const plan = await planReview(source, settings)
  const { context } = startSession(plan, settings, services)
  const keys = new Map(plan.files.map(({ file, key }) => [file.path, key]))
  const { findings } = await carryForward(prior, keys, context)
  const messages = await messagesForModel(target, posted, source.scan)
  const finding =
    posted && (findings.find(({ fingerprint }) => fingerprint === posted.finding.fingerprint) ?? posted.finding)

  const mayRefuse = !!finding && finding.state !== 'fixed' && !parseCommand(comment.body)
  const refuses = mayRefuse ? await askIfRefusal(context, finding, messages.at(-1)?.text ?? '') : undefined
  const refusals = refuses === undefined ? undefined : { [replyKey(comment)]: refuses }
  if (refuses || (finding && context.isWithheld(finding.path))) {
    const text = refuses ? DISMISSED : FILE_EXCLUDED
    await reply(text, { refusals })
    return { text, dismissed: !!refuses }
  }

  const openFindings = findings.filter(({ state, path }) => state === 'open' && !context.isWithheld(path))
  const question = { messages, finding, openFindings }
  const { text, conceded } = await answerQuestion(context, plan, question).catch(async (error: unknown) => {
    // A run that a comment started may not appear on the pull request, so only a reply tells people that it failed.
    if (error instanceof ModelError)
      await reply(error instanceof CostLimitError ? sanitizeMarkdown(error.message) : NO_ANSWER, {
        failed: true,
        refusals,
      })
    throw error
  })
  await reply(sanitizeMarkdown(text) + (conceded ? `\n\n${CONCEDED}` : ''), { conceded, refusals })
  return { text, dismissed: false }
}
