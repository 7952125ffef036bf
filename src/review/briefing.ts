import { posix } from 'node:path'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
// Builds the system prompt and the first message of a reviewer's conversation.
import { viewBundle } from '../context/bundle-view.ts'
import { showPath } from '../context/numbered-diff.ts'
import { rulesWithinBudget } from '../dispatch/rules/tiers.ts'
import type { Bundle } from '../domain/bundle.ts'
import { type ChangedFile, changedLines, type Intent } from '../domain/change.ts'
import type { Memory } from '../domain/example.ts'
import { bySeverityThenPlace, type Finding, type Lens, LENS_FOCUS, LENSES } from '../domain/finding.ts'
import { type Rule, TIERS } from '../domain/rule.ts'
import { leadsOf, leadsSection } from './leads.ts'
import type { BundleJob } from './pass.ts'
import { FINDING_FORMAT } from './replies/claim-collector.ts'
import type { ReviewContext } from './review-context.ts'

/** In characters, for the description and again for the linked issues. A small window allows fewer. */
const MAX_INTENT_LENGTH = 16_000
/** Assumed where the window is not given. */
const SMALL_WINDOW = 16_000
const MAX_OTHER_FILES = 20
const MAX_KNOWN_FINDINGS = 30
const MAX_KNOWN_LENGTH = 240

export const ASK_FOR_SUMMARY = 'Also give `summary`: what the whole pull request does, in two or three sentences.'

/** Built-in rules come first, since most requests share them and can cache them. The team's rules come last and win. */
export const rulesOf = (bundle: Bundle): Rule[] =>
  rulesWithinBudget([...new Set(bundle.parts.flatMap(part => part.rules))]).sort(
    (a, b) => TIERS.indexOf(b.tier) - TIERS.indexOf(a.tier),
  )

export function ruleText({ tier, source, scope, lens, text, forAssistants, cut }: Rule): string {
  if (tier === 'built-in') return `Watch for (${posix.parse(source).name}):\n${text}`
  const about = [
    scope && `for ${scope}`,
    lens && `lens ${lens}`,
    forAssistants && 'written for coding assistants: use what bears on a review',
    cut && 'shortened',
  ]
    .filter(Boolean)
    .join('; ')
  return `Team rule file ${showPath(source)}${about && ` (${about})`}:\n${section('rule', text)}`
}

const lensList = (lenses: readonly Lens[]): string => lenses.map(lens => `- ${lens}: ${LENS_FOCUS[lens]}`).join('\n')

export type Role = 'reviewer' | 'commentator'

/** A commentator's lens is named at the end of its message, so that the whole panel shares this prompt. */
export function reviewerPrompt(rules: Rule[], language: string, withTools: boolean, role: Role = 'reviewer'): string {
  return prompt('reviewer', {
    lenses: role === 'reviewer' ? `Look through every lens:\n${lensList(LENSES)}` : '',
    severities: prompt('severities'),
    language,
    finish: withTools ? prompt('finish-with-tools') : prompt('finish-in-json', { finding: FINDING_FORMAT }),
    rules: paragraphs(...rules.map(ruleText)),
  })
}

/** Removes HTML comments. They are a template's leftovers, or text that no human reviewer sees. */
export const withoutHtmlComments = (text: string): string =>
  text
    // As in Markdown, a comment that starts a line runs until it is closed. Any other must end in its paragraph.
    .replace(/^ {0,3}<!--[^]*?(-->|(?![^]))|<!--(?:(?!<!--|\n\r?\n)[^])*?-->/gm, '')
    .split('\n')
    .filter(line => line.trim())
    .join('\n')

const cutAt = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length).replace(/\p{Cs}$/u, '')}… (cut)`

export function intentSection(
  { title, description, issues = '' }: Intent,
  context?: Pick<ReviewContext, 'contextWindow' | 'note'>,
): string {
  const length = Math.min(Math.floor((context?.contextWindow ?? SMALL_WINDOW) / 8), MAX_INTENT_LENGTH)
  const part = (tag: string, name: string, text: string): string => {
    if (text.length > length)
      context?.note(`The model was shown only the first ${length.toLocaleString('en')} characters of the ${name}.`)
    return section(tag, cutAt(text, length))
  }
  return paragraphs(
    part('intent', 'description', `${title}\n${withoutHtmlComments(description)}`.trim()),
    part('linked_issues', 'linked issues', withoutHtmlComments(issues)),
  )
}

/** Lists a few skipped files and the bundle's neighbours. A full list in every bundle would cost quadratic tokens. */
export function otherFilesSection(
  bundle: Bundle,
  { change: { files }, skipped, files: byPath }: Pick<ReviewContext, 'change' | 'skipped' | 'files'>,
): string {
  const own = new Set(bundle.parts.map(part => part.file.path))
  const position = files.findIndex(file => own.has(file.path))
  const near = files.slice(Math.max(position - MAX_OTHER_FILES / 2, 0), position + own.size + MAX_OTHER_FILES)
  const notReviewed = [...skipped.keys()].slice(0, MAX_OTHER_FILES / 4).flatMap(path => byPath.get(path) ?? [])
  const shown = [...new Set([...notReviewed, ...near])].filter(file => !own.has(file.path)).slice(0, MAX_OTHER_FILES)
  const describe = (file: ChangedFile): string => {
    const status = file.status === 'renamed' ? `renamed from ${showPath(file.oldPath)}` : file.status
    const remarks = [status !== 'modified' && status, skipped.get(file.path)].filter(Boolean).join(', ')
    return showPath(file.path) + (remarks && ` (${remarks})`)
  }
  const more = files.length - own.size - shown.length
  return (
    section('other_changed_files', [...shown.map(describe), ...(more > 0 ? [`and ${more} more`] : [])].join('\n')) ||
    'No other file changed.'
  )
}

const VERDICTS = {
  raised: 'the team said',
  fixed: 'we said, and it was fixed',
  dismissed: 'we said, and the team did not want it',
  taught: 'the team taught us',
}

/** Shows past review comments on code like the bundle's. */
export function examplesSection(memory: Memory, { parts }: Bundle, lens?: Lens): string {
  const changedText = parts.flatMap(part => changedLines(part.hunks).map(line => line.text)).join('\n')
  const examples = memory.recall(changedText, lens)
  const shown = examples.map(
    ({ code, comment, verdict, reason }) =>
      `${code && `On:\n${code}\n`}${VERDICTS[verdict]}: ${comment}${reason ? `\nthe team's reason: ${reason}` : ''}`,
  )
  return examples.length > 0 ? paragraphs(prompt('examples'), section('past_reviews', paragraphs(...shown))) : ''
}

/** Lists the most severe findings that are already known. If the model repeats an unlisted one, the two are merged. */
export function knownSection(known: Finding[]): string {
  if (known.length === 0) return ''
  const lines = known
    .toSorted(bySeverityThenPlace)
    .slice(0, MAX_KNOWN_FINDINGS)
    .map(({ path, startLine, title, message, severity }) => {
      const line = `${showPath(path)}:${startLine} ${title}: ${message}`.replace(/\s+/g, ' ')
      return `${cutAt(line, path.length + MAX_KNOWN_LENGTH)} (severity: ${severity})`
    })
  if (known.length > lines.length) lines.push(`and ${known.length - lines.length} more`)
  return `${section('already_reported', lines.join('\n'))}\n${prompt('already-reported')}`
}

/** The part of a job that decides what a reviewer is shown. */
export type BriefedJob = Pick<BundleJob, 'bundle' | 'profile' | 'priorFindings' | 'linkedDiffs' | 'wantsSummary'>

export interface Briefing {
  /** The description of the change, and the list of its other files. */
  opening: string
  related: string
  /** The diff, with the linters' leads and the findings that are already known in it. */
  diff: string
  relatedPaths: string[]
}

/** Builds the sections of a first message, which each reader puts in its own order. */
export async function briefingFor(context: ReviewContext, job: BriefedJob, maxTokens: number): Promise<Briefing> {
  const { bundle, profile, priorFindings, linkedDiffs } = job
  const view = await viewBundle(bundle, context, { width: profile.context, maxTokens })
  return {
    opening: paragraphs(intentSection(context.change.intent, context), otherFilesSection(bundle, context)),
    related: section('related_code', paragraphs(view.related, linkedDiffs)),
    diff: paragraphs(section('diff', view.diff), leadsSection(leadsOf(bundle, context)), knownSection(priorFindings)),
    relatedPaths: view.relatedPaths,
  }
}
