import { sumBy } from '../../domain/collections.ts'
import { pluralize } from '../../report/text.ts'
import { median } from '../bench/measures.ts'
import type { Outcome } from '../bench/outcome.ts'
import type { CatchVerdict, Results, StoredRun } from '../bench/results.ts'
import type { Case } from './cases.ts'
import type { Confirmations } from './confirm.ts'
import { verdictKey } from './judge.ts'

const Z_95 = 1.96
export const CAVEATS = [
  'The links, the notes and the verdicts are model-labelled, and no bug was reproduced.',
  'A model may remember old public code and its fixes. Use --since to keep to changes newer than its training.',
]

/** One run's result for one bug. Only `caught` and `missed` count towards the share. */
export interface CaseResult {
  status: 'caught' | 'missed' | 'unjudged' | 'not reviewed'
  /** An incomplete review is scored on what it found. */
  incomplete?: string | undefined
  findings: (Outcome['findings'][number] & { verdict: CatchVerdict | undefined })[]
  tokens?: number | undefined
  /** An estimate in US dollars. */
  cost?: number | undefined
  seconds?: number | undefined
}

export interface ScoredCase {
  id: string
  url: string
  date: string | undefined
  fix: { commit: string | undefined; subject: string | undefined }
  bug: string
  runs: Record<string, CaseResult>
}

/** A figure is NaN, or null in JSON, if a review lacks it. Figures per change are those of complete reviews. */
export interface RunScore {
  name: string
  /** Both are empty for another tool's findings. */
  models: string[]
  efforts: string[]
  caught: number
  scored: number
  share: number
  interval: [low: number, high: number]
  /** Among the bugs that every run has a result for. */
  common: { caught: number; alone: number; scored: number }
  commentsPerChange: number
  inlinePerChange: number
  medianTokens: number
  totalTokens: number
  medianCost: number
  totalCost: number
  medianSeconds: number
}

export interface BacktestScores {
  version: 1
  cases: ScoredCase[]
  rejected: { id: string; verdict: string; reason: string }[]
  unconfirmed: string[]
  runs: RunScore[]
  judges: string[]
  /** What makes the scores unsound, and the cure. */
  gaps: string[]
  caveats: string[]
}

/** Wilson's 95% interval, which stays sound for few cases and for a share of none or all. */
export function wilsonInterval(hits: number, total: number): [low: number, high: number] {
  const square = Z_95 ** 2
  const spread = Z_95 * Math.sqrt((hits * (total - hits)) / total + square / 4)
  const end = (offset: number): number => (hits + square / 2 + offset) / (total + square)
  return [Math.max(0, end(-spread)), Math.min(1, end(spread))]
}

function resultOf(one: Case, outcome: Outcome | undefined, verdicts: Record<string, CatchVerdict>): CaseResult {
  if (!outcome) return { status: 'not reviewed', findings: [] }
  const { incomplete, inputTokens, outputTokens = 0, cost, seconds } = outcome
  const findings = outcome.findings.map(finding => ({ ...finding, verdict: verdicts[verdictKey(one, finding)] }))
  const has = (wanted?: CatchVerdict): boolean => findings.some(({ verdict }) => verdict === wanted)
  const judged = has('caught') ? 'caught' : has(undefined) ? 'unjudged' : 'missed'
  const tokens = inputTokens === undefined ? undefined : inputTokens + outputTokens
  return { status: judged, incomplete, findings, tokens, cost, seconds }
}

const isScored = ({ status }: CaseResult): boolean => status === 'caught' || status === 'missed'
const isCaught = (result: CaseResult | undefined): boolean => result?.status === 'caught'

const distinct = (values: (string | undefined)[]): string[] => [...new Set(values.flatMap(value => value ?? []))].sort()

function scoreRun(name: string, cases: ScoredCase[], stored: StoredRun[]): RunScore {
  const own = cases.flatMap(({ runs }) => runs[name] ?? [])
  const [caught, scored] = [own.filter(isCaught).length, own.filter(isScored).length]
  const reviewed = own.filter(result => result.status !== 'not reviewed')
  const complete = reviewed.filter(result => result.incomplete === undefined)
  const findings = complete.flatMap(result => result.findings)
  const common = cases.filter(({ runs }) => Object.values(runs).every(isScored))
  const won = common.filter(({ runs }) => isCaught(runs[name]))
  const alone = won.filter(({ runs }) => Object.values(runs).filter(isCaught).length === 1)
  return {
    name,
    models: distinct(stored.map(run => run.model)),
    efforts: distinct(stored.map(run => run.effort)),
    caught,
    scored,
    share: caught / scored,
    interval: wilsonInterval(caught, scored),
    common: { caught: won.length, alone: alone.length, scored: common.length },
    commentsPerChange: findings.length / complete.length,
    inlinePerChange: findings.filter(finding => finding.inline).length / complete.length,
    medianTokens: median(complete.map(result => result.tokens ?? NaN)),
    totalTokens: reviewed.length > 0 ? sumBy(reviewed, result => result.tokens ?? NaN) : NaN,
    medianCost: median(complete.map(result => result.cost ?? NaN)),
    totalCost: reviewed.length > 0 ? sumBy(reviewed, result => result.cost ?? NaN) : NaN,
    medianSeconds: median(complete.map(result => result.seconds ?? NaN)),
  }
}

const CURES = {
  'not reviewed': 'no review. Run the review step, or add the findings',
  unjudged: 'findings that are not judged. Run the judge step',
}

function gapsOf(name: string, cases: ScoredCase[], stored: StoredRun[]): string[] {
  const gaps = Object.entries(CURES).flatMap(([status, cure]) => {
    const count = cases.filter(({ runs }) => runs[name]?.status === status).length
    return count > 0 ? `The share of ${name} leaves out ${pluralize(count, 'bug')} with ${cure}.` : []
  })
  const incomplete = stored.filter(run => run.incomplete !== undefined).length
  if (incomplete > 0)
    gaps.push(`${name} has ${pluralize(incomplete, 'incomplete review')}, scored on what was found. Review again.`)
  const parts = distinct(stored.flatMap(run => Object.keys(run.setup ?? {})))
  const mixed = parts.filter(part => new Set(stored.map(run => run.setup?.[part])).size > 1)
  if (mixed.length > 0)
    gaps.push(`${name} mixes reviews that differ in their ${mixed.join(', ')}. Review all its changes with one setup.`)
  return gaps
}

export function scoreBacktest(
  results: Results,
  confirmations: Confirmations,
  links: Case[],
  runs: string[],
): BacktestScores {
  const scores: Pick<BacktestScores, 'cases' | 'rejected' | 'unconfirmed'> = {
    cases: [],
    rejected: [],
    unconfirmed: [],
  }
  const judges = new Set<string>()
  const stored = new Map(runs.map(name => [name, [] as StoredRun[]]))
  for (const link of links) {
    const [one, answer] = [confirmations.confirmed(link), confirmations.of(link)]
    if (one) {
      const { id, url, entry, references } = one
      const [grades] = results.grades('catch', one)
      if (grades) judges.add(grades.model)
      const own = results.runs(runs, one)
      for (const [name, run] of own) stored.get(name)?.push(run)
      const byRun = runs.map(name => [name, resultOf(one, own.get(name), grades?.entries ?? {})] as const)
      const fix = { commit: entry.fix_commit, subject: entry.fix_subject }
      const bug = references.map(({ text }) => text).join(' ')
      scores.cases.push({ id, url, date: entry.date, fix, bug, runs: Object.fromEntries(byRun) })
    } else if (answer) scores.rejected.push({ id: link.id, verdict: answer.verdict, reason: answer.reason })
    else scores.unconfirmed.push(link.id)
  }
  const { cases, unconfirmed } = scores
  const waiting = `The scores leave out ${pluralize(unconfirmed.length, 'unconfirmed link')}. Run the confirm step.`
  const scored = [...stored].map(([name, own]) => scoreRun(name, cases, own))
  const selfJudged = scored
    .filter(({ models }) => models.some(model => judges.has(model)))
    .map(({ name }) => `${name} was judged by the model that reviewed, which may favour it. Pass --judge-model.`)
  return {
    version: 1,
    ...scores,
    runs: scored,
    judges: [...judges].sort(),
    gaps: [
      ...(unconfirmed.length > 0 ? [waiting] : []),
      ...[...stored].flatMap(([name, own]) => gapsOf(name, cases, own)),
    ],
    caveats: [...selfJudged, ...CAVEATS],
  }
}
