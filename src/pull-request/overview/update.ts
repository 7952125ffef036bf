// Writes the guide and checks the linked issues' requirements, in one request, and only when something has changed.
import { z } from 'zod'
import { ask } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { messageOf } from '../../domain/errors.ts'
import { digest } from '../../domain/fingerprint.ts'
import { type Overview, unmetRequirements } from '../../domain/overview.ts'
import { keysByPathId, pathId, type PriorReview } from '../../domain/prior-review.ts'
import type { Report } from '../../domain/report.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { withoutHtmlComments } from '../../review/briefing.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { FileList } from './file-list.ts'
import { earlierGuideSection, excerptsSection, GUIDE_FIELDS, readGuide } from './guide.ts'
import { type RequirementsQuestion, requirementsQuestion } from './requirements.ts'

const MAX_FILES_WITHOUT_GUIDE = 5
/** The guide is shown as much code as keeps its request within this share of the review's tokens. */
const GUIDE_SHARE = 0.04
/** Roughly what the guide's schema and reply take. */
const GUIDE_REPLY_TOKENS = 600
const EXCERPT_TOKENS = { least: 150, most: 4000, windowShare: 0.1 }
const TOO_LARGE =
  'The requirements of the linked issues were not checked, because the issues and the change do not fit in one request.'

/** What the review has come to by the time that the overview is written. */
type Reviewed = Pick<Report, 'files' | 'status' | 'summary' | 'usage'>

const keyOfFiles = (keys: PriorReview['keys']): string => digest(Object.entries(keys).map(String).sort())

/** The files edited since the prior overview. Undefined if that is unknown, or if a file has left the change. */
function editedSince(prior: PriorReview, keys: PriorReview['keys'], { files }: Reviewed): Set<string> | undefined {
  if (prior.overview?.filesKey !== keyOfFiles(prior.keys) || Object.keys(prior.keys).some(id => !(id in keys)))
    return undefined
  return new Set(files.flatMap(({ path, key }) => (key === prior.keys[pathId(path)] ? [] : path)))
}

function excerptTokens({ usage }: Reviewed, restOfRequest: string, contextWindow: number): number {
  const room =
    (usage.inputTokens + usage.outputTokens) * GUIDE_SHARE - estimateTokens(restOfRequest) - GUIDE_REPLY_TOKENS
  return Math.max(EXCERPT_TOKENS.least, Math.min(room, EXCERPT_TOKENS.most, contextWindow * EXCERPT_TOKENS.windowShare))
}

interface Request {
  list: FileList
  /** Absent if no guide is needed. `edited` is absent for a guide that is written anew. */
  guide: { earlier: Overview['guide']; edited: Set<string> | undefined } | undefined
  question: RequirementsQuestion | undefined
}

async function askFor(
  { list, guide, question }: Request,
  reviewed: Reviewed,
  context: ReviewContext,
): Promise<Overview> {
  const system = paragraphs(
    prompt('overview/opening', { language: context.language }),
    guide && prompt('overview/guide'),
    question && prompt('overview/requirements'),
  )
  const text = paragraphs(
    guide && section('intent', `${context.change.intent.title}\n${reviewed.summary}`),
    list.section,
    guide?.earlier && earlierGuideSection(guide.earlier, list),
  )
  const toShow = list.files.filter(({ path }) => !guide?.earlier || guide.edited?.has(path))
  const code = question?.text ?? excerptsSection(toShow, excerptTokens(reviewed, system + text, context.contextWindow))
  const schema = z.object({ ...(guide && GUIDE_FIELDS), ...(question && { requirements: question.schema }) })
  const answer = await ask(context.model, system, paragraphs(text, code), schema)
  return {
    ...(guide && { guide: readGuide(z.object(GUIDE_FIELDS).parse(answer), list) }),
    ...(question && { requirements: question.read(question.schema.parse(answer.requirements)) }),
  }
}

/** Brings the prior overview up to date. It never rejects: a failure leaves a note, and the next run asks again. */
export async function updateOverview(
  prior: PriorReview,
  reviewed: Reviewed,
  context: ReviewContext,
): Promise<Overview | undefined> {
  const { change } = context
  const issues = withoutHtmlComments(change.intent.issues ?? '')
  const wantsGuide = change.files.length > MAX_FILES_WITHOUT_GUIDE
  if (!wantsGuide && !issues) return undefined
  // An old guide still helps, but an old verdict may be wrong by now.
  const outOfDate = { guide: wantsGuide ? prior.overview?.guide : undefined }
  if (reviewed.status === 'failed') return outOfDate

  const keys = keysByPathId(reviewed.files)
  const edited = editedSince(prior, keys, reviewed)
  const earlier = edited ? prior.overview : undefined
  // A newer base may meet what the change does not.
  const issuesKey = (overview: Overview): string =>
    digest([issues, unmetRequirements(overview).length > 0 && change.base])
  const verdicts = earlier && earlier.issuesKey === issuesKey(earlier) ? earlier.requirements : undefined
  const needsGuide = wantsGuide && !(earlier?.guide && edited?.size === 0)
  const needsVerdicts = issues !== '' && !(verdicts && (verdicts.length === 0 || edited?.size === 0))
  try {
    const list = new FileList(context)
    const affected = new Set(
      reviewed.files.flatMap(({ path, outcome }) => (outcome === 'reused' || context.skipped.has(path) ? [] : path)),
    )
    const since = verdicts && edited && { requirements: verdicts, edited, affected }
    const question = needsVerdicts ? await requirementsQuestion(issues, since, list, context) : undefined
    if (needsVerdicts && !question) context.note(TOO_LARGE)
    const guide = needsGuide ? { earlier: earlier?.guide, edited } : undefined
    const overview = {
      guide: wantsGuide ? earlier?.guide : undefined,
      requirements: needsVerdicts ? undefined : verdicts,
      ...((guide ?? question) && (await askFor({ list, guide, question }, reviewed, context))),
    }
    return { ...overview, filesKey: keyOfFiles(keys), issuesKey: issuesKey(overview) }
  } catch (error) {
    const undone = [
      needsGuide && `The guide to the files could not be ${outOfDate.guide ? 'updated' : 'written'}.`,
      issues && "The linked issues' requirements could not be checked.",
    ]
    context.note([...undone.filter(Boolean), messageOf(error)].join(' '))
    return outOfDate
  }
}
