import { paragraphs } from '../agent/prompt.ts'
import { defaultOf, type Settings } from '../config/settings.ts'
import { pathsOf } from '../domain/bundle.ts'
import { UsageError } from '../domain/errors.ts'
import { digest } from '../domain/fingerprint.ts'
import type { Model } from '../domain/model.ts'
import type { Syntax } from '../domain/syntax.ts'
import { pluralize } from '../report/text.ts'
import { type BundleBrief, bundleBrief, sliceBytes } from '../review/agent-brief.ts'
import type { Plan } from './plan-review.ts'
import { startSession } from './session.ts'

/** In bytes: what a part keeps free for its first line and its closing words. */
const FRAME_BYTES = 600
const CHECK_LENGTH = 6

/** An agent always gets the brief of `standard`. What the settings say of another model does not apply to it. */
export const settingsForAgent = (given: Partial<Settings>): Partial<Settings> => ({
  'context-window': Number(defaultOf('context-window')),
  ...given,
  model: 'coding agent',
  models: {},
  effort: 'standard',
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
  /** The most bytes in a part. */
  size: number
  wording: BriefWording
}

/** A part in the middle of a bundle has a check that only the previous part gives, so no part can be passed over. */
const partName = (number: number, text: string, offset: number): string =>
  offset === 0 ? String(number) : `${number}-${offset}-${digest([text, offset], CHECK_LENGTH)}`

/** Returns one part of a coding agent's brief. It asks no model, and builds only the bundles that it needs. */
export async function briefPart(
  plan: Plan,
  settings: Settings,
  syntax: Syntax,
  request: BriefRequest,
): Promise<string> {
  const { part = '1', size, wording } = request
  const { bundles, profile } = plan
  const read = normaliseIds(request.read ?? [])
  const { context } = startSession(plan, settings, { model: NO_MODEL, syntax })
  async function firstUnread(from: number): Promise<(BundleBrief & { number: number; files: number }) | undefined> {
    for (const [index, bundle] of bundles.entries()) {
      if (index + 1 < from) continue
      const job = {
        bundle,
        profile,
        priorFindings: [],
        linkedDiffs: '',
        onLookup() {},
        wantsSummary: index === 0,
        isShownInline: () => true,
      }
      const brief = await bundleBrief(context, job, wording.handIn)
      if (!read.has(brief.id)) return { ...brief, number: index + 1, files: pathsOf(bundle).length }
    }
    return undefined
  }

  const [from = 0, offset = 0] = /^\d+(-\d+-\w+)?$/.test(part) ? part.split('-').map(Number) : []
  if (from < 1 || from > Math.max(bundles.length, 1)) {
    throw new UsageError(
      `There is no such part, in a brief of ${pluralize(bundles.length, 'bundle')}. Give the value that the previous part ended with, or none to start again.`,
    )
  }
  const brief = await firstUnread(from)
  if (offset > 0 && (!brief || part !== partName(brief.number, brief.text, offset))) {
    throw new UsageError(
      `That part does not continue bundle ${from} as it is now: the code or the options have changed. Read the bundle again. ${wording.nextPart(String(from))}`,
    )
  }
  if (!brief) {
    const reason =
      bundles.length > 0
        ? 'no bundle is left to read'
        : `the change has ${pluralize(plan.files.length, 'file')}, and none to review`
    return `Plumbline brief: ${reason}.\n${plan.files.length > 0 ? wording.lastPart : 'To review commits, name the branch that they start from.'}\n`
  }

  const { id, text, number, files } = brief
  const { slice, next } = sliceBytes(text, offset, size - FRAME_BYTES)
  const title = `Plumbline brief: bundle ${number} of ${bundles.length} (${pluralize(files, 'file')})`
  const isMidLine = offset > 0 && Buffer.from(text)[offset - 1] !== 0x0a
  const body = `${title}${offset > 0 ? ', continued' : ''}\n\n${isMidLine ? '[line continued] ' : ''}${slice.replace(/\n$/, '')}`
  if (next !== undefined)
    return paragraphs(body, `Bundle ${number} is not finished. ${wording.nextPart(partName(number, text, next))}\n`)
  const following = await firstUnread(number + 1)
  return paragraphs(
    body,
    `End of bundle ${number}. Its id is ${id}. Review it before you go on.\n${following ? wording.nextPart(String(following.number)) : wording.lastPart}\n`,
  )
}
