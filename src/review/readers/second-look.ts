import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { viewAround } from '../../context/finding-view.ts'
import { overlaps } from '../../domain/change.ts'
import { byPath } from '../../domain/collections.ts'
import { type Finding, isAtLeast } from '../../domain/finding.ts'
import type { FindingSet } from '../../findings/finding-set.ts'
import { headRange } from '../../findings/listing.ts'
import { knownSection, rulesOf } from '../briefing.ts'
import { ClaimCollector } from '../replies/claim-collector.ts'
import type { ReviewContext } from '../review-context.ts'
import { runReviewer } from '../reviewer.ts'
import type { BundleJob } from './single.ts'

const CODE_TOKENS = 900
const NEAR_LINES = 50
const KNOWN_LENGTH = 140

export const seriousIn = (findings: Finding[]): Finding[] =>
  findings.filter(finding => finding.inDiff && isAtLeast(finding.severity, 'high'))

/** Reads the code around the serious findings again, knowing them. */
export async function secondLook(context: ReviewContext, job: BundleJob, findingSet: FindingSet): Promise<void> {
  const serious = byPath(seriousIn(findingSet.findings))
  const views = await Promise.all(
    [...serious].flatMap(([path, findings]) => {
      const file = context.files.get(path)
      return file ? [viewAround(file, findings.map(headRange), context, CODE_TOKENS / serious.size)] : []
    }),
  )
  if (views.length === 0) return
  const isInView = (finding: Finding): boolean =>
    !!serious.get(finding.path)?.some(other => overlaps(headRange(other), headRange(finding), NEAR_LINES))
  const known = [...findingSet.findings, ...job.earlier].filter(isInView)
  const text = paragraphs(section('diff', views.join('\n')), knownSection(known, KNOWN_LENGTH), prompt('second-look'))
  const collector = new ClaimCollector()
  const rules = rulesOf(job.bundle).filter(rule => rule.tier !== 'built-in' && !rule.forAssistants)
  try {
    await runReviewer(context, { role: 'second-reviewer', rules, text, toolTurns: 0, collector, consulted: new Set() })
  } finally {
    await findingSet.add(collector.claims)
  }
}
