import { posix } from 'node:path'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import { showPath } from '../context/numbered-diff.ts'
import { withinBudget } from '../dispatch/rules/tiers.ts'
import type { Bundle } from '../domain/bundle.ts'
import type { ChangedFile, Intent } from '../domain/change.ts'
import type { Example } from '../domain/example.ts'
import { bySeverityThenPlace, type Finding, type Lens, LENS_FOCUS, LENSES } from '../domain/finding.ts'
import { type Rule, TIERS } from '../domain/rule.ts'
import { FINDING_IN_WORDS } from './replies/claim-collector.ts'
import type { ReviewContext } from './review-context.ts'

/** In characters, for the description and again for the linked issues. A small window allows fewer. */
const MAX_INTENT_LENGTH = 16_000
/** Assumed where the window is not given. */
const SMALL_WINDOW = 16_000
const MAX_OTHER_FILES = 20
const MAX_KNOWN_FINDINGS = 30
const MAX_KNOWN_LENGTH = 240

/** Lowest tier first: the team's word comes last, and the built-in part is the one that most requests share. */
export const rulesOf = (bundle: Bundle): Rule[] =>
  withinBudget([...new Set(bundle.parts.flatMap(part => part.rules))]).sort(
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

export type Role = 'reviewer' | 'commentator' | 'second-reviewer'

/** A commentator's lens is named at the end of its message, so that the whole panel shares this prompt. */
export function reviewerPrompt(rules: Rule[], language: string, withTools: boolean, role: Role = 'reviewer'): string {
  return prompt(role === 'second-reviewer' ? role : 'reviewer', {
    lenses: role === 'reviewer' ? `Look through every lens:\n${lensList(LENSES)}` : '',
    severities: prompt('severities'),
    language,
    finish: withTools ? prompt('finish-with-tools') : prompt('finish-in-json', { finding: FINDING_IN_WORDS }),
    rules: paragraphs(...rules.map(ruleText)),
  })
}

/** Hidden comments are a template's leftovers, or text that no human reviewer sees. */
const visible = (text: string): string =>
  text
    // One that starts a line runs until it is closed. Inside a line it is a comment only if its paragraph closes it.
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
    part('intent', 'description', `${title}\n${visible(description)}`.trim()),
    part('linked_issues', 'linked issues', visible(issues)),
  )
}

/** A few that are not under review, then the bundle's neighbours: a full list would grow with the square of the change. */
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
}

export function examplesSection(examples: Example[]): string {
  const shown = examples.map(
    ({ code, comment, verdict, reason }) =>
      `On:\n${code}\n${VERDICTS[verdict]}: ${comment}${reason ? `\nthe team's reason: ${reason}` : ''}`,
  )
  return examples.length > 0 ? paragraphs(prompt('examples'), section('past_reviews', paragraphs(...shown))) : ''
}

/** Gravest first. One that is left out may be reported again, and is then merged with its earlier self. */
export function knownSection(known: Finding[], length = MAX_KNOWN_LENGTH): string {
  if (known.length === 0) return ''
  const lines = known
    .toSorted(bySeverityThenPlace)
    .slice(0, MAX_KNOWN_FINDINGS)
    .map(({ path, startLine, title, message, severity }) => {
      const line = `${showPath(path)}:${startLine} ${title}: ${message}`.replace(/\s+/g, ' ')
      return `${cutAt(line, path.length + length)} (severity: ${severity})`
    })
  if (known.length > lines.length) lines.push(`and ${known.length - lines.length} more`)
  return `${section('already_reported', lines.join('\n'))}\n${prompt('already-reported')}`
}
