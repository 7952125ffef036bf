import { posix } from 'node:path'
import { z } from 'zod'
import { isRecord } from '../../domain/collections.ts'
import { type Claim, isAtLeast, type Lens, LENSES, SEVERITIES, type Severity } from '../../domain/finding.ts'
import { clip } from '../../report/text.ts'

const MAX_TITLE_LENGTH = 150
const MAX_MESSAGE_LENGTH = 4000
const MAX_PATH_LENGTH = 4096

/** The fields that the model is asked for. `readClaim` also accepts common departures from them. */
export const CLAIM_FIELDS = {
  path: { type: 'string' },
  start_line: { type: 'integer' },
  end_line: { type: 'integer' },
  quote: { type: 'string', description: 'the code on start_line, exactly; with a suggestion, on all the lines' },
  lens: { type: 'string', enum: LENSES },
  severity: { type: 'string', enum: SEVERITIES },
  title: { type: 'string', description: 'a few words' },
  message: { type: 'string', description: 'trigger, consequence and fix, in two or three sentences' },
  suggestion: { type: 'string', description: 'indented code to replace the lines, if a short fix is certain' },
  rule: { type: 'string', description: 'the file of the team rule that it rests on, if any' },
}
export const REQUIRED_CLAIM_FIELDS = ['path', 'start_line', 'end_line', 'quote', 'lens', 'severity', 'title', 'message']

const LENS_WORDS: [RegExp, Lens][] = [
  [/secur/, 'security'],
  [/perf/, 'performance'],
  [/refactor|maintain|style|readab/, 'refactoring'],
  [/test/, 'testing'],
  [/^log(ging|s)?$/, 'logging'],
  [/doc|typo/, 'documentation'],
]

/** A lens only labels a finding, so a wrong guess hides nothing. */
const lensOf = (raw: string): Lens => LENS_WORDS.find(([pattern]) => pattern.test(raw.toLowerCase()))?.[1] ?? 'bugfix'

/** Accepts only the four exact names. A severity can fail the check, so it is never guessed from another word. */
export const severityOf = (raw: unknown): Severity | undefined =>
  SEVERITIES.find(name => typeof raw === 'string' && raw.trim().toLowerCase() === name)

const optionalText = z.string().optional().catch(undefined)
const line = z.coerce.number().int().min(1).optional().catch(undefined)
const rawClaimSchema = z.object(
  {
    path: z.string('`path` is missing').min(1, '`path` is empty'),
    message: z.string('`message` is missing').trim().min(1, '`message` is empty'),
    line,
    start_line: line,
    end_line: line,
    quote: z.string().catch(''),
    lens: z.string().catch(''),
    title: z.string().trim().catch(''),
    suggestion: optionalText,
    rule: optionalText,
    lead: z.coerce.string().optional().catch(undefined),
  },
  'it is not an object',
)

export const titleFrom = (message: string): string =>
  clip(message.split(/(?<=[.?!])\s|\n/, 1)[0] ?? '', MAX_TITLE_LENGTH)

function toClaim(raw: z.infer<typeof rawClaimSchema>, severity: Severity): Claim {
  const first = raw.start_line ?? raw.line ?? raw.end_line ?? 0
  const last = raw.end_line ?? first
  return {
    path: clip(posix.normalize(raw.path), MAX_PATH_LENGTH),
    startLine: Math.min(first, last),
    endLine: Math.max(first, last),
    quote: raw.quote,
    lens: lensOf(raw.lens),
    severity,
    title: clip(raw.title, MAX_TITLE_LENGTH) || titleFrom(raw.message),
    message: clip(raw.message, MAX_MESSAGE_LENGTH),
    // Models often send an empty string for an optional field, which must not be read as "delete these lines".
    suggestion: raw.suggestion?.trim() ? raw.suggestion : undefined,
    rule: raw.rule || undefined,
    lead: raw.lead,
  }
}

/** Accepts the other keys that models use for `path` and `message`, the two fields that a finding needs. */
const withStandardKeys = (item: unknown): unknown =>
  isRecord(item)
    ? {
        ...item,
        path: item.path ?? item.file ?? item.file_path,
        message: item.message || item.description || item.body || item.comment || item.title,
      }
    : item

/** What could be read of a finding that has to be sent again. */
export interface UnreadClaim {
  problem: string
  severity?: Severity | undefined
  title?: string | undefined
  startLine?: number | undefined
  /** All the string values of the finding, whatever their keys. */
  texts: string[]
  /** If only the severity was unreadable, this claim is reported unless the model sends the finding again. */
  provisional?: Claim
}

export function unreadClaim(item: unknown, problem: string): UnreadClaim {
  const raw = isRecord(item) ? item : { message: item }
  const texts = Object.values(raw).flatMap(value => (typeof value === 'string' && value.trim()) || [])
  return {
    problem,
    severity: texts.map(severityOf).find(Boolean),
    title: optionalText.parse(raw.title),
    startLine: line.parse(raw.start_line ?? raw.line),
    texts,
  }
}

/** A finding of unknown severity is given this one until the model corrects it. */
const ASSUMED_SEVERITY = 'high'

/**
 * Whether `claim` is the unreadable finding, sent again. The less that is known about that finding, the more severe the
 * claim must be, so that a mild finding is never taken for a severe one that was lost.
 */
export function isResent(claim: Claim, unread: UnreadClaim, isNew: boolean): boolean {
  const { severity, title, startLine, texts, provisional } = unread
  const isAsSevere = isAtLeast(claim.severity, severity ?? ASSUMED_SEVERITY)
  const sameWords = texts.includes(claim.title) || texts.includes(claim.message)
  const samePlace = claim.startLine === startLine || texts.includes(claim.quote.trim())
  if (!isNew) return isAsSevere && sameWords && (samePlace || !startLine)
  if (isAsSevere) return sameWords || samePlace || !(title ?? startLine)
  return !severity && (sameWords || (samePlace && !provisional))
}

export function readClaim(item: unknown): Claim | UnreadClaim {
  const named = withStandardKeys(item)
  const { data, error } = rawClaimSchema.safeParse(named)
  if (!data) return unreadClaim(named, error.issues[0]?.message ?? '')
  const severity = isRecord(item) ? severityOf(item.severity) : undefined
  if (severity) return toClaim(data, severity)
  const unread = unreadClaim(named, `\`severity\` must be one of ${SEVERITIES.join(', ')}`)
  return { ...unread, provisional: toClaim(data, unread.severity ?? ASSUMED_SEVERITY) }
}

/**
 * Tells a finding from other JSON, such as quoted code or the arguments of a look-up. Less evidence is needed in a
 * text that is meant to hand in findings.
 */
export function looksLikeClaim(value: unknown, isAnswer: boolean): boolean {
  const named = withStandardKeys(value)
  if (!isRecord(value) || !isRecord(named)) return false
  const hasSeverityName = Object.values(value).some(severityOf)
  const content = [named.message, named.quote, named.severity ?? hasSeverityName].filter(Boolean).length
  const labels = [named.path, named.start_line ?? named.line, named.lens].filter(Boolean).length
  const needed = isAnswer ? 2 : 3
  return (content > 0 && content + labels >= needed) || (hasSeverityName && Object.keys(value).length > needed + 1)
}
