// The part of the overview's request and reply that holds the change against its linked issues.
import { z } from 'zod'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { viewBundle } from '../../context/bundle-view.ts'
import { showPath } from '../../context/numbered-diff.ts'
import { bundleOf, splitFile } from '../../dispatch/bundling.ts'
import { type Requirement, REQUIREMENT_STATUSES } from '../../domain/overview.ts'
import { escapeRegExp, namesIn } from '../../domain/patterns.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { clip, oneLine } from '../../report/text.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import type { FileList } from './file-list.ts'

/** The shares of the model's window for the issues with the diff, and for the code around it. */
const WINDOW_SHARE = { change: 0.45, related: 0.08 }
const MAX_RELATED_TOKENS = 10_000
/** A small window allows fewer: one search for this many of its tokens. */
const WINDOW_PER_TERM = 8000
const MAX_TERMS = 16
const MAX_MATCHES = 8
const MAX_MATCH_LENGTH = 160
const MAX_TEXT_LENGTH = 300

const verdictsSchema = z.array(
  z.object({
    text: z.string(),
    reason: z.string(),
    status: z.enum(REQUIREMENT_STATUSES),
    files: z.array(z.coerce.number()),
  }),
)
type Verdicts = z.infer<typeof verdictsSchema>

/** The verdicts of an earlier run on the same issues, and the files that have been edited since. */
export interface EarlierVerdicts {
  requirements: Requirement[]
  edited: Set<string>
  /** The files that needed a new review, for example because they call what was edited. */
  affected: Set<string>
}

export interface RequirementsQuestion {
  text: string
  schema: typeof verdictsSchema
  read(verdicts: Verdicts): Requirement[]
}

/** Shows where the repository has the names that the issues use, since old code may meet a requirement. */
async function mentionsSection(issues: string, { head, contextWindow }: ReviewContext): Promise<string> {
  const quoted = [...issues.matchAll(/`([^`\n]{3,60})`/g)].map(([, code = '']) => code)
  const terms = [...new Set([...quoted, ...namesIn(issues)])].slice(
    0,
    Math.min(MAX_TERMS, contextWindow / WINDOW_PER_TERM),
  )
  const results = terms.map(async term => {
    const found = await head.search({ pattern: escapeRegExp(term), limit: MAX_MATCHES }).catch(() => undefined)
    if (!found?.matches.length) return []
    const lines = found.matches.map(
      ({ path, line, text }) => `${showPath(path)}:${line} ${clip(text.trim(), MAX_MATCH_LENGTH)}`,
    )
    return [`### ${term}`, ...lines, ...(found.truncated ? ['and more'] : [])]
  })
  return section('search_results', (await Promise.all(results)).flat().join('\n'))
}

/**
 * Shows the issues and the diff whole, or gives undefined if they do not fit in one request. After a push it shows only
 * the edited files and those that a verdict in doubt rests on. The model may then miss the code that meets another
 * requirement, so it can call that one `unmet` only by naming an edited file.
 */
export async function requirementsQuestion(
  issues: string,
  earlier: EarlierVerdicts | undefined,
  list: FileList,
  context: ReviewContext,
): Promise<RequirementsQuestion | undefined> {
  const restsOnEdit = ({ paths }: Requirement): boolean => paths.some(path => earlier?.edited.has(path))
  const isInDoubt = (verdict: Requirement): boolean =>
    verdict.status === 'unmet' || restsOnEdit(verdict) || verdict.paths.some(path => earlier?.affected.has(path))
  const wanted =
    earlier && new Set([...earlier.edited, ...earlier.requirements.filter(isInDoubt).flatMap(({ paths }) => paths)])
  const files = list.files.filter(({ path }) => !context.skipped.has(path) && (wanted?.has(path) ?? true))
  const bundle = bundleOf(files.flatMap(file => splitFile(file, file.hunks, [], Infinity)))
  if (!list.isWhole || bundle.tokens + estimateTokens(issues) > context.contextWindow * WINDOW_SHARE.change)
    return undefined

  const maxTokens = Math.min(MAX_RELATED_TOKENS, context.contextWindow * WINDOW_SHARE.related)
  const view = await viewBundle(bundle, context, { width: earlier ? 'narrow' : 'wide', maxTokens })
  const before = earlier?.requirements.map(({ paths, ...verdict }) => ({ ...verdict, files: list.numbersOf(paths) }))
  return {
    text: paragraphs(
      section('linked_issues', issues),
      await mentionsSection(issues, context),
      section('related_code', view.related),
      section('diff', view.diff),
      before && `${section('earlier_verdicts', JSON.stringify(before))}\n${prompt('overview/requirements-again')}`,
    ),
    schema: before ? verdictsSchema.length(before.length) : verdictsSchema,
    read: verdicts =>
      verdicts.map(({ text, reason, status, files }, index) => {
        const old = earlier?.requirements[index]
        const verdict = { text: short(text), status, reason: short(reason), paths: list.pathsOf(files) }
        return old && status === 'unmet' && !isInDoubt(old) && !restsOnEdit(verdict) ? old : verdict
      }),
  }
}

const short = (text: string): string => clip(oneLine(text), MAX_TEXT_LENGTH)
