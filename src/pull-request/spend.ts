// The summary holds a pull request's spend. Replies and inline comments carry copies, which outlive a deleted summary.
import { setTimeout as sleep } from 'node:timers/promises'
import { formatDollars } from '../domain/cost.ts'
import type { Comment, CommentPublisher, ConversationReader } from '../domain/forge.ts'
import { isPriced, mergeSpend, type Spend, totalOf, UNKNOWN_SPEND } from '../domain/spend.ts'
import { codeSpan } from '../report/sanitize.ts'
import { allComments, type Conversation } from './conversation.ts'
import { isSummary, markerOf, parseSpend, withSpendMarker } from './markers.ts'

/** The room in a summary for the longest spend marker and its visible line. */
export const MAX_SPEND_LENGTH = 3500
const MAX_WRITES = 5
const MAX_PAUSE_MS = 3000
const COST_LINE = /\s*\n<sub>Estimated cost: .*<\/sub>\s*$/

/** A summary without a record is from a release that kept none. */
const spendIn = (comments: Comment[], name: string): Spend =>
  mergeSpend(comments.flatMap(comment => parseSpend(comment, name) ?? (isSummary(comment, name) ? UNKNOWN_SPEND : [])))

export const recordedSpend = (conversation: Conversation, name: string): Spend =>
  spendIn(allComments(conversation), name)

/** True if there are findings but no summary. The runs that only the summary listed are then lost. */
export const lacksSummary = ({ summary, posted }: Conversation): boolean => !summary && posted.size > 0

/** What a run writes to the summary. */
export interface SpendUpdate {
  spend: Spend
  /** Absent if it is not known. */
  runCost: number | undefined
}

function costLine({ spend, runCost }: SpendUpdate): string {
  const { known, hasUnknown } = totalOf(spend)
  if (known === undefined) return ''
  // Outside code, a forge may read a dollar sign as mathematics or as a reference.
  const amount = (dollars: number): string => codeSpan(formatDollars(dollars))
  const run = runCost === undefined ? 'unknown' : amount(runCost)
  const total = `${amount(known)} in total${hasUnknown ? ', plus other spend that is unknown' : ''}`
  return `\n\n<sub>Estimated cost: ${run} for the last run, and ${total}.</sub>`
}

export const summaryWithSpend = (body: string, update: SpendUpdate): string =>
  withSpendMarker(body, update.spend).replace(COST_LINE, '') + costLine(update)

interface SummaryPlace {
  forge: Pick<ConversationReader, 'comments'> & Pick<CommentPublisher, 'updateComment'>
  number: number
  name: string
}

/** Adds what other runs have recorded in the meantime. Call it just before the summary is written. */
export async function withLatestSpend(
  { forge, number, name }: SummaryPlace,
  update: SpendUpdate,
): Promise<SpendUpdate> {
  if (!isPriced(update.spend)) return update
  // The summary matters more than its total, which is checked again after the write.
  const comments = await forge.comments(number).catch(() => [])
  return { ...update, spend: mergeSpend([update.spend, spendIn(comments, name)]) }
}

/** The summary that this run has just written. */
export interface WrittenSummary {
  body: string
  replaced: Comment | undefined
  /** How long it took from reading the spend to writing it. */
  tookMs: number
}

/**
 * Makes sure that the summary's total includes this spend. A forge has no lock, so another run may overwrite it with
 * what that run read a moment before. After each write, this waits twice as long as that moment lasted, and looks again.
 */
export async function recordSpend(
  { forge, number, name }: SummaryPlace,
  update: SpendUpdate,
  written?: WrittenSummary,
): Promise<void> {
  let [{ spend }, tookMs] = [update, written?.tookMs ?? 0]
  for (let writes = 0; writes < MAX_WRITES && isPriced(spend); writes++) {
    await sleep(Math.min(2 * tookMs, MAX_PAUSE_MS))
    const startedAt = Date.now()
    const comments = await forge.comments(number)
    const summary = comments.find(comment => isSummary(comment, name))
    if (!summary) return
    const stored = spendIn([summary], name)
    spend = mergeSpend([spend, spendIn(comments, name)])
    // A run that only added its spend may have put back the review that this run replaced.
    const isReverted = written?.replaced && markerOf(summary.body) === markerOf(written.replaced.body)
    const body = isReverted ? written.body : summary.body
    if (markerOf(body) === markerOf(summary.body) && JSON.stringify(spend) === JSON.stringify(stored)) return
    await forge.updateComment(number, summary.id, summaryWithSpend(body, { ...update, spend }))
    tookMs = Date.now() - startedAt
  }
}
