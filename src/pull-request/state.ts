import { leavesUnfinished } from '../dispatch/select.ts'
import { digest } from '../domain/fingerprint.ts'
import { pathId } from '../domain/prior-review.ts'
import type { Report } from '../domain/report.ts'
import { continuationMarker, packState, type State, summaryMarker } from './markers.ts'

/** Leaves the rest of the comment to the summary itself. */
const IN_SUMMARY_LENGTH = 30_000
const CONTINUATION_LENGTH = 64_000
/** Enough for the most files that a change may have, with some thousands of findings. */
const MAX_CONTINUATIONS = 30
const CONTINUATION_TEXT = 'Plumbline keeps part of what it knows of this pull request in this comment, hidden.'

/** Which run wrote a state, and the findings that it could not post inline. */
export type Stamp = Pick<State, 'startedAt' | 'run' | 'owed'>

export interface StoredState {
  /** Opens the summary comment. */
  marker: string
  /** The bodies of further comments, for a state that is too long for the summary. */
  continuations: string[]
  /** It is too long for those too, so the next run reviews every file again. */
  isLost: boolean
}

export function storedState(report: Report, name: string, stamp: Stamp): StoredState {
  // A file that cannot be read fails in every run. Without its key, every run would take it for an edit.
  const finished = report.files.filter(({ outcome, reason = '' }) => outcome !== 'failed' || leavesUnfinished(reason))
  const empty = { ...stamp, head: report.head, summary: report.summary, keys: {}, findings: [] }
  const keys = Object.fromEntries(finished.map(file => [pathId(file.path), file.key]))
  const whole = { ...empty, keys, findings: report.findings, lookups: report.lookups }
  const packed = packState(whole)
  if (packed.length <= IN_SUMMARY_LENGTH)
    return { marker: summaryMarker(name, packed), continuations: [], isLost: false }

  // Without the stamp, so that a run that changes nothing has no further comment to edit.
  const rest = packState({ ...whole, startedAt: 0, run: undefined })
  const parts = rest.match(new RegExp(`.{1,${CONTINUATION_LENGTH}}`, 'g')) ?? []
  const isLost = parts.length > MAX_CONTINUATIONS
  return {
    marker: summaryMarker(name, packState({ ...empty, continued: digest(rest) })),
    continuations: isLost ? [] : parts.map(part => continuationMarker(name, part) + CONTINUATION_TEXT),
    isLost,
  }
}

/** Whether a run that has seen more than this one wrote the state. A re-run starts late, but keeps its run's number. */
export function isNewer(state: State, ours: Pick<State, 'head' | 'startedAt' | 'run'>, currentHead: string): boolean {
  if (state.head !== ours.head) {
    if ([state.head, ours.head].includes(currentHead)) return state.head === currentHead
    if (state.run && ours.run && state.run !== ours.run) return state.run > ours.run
  }
  return state.startedAt > ours.startedAt
}
