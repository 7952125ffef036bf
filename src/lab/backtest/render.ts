import { paragraphs, sentences } from '../../agent/prompt.ts'
import { groupBy, sumBy } from '../../domain/collections.ts'
import { formatDollars, sumCosts } from '../../domain/cost.ts'
import { sanitizeLog } from '../../report/sanitize.ts'
import { clip, formatNumber, oneLine, pluralize, table } from '../../report/text.ts'
import { formatComment } from '../bench/comment.ts'
import type { Estimate } from './backtest.ts'
import type { Case } from './cases.ts'
import type { BacktestScores, CaseResult, RunScore, ScoredCase } from './scores.ts'

const WIDTH = 110
const BAR_WIDTH = 30

const fixLine = (commit = '', subject = ''): string => oneLine(`${commit.slice(0, 10)} ${subject}`)

export function renderList(cases: Case[]): string {
  const rows = cases.map(({ id, entry }) => [
    id,
    oneLine(entry.date ?? ''),
    oneLine(entry.evidence ?? ''),
    clip(fixLine(entry.fix_commit, entry.fix_subject), 80),
  ])
  return `${sanitizeLog(table([['Change', 'Landed', 'Evidence', 'Fix'], ...rows], 4))}\n`
}

/** `unconfirmed` counts the links that no step will confirm. */
export function renderEstimate(estimate: Estimate, unconfirmed: number): string {
  const rounded = (tokens: number): string => formatNumber(Math.ceil(tokens / 1000) * 1000)
  const steps = Object.entries(estimate).filter(([, { cases }]) => cases > 0)
  const waiting = unconfirmed > 0 && `Skipping ${pluralize(unconfirmed, 'unconfirmed link')}. Add confirm to --steps.`
  if (steps.length === 0) return waiting || 'Every result is already stored.'
  const parts = steps.map(([step, { cases, tokens }]) => `${rounded(tokens)} to ${step} ${pluralize(cases, 'change')}`)
  const cost = sumCosts(steps.map(([, step]) => step.cost))
  return sentences(
    `Estimated spend: about ${rounded(sumBy(steps, ([, { tokens }]) => tokens))} tokens (${parts.join(', ')})${cost === undefined ? '' : `, or ${formatDollars(cost)}`}.`,
    estimate.review.cases > 0 && "That counts each review's first requests. Look-ups can make it several times more.",
    waiting,
  )
}

export function progressBar(done: number, total: number): string {
  const filled = Math.floor((done / total) * BAR_WIDTH)
  return `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${done} of ${pluralize(total, 'change')}`
}

function resultLines(name: string, { status, incomplete, findings }: CaseResult, withDetails: boolean): string[][] {
  const best =
    findings.find(({ verdict }) => verdict === 'caught') ?? findings.find(({ verdict }) => verdict === 'near')
  const others = withDetails ? findings.filter(finding => finding !== best) : []
  const shown = [...(best ? [best] : []), ...others]
  const texts = shown.map(finding => {
    const isPlain = finding === best && finding.verdict === status
    return `${isPlain ? '' : `(${finding.verdict ?? 'unjudged'}) `}${formatComment(finding)}`
  })
  const [first = '', ...rest] = [...texts, ...(incomplete === undefined ? [] : [`(incomplete) ${incomplete}`])]
  return [[name, `${status}${first && `: ${first}`}`], ...rest.map(text => ['', text])]
}

function renderCase({ id, date, fix, bug, runs }: ScoredCase, withDetails: boolean): string {
  const rows = [
    ['Bug', bug],
    ...(fix.commit ? [['Fix', fixLine(fix.commit, fix.subject)]] : []),
    ...Object.entries(runs).flatMap(([name, result]) => resultLines(name, result, withDetails)),
  ]
  const fitted = rows.map(([label, text = '']) => [`  ${label}`, clip(oneLine(text), withDetails ? Infinity : WIDTH)])
  return `${oneLine(date ? `${id} (${date})` : id)}\n${table(fitted, 2)}`
}

function renderRuns(runs: RunScore[]): string {
  const known = (value: number, format: (value: number) => string): string =>
    Number.isNaN(value) ? '-' : format(value)
  const whole = (value: number): string => known(Math.round(value), formatNumber)
  const tenths = (value: number): string => known(value, () => value.toFixed(1))
  const row = (title: string, cell: (run: RunScore) => string): string[] => [title, ...runs.map(cell)]
  const isUneven = runs.some(({ scored, common }) => scored !== common.scored)
  return table([
    row('', run => run.name),
    row('Model', ({ models }) => oneLine(models.join(', ')) || '-'),
    row('Effort', ({ efforts }) => oneLine(efforts.join(', ')) || '-'),
    row('Caught', ({ caught, scored }) => `${caught} of ${scored}`),
    row('Share, with 95% interval', ({ share, interval: [low, high] }) =>
      known(share, () => `${whole(share * 100)}% [${whole(low * 100)} to ${whole(high * 100)}]`),
    ),
    ...(isUneven ? [row('Caught, where all runs count', ({ common }) => `${common.caught} of ${common.scored}`)] : []),
    ...(runs.length > 1 ? [row('Caught by no other run', ({ common }) => String(common.alone))] : []),
    row('Comments per change', run => tenths(run.commentsPerChange)),
    row('Of those, inline', run => tenths(run.inlinePerChange)),
    row('Tokens per change, median', run => whole(run.medianTokens)),
    row('Tokens in all', run => whole(run.totalTokens)),
    row('Estimated cost per change, median', run => known(run.medianCost, formatDollars)),
    row('Estimated cost in all', run => known(run.totalCost, formatDollars)),
    row('Seconds per change, median', run => whole(run.medianSeconds)),
  ])
}

export function renderBacktest(scores: BacktestScores, withDetails: boolean): string {
  const { cases, rejected, runs, judges, gaps, caveats } = scores
  const kinds = [...groupBy(rejected, ({ verdict }) => verdict)].map(([kind, all]) => `${all.length} ${kind}`)
  const summary = sentences(
    `${pluralize(cases.length, 'confirmed bug')}.`,
    rejected.length > 0 && `${pluralize(rejected.length, 'link')} rejected (${kinds.join(', ')}).`,
    cases.length === 0 && rejected.length > 0 && 'Raise --max, or give an earlier --since.',
    judges.length > 0 && `Judged by ${judges.join(', ')}.`,
  )
  const text = paragraphs(
    ...cases.map(one => renderCase(one, withDetails)),
    withDetails &&
      rejected.map(({ id, verdict, reason }) => oneLine(`${id} is rejected (${verdict}): ${reason}`)).join('\n'),
    cases.length > 0 && runs.length > 0 && renderRuns(runs),
    [summary, ...caveats].map(oneLine).join('\n'),
    gaps.map(gap => `Note: ${gap}`).join('\n'),
  )
  return `${sanitizeLog(text)}\n`
}
