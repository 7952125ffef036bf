import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { viewAround } from '../../context/finding-view.ts'
import { overlaps } from '../../domain/change.ts'
import { byPath } from '../../domain/collections.ts'
import { type Finding, isAtLeast } from '../../domain/finding.ts'
import { headRange } from '../../findings/listing.ts'
import { knownSection, rulesOf } from '../briefing.ts'
import type { Pass } from '../pass.ts'
import { ClaimCollector } from '../replies/claim-collector.ts'
import { runReviewer } from '../reviewer.ts'

const CODE_TOKENS = 900
const NEAR_LINES = 50
const KNOWN_LENGTH = 140

/** Has the model read the code around the serious findings again, knowing them, since one bug often hides another. */
export const secondLook: Pass = {
  name: 'second-look',
  label: 'The second look',
  effect: 'adds',
  select: findings => findings.filter(finding => finding.inDiff && isAtLeast(finding.severity, 'high')),
  async run(context, job, selected, all) {
    const serious = byPath(selected)
    const views = await Promise.all(
      [...serious].flatMap(([path, findings]) => {
        const file = context.files.get(path)
        return file ? [viewAround(file, findings.map(headRange), context, CODE_TOKENS / serious.size)] : []
      }),
    )
    if (views.length === 0) return {}
    const isInView = (finding: Finding): boolean =>
      !!serious.get(finding.path)?.some(other => overlaps(headRange(other), headRange(finding), NEAR_LINES))
    const known = [...all, ...job.priorFindings].filter(isInView)
    const collector = new ClaimCollector()
    const failure = await runReviewer(context, {
      role: 'second-reviewer',
      rules: rulesOf(job.bundle).filter(rule => rule.tier !== 'built-in' && !rule.forAssistants),
      text: paragraphs(section('diff', views.join('\n')), knownSection(known, KNOWN_LENGTH), prompt('second-look')),
      tools: undefined,
      collector,
      readPaths: new Set(),
    }).catch((error: unknown) => error)
    return { claims: collector.claims, failure }
  },
}
