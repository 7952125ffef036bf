import { appendFileSync } from 'node:fs'
import * as core from '@actions/core'
import type { Settings } from '../config/settings.ts'
import { isOpen } from '../domain/finding.ts'
import { reachesMinSeverity } from '../domain/overrides.ts'
import { emptyReport, type Report } from '../domain/report.ts'
import { headRange } from '../findings/listing.ts'
import { safeLine, sanitizeLog } from '../report/sanitize.ts'
import { renderSummary, type SummaryOptions } from '../report/summary.ts'
import { renderTerminal } from '../report/terminal.ts'
import { writeResultFiles } from '../shell/wiring.ts'

/** The runner discards a job summary of over 1 MiB, and shows only ten annotations of each level. */
const MAX_JOB_SUMMARY_BYTES = 1_000_000
const MAX_ANNOTATIONS = 10
const LOG_WIDTH = 120

export const log = (text: string): void => core.info(sanitizeLog(text))
export const logLine = (text: string): void => core.info(safeLine(text))
export const notice = (text: string): void => core.notice(safeLine(text))
export const warn = (text: string): void => core.warning(safeLine(text))
export const fail = (text: string): void => core.setFailed(safeLine(text))

export const logReport = (report: Report, settings: Settings): void =>
  log(renderTerminal(report, { minSeverity: settings['min-severity'], colour: false, width: LOG_WIDTH }))

/** Sets the step's outputs and writes the report and SARIF files. */
export function writeOutputs(report: Report, settings: Settings): void {
  core.setOutput('status', report.status)
  core.setOutput('findings', report.findings.filter(isOpen).length)
  core.setOutput('cost', report.usage.cost?.toFixed(6) ?? '')
  core.setOutput('sarif-file', settings['sarif-file'])
  core.setOutput('report-file', settings['report-file'])
  writeResultFiles(settings, report)
}

/** Fails the step with a report that gives the reason, for a run that ended before it had a report. */
export function reportFailure(reason: string, settings: Settings, env: NodeJS.ProcessEnv): void {
  fail(reason)
  const report = emptyReport('failed', reason)
  try {
    writeJobSummary(report, { minSeverity: settings['min-severity'] }, env)
    writeOutputs(report, settings)
  } catch {
    // The step has failed already, perhaps because these same files cannot be written.
  }
}

export function writeJobSummary(
  report: Report,
  options: Omit<SummaryOptions, 'maxLength'>,
  env: NodeJS.ProcessEnv,
): void {
  if (!env.GITHUB_STEP_SUMMARY) return
  const summary = renderSummary(report, { ...options, maxLength: MAX_JOB_SUMMARY_BYTES })
  appendFileSync(env.GITHUB_STEP_SUMMARY, `${summary}\n`)
}

/** Shows findings as annotations on their lines, for a run that posts no comments. */
export function annotate(report: Report, settings: Settings): void {
  const shown = report.findings.filter(isOpen).filter(reachesMinSeverity(report, settings['min-severity']))
  for (const finding of shown.slice(0, MAX_ANNOTATIONS)) {
    const { startLine, endLine } = headRange(finding)
    core.warning(sanitizeLog(finding.message), {
      title: safeLine(`${finding.severity}: ${finding.title}`),
      file: sanitizeLog(finding.path),
      startLine,
      endLine,
    })
  }
}
