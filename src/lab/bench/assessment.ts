import { getOrCreate } from '../../domain/collections.ts'
import { commentKey } from './comment.ts'
import type { Pull, Reference } from './dataset.ts'
import { matchFindings, unjudgedPairs } from './judge.ts'
import type { Outcome } from './outcome.ts'
import type { Label } from './results.ts'

export type AssessedFinding = Outcome['findings'][number] &
  Partial<Omit<Label, 'finding'>> & { matches: Reference | undefined }

/** One run's review of one pull request, with what the judge and the auditor said. */
export interface Assessment extends Omit<Outcome, 'findings' | 'head'> {
  id: string
  url: string
  language: string
  findings: AssessedFinding[]
  /** Whether every pair that could match has a verdict. */
  judged: boolean
  /** Whether every finding of this run has a label. */
  audited: boolean
  missedReferences: Reference[]
  /** Defects that only other runs found, in their words. Undefined until every run's findings have labels. */
  missedDefects: { issue: string; foundBy: string[]; finding: string }[] | undefined
}

export const defectsOf = (findings: AssessedFinding[]): Set<string> =>
  new Set(findings.flatMap(({ label, issue = '' }) => (label === 'defect' ? [issue] : [])))

function pooledDefects(outcomes: Map<string, Outcome>, labels: Record<string, Label>): Assessment['missedDefects'] {
  const pool = new Map<string, { finding: string; foundBy: Set<string> }>()
  for (const [run, { findings }] of outcomes) {
    for (const found of findings.map(finding => labels[commentKey(finding)])) {
      if (!found) return undefined
      if (found.label !== 'defect') continue
      getOrCreate(pool, found.issue, () => ({ finding: found.finding, foundBy: new Set<string>() })).foundBy.add(run)
    }
  }
  return [...pool].map(([issue, { finding, foundBy }]) => ({ issue, foundBy: [...foundBy], finding }))
}

/** Combines each run's findings with the verdicts and labels. Both `outcomes` and the result are keyed by run name. */
export function assess(
  { id, url, language, references }: Pull,
  outcomes: Map<string, Outcome>,
  verdicts: Record<string, boolean>,
  labels: Record<string, Label>,
): Map<string, Assessment> {
  const pool = pooledDefects(outcomes, labels)
  const assessOne = (run: string, outcome: Outcome): Assessment => {
    const matches = matchFindings(outcome.findings, references, verdicts)
    const matched = new Set(matches.values())
    const findings = outcome.findings.map(finding => {
      const { label, issue, reason } = labels[commentKey(finding)] ?? {}
      return { ...finding, label, issue, reason, matches: matches.get(finding) }
    })
    const { incomplete, dropped, inputTokens, outputTokens, cost, requests, longestChain } = outcome
    return {
      id,
      url,
      language,
      incomplete,
      judged: unjudgedPairs(findings, references, verdicts).length === 0,
      audited: findings.every(finding => finding.label),
      inputTokens,
      outputTokens,
      cost,
      requests,
      longestChain,
      findings,
      dropped,
      missedReferences: references.filter(reference => !matched.has(reference)),
      missedDefects: pool?.filter(({ foundBy }) => !foundBy.includes(run)),
    }
  }
  return new Map([...outcomes].map(([run, outcome]) => [run, assessOne(run, outcome)]))
}
