import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { z } from 'zod'
import { type Finding, findingSchema } from '../domain/finding.ts'
import type { Comment } from '../domain/forge.ts'

// Version 1 of what Plumbline keeps in its comments. Every later release must still read it.
const MARKER =
  /^<!-- plumbline:(summary|finding|review|reply) v1 ([\w.-]+)(?: ([\w+/=]+))? -->\r?\n(?:<!-- plumbline:state ([\w+/=]+) -->)?/
const MAX_UNPACKED_BYTES = 8 * 1024 * 1024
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

export const summaryMarker = (name: string, state: State): string =>
  `${marker('summary', name)}<!-- plumbline:state ${pack({ ...state, findings: state.findings.map(stored) })} -->\n`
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
export const stateIn = (comment: Comment | undefined, name: string): State | undefined =>
  unpack(stateSchema, markerOf(comment, 'summary', name)?.data)
export const findingIn = (comment: Comment | undefined, name: string): Finding | undefined =>
  unpack(findingSchema, markerOf(comment, 'finding', name)?.data)
/** By any Plumbline step, so that two steps do not both answer. */
export const replyIn = (comment: Comment): Reply | undefined => unpack(replySchema, markerOf(comment, 'reply')?.data)

export const isMarked = ({ body }: Pick<Comment, 'body'>): boolean => body.startsWith('<!-- plumbline:')
