import { byPath } from '../domain/collections.ts'
import { messageOf, UsageError } from '../domain/errors.ts'
import { bySeverityThenPlace, type Finding, isOpen } from '../domain/finding.ts'
import type { ConversationReader, PullRequestReader } from '../domain/forge.ts'
import { pathId } from '../domain/prior-review.ts'
import type { Report } from '../domain/report.ts'
import { NOT_IN_CHANGE, type WorkingTree } from '../domain/working-tree.ts'
import { applySuggestions, LEFT_BECAUSE } from '../findings/suggestion-apply.ts'
import { hasReview, readConversation } from '../pull-request/conversation.ts'
import { readPriorReview } from '../pull-request/dismissals/dismissals.ts'
import { untrustedReviewer } from '../pull-request/other-accounts.ts'
import { safeLine } from '../report/sanitize.ts'
import { findingLocation, pluralize, shortId } from '../report/text.ts'

/** The findings of a review, which are untrusted, and the change that they are about. */
export interface Fixable extends Pick<Report, 'findings' | 'base'> {
  wasReviewed: (path: string) => boolean
}

export const fixableOf = ({ findings, base, files }: Report): Fixable => {
  const reviewed = new Set(files.flatMap(({ path, outcome }) => (outcome === 'skipped' ? [] : path)))
  return { findings, base, wasReviewed: path => reviewed.has(path) }
}

/** Reads the findings that the step called `name` has published, with the dismissals made since. */
export async function fixableOfPullRequest(
  forge: PullRequestReader & ConversationReader,
  number: number,
  name: string,
): Promise<Fixable> {
  const { author, baseSha } = await forge.pullRequest(number)
  const conversation = await readConversation(forge, number, name)
  if (!hasReview(conversation)) {
    const other = untrustedReviewer(conversation.comments, name)
    const advice = other
      ? `If ${other.login} is Plumbline's account, pass --posted-by ${other.login}.`
      : 'If it posts there under another `name`, pass --name.'
    throw new UsageError(`Pull request ${number} has no review by Plumbline. ${advice}`)
  }
  // People's comments are neither shown nor sent anywhere, so they need no masking.
  const { findings, keys } = await readPriorReview(conversation, forge, author, async () => [])
  const withThreads = new Set(conversation.threads.map(({ path }) => path))
  return { findings, base: baseSha, wasReviewed: path => pathId(path) in keys || withThreads.has(path) }
}

/** Asks about one suggestion, whose finding has been moved to the lines that it would replace. */
export type Confirm = (finding: Finding) => Promise<'yes' | 'no' | 'quit'>

export interface FixResult {
  applied: Finding[]
  /** `isFailure` means that the suggestion was wanted, and is not in the file. */
  left: { finding: Finding; reason: string; isFailure: boolean }[]
}

const NO_SUGGESTION = 'it has no suggested change; fix it by hand'
const ONLY_SKETCH = 'its possible fix cannot safely replace its lines as it stands; fit it by hand'
const DECLINED = 'you passed over it'

function findingWithId(id: string, findings: Finding[]): Finding {
  const wanted = id.toLowerCase()
  const [first, second] = findings.filter(finding => finding.fingerprint === wanted || shortId(finding) === wanted)
  if (!first)
    throw new UsageError(
      `No finding of this review has the id "${id}". Each review replaces the last, so copy an id from the latest.`,
    )
  if (second) throw new UsageError(`Several findings have the id "${id}". Give the whole id, from --format markdown.`)
  return first
}

/** Returns the line at which each suggestion applies, or why it does not. Only with `write` is the file changed. */
function editFile(tree: WorkingTree, path: string, findings: Finding[], write: boolean): Map<Finding, number | string> {
  try {
    const before = tree.read(path)
    const { bytes, outcomes } = applySuggestions(before, findings)
    if (write && !bytes.equals(before)) tree.write(path, bytes)
    return outcomes
  } catch (error) {
    return new Map(findings.map(finding => [finding, messageOf(error)]))
  }
}

/**
 * Applies the suggestions with these ids, or else those of all open findings. A wrong id rejects before anything is
 * written. Each file is read again when it is written, because a person may edit it while being asked.
 */
export async function fixFindings(
  { findings, wasReviewed }: Fixable,
  tree: WorkingTree,
  { ids = [], confirm }: { ids?: string[]; confirm?: Confirm | undefined } = {},
): Promise<FixResult> {
  const isNamed = ids.length > 0
  const chosen = isNamed ? [...new Set(ids.map(id => findingWithId(id, findings)))] : findings.filter(isOpen)
  let hasQuit = false
  async function reasonToLeave(finding: Finding): Promise<string | undefined> {
    if (!isOpen(finding)) return `it is ${finding.state}`
    if (finding.suggestion === undefined) return finding.sketch ? ONLY_SKETCH : NO_SUGGESTION
    if (!wasReviewed(finding.path)) return NOT_IN_CHANGE
    if (!confirm) return undefined
    const line = editFile(tree, finding.path, [finding], false).get(finding)
    if (typeof line !== 'number') return line
    if (hasQuit) return DECLINED
    const answer = await confirm({ ...finding, startLine: line, endLine: line + finding.endLine - finding.startLine })
    hasQuit = answer === 'quit'
    return answer === 'yes' ? undefined : DECLINED
  }

  const outcomes = new Map<Finding, number | string | undefined>()
  for (const finding of chosen.sort(bySeverityThenPlace)) outcomes.set(finding, await reasonToLeave(finding))
  for (const [path, accepted] of byPath(chosen.filter(finding => outcomes.get(finding) === undefined)))
    for (const [finding, outcome] of editFile(tree, path, accepted, true)) outcomes.set(finding, outcome)

  const harmless = [DECLINED, LEFT_BECAUSE.applied, ...(isNamed ? [] : [NO_SUGGESTION, ONLY_SKETCH])]
  return {
    applied: chosen.filter(finding => typeof outcomes.get(finding) === 'number'),
    left: [...outcomes].flatMap(([finding, reason]) =>
      typeof reason === 'string' ? { finding, reason, isFailure: !harmless.includes(reason) } : [],
    ),
  }
}

export const hasFailure = ({ left }: FixResult): boolean => left.some(({ isFailure }) => isFailure)

export function renderFixResult({ applied, left }: FixResult): string {
  if (applied.length + left.length === 0) return 'The review has no open findings.'
  const line = (verb: string, finding: Finding): string =>
    [verb, safeLine(shortId(finding)), safeLine(findingLocation(finding)), safeLine(finding.title)].join('  ')
  return [
    ...applied.map(finding => line('Applied', finding)),
    ...left.map(({ finding, reason }) => `${line('Left   ', finding)}\n         because ${safeLine(reason)}`),
    `Applied ${pluralize(applied.length, 'suggestion')}${left.length > 0 ? `, and left ${pluralize(left.length, 'finding')}` : ''}.`,
  ].join('\n')
}
