import { posix } from 'node:path'
import { z } from 'zod'
import { ask } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { showPath } from '../../context/numbered-diff.ts'
import { inlineImports } from '../../dispatch/rules/links.ts'
import type { Finding } from '../../domain/finding.ts'
import { globProblem, pathMatcher } from '../../domain/globs.ts'
import { ModelError } from '../../domain/model.ts'
import { oneLine } from '../../report/text.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { defaultPaths, type Lesson, ruleInOwnWords, type Teaching } from './lessons.ts'

const MAX_FOLDERS = 80
const MAX_RULE_LENGTH = 600
const MAX_GLOBS = 8
const MAX_GLOB_LENGTH = 200
/** No negation, and too few wildcards and alternatives to make matching slow. */
const PLAIN_GLOB = /^(?!(?:[^*]*\*){8})(?!.*\.\.)[^!{}()\n]+(?:\{[^!{}()\n]+\}[^!{}()\n]*)?$/

export type LessonContext = Pick<ReviewContext, 'model' | 'note' | 'isWithheld' | 'head'>

/** The model's wording of a lesson. An empty `rule` means that there is none. */
export const draftSchema = z.object({
  rule: z.string().catch(''),
  name: z.string().catch(''),
  paths: z.array(z.string()).catch([]),
})
type Draft = z.infer<typeof draftSchema>

export const findingSection = ({ isWithheld }: Pick<LessonContext, 'isWithheld'>, finding: Finding): string =>
  section('finding', isWithheld(finding.path) ? 'Its text cannot be shown.' : `${finding.title}: ${finding.message}`)

/** Shows the finding's file and the repository's folders, from which the model chooses the rule's paths. */
export async function pathsSection({ head, isWithheld }: LessonContext, finding: Finding | undefined): Promise<string> {
  const folders = new Set((await head.paths()).map(path => posix.dirname(path).split('/', 3).join('/')))
  const depth = (folder: string): number => folder.split('/').length
  const shallowest = [...folders].sort((a, b) => depth(a) - depth(b)).slice(0, MAX_FOLDERS)
  return paragraphs(
    finding && !isWithheld(finding.path) && section('file_of_finding', showPath(finding.path)),
    section('some_folders', shallowest.map(showPath).join('\n')),
  )
}

/** Keeps the model's globs that match a file of the repository, provided that they cover the finding's file. */
export function checkedPaths(globs: string[], files: string[], finding: Finding | undefined): string[] {
  const known = finding ? [finding.path, ...files] : files
  const kept = [...new Set(globs.map(oneLine))]
    .slice(0, MAX_GLOBS)
    .filter(glob => glob.length <= MAX_GLOB_LENGTH && PLAIN_GLOB.test(glob) && !globProblem(glob))
    .filter(glob => known.some(pathMatcher([glob])))
  if (kept.length === 0 || (finding && !pathMatcher(kept)(finding.path))) return defaultPaths(finding)
  return kept.includes('**') ? [] : kept
}

/** In a rule, `@file.md` brings in that file's text, which would say more than the person did. */
async function importsFiles(text: string): Promise<boolean> {
  const { unread } = await inlineImports({ path: '', text }, async path => ({ path, text: undefined }))
  return unread.length > 0
}

/** Makes a lesson of the model's draft. What is unusable in it gives way to the person's own words. */
export async function lessonFrom(draft: Draft, teaching: Teaching, { head }: LessonContext): Promise<Lesson> {
  const text = oneLine(draft.rule)
  const isUsable = text !== '' && text.length <= MAX_RULE_LENGTH && !(await importsFiles(text))
  const paths = checkedPaths(draft.paths, await head.paths(), teaching.finding)
  return { ...teaching, name: draft.name || teaching.words, rule: { text: isUsable ? text : teaching.words, paths } }
}

/** Has the model word what `/plumbline remember` says. `failure` is set if the lesson had to do without it. */
export async function draftLesson(
  context: LessonContext,
  teaching: Teaching,
): Promise<{ lesson: Lesson; failure?: ModelError }> {
  const { words, finding } = teaching
  const question = paragraphs(
    finding && findingSection(context, finding),
    await pathsSection(context, finding),
    section('words', words),
  )
  try {
    const system = prompt('replies/remember', { fields: prompt('replies/lesson-fields') })
    return { lesson: await lessonFrom(await ask(context.model, system, question, draftSchema), teaching, context) }
  } catch (failure) {
    if (!(failure instanceof ModelError)) throw failure
    return { lesson: { ...teaching, name: words, rule: ruleInOwnWords(teaching) }, failure }
  }
}
