import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { z } from 'zod'
import { DISMISS_BY, type Finding, findingSchema } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import { type Comment, MARKER_PREFIX } from '../domain/forge.ts'
import { lessonRuleSchema } from '../domain/lesson.ts'
import { overviewSchema } from '../domain/overview.ts'
import { lookupSchema } from '../domain/report.ts'
import { type Spend, spendSchema } from '../domain/spend.ts'

// Plumbline has no database. It stores what it must remember in markers: hidden HTML comments at the start of its own
// posts. This is version 1 of their format, which every later release must still read.
const MARKER =
  /^<!-- plumbline:(summary|continued|finding|review|reply) v1 ([\w.-]+)(?: ([\w+/=]+))? -->\r?\n(?:<!-- plumbline:state ([\w+/=]+) -->)?/
/** The spend has its own line right after a marker, so that a run can change it and leave the state as it is. */
const SPEND = /^\r?\n?<!-- plumbline:spend v1 ([\w+/=]+) -->\r?\n/
const MAX_UNPACKED_BYTES = 64 * 1024 * 1024
const MAX_STORED_TEXT = 2000

/** What one run leaves for the next, in the summary comment. */
const stateSchema = z.object({
  head: z.string(),
  /** When the run began, in milliseconds. */
  startedAt: z.number(),
  /** The forge's id of the run. */
  run: z.number().optional(),
  /** The fingerprints of the findings whose inline comments failed to post. The next run posts them. */
  owed: z.array(z.string()).optional(),
  /** Set if it is `others`, for `plumbline stats`, which reads no settings. */
  dismissBy: z.enum(DISMISS_BY).optional(),
  summary: z.string(),
  overview: overviewSchema.optional(),
  keys: z.record(z.string(), z.string()),
  findings: z.array(findingSchema),
  lookups: z.array(lookupSchema).optional(),
  /** If the state is stored in continuation comments: the digest of their joined data. */
  continued: z.string().optional(),
})
export type State = z.infer<typeof stateSchema>

const replySchema = z.object({
  /** The id of the comment that this reply answers. */
  to: z.number(),
  conceded: z.boolean(),
  failed: z.boolean().optional(),
  /** Whether the model took that comment as a refusal of the finding, keyed by the comment's digest. */
  refusals: z.record(z.string(), z.boolean()).optional(),
  /** The rule that this reply offers, with that comment's digest and the path of the rule file. */
  lesson: z.object({ key: z.string(), rule: lessonRuleSchema, file: z.string() }).optional(),
})
export type Reply = z.infer<typeof replySchema>

const pack = (value: unknown): string => deflateRawSync(JSON.stringify(value)).toString('base64')

function unpack<Schema extends z.ZodType>(schema: Schema, packed = ''): z.output<Schema> | undefined {
  try {
    const json = inflateRawSync(Buffer.from(packed, 'base64'), { maxOutputLength: MAX_UNPACKED_BYTES })
    return schema.parse(JSON.parse(json.toString()))
  } catch {
    return undefined
  }
}

/** Keeps only the first lines of long code, which are enough to find it again. */
function shortenForStorage(finding: Finding): Finding {
  const { code, suggestion, sketch } = finding
  const isShort = (text = ''): boolean => text.length <= MAX_STORED_TEXT
  return {
    ...finding,
    code: isShort(code) ? code : code.slice(0, code.lastIndexOf('\n', MAX_STORED_TEXT)).slice(0, MAX_STORED_TEXT),
    suggestion: isShort(code) && isShort(suggestion) ? suggestion : undefined,
    sketch: isShort(sketch) ? sketch : undefined,
  }
}

const marker = (kind: string, name: string, data?: string): string =>
  `<!-- plumbline:${kind} v1 ${name}${data ? ` ${data}` : ''} -->\n`

export const packState = (state: State): string => pack({ ...state, findings: state.findings.map(shortenForStorage) })
export const summaryMarker = (name: string, packed: string): string =>
  `${marker('summary', name)}<!-- plumbline:state ${packed} -->\n`
export const continuationMarker = (name: string, part: string): string => marker('continued', name, part)
export const findingMarker = (name: string, finding: Finding): string =>
  marker('finding', name, pack(shortenForStorage(finding)))
export const reviewMarker = (name: string, id: string): string => marker('review', name, id)
export const replyMarker = (name: string, reply: Reply): string => marker('reply', name, pack(reply))

/**
 * Anyone can type a marker, and other workflows post from the same account and may quote what people typed. So a marker
 * counts only as the first line of a comment from Plumbline's account. Returns the marker's data, which may be empty.
 */
function readMarker(comment: Comment | undefined, kind: string, name?: string): string | undefined {
  const match = comment?.isOwn ? MARKER.exec(comment.body) : null
  if (match?.[1] !== kind || (name !== undefined && match[2] !== name)) return undefined
  return match[3] ?? match[4] ?? ''
}

export const isSummary = (comment: Comment, name: string): boolean => readMarker(comment, 'summary', name) !== undefined
export const isContinuation = (comment: Comment, name: string): boolean =>
  readMarker(comment, 'continued', name) !== undefined

/** If continuation comments are missing or stale, the state lists no reviewed files, so all are reviewed again. */
export function parseState(summary: Comment | undefined, continuations: Comment[], name: string): State | undefined {
  const state = unpack(stateSchema, readMarker(summary, 'summary', name))
  if (!state?.continued) return state
  const packed = continuations.map(comment => readMarker(comment, 'continued', name)).join('')
  const whole = digest(packed) === state.continued ? unpack(stateSchema, packed) : undefined
  return whole ? { ...whole, ...state, keys: whole.keys, findings: whole.findings } : state
}

export const parseFindingMarker = (comment: Comment | undefined, name: string): Finding | undefined =>
  unpack(findingSchema, readMarker(comment, 'finding', name))
/** Accepts any step's reply, so that two Plumbline steps do not both answer a comment. */
export const parseReplyMarker = (comment: Comment): Reply | undefined =>
  unpack(replySchema, readMarker(comment, 'reply'))

/** The marker that a body starts with, without the spend. */
export const markerOf = (body: string): string => MARKER.exec(body)?.[0] ?? ''

/** Puts the spend after the marker that the body starts with, in place of any that is there. */
export function withSpendMarker(body: string, spend: Spend): string {
  const start = markerOf(body)
  const rest = body.slice(start.length)
  return `${start.trimEnd()}\n<!-- plumbline:spend v1 ${pack(spend)} -->\n${rest.replace(SPEND.test(rest) ? SPEND : /^\r?\n/, '')}`
}

export function parseSpend({ body, isOwn }: Comment, name: string): Spend | undefined {
  const match = isOwn ? MARKER.exec(body) : null
  const packed = match?.[2] === name ? SPEND.exec(body.slice(match[0].length))?.[1] : undefined
  return packed ? unpack(spendSchema, packed) : undefined
}

/** The name of the step that posted a comment, whichever account it is from. */
export const stepNameOf = ({ body }: Pick<Comment, 'body'>): string | undefined => MARKER.exec(body)?.[2]

export const hasMarker = ({ body }: Pick<Comment, 'body'>): boolean => body.startsWith(MARKER_PREFIX)
