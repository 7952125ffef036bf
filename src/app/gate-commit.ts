import type { Settings } from '../config/settings.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { EXIT, failureOf } from '../report/merge-gate.ts'

/** Decides whether the pre-commit hook lets a commit through: its exit code, and what it tells the author. */
export function gateCommit(report: Report, settings: Settings): { code: number; message?: string } {
  // The author may have fixed an earlier finding that the model could not be asked about, so that one blocks nothing.
  const findings = report.findings.filter(({ unchecked }) => !unchecked || !isIncomplete(report))
  const failure = failureOf({ ...report, findings }, settings)
  if (failure) {
    const advice = 'Stage each fix with `git add`. To commit anyway, pass --no-verify to git.'
    return { code: failure.code, message: `${failure.message} ${advice}` }
  }
  if (!isIncomplete(report)) return { code: EXIT.done }
  const despite = failureOf(report, settings) ? ', although an earlier finding that would block it may still stand' : ''
  return { code: EXIT.done, message: `warning: The commit goes ahead without a full review${despite}.` }
}
