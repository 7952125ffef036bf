import { z } from 'zod'

/** The most characters in which someone can teach a lesson. */
export const MAX_LESSON_LENGTH = 2000

/** What a reviewer is told, and for which files. */
export const lessonRuleSchema = z.object({
  text: z.string(),
  /** Globs. Empty for all files. */
  paths: z.array(z.string()),
})
export type LessonRule = z.infer<typeof lessonRuleSchema>
