import { CostLimitError } from '../../agent/budget.ts'
import { sentences } from '../../agent/prompt.ts'
import type { Settings } from '../../config/settings.ts'
import { ModelError } from '../../domain/model.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { parseCommand } from '../../pull-request/comments/commands.ts'
import type { TriggerComment } from '../../pull-request/comments/comment-action.ts'
import type { PostedFinding } from '../../pull-request/conversation.ts'
import type { PriorReviewWithObjections } from '../../pull-request/dismissals/dismissals.ts'
import { maskComment, needsSecondPerson, replyKey } from '../../pull-request/dismissals/objections.ts'
import { readReply } from '../../pull-request/dismissals/refusals.ts'
import { draftLesson } from '../../pull-request/lessons/draft.ts'
import { hasLesson } from '../../pull-request/lessons/lessons.ts'
import { parseReplyMarker, type Reply } from '../../pull-request/markers.ts'
import { carryForward } from '../../pull-request/pushes/carry.ts'
import { whoMayDismiss } from '../../report/dismissal-advice.ts'
import { sanitizeMarkdown } from '../../report/sanitize.ts'
import { maskSecrets } from '../../secrets/masking.ts'
import { checkPricesKnown } from '../cost-limit.ts'
import { type ChangeSource, keysByPath, planReview } from '../plan-review.ts'
import { type ReviewServices, startSession } from '../session.ts'
import { answerQuestion, type Question } from './answer.ts'
import { postReply, type ReplyTarget } from './post-reply.ts'
import { type LessonTarget, replyWithLesson } from './teach.ts'

const DISMISSED =
  'Plumbline took your comment as a dismissal, so this finding no longer counts for `fail-on`. If you did not mean that, edit or delete the comment, then run the review job again.'
const DISMISSED_BY_AUTHOR = 'Plumbline took your comment as a dismissal, and will not repeat this finding.'
const IN_OWN_WORDS = 'The model could not word a rule, so this one is in your own words.'
const IN_OWN_WORDS_AT_CAP =
  'This rule is in your own words, because the cost limit is reached. To have the model word it, raise `max-cost` and write the command again.'
const FILE_EXCLUDED =
  "This finding's file is now excluded, so the model cannot discuss it. `/plumbline dismiss` clears it."
const NO_ANSWER = "Plumbline got no answer from the model. The run's log says why."

/** Rules out the comments that can be ignored without a request to the forge. */
export function reasonToIgnore({ body, author, threadStartId }: TriggerComment): string | undefined {
  if (author.isBot) return 'The comment is from a bot.'
  const isReply = threadStartId !== undefined
  return isReply || parseCommand(body) ? undefined : 'The comment is not addressed to Plumbline.'
}

export interface ReviewSetup {
  source: ChangeSource
  settings: Settings
  services: ReviewServices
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

/**
 * Answers a question, `/plumbline remember`, or a reply to a finding. `dismissed` is true if the reply turned out to
 * reject the finding.
 */
export async function answerComment(
  target: LessonTarget,
  posted: PostedFinding | undefined,
  prior: PriorReviewWithObjections,
  { source, settings, services }: ReviewSetup,
): Promise<{ text: string; dismissed: boolean }> {
  const { comment, author } = target
  const [command, dismissBy, { spend }] = [parseCommand(comment.body), settings['dismiss-by'], services]
  const stillCounts = `The finding counts for \`fail-on\` until ${whoMayDismiss({ dismissBy })} replies \`/plumbline dismiss\`.`
  await checkPricesKnown(services.model, settings)
  const reply = (text: string, markerData: Partial<Reply>): Promise<void> =>
    postReply(target, text, markerData, spend?.update().spend)
  const plan = await planReview(source, settings)
  const { context } = startSession(plan, settings, services)
  const keys = keysByPath(plan)
  const { findings } = await carryForward(prior, keys, context)
  const messages = await messagesForModel(target, posted, source.scan)
  const finding =
    posted && (findings.find(({ fingerprint }) => fingerprint === posted.finding.fingerprint) ?? posted.finding)

  if (command?.kind === 'remember') {
    const words = await maskComment(command.words, source.scan)
    const { lesson, failure } = await draftLesson(context, { comment, words, finding })
    if (failure) services.onRetry?.(`The model could not word the rule. ${failure.message}`)
    const opening = failure && (failure instanceof CostLimitError ? IN_OWN_WORDS_AT_CAP : IN_OWN_WORDS)
    return { text: await replyWithLesson(target, lesson, source, { opening, spend }), dismissed: false }
  }

  const mayRefuse = !!finding && finding.state !== 'fixed' && !command
  // A finding teaches one lesson at most.
  const lessonComment = finding && hasLesson(finding, prior.lessons) ? undefined : comment
  const { refuses, lesson } =
    (mayRefuse && (await readReply(context, finding, messages.at(-1)?.text ?? '', lessonComment))) || {}
  const refusals = refuses === undefined ? undefined : { [replyKey(comment)]: refuses }
  const opening = needsSecondPerson(comment.author, { author, dismissBy })
    ? sentences(DISMISSED_BY_AUTHOR, stillCounts)
    : DISMISSED
  if (lesson)
    return { text: await replyWithLesson(target, lesson, source, { opening, refusals, spend }), dismissed: true }
  if (refuses || (finding && context.isWithheld(finding.path))) {
    const text = refuses ? opening : FILE_EXCLUDED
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
  await reply(sanitizeMarkdown(text) + (conceded ? `\n\n${stillCounts}` : ''), { conceded, refusals })
  return { text, dismissed: false }
}
