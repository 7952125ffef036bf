import { paragraphs } from '../../agent/prompt.ts'
import { defaultOf, type Settings } from '../../config/settings.ts'
import { type Bundle, pathsOf } from '../../domain/bundle.ts'
import { UsageError } from '../../domain/errors.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { Model } from '../../domain/model.ts'
import type { Report } from '../../domain/report.ts'
import type { Syntax } from '../../domain/syntax.ts'
import { sanitizeLog } from '../../report/sanitize.ts'
import { clip, oneLine, pluralize, sliceBytes } from '../../report/text.ts'
import { type BundleBrief, bundleBrief } from '../../review/coding-agent/brief.ts'
import type { Plan } from '../plan-review.ts'
import { startSession } from '../session.ts'

/** In bytes: what a part keeps free for its first line and its closing words. */
const FRAME_BYTES = 600
const CHECK_LENGTH = 6
/** The report has the notes in full. */
const MAX_NOTES_LENGTH = 400

/** An agent always gets the brief of `standard`. What the settings say of another model does not apply to it. */
export const settingsForAgent = (given: Partial<Settings>): Partial<Settings> => ({
  'context-window': Number(defaultOf('context-window')),
  ...given,
  model: 'coding agent',
  models: {},
  effort: 'standard',
  'max-cost': undefined,
  'time-limit': Infinity,
})

export const NO_MODEL: Model = { complete: () => Promise.reject(new Error("A coding agent's review asks no model.")) }

export const normaliseIds = (ids: string[]): Set<string> => new Set(ids.map(id => id.trim().toLowerCase()))

/** The words that differ between the command and the MCP server. */
export interface BriefWording {
  /** How to hand in. The JSON form follows it. */
  handIn: string
  nextPart: (part: string) => string
  lastPart: string
}

export interface BriefRequest {
  /** A bundle's number, or the value that the previous part gave. */
  part?: string | undefined
  /** The ids of bundles to leave out, if they have not changed. */
  read?: string[] | undefined
  /** The agent's last review, if `read` is given. */
  handedIn?: Report | undefined
  /** The most bytes in a part. */
  size: number
  wording: BriefWording
}

interface NumberedBrief extends BundleBrief {
  number: number
}

/** Says how the change was gathered, for example that uncommitted edits were left out. */
const notesOf = ({ notes }: Plan): string =>
  notes.length > 0 ? sanitizeLog(`Notes: ${clip(oneLine(notes.join(' ')), MAX_NOTES_LENGTH)}`) : ''

/** Tells an agent that reads a bundle again where to look first. */
function editedSince(handedIn: Report | undefined, plan: Plan, bundle: Bundle): string {
  if (handedIn?.base !== plan.change.base) return ''
  const [paths, keys] = [new Set(pathsOf(bundle)), new Set(handedIn.files.map(({ path, key }) => `${key} ${path}`))]
  const edited = plan.files.flatMap(({ file: { path }, key }) =>
    paths.has(path) && !keys.has(`${key} ${path}`) ? path : [],
  )
  return edited.length > 0 ? sanitizeLog(`Edited since you last handed in: ${oneLine(edited.join(', '))}`) : ''
}

/** Returns a function that gives the first bundle, from a number on, that has not been read. It builds no other. */
function unreadBundles(
  plan: Plan,
  settings: Settings,
  syntax: Syntax,
  { read = [], handedIn, wording }: BriefRequest,
): (from: number) => Promise<NumberedBrief | undefined> {
  const ids = normaliseIds(read)
  const { context } = startSession(plan, settings, { model: NO_MODEL, syntax })
  return async from => {
    for (const [offset, bundle] of plan.bundles.slice(from - 1).entries()) {
      const number = from + offset
      const job = { bundle, profile: plan.profile, priorFindings: [], linkedDiffs: '', wantsSummary: number === 1 }
      const brief = await bundleBrief(context, job, wording.handIn)
      if (ids.has(brief.id)) continue
      const text = paragraphs(number === 1 && notesOf(plan), editedSince(handedIn, plan, bundle), brief.text)
      return { ...brief, number, text }
    }
    return undefined
  }
}

function emptyBrief(plan: Plan, wording: BriefWording): string {
  const files = plan.files.length
  const reason =
    plan.bundles.length > 0
      ? 'no bundle is left to read'
      : `the change has ${pluralize(files, 'file')}, and none to review`
  const advice = files > 0 ? wording.lastPart : 'To review commits, name the branch that they start from.'
  return paragraphs(`Plumbline brief: ${reason}.`, notesOf(plan), `${advice}\n`)
}

/** A part in the middle of a bundle has a check that only the previous part gives, so no part can be passed over. */
const partName = ({ number, text }: NumberedBrief, offset: number): string =>
  `${number}-${offset}-${digest([text, offset], CHECK_LENGTH)}`

/** Returns one part of a coding agent's brief. It asks no model. */
export async function briefPart(
  plan: Plan,
  settings: Settings,
  syntax: Syntax,
  request: BriefRequest,
): Promise<string> {
  const { part = '1', size, wording } = request
  const count = plan.bundles.length
  const [from = 0, offset = 0] = /^\d+(-\d+-\w+)?$/.test(part) ? part.split('-').map(Number) : []
  if (from < 1 || from > Math.max(count, 1)) {
    throw new UsageError(
      `There is no such part, in a brief of ${pluralize(count, 'bundle')}. Give the value that the previous part ended with, or none to start again.`,
    )
  }
  const firstUnread = unreadBundles(plan, settings, syntax, request)
  const brief = await firstUnread(from)
  if (offset > 0 && (!brief || part !== partName(brief, offset))) {
    throw new UsageError(
      `That part does not continue bundle ${from} as it is now: the code or the options have changed. Read the bundle again. ${wording.nextPart(String(from))}`,
    )
  }
  if (!brief) return emptyBrief(plan, wording)

  const { id, text, number } = brief
  const { slice, next } = sliceBytes(text, offset, size - FRAME_BYTES)
  const isMidLine = offset > 0 && Buffer.from(text).toString('utf8', offset - 1, offset) !== '\n'
  const shown = paragraphs(
    `Plumbline brief: bundle ${number} of ${count}${offset > 0 ? ', continued' : ''}`,
    (isMidLine ? '[line continued] ' : '') + slice.replace(/\n$/, ''),
  )
  if (next !== undefined)
    return paragraphs(shown, `Bundle ${number} is not finished. ${wording.nextPart(partName(brief, next))}\n`)
  const following = await firstUnread(number + 1)
  const advice = following ? wording.nextPart(String(following.number)) : wording.lastPart
  return paragraphs(shown, `End of bundle ${number}. Its id is ${id}. Review it before you go on.\n${advice}\n`)
}
