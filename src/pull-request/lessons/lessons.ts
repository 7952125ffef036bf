import { posix } from 'node:path'
import type { Finding } from '../../domain/finding.ts'
import type { Comment, ConversationReader } from '../../domain/forge.ts'
import { type LessonRule, MAX_LESSON_LENGTH } from '../../domain/lesson.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { ownWords, parseCommand } from '../comments/commands.ts'
import type { TriggerComment } from '../comments/comment-action.ts'
import { allComments, type Conversation, commentsWithThreads } from '../conversation.ts'
import { isByPerson, maskComment, replyKey } from '../dismissals/objections.ts'
import { parseReplyMarker } from '../markers.ts'

/** What someone with write access wrote, in `/plumbline remember` or as the reason for a dismissal. */
export interface Teaching {
  comment: TriggerComment
  /** Their own words, masked. */
  words: string
  /** The finding that they wrote about. */
  finding?: Finding | undefined
}

export interface Lesson extends Teaching {
  rule: LessonRule
  /** What to call the rule file, in any spelling. */
  name: string
}

export interface TaughtLesson extends Omit<Lesson, 'name'> {
  comment: Comment
}

/** A second dismissal of one finding, as `dismiss-by: others` asks for, would only give the same rule again. */
export const hasLesson = ({ fingerprint }: Finding, lessons: Teaching[] = []): boolean =>
  lessons.some(({ finding }) => finding?.fingerprint === fingerprint)

/** Puts a wildcard for each unusual character, because the rule reader refuses some even if they are escaped. */
const asGlob = (path: string): string => path.replace(/[^\p{L}\p{M}\p{N}_./@-]/gu, odd => '?'.repeat(odd.length))

/** The finding's folder, or its file if that is in the root. Without a finding, all files. */
export function defaultPaths(finding: Finding | undefined): string[] {
  if (!finding) return []
  const folder = posix.dirname(finding.path)
  return [folder === '.' ? `/${asGlob(finding.path)}` : `${asGlob(folder)}/**`]
}

/** The rule when no model has worded one. */
export const ruleInOwnWords = ({ words, finding }: Teaching): LessonRule => ({
  text: words,
  paths: defaultPaths(finding),
})

/**
 * The lessons that stand on a pull request. Each needs a comment by someone who has write access now, so deleting that
 * comment takes it back. After an edit, a command counts in its new words for the same paths, and a dismissal
 * teaches nothing.
 */
export async function readLessons(
  conversation: Conversation,
  forge: ConversationReader,
  scan: SecretScanner,
): Promise<TaughtLesson[]> {
  const replies = allComments(conversation).flatMap(comment => parseReplyMarker(comment) ?? [])
  const offers = new Map(replies.flatMap(({ to, lesson }) => (lesson ? [[to, lesson]] : [])))
  const findings = new Map([...conversation.posted.values()].map(({ comment, finding }) => [comment.id, finding]))
  const lessons: TaughtLesson[] = []
  for (const comment of commentsWithThreads(conversation).filter(isByPerson)) {
    const command = parseCommand(comment.body)
    const offer = offers.get(comment.id)
    const rule = offer?.key === replyKey(comment) ? offer.rule : undefined
    const isCommand = command?.kind === 'remember' && command.words.length <= MAX_LESSON_LENGTH
    if (!(isCommand || rule) || !(await forge.canWrite(comment.author.login))) continue
    const written = isCommand ? command.words : command?.kind === 'dismiss' ? command.reason : comment.body
    const finding =
      command?.kind === 'dismiss' && command.ids.length > 0
        ? conversation.state?.findings.find(({ fingerprint }) => command.ids.includes(fingerprint))
        : findings.get(comment.threadStartId ?? 0)
    const teaching = { comment, words: await maskComment(ownWords(written), scan), finding }
    const paths = offer?.rule.paths ?? defaultPaths(finding)
    lessons.push({ ...teaching, rule: rule ?? { text: teaching.words, paths } })
  }
  return lessons
}
