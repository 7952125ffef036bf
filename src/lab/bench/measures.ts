import { sumBy } from '../../domain/collections.ts'
import { type AssessedFinding, type Assessment, defectsOf } from './assessment.ts'

const RESAMPLES = 2000
const TAIL = 0.025
/** The Park-Miller random generator. It is seeded, so that the same results always get the same intervals. */
const [MULTIPLIER, MODULUS, SEED] = [48_271, 2 ** 31 - 1, 1_234_567]

const ascending = (values: number[]): number[] => values.toSorted((a, b) => Number(a > b) - Number(a < b))

export function median(values: number[]): number {
  if (values.some(Number.isNaN)) return NaN
  const [sorted, middle] = [ascending(values), (values.length - 1) / 2]
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2
}

/** The 95% interval of a statistic, by the percentile bootstrap. */
export function interval<Row>(rows: Row[], statistic: (sample: Row[]) => number): [low: number, high: number] {
  let state = SEED
  const draw = (): Row => {
    state = (state * MULTIPLIER) % MODULUS
    return rows[Math.floor((state / MODULUS) * rows.length)] as Row
  }
  const drawn = Array.from({ length: RESAMPLES }, () => statistic(rows.map(draw)))
  const values = ascending(drawn.filter(value => !Number.isNaN(value)))
  const cut = Math.floor(values.length * TAIL)
  return [values[cut] ?? NaN, values[values.length - 1 - cut] ?? NaN]
}

const isWrong = ({ label }: AssessedFinding): boolean => label === 'false' || label === 'noise'

// oxlint-disable-next-line typescript/explicit-module-boundary-types
export function countsOf(assessment: Assessment) {
  const { findings, missedReferences, judged, audited } = assessment
  const [ifJudged, ifAudited] = [judged ? 1 : NaN, audited ? 1 : NaN]
  const matched = findings.flatMap(finding => finding.matches ?? [])
  const matchedDefects = matched.filter(reference => reference.isDefect).length
  const inline = findings.filter(finding => finding.inline)
  const { inputTokens = NaN, outputTokens = NaN, cost = NaN, requests = NaN, longestChain = NaN } = assessment
  return {
    findings: findings.length,
    inline: inline.length,
    references: matched.length + missedReferences.length,
    matched: ifJudged * matched.length,
    defectReferences: matchedDefects + missedReferences.filter(reference => reference.isDefect).length,
    matchedDefects: ifJudged * matchedDefects,
    // A finding that matches a reference which is not a defect is left out of defect precision.
    defectCandidates: ifJudged * (findings.length - matched.length + matchedDefects),
    defects: ifAudited * defectsOf(findings).size,
    inlineDefects: ifAudited * defectsOf(inline).size,
    pooledDefects: defectsOf(findings).size + (assessment.missedDefects?.length ?? NaN),
    wrong: ifAudited * findings.filter(isWrong).length,
    wrongInline: ifAudited * inline.filter(isWrong).length,
    inputTokens,
    outputTokens,
    tokens: inputTokens + outputTokens,
    cost,
    requests,
    longestChain,
  }
}

/** One pull request's counts. An unknown count is NaN, which makes every figure computed from it NaN too. */
export type Counts = ReturnType<typeof countsOf>
type CountName = keyof Counts

export interface Measure<Row> {
  title: string
  /** A `count` or an amount of `dollars` gets no interval. */
  unit: 'count' | 'dollars' | 'percent' | 'median' | 'ratio' | 'difference'
  of(rows: Row[]): number
}

const total = (rows: Counts[], key: CountName): number => sumBy(rows, row => row[key])

const count = (title: string, key: CountName): Measure<Counts> => ({
  title,
  unit: 'count',
  of: rows => total(rows, key),
})

const share = (title: string, part: CountName, whole: CountName): Measure<Counts> => ({
  title,
  unit: 'percent',
  of: rows => total(rows, part) / total(rows, whole),
})

const f1 = (title: string, matched: CountName, findings: CountName, references: CountName): Measure<Counts> => ({
  title,
  unit: 'percent',
  of: rows => (2 * total(rows, matched)) / (total(rows, findings) + total(rows, references)),
})

const medianOf = (title: string, key: CountName): Measure<Counts> => ({
  title: `${title}, median`,
  unit: 'median',
  of: rows => median(rows.map(row => row[key])),
})

export const MEASURES = {
  pullRequests: { title: 'Pull requests', unit: 'count', of: rows => rows.length },
  findings: count('Findings', 'findings'),
  inline: count('Inline comments', 'inline'),
  references: count('References', 'references'),
  matched: count('Matched', 'matched'),
  precision: share('Precision', 'matched', 'findings'),
  recall: share('Recall', 'matched', 'references'),
  semF1: f1('SEM-F1', 'matched', 'findings', 'references'),
  defectReferences: count('Defect references', 'defectReferences'),
  matchedDefects: count('Defect references matched', 'matchedDefects'),
  defectPrecision: share('Precision, defect references', 'matchedDefects', 'defectCandidates'),
  defectRecall: share('Recall, defect references', 'matchedDefects', 'defectReferences'),
  defectSemF1: f1('SEM-F1, defect references', 'matchedDefects', 'defectCandidates', 'defectReferences'),
  defects: count('Audited defects', 'defects'),
  pooledDefects: count('Audited defects of all runs', 'pooledDefects'),
  pooledRecall: share('Recall of audited defects', 'defects', 'pooledDefects'),
  defectsInline: share('Audited defects inline', 'inlineDefects', 'defects'),
  falseOrNoiseInline: share('False or noise, inline', 'wrongInline', 'inline'),
  falseOrNoise: share('False or noise', 'wrong', 'findings'),
  inputTokens: count('Input tokens', 'inputTokens'),
  outputTokens: count('Output tokens', 'outputTokens'),
  tokens: count('Tokens', 'tokens'),
  medianTokens: medianOf('Tokens', 'tokens'),
  cost: { ...count('Estimated cost', 'cost'), unit: 'dollars' },
  medianCost: { ...medianOf('Estimated cost', 'cost'), unit: 'dollars' },
  requests: count('Requests', 'requests'),
  medianRequests: medianOf('Requests', 'requests'),
  longestChains: count('Longest chain, sum', 'longestChain'),
  medianLongestChain: medianOf('Longest chain', 'longestChain'),
} satisfies Record<string, Measure<Counts>>

interface Paired {
  own: Counts
  other: Counts
}

const semF1 = (pairs: Paired[], side: keyof Paired): number => MEASURES.semF1.of(pairs.map(pair => pair[side]))

export const PAIRED_MEASURES = {
  pullRequests: { title: 'Pull requests in both', unit: 'count', of: pairs => pairs.length },
  semF1Ratio: {
    title: "SEM-F1 over the other's",
    unit: 'ratio',
    of: pairs => semF1(pairs, 'own') / semF1(pairs, 'other'),
  },
  defectsDifference: {
    title: "Audited defects less the other's",
    unit: 'difference',
    of: pairs => sumBy(pairs, ({ own, other }) => own.defects - other.defects),
  },
  medianTokenRatio: {
    title: "The other's tokens over its own, median",
    unit: 'ratio',
    of: pairs => median(pairs.map(({ own, other }) => (own.tokens === other.tokens ? 1 : other.tokens / own.tokens))),
  },
} satisfies Record<string, Measure<Paired>>
