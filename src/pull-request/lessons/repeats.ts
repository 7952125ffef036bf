import { z } from 'zod'
import { ask, idAmong } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { chunksOf } from '../../domain/collections.ts'
import type { Finding } from '../../domain/finding.ts'
import { scopeMatcher } from '../../domain/globs.ts'
import { type Model, ModelError } from '../../domain/model.ts'
import { numberedFinding } from '../../findings/listing.ts'
import { replyKey } from '../dismissals/objections.ts'
import type { LessonContext } from './draft.ts'
import type { Lesson } from './lessons.ts'

const MAX_BATCH_SIZE = 25

type Taught = Pick<Lesson, 'rule' | 'finding' | 'comment'>

async function askWhichCovered(model: Model, lesson: string, findings: Finding[]): Promise<Finding[]> {
  const question = paragraphs(lesson, section('findings', findings.map(numberedFinding).join('\n')))
  const schema = z.object({ covered: z.array(idAmong(findings.length)) })
  const { covered } = await ask(model, prompt('replies/covered'), question, schema)
  return findings.filter((_, index) => covered.includes(index + 1))
}

/**
 * Marks the new findings that a lesson of this pull request says not to report, so that they get no inline comment.
 * The reviewer is never told of such a lesson, because a finding that it left out could not count for `fail-on`.
 * An open finding is judged anew once the lesson that covered it is edited or deleted.
 */
export async function markCoveredByLessons(
  findings: Finding[],
  lessons: Taught[] = [],
  { model, note, isWithheld }: LessonContext,
): Promise<Finding[]> {
  const standing = new Set(lessons.map(({ comment }) => replyKey(comment)))
  const hasLostLesson = ({ state, coveredByLesson, lessonKey = '' }: Finding): boolean =>
    state === 'open' && !!coveredByLesson && !standing.has(lessonKey)
  const covered = new Map<Finding, string>()
  const postable = findings
    .filter(finding => finding.state === 'new' || hasLostLesson(finding))
    .filter(({ byCode, inDiff, path }) => inDiff && !byCode && !isWithheld(path))
  try {
    for (const { rule, finding: origin, comment } of lessons) {
      const appliesTo = scopeMatcher(rule.paths)
      const candidates = postable.filter(finding => !covered.has(finding) && appliesTo(finding.path))
      const about = origin && !isWithheld(origin.path) && `It was said of the finding: ${origin.title}`
      const lesson = section('lesson', paragraphs(rule.text, about))
      for (const batch of chunksOf(candidates, MAX_BATCH_SIZE))
        for (const finding of await askWhichCovered(model, lesson, batch)) covered.set(finding, replyKey(comment))
    }
  } catch (error) {
    if (!(error instanceof ModelError)) throw error
    note(`Some findings could not be compared with the lessons taught here, so they were posted. ${error.message}`)
  }
  return findings.map(finding => {
    const lessonKey = covered.get(finding)
    if (lessonKey) return { ...finding, coveredByLesson: true, lessonKey }
    return hasLostLesson(finding) ? { ...finding, coveredByLesson: undefined, lessonKey: undefined } : finding
  })
}
