/** A reference to another change in a commit message. */
export interface Mention {
  /** A commit id or its start, `#12`, `!12`, or the number of a patch such as `9.1.0123`. */
  key: string
  /** The subject that is quoted after a commit id. */
  subject: string | undefined
  /**
   * `blamed` says that the change was at fault. `mentioned` only names it while describing a fault.
   * `reverted` undoes it without naming a fault.
   */
  strength: 'blamed' | 'mentioned' | 'reverted'
}

const REFERENCE = new RegExp(
  [
    String.raw`https?://[^\s/]+/(?:[\w.~-]+/)*?(?<site>[\w.-]+)/(?:-/)?(?<page>pulls?|pull-requests|merge_requests|commits?)/(?<id>[\da-f]+)\b[^\s)>\]]*`,
    // Any other URL is consumed, so that a number or an id inside it is not read as a reference.
    String.raw`https?://\S+`,
    String.raw`(?<![\w&/.-])(?:(?:[\w.-]+/)+(?<project>[\w.-]+)|PR|MR)?(?<sign>[#!]|GH-|(?<=\bPR ))(?<number>\d+)\b`,
    String.raw`(?<![\w.])v?(?<patch>\d+\.\d+\.\d{3,4})\b`,
    String.raw`(?<![\w/#-])(?<commit>[\da-f]{7,64})(?![\w-])`,
  ].join('|'),
  'gi',
)
const QUOTED_SUBJECT = /^`? \((?:["“'](.+?)["”'](?:, [\d-]{10})?|(.+?), [\d-]{10})\)/

/** The words and marks that may stand between a cue and its reference. */
const GAP = String.raw`(?:[\s:,(\[<\x60*-]|\b(?:the|my|our|commits?|changes?|patch|PR|MR|pull|merge|request|revision)\b)*$`
const cue = (words: string): RegExp => new RegExp(String.raw`\b(?:${words})${GAP}`, 'i')
const DEFECT = String.raw`regress\w*|bugs?|broke\w*|breakage|fallout|crash\w*|leaks?|panics?|mistakes?|oversight|problems?|issues?|errors?|failures?|races?|typos?`
const BLAMES = cue(
  [
    String.raw`(?:regress\w*|broke|broken|breakage|fallout)(?:[ -]\w+){0,4}?[ -](?:in|by|from|since|with|after|of)`,
    String.raw`regress(?:ion|ed|es)|culprit(?: is)?|bisected(?: \w+)? to|caused[ -]by`,
    String.raw`(?:${DEFECT})\b[^.]{0,60}\b(?:introduced|added|exposed|crept in|dates back)(?: (?:in|by|with|to))?`,
    String.raw`(?:${DEFECT}) (?:in|from|since)`,
  ].join('|'),
)
/** Before a commit or the URL of a pull request this blames it. Before a bare number it closes an issue. */
const FIXES = cue('fix(?:es|ed)?(?: for)?')
const INTRODUCED = cue('introduced(?:[ -](?:in|by|with))?')
const DATES_FROM = cue('since|after|as of|starting (?:with|in|from)|(?:added|changed|removed|missed) (?:in|by)')
const UNRELATED = cue(
  String.raw`clos(?:e[sd]?|ing)|resolve[sd]?|see(?: also)?|refs?|references?|relate[sd](?: to)?|updates|cc|link|url|issue|(?:picked|ported|split|extracted) from|backport\w*(?: of)?|similar to|like|part[ -]of|depends on|supersedes|(?:fixed|reported|discussed|found) (?:in|by)`,
)
const REVERTS = cue(String.raw`reverts?|reverting`)
const BROKE =
  /^[\s`)\]>,]*(?:which |that )?(?:\w+ly )?(?:broke|regressed|caused|(?:introduced|added|had) (?:an? |some )?(?:\w+ )?(?:regression|bug|crash|leak|race))/i
const DID = /^[\s`)\]>,]*(?:which |that )?(?:\w+ly )?(?:\w+ed|made|took|set|left|forgot)\b/i

const FAULT = new RegExp(
  String.raw`\b(?:${DEFECT}|fix\w*|break\w*|fail\w*|wrong\w*|incorrect\w*|accidental\w*|stale|hangs?|deadlock\w*|restore\w*|no longer|(?:do|does|did)(?: not|n't)|never|but)\b`,
  'i',
)
const FIX_SUBJECT = /\b(?:(?:bug|hot)?fix(?:e[sd])?|regression|crash\w*|leak\w*|panic\w*|deadlock|segfault|overflow)\b/i
const CHORE_SUBJECT =
  /^\W*(?:docs?|tests?|ci|chore|style|bump|build\(deps\S*)\b|\b(?:typos?|spelling|lint\w*|clippy|flaky|formatting|warnings?|changelog|readme)\b|\bfix\w*\W+(?:the )?(?:docs?|tests?|ci|comments?)\b/i

export const subjectOf = (message: string): string => message.split('\n', 1)[0]?.trim() ?? ''

export const looksLikeFix = (message: string): boolean =>
  FIX_SUBJECT.test(subjectOf(message)) && !CHORE_SUBJECT.test(subjectOf(message))

/** How forges and merge bots record the pull request that a commit belongs to. */
const IN_SUBJECT =
  /^(?:Merge pull request #|(?:Auto|Rollup) merge of #|Merged? PR #?|Merge #)(\d+)|\((?:pull request #|#|GH-)(\d+)\)$|\((!\d+)\)$/i
const IN_TRAILER =
  /^(?:(?:PR-URL|Pull[ -]Request(?: resolved)?|Part-of|Reviewed-on|Merged): <?\S+\/(?:pulls?\/(\d+)|merge_requests\/(\d+))|See merge request \S*!(\d+))/im
const CLOSES = /^closes:? +(?:#|\S+\/pull\/)(\d+)\s*$/im

/** The number of a commit's own pull request. "Closes #12" is not certain, because it may name an issue. */
export function ownNumber(message: string): { number: string; isCertain: boolean } | undefined {
  const [, merged, squashed, request] = IN_SUBJECT.exec(subjectOf(message)) ?? []
  const [, pull, partOf, seen] = IN_TRAILER.exec(message) ?? []
  const [hash, bang] = [merged ?? pull ?? squashed, partOf ?? seen]
  const number = bang ? `!${bang}` : hash ? `#${hash}` : request
  if (number) return { number, isCertain: true }
  const closed = CLOSES.exec(message)?.[1]
  return closed ? { number: `#${closed}`, isCertain: false } : undefined
}

function keyOf({ page, id = '', sign, number, patch, commit }: Partial<Record<string, string>>): string | undefined {
  if (page) return /^commit/i.test(page) ? id.toLowerCase() : `${/^merge/i.test(page) ? '!' : '#'}${id}`
  return number ? `${sign === '!' ? '!' : '#'}${number}` : (patch ?? commit?.toLowerCase())
}

function strengthOf(before: string, after: string, mayBeIssue: boolean, message: string): Mention['strength'] | false {
  if (BLAMES.test(before) || BROKE.test(after)) return 'blamed'
  if (FIXES.test(before)) return !mayBeIssue && 'blamed'
  if (UNRELATED.test(before)) return false
  if (REVERTS.test(before)) return /\b(?:regress|br[eo]a?k|crash|caus)/i.test(message) ? 'mentioned' : 'reverted'
  const isFix = looksLikeFix(message)
  if (isFix && INTRODUCED.test(before)) return 'blamed'
  const isCause = INTRODUCED.test(before) || DATES_FROM.test(before) || DID.test(after)
  return (isFix || (isCause && FAULT.test(message))) && 'mentioned'
}

/**
 * The changes that a message holds responsible for a fault. `projects` are the names that this repository goes by.
 * When none is known, a URL is matched by its number alone.
 */
export function mentionsIn(message: string, projects: string[]): Mention[] {
  const mentions: Mention[] = []
  const own = ownNumber(message)?.number
  let last: { end: number; strength: Mention['strength'] | false } | undefined
  for (const { 0: text, index, groups = {} } of message.matchAll(REFERENCE)) {
    const key = keyOf(groups)
    // The subject that is quoted with one reference may hold others.
    if (!key || key === own || (last && index < last.end)) continue
    const following = message.slice(index + text.length, index + text.length + 300).replace(/\s+/g, ' ')
    const quoted = groups.commit ? QUOTED_SUBJECT.exec(following) : null
    const before = message.slice(Math.max(0, index - 120), index).replace(/\s+/g, ' ')
    const after = following.slice(quoted?.[0].length)
    const mayBeIssue = groups.number !== undefined && key.startsWith('#')
    // In "caused by #1 and #2", the cue holds for both.
    const isListed = last && /^[ ,&(]*(?:and\s)?$/.test(message.slice(last.end, index))
    const strength = last && isListed ? last.strength : strengthOf(before, after, mayBeIssue, message)
    last = { end: index + text.length + (quoted?.[0].length ?? 0), strength }
    const project = (groups.site ?? groups.project)?.toLowerCase()
    const isForeign = project !== undefined && projects.length > 0 && !projects.includes(project)
    if (strength && !isForeign) mentions.push({ key, subject: quoted?.[1] ?? quoted?.[2], strength })
  }
  return mentions
}
