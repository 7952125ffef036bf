import { paragraphs } from '../../agent/prompt.ts'
import { numeral, oneLine } from '../../report/text.ts'
import type { AssessedFinding, Assessment } from './assessment.ts'
import { formatComment } from './remark.ts'
import type { RunScores } from './scores.ts'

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
  const known = costs.flatMap(([name, value]) => (value === undefined ? [] : [`${name} ${numeral(value)}`]))
  return [
    `${run} on ${id} (${[url, ...known].join(', ')})`,
    ...(incomplete === undefined ? [] : [tagged(['incomplete'], incomplete)]),
    ...findings.flatMap(findingLines),
    ...dropped.flatMap(one => [tagged(['dropped'], formatComment(one)), `      ${oneLine(one.reason)}`]),
    ...missedDefects.map(({ issue, foundBy, finding }) =>
      tagged([`missed defect ${issue}`, `found by ${foundBy.join(' and ')}`], finding),
    ),
    ...(judged ? missedReferences : []).map(one => tagged(['missed reference', one.category], formatComment(one))),
  ].join('\n')
}

export const renderDetails = (runs: RunScores[]): string =>
  paragraphs(...runs.flatMap(({ name, pullRequests }) => pullRequests.map(one => renderAssessment(name, one))))
