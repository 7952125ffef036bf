import { leavesUnfinished } from '../dispatch/select.ts'
import { digest } from '../domain/fingerprint.ts'
import { pathId } from '../domain/prior-review.ts'
import type { Report } from '../domain/report.ts'
import { continuationMarker, packState, type State, summaryMarker } from './markers.ts'

/** Leaves the rest of the summary comment for its visible text. */
const MAX_LENGTH_IN_SUMMARY = 30_000
const CONTINUATION_LENGTH = 64_000
/** Enough for the most files that a change may have, with some thousands of findings. */
const MAX_CONTINUATIONS = 30
const CONTINUATION_TEXT = 'Plumbline keeps part of what it knows of this change in this comment, hidden.'

/** Which run wrote a state, and the findings that it could not post inline. */
export type RunRecord = Pick<State, 'startedAt' | 'run' | 'owed'>

interface EncodedState {
  /** The start of the summary comment. */
  marker: string
  /** The bodies of the continuation comments, for a state that is too long for the summary. */
  continuations: string[]
  /** The state does not fit in the continuation comments either, so the next run reviews every file again. */
  isTooLarge: boolean
}

export function encodeState(report: Report, name: string, runRecord: RunRecord): EncodedState {
  // An unreadable file fails in every run. Its key is stored anyway, or every run would treat the file as edited.
  const finished = report.files.filter(({ outcome, reason = '' }) => outcome !== 'failed' || leavesUnfinished(reason))
  const { head, dismissBy, summary } = report
  const empty = { ...runRecord, head, dismissBy, summary, keys: {}, findings: [] }
  const keys = Object.fromEntries(finished.map(file => [pathId(file.path), file.key]))
  const whole = { ...empty, keys, findings: report.findings, lookups: report.lookups, overview: report.overview }
  const packed = packState(whole)
  if (packed.length <= MAX_LENGTH_IN_SUMMARY)
    return { marker: summaryMarker(name, packed), continuations: [], isTooLarge: false }

  // The run's time and id are left out, so that a run that changes nothing need not edit these comments.
  const rest = packState({ ...whole, startedAt: 0, run: undefined })
  const parts = rest.match(new RegExp(`.{1,${CONTINUATION_LENGTH}}`, 'g')) ?? []
  const isTooLarge = parts.length > MAX_CONTINUATIONS
  return {
    marker: summaryMarker(name, packState({ ...empty, continued: digest(rest) })),
    continuations: isTooLarge ? [] : parts.map(part => continuationMarker(name, part) + CONTINUATION_TEXT),
    isTooLarge,
  }
}

/**
 * True if a newer run wrote the state. Commits are compared first, then run ids, and start times last, because a re-run
 * of an old commit starts late but keeps its id.
 */
export function isNewer(state: State, thisRun: RunRecord & Pick<State, 'head'>, currentHead: string): boolean {
  if (state.head !== thisRun.head) {
    if ([state.head, thisRun.head].includes(currentHead)) return state.head === currentHead
    if (state.run && thisRun.run && state.run !== thisRun.run) return state.run > thisRun.run
  }
  return state.startedAt > thisRun.startedAt
}
