import { paragraphs } from '../../agent/prompt.ts'
import { formatDollars } from '../../domain/cost.ts'
import { sanitizeLog } from '../../report/sanitize.ts'
import { costSuffix } from '../../report/status.ts'
import { formatNumber, oneLine, table } from '../../report/text.ts'
import type { AssessedFinding, Assessment } from './assessment.ts'
import { formatComment } from './comment.ts'
import { type Measure, MEASURES, PAIRED_MEASURES } from './measures.ts'
import type { Figure, Figures, RunScores, Scores } from './scores.ts'

const BY_LANGUAGE = ['pullRequests', 'findings', 'precision', 'recall', 'semF1', 'defects', 'tokens', 'cost'] as const

const tagged = (tags: (string | false | undefined)[], text: string): string =>
  `  ${oneLine(`[${tags.filter(Boolean).join(', ')}] ${text}`)}`

function findingLines(finding: AssessedFinding): string[] {
  const { label, issue, reason, severity, inline, matches } = finding
  const tags = [label && `${label} ${issue}`, severity, inline ? 'inline' : 'folded', matches && 'matched']
  return [tagged(tags, formatComment(finding)), ...(reason ? [`      Audit: ${oneLine(reason)}`] : [])]
}

function renderAssessment(run: string, assessment: Assessment): string {
  const { id, url, incomplete, judged, findings, dropped = [], missedDefects = [], missedReferences } = assessment
  const { inputTokens, outputTokens, requests, longestChain } = assessment
  const costs = Object.entries({ 'tokens in': inputTokens, out: outputTokens, requests, 'longest chain': longestChain })
  const known = costs.flatMap(([name, value]) => (value === undefined ? [] : [`${name} ${formatNumber(value)}`]))
  return [
    `${run} on ${id} (${[url, ...known].join(', ')}${costSuffix(assessment.cost)})`,
    ...(incomplete === undefined ? [] : [tagged(['incomplete'], incomplete)]),
    ...findings.flatMap(findingLines),
    ...dropped.flatMap(one => [tagged(['dropped'], formatComment(one)), `      ${oneLine(one.reason)}`]),
    ...missedDefects.map(({ issue, foundBy, finding }) =>
      tagged([`missed defect ${issue}`, `found by ${foundBy.join(' and ')}`], finding),
    ),
    ...(judged ? missedReferences : []).map(one => tagged(['missed reference', one.category], formatComment(one))),
  ].join('\n')
}

const renderDetails = (runs: RunScores[]): string =>
  paragraphs(...runs.flatMap(({ name, pullRequests }) => pullRequests.map(one => renderAssessment(name, one))))

type Heading = Pick<Measure<never>, 'title' | 'unit'>

const FORMATTERS: Record<Heading['unit'], (value: number) => string> = {
  count: formatNumber,
  dollars: formatDollars,
  percent: value => `${(value * 100).toFixed(1)}%`,
  median: value => (value < 1000 ? String(value) : formatNumber(Math.round(value))),
  ratio: value => value.toFixed(2),
  difference: value => `${value > 0 ? '+' : ''}${value}`,
}

function cell({ unit }: Heading, figure: Figure | undefined, withInterval = true): string {
  const shown = (value = NaN): string =>
    Number.isNaN(value) ? '-' : value === Infinity ? '∞' : FORMATTERS[unit](value)
  const ends = withInterval ? figure?.interval?.map(end => shown(end).replace('%', '')) : undefined
  return shown(figure?.value) + (ends ? ` [${ends.join(' to ')}]` : '')
}

function measureTable(corner: string, measures: Record<string, Heading>, columns: [string, Figures][]): string {
  const rows = Object.entries(measures).map(([key, measure]) => [
    measure.title,
    ...columns.map(([, figures]) => cell(measure, figures[key])),
  ])
  return table([[corner, ...columns.map(([name]) => name)], ...rows])
}

function languageTable({ runs }: Scores): string {
  const languages = [...new Set(runs.flatMap(run => Object.keys(run.byLanguage)))].sort()
  const rows = languages.flatMap(language =>
    runs.flatMap(({ name, byLanguage: { [language]: figures } }) =>
      figures ? [[oneLine(language), name, ...BY_LANGUAGE.map(key => cell(MEASURES[key], figures[key], false))]] : [],
    ),
  )
  return table([['Language', 'Run', ...BY_LANGUAGE.map(key => MEASURES[key].title)], ...rows], 2)
}

export function renderScores(scores: Scores, withDetails: boolean): string {
  const { runs, against, graders, gaps } = scores
  const compared = runs.flatMap(({ name, compared }): [string, Figures][] => (compared ? [[name, compared]] : []))
  const overall = runs.map((run): [string, Figures] => [run.name, run.overall])
  const legend = [
    'Brackets hold 95% bootstrap intervals over pull requests. Medians are per pull request. "-" is not known.',
    graders.judge.length > 0 && `Matches are model-labelled, by ${graders.judge.join(', ')}.`,
    graders.audit.length > 0 && `The audit is model-labelled, by ${graders.audit.join(', ')}.`,
  ]
  const text = paragraphs(
    withDetails && renderDetails(runs),
    measureTable('', MEASURES, overall),
    compared.length > 0 && measureTable(`Against ${against}`, PAIRED_MEASURES, compared),
    languageTable(scores),
    legend.filter(Boolean).join('\n'),
    gaps.map(gap => `Note: ${oneLine(gap)}`).join('\n'),
  )
  return `${sanitizeLog(text)}\n`
}
