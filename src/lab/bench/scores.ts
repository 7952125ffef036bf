import { assess, type Assessment } from './assessment.ts'
import type { Pull } from './dataset.ts'
import { countsOf, interval, type Measure, MEASURES, PAIRED_MEASURES } from './measures.ts'
import type { GradingStep, Results, StoredRun } from './results.ts'

/** A measured value. An unknown value is NaN, which JSON writes as null. */
export interface Figure {
  value: number
  interval?: [low: number, high: number]
}
export type Figures = Record<string, Figure>

export interface RunScores {
  name: string
  overall: Figures
  byLanguage: Record<string, Figures>
  /** The comparison with the run that `Scores.against` names. */
  compared: Figures | undefined
  pullRequests: Assessment[]
}

export interface Scores {
  version: 1
  against: string | undefined
  /** The models whose verdicts and labels were used. */
  graders: Record<GradingStep, string[]>
  runs: RunScores[]
  /** Notes on results that are missing, unfinished or not comparable. */
  gaps: string[]
}

function figuresOf<Row>(measures: Record<string, Measure<Row>>, rows: Row[]): Figures {
  const figure = (measure: Measure<Row>): Figure => {
    const value = rows.length > 0 ? measure.of(rows) : NaN
    const isExact = ['count', 'dollars'].includes(measure.unit) || rows.length < 2 || Number.isNaN(value)
    return isExact ? { value } : { value, interval: interval(rows, sample => measure.of(sample)) }
  }
  return Object.fromEntries(Object.entries(measures).map(([key, measure]) => [key, figure(measure)]))
}

function runScores(name: string, own: Assessment[], others: Assessment[] | undefined): RunScores {
  const languages = [...new Set(own.map(one => one.language))].sort()
  const otherCounts = new Map(others?.map(one => [one.id, countsOf(one)]))
  const pairs = own.flatMap(one => {
    const other = otherCounts.get(one.id)
    return other ? [{ own: countsOf(one), other }] : []
  })
  const figuresFor = (language: string): Figures =>
    figuresOf(MEASURES, own.filter(one => one.language === language).map(countsOf))
  return {
    name,
    overall: figuresOf(MEASURES, own.map(countsOf)),
    byLanguage: Object.fromEntries(languages.map(language => [language, figuresFor(language)])),
    compared: others && figuresOf(PAIRED_MEASURES, pairs),
    pullRequests: own,
  }
}

function gapsOf({ name, pullRequests }: RunScores, pulls: Pull[], stored: StoredRun[]): string[] {
  const present = new Set(pullRequests.map(one => one.id))
  const listed = (what: string, some: { id: string }[]): string[] =>
    some.length > 0 ? [`${name} ${what}: ${some.map(one => one.id).join(', ')}.`] : []
  const setups = stored.flatMap(run => (run.setup ? [run.setup] : []))
  const mixed = Object.keys(setups[0] ?? {}).filter(part => new Set(setups.map(setup => setup[part])).size > 1)
  const missing = pulls.filter(pull => !present.has(pull.id))
  const unjudged = pullRequests.filter(one => !one.judged)
  const unaudited = pullRequests.filter(one => !one.audited)
  return [
    ...listed('has no result for these, and is scored without them', missing),
    ...pullRequests.flatMap(({ id, incomplete }) =>
      incomplete === undefined ? [] : [`${name} is incomplete on ${id}, and is scored on what it found. ${incomplete}`],
    ),
    ...listed('awaits the judge step on', unjudged),
    ...listed('awaits the audit step on', unaudited),
    ...(mixed.length > 0 ? [`${name} mixes reviews made with different ${mixed.join(', ')}. Review it again.`] : []),
  ]
}

/** Scores the stored results, without calling a model. */
export function score(results: Results, pulls: Pull[], names: string[], against?: string): Scores {
  const stored = pulls.map(pull => {
    const outcomes = results.runs(names, pull)
    const [[judge], [audit]] = [results.grades('judge', pull), results.grades('audit', pull)]
    return { outcomes, judge, audit, assessed: assess(pull, outcomes, judge?.entries ?? {}, audit?.entries ?? {}) }
  })
  const assessments = (name: string): Assessment[] => stored.flatMap(({ assessed }) => assessed.get(name) ?? [])
  const runs = names.map(name =>
    runScores(name, assessments(name), against && against !== name ? assessments(against) : undefined),
  )
  const storedRuns = (name: string): StoredRun[] => stored.flatMap(({ outcomes }) => outcomes.get(name) ?? [])
  const models = (kind: GradingStep): string[] => [...new Set(stored.flatMap(one => one[kind]?.model ?? []))]
  const isMixed = (kind: GradingStep): boolean =>
    models(kind).length > 1 || new Set(stored.flatMap(one => one[kind]?.prompt ?? [])).size > 1
  return {
    version: 1,
    against,
    graders: { judge: models('judge'), audit: models('audit') },
    runs,
    gaps: [
      ...runs.flatMap(run => gapsOf(run, pulls, storedRuns(run.name))),
      ...(['judge', 'audit'] as const)
        .filter(isMixed)
        .map(kind => `The ${kind} step was done by different models or prompts. Run it again on all pull requests.`),
    ],
  }
}
