import { limitedModel } from '../../app/limited-model.ts'
import { planReview } from '../../app/plan-review.ts'
import { type Reviewer, startSession } from '../../app/session.ts'
import { resolveSettings, type Settings } from '../../config/settings.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { OutsideRules } from '../../domain/rule.ts'
import { audit, auditPrompt, unlabelled } from './audit.ts'
import type { Pull } from './dataset.ts'
import { judge, judgePrompt } from './judge.ts'
import type { ReviewComment } from './remark.ts'
import type { Results } from './results.ts'
import type { OpenPull } from './review.ts'

/** The model that judges and audits. Its settings hold a connection, limits and `exclude`, and nothing else of any run's. */
export interface Grader extends Reviewer {
  settings: Settings
  /** Only for the files that they exclude. */
  outside: OutsideRules
}

export function judgePull(grader: Grader, results: Results, pull: Pull, findings: ReviewComment[]): Promise<void> {
  const who = { model: grader.settings.model ?? '', prompt: digest(judgePrompt()) }
  return results.updateGrades('judge', pull, who, verdicts =>
    judge(limitedModel(grader.model, grader.settings, grader.signal), findings, pull.references, verdicts),
  )
}

export function auditPull(
  grader: Grader,
  results: Results,
  pull: Pull,
  findings: ReviewComment[],
  open: () => Promise<OpenPull>,
): Promise<void> {
  const who = { model: grader.settings.model ?? '', prompt: digest(auditPrompt()) }
  return results.updateGrades('audit', pull, who, async labels => {
    if (unlabelled(findings, labels).length === 0) return
    const opened = await open()
    // What is closed to the reviewer is closed to the auditor, who may be another vendor's.
    const settings = resolveSettings(grader.settings, { exclude: opened.settingsFile.exclude })
    const plan = await planReview({ ...opened, outside: grader.outside }, settings)
    await audit(startSession(plan, grader.settings, grader).context, findings, labels)
  })
}
