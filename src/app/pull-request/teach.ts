import { paragraphs } from '../../agent/prompt.ts'
import { ForgeError, type ForgeMarkup, type Person } from '../../domain/forge.ts'
import { allComments, readConversation } from '../../pull-request/conversation.ts'
import { replyKey } from '../../pull-request/dismissals/objections.ts'
import type { Lesson } from '../../pull-request/lessons/lessons.ts'
import { renderRuleFile, ruleFileOf } from '../../pull-request/lessons/rule-file.ts'
import { parseReplyMarker, type Reply } from '../../pull-request/markers.ts'
import type { ChangeSource } from '../plan-review.ts'
import { postReply, type ReplyTarget } from './post-reply.ts'
import type { RunSpend } from './run-spend.ts'

const FOR_ALL_FILES = 'This rule applies to all files. To narrow it, add `paths` before you commit it.'

export interface LessonTarget extends ReplyTarget {
  markup: ForgeMarkup
  /** The pull request's base branch, from which rules are read. */
  baseRef: string
  /** The pull request's author. */
  author: Person
}

interface LessonReply {
  /** What the reply says before the rule file. */
  opening?: string | undefined
  refusals?: Reply['refusals']
  spend: RunSpend | undefined
}

/** Replies with the lesson's rule file, unless its comment has been given one. Returns the reply's text. */
export async function replyWithLesson(
  target: LessonTarget,
  lesson: Lesson,
  { repository, revisions }: ChangeSource,
  { opening, refusals, spend }: LessonReply,
): Promise<string> {
  // Read afresh, because a concurrent run may have replied while the model wrote.
  const conversation = await readConversation(target.forge, target.number, target.name)
  const offers = allComments(conversation).flatMap(comment => parseReplyMarker(comment) ?? [])
  const committed = await Promise.all([revisions.trusted, revisions.head].map(id => repository.snapshot(id).paths()))
  const file = ruleFileOf(lesson, [...committed.flat(), ...offers.flatMap(offer => offer.lesson?.file ?? [])])
  const isForAllFiles = lesson.rule.paths.length === 0
  const text = paragraphs(opening, renderRuleFile(file, target.baseRef, target.markup), isForAllFiles && FOR_ALL_FILES)
  const stored = { key: replyKey(lesson.comment), rule: lesson.rule, file: file.path }
  if (!offers.some(offer => offer.lesson && offer.to === lesson.comment.id))
    await postReply(target, text, { lesson: stored, refusals }, spend?.update().spend)
  return text
}

/** Replies to a dismissal that a review has read. Returns a note if it cannot, because the review must go on. */
export const offerLesson = (
  target: LessonTarget,
  lesson: Lesson,
  source: ChangeSource,
  spend: RunSpend | undefined,
): Promise<string | undefined> =>
  replyWithLesson(target, lesson, source, { spend }).then(
    () => undefined,
    (error: unknown) => {
      if (!(error instanceof ForgeError)) throw error
      return `A rule for a dismissal's reason could not be posted. \`/plumbline remember\` gives one. ${error.message}`
    },
  )
