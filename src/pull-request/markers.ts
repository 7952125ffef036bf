import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { z } from 'zod'
import { type Finding, findingSchema } from '../domain/finding.ts'
import { digest } from '../domain/fingerprint.ts'
import type { Comment } from '../domain/forge.ts'
import { lookupSchema } from '../domain/report.ts'

// Version 1 of what Plumbline keeps in its comments. Every later release must still read it.
const MARKER =
  /^<!-- plumbline:(summary|continued|finding|review|reply) v1 ([\w.-]+)(?: ([\w+/=]+))? -->\r?\n(?:<!-- plumbline:state ([\w+/=]+) -->)?/
const MAX_UNPACKED_BYTES = 64 * 1024 * 1024
const MAX_STORED_TEXT = 2000

const stateSchema = z.object({
  head: z.string(),
  /** When the run that wrote it began, in milliseconds. */
  startedAt: z.number(),
  /** GitHub's id of that run. */
  run: z.number().optional(),
  /** The findings whose review could not be posted, for the next run to post. */
  owed: z.array(z.string()).optional(),
  summary: z.string(),
  keys: z.record(z.string(), z.string()),
  findings: z.array(findingSchema),
  lookups: z.array(lookupSchema).optional(),
  /** Set when the whole state is in further comments: the digest of their data, joined. */
  continued: z.string().optional(),
})
export type State = z.infer<typeof stateSchema>

const replySchema = z.object({
  to: z.number(),
  conceded: z.boolean(),
  failed: z.boolean().optional(),
  /** How the model read the comment, by its digest: true for a refusal of the finding. */
  refusals: z.record(z.string(), z.boolean()).optional(),
})
export type Reply = z.infer<typeof replySchema>

const pack = (value: unknown): string => deflateRawSync(JSON.stringify(value)).toString('base64')

function unpack<Schema extends z.ZodType>(schema: Schema, packed = ''): z.output<Schema> | undefined {
  try {
    return schema.parse(
      JSON.parse(inflateRawSync(Buffer.from(packed, 'base64'), { maxOutputLength: MAX_UNPACKED_BYTES }).toString()),
    )
  } catch {
    return undefined
  }
}

/** Long code is kept by its first lines, which is enough to find it again. */
function stored(finding: Finding): Finding {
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

export const packState = (state: State): string => pack({ ...state, findings: state.findings.map(stored) })
export const summaryMarker = (name: string, packed: string): string =>
  `${marker('summary', name)}<!-- plumbline:state ${packed} -->\n`
export const continuationMarker = (name: string, part: string): string => marker('continued', name, part)
export const findingMarker = (name: string, finding: Finding): string => marker('finding', name, pack(stored(finding)))
export const reviewMarker = (name: string, id: string): string => marker('review', name, id)
export const replyMarker = (name: string, reply: Reply): string => marker('reply', name, pack(reply))

/**
 * Anyone can type a marker, and other workflows share our identity and may quote what people typed. So one counts
 * only in a comment of ours, and only as its very first line.
 */
function markerOf(comment: Comment | undefined, kind: string, name?: string): { data: string | undefined } | undefined {
  const match = comment?.ours ? MARKER.exec(comment.body) : null
  return match && match[1] === kind && (name === undefined || match[2] === name)
    ? { data: match[3] ?? match[4] }
    : undefined
}

export const isSummary = (comment: Comment, name: string): boolean => !!markerOf(comment, 'summary', name)
export const isContinuation = (comment: Comment, name: string): boolean => !!markerOf(comment, 'continued', name)

/** A state whose further comments are missing or out of date marks no file as done, so all are reviewed again. */
export function stateIn(summary: Comment | undefined, continuations: Comment[], name: string): State | undefined {
  const state = unpack(stateSchema, markerOf(summary, 'summary', name)?.data)
  if (!state?.continued) return state
  const packed = continuations.map(comment => markerOf(comment, 'continued', name)?.data).join('')
  const whole = digest(packed) === state.continued ? unpack(stateSchema, packed) : undefined
  return whole ? { ...whole, ...state, keys: whole.keys, findings: whole.findings } : state
}

export const findingIn = (comment: Comment | undefined, name: string): Finding | undefined =>
  unpack(findingSchema, markerOf(comment, 'finding', name)?.data)
/** By any Plumbline step, so that two steps do not both answer. */
export const replyIn = (comment: Comment): Reply | undefined => unpack(replySchema, markerOf(comment, 'reply')?.data)

export const isMarked = ({ body }: Pick<Comment, 'body'>): boolean => body.startsWith('<!-- plumbline:')
