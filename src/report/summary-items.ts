import { countsForFailOn, type DroppedFinding, type Finding } from '../domain/finding.ts'
import type { ForgeMarkup } from '../domain/forge.ts'
import type { Report } from '../domain/report.ts'
import { renderDetails, renderTitle } from './comment.ts'
import { codeSpan, sanitizeInline } from './sanitize.ts'
import { findingLocation } from './text.ts'

export interface Links {
  /** Without it, locations are not linked. */
  markup?: ForgeMarkup | undefined
  /** The inline comments, by fingerprint. */
  commentUrls?: ReadonlyMap<string, string> | undefined
}

const ANONYMOUS_DISMISSALS = {
  maintainer: 'dismissed by someone with write access',
  contributor: 'dismissed by a contributor',
  model: 'withdrawn in a reply',
}
const DISMISSAL_VERBS = {
  command: 'dismissed by',
  reply: 'turned down by',
  resolved: 'resolved by',
  reaction: 'thumbs-down from',
}

export const link = (label: string, url: string | undefined): string => (url ? `[${label}](${url})` : label)

const renderLocation = (finding: Finding, url?: string): string =>
  link(codeSpan(findingLocation(finding)), url) + (finding.side === 'LEFT' ? ' (removed)' : '')

const linkedTitle = (finding: Finding, links: Links): string =>
  link(renderTitle(finding), links.commentUrls?.get(finding.fingerprint))

/** On a pull request, a finding without a thread can be dismissed only by its id. */
export const needsId = (finding: Finding, { commentUrls }: Links): boolean =>
  !!commentUrls && !commentUrls.has(finding.fingerprint) && countsForFailOn(finding)

const idSuffix = (finding: Finding, links: Links): string =>
  needsId(finding, links) ? ` · id ${codeSpan(finding.fingerprint)}` : ''

/** A finding with no inline comment is shown in full, since this is the only place where it appears. */
export function standingItem(finding: Finding, report: Report, links: Links, kind: string): string {
  const label =
    kind +
    (finding.unchecked ? ' · not checked again' : '') +
    (finding.coveredByLesson ? ' · not posted because of a lesson, but still counts' : '')
  const title = `- **${linkedTitle(finding, links)}**`
  const credit = finding.linter ? ` · flagged by ${codeSpan(finding.linter.tool)}` : ''
  if (links.commentUrls?.has(finding.fingerprint)) return `${title} · ${renderLocation(finding)} · ${label}${credit}`
  const heading = `${title} · ${renderLocation(finding, links.markup?.linesUrl(finding, report))} · ${label}${idSuffix(finding, links)}`
  const details = renderDetails(finding)
  return details ? `${heading}\n\n${details.replace(/^(?=.)/gm, '  ')}` : heading
}

/** If a fix is undone, the finding returns under a new fingerprint. `isCodeFlagged` adds a note that says so. */
export const fixedItem = (finding: Finding, links: Links, isCodeFlagged: boolean): string =>
  `- ${linkedTitle(finding, links)} · ${codeSpan(finding.path)}${isCodeFlagged ? ' · the same code has an open finding' : ''}`

/** A login is shown as code so that it notifies nobody. Reports of version 1 hold no logins. */
function whoDismissed({ dismissedBy, dismissal }: Finding): string {
  if (dismissal?.login && dismissal.how !== 'conceded')
    return `${DISMISSAL_VERBS[dismissal.how]} ${codeSpan(dismissal.login)}`
  return dismissedBy ? ANONYMOUS_DISMISSALS[dismissedBy] : 'dismissed'
}

export function dismissedItem(finding: Finding, links: Links): string {
  const { login, reason } = finding.dismissal ?? {}
  const why = reason ? ` · reason: ${sanitizeInline(reason)}` : login ? ' · no reason given' : ''
  const stillCounts = countsForFailOn(finding) ? ', still counts for `fail-on`' : ''
  return `- ${linkedTitle(finding, links)} · ${renderLocation(finding)} · ${finding.severity} · ${whoDismissed(finding)}${stillCounts}${idSuffix(finding, links)}${why}`
}

export const droppedItem = (finding: DroppedFinding): string =>
  `- **${renderTitle(finding)}** · ${renderLocation(finding)} · ${finding.severity} · ${sanitizeInline(finding.reason)}`
