import { z } from 'zod'
import { ask } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import type { Finding } from '../../domain/finding.ts'
import { MAX_LESSON_LENGTH } from '../../domain/lesson.ts'
import { ModelError } from '../../domain/model.ts'
import { ownWords } from '../comments/commands.ts'
import type { TriggerComment } from '../comments/comment-action.ts'
import { draftSchema, findingSection, type LessonContext, lessonFrom, pathsSection } from '../lessons/draft.ts'
import { hasLesson, type Lesson, type Teaching } from '../lessons/lessons.ts'
import { isRefused, type PriorReviewWithObjections, withDismissals } from './dismissals.ts'
import type { Objection } from './objections.ts'

const MAX_REPLY_LENGTH = 8000
const NOT_CLASSIFIED =
  'The model could not say whether a reply turns a finding down, so the next run asks again. `/plumbline dismiss` needs no model.'

const refusalSchema = z.object({ refusal: z.boolean() })

interface ReplyVerdict {
  refuses: boolean
  /** Set if the reason for the refusal is general. */
  lesson?: Lesson | undefined
}

/** Posts a lesson's rule file. It returns a note for the summary if that fails. */
export type LessonOffer = (lesson: Lesson) => Promise<string | undefined>

type Dismissal = Teaching & { finding: Finding }

/** No rule can silence the secret scanner, and no model may word one for a withheld file. */
const mayTeach = ({ words, finding }: Dismissal, { isWithheld }: LessonContext): boolean =>
  words !== '' && words.length <= MAX_LESSON_LENGTH && !finding.byCode && !isWithheld(finding.path)

/** Asks in one request whether `reply` is a refusal, and whether its reason is general. */
async function askForLesson(context: LessonContext, dismissal: Dismissal, reply: string): Promise<ReplyVerdict> {
  const { finding } = dismissal
  const general = prompt('replies/general', { fields: prompt('replies/lesson-fields') })
  const answer = await ask(
    context.model,
    paragraphs(prompt('replies/refusal'), general),
    paragraphs(findingSection(context, finding), await pathsSection(context, finding), section('reply', reply)),
    refusalSchema.extend(draftSchema.shape),
  )
  const isGeneral = answer.refusal && answer.rule.trim() !== ''
  return { refuses: answer.refusal, lesson: isGeneral ? await lessonFrom(answer, dismissal, context) : undefined }
}

const unlessModelFails = (error: unknown): undefined => {
  if (!(error instanceof ModelError)) throw error
}

/** Reads the reason of what is known to be a dismissal. If the model fails, the dismissal counts all the same. */
const readReason = (context: LessonContext, dismissal: Dismissal): Promise<ReplyVerdict | undefined> =>
  askForLesson(context, dismissal, `I dismiss this finding. ${dismissal.words}`).catch(unlessModelFails)

/**
 * Asks the model whether a reply rejects a finding and, given its `comment`, whether it teaches a lesson. `text` must
 * be masked. Returns undefined if the model fails.
 */
export async function readReply(
  context: LessonContext,
  finding: Finding,
  text: string,
  comment: TriggerComment | undefined,
): Promise<ReplyVerdict | undefined> {
  // A long reply is never a refusal, because the part that the model would not see could say the opposite.
  if (text.length >= MAX_REPLY_LENGTH) return { refuses: false }
  const dismissal = comment && { comment, finding, words: ownWords(text) }
  const teaches = dismissal && mayTeach(dismissal, context)
  try {
    if (teaches && dismissal.words === text.trim()) return await askForLesson(context, dismissal, text)
    // Anyone may have written what a reply quotes, so the request that words a rule never sees a quotation.
    const question = paragraphs(findingSection(context, finding), section('reply', text))
    const { refusal } = await ask(context.model, prompt('replies/refusal'), question, refusalSchema)
    return { refuses: refusal, lesson: refusal && teaches ? (await readReason(context, dismissal))?.lesson : undefined }
  } catch (error) {
    if (!(error instanceof ModelError)) throw error
    context.note(`${NOT_CLASSIFIED} ${error.message}`)
    return undefined
  }
}

/**
 * Has the model read, once each, the replies that no run has answered, such as those on a fork or with shards. With
 * `offer`, it also reads the reasons given to `/plumbline dismiss`, and offers a rule for each general one.
 */
export async function classifyReplies(
  prior: PriorReviewWithObjections,
  context: LessonContext,
  offer?: LessonOffer,
): Promise<PriorReviewWithObjections> {
  // One command can dismiss several findings, and is still read only once.
  const readCommands = new Set(prior.findings.flatMap(({ refusals = {} }) => Object.keys(refusals)))
  const lessons = [...(prior.lessons ?? [])]

  async function readObjection(finding: Finding, { reply, reasoned }: Objection): Promise<ReplyVerdict | undefined> {
    const wantsLesson = offer && !hasLesson(finding, lessons)
    if (reply) return readReply(context, finding, reply.text, wantsLesson ? reply.comment : undefined)
    const dismissal = wantsLesson && reasoned && { ...reasoned, finding }
    if (!dismissal || !mayTeach(dismissal, context)) return undefined
    const verdict = await readReason(context, dismissal)
    return verdict && { ...verdict, refuses: true }
  }

  async function withRepliesRead(finding: Finding): Promise<Finding> {
    const objections = finding.state === 'fixed' ? [] : (prior.objections?.get(finding.fingerprint) ?? [])
    const isCleared = objections.some(objection => !objection.reply && isRefused(objection))
    let { refusals } = finding
    const unreadKey = ({ reply, reasoned }: Objection): string | undefined => {
      if (reply) return isCleared || (reply.refuses ?? refusals?.[reply.key]) !== undefined ? undefined : reply.key
      return reasoned && !readCommands.has(reasoned.key) ? reasoned.key : undefined
    }
    for (const objection of objections) {
      const key = unreadKey(objection)
      if (!key) continue
      const { refuses, lesson } = (await readObjection(finding, objection)) ?? {}
      if (refuses === undefined) continue
      readCommands.add(key)
      refusals = { ...refusals, [key]: refuses }
      if (!lesson) continue
      lessons.push(lesson)
      const problem = await offer?.(lesson)
      if (problem) context.note(problem)
    }
    return refusals ? { ...finding, refusals } : finding
  }

  const findings: Finding[] = []
  for (const finding of prior.findings) findings.push(await withRepliesRead(finding))
  return { ...prior, lessons, findings: withDismissals(findings, prior) }
}
