import type { Settings } from '../config/settings.ts'
import { groupBy } from '../domain/collections.ts'
import { awaitsMaintainer, countsForFailOn, type Finding, isAtLeast } from '../domain/finding.ts'
import { settingByPath } from '../domain/overrides.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { whoMayDismiss } from './dismissal-advice.ts'
import { statusLine } from './status.ts'
import { pluralize, oneLine, findingLocation } from './text.ts'

export const EXIT = { done: 0, failOn: 1, usage: 2, incomplete: 3 } as const

function adviceOn(disputed: string[], report: Report): string {
  if (disputed.length > 0)
    return ` These dismissed findings count until ${whoMayDismiss(report)} replies \`/plumbline dismiss REASON\`: ${disputed.join(', ')}.`
  return report.dismissBy === 'others' ? ` Only ${whoMayDismiss(report)} can dismiss a finding.` : ''
}

function describePaths(findings: Finding[]): string {
  const [first = '', ...others] = new Set(
    findings.map(({ path, oldPath }) => (oldPath ? `${path} (was ${oldPath})` : path)),
  )
  return oneLine(first) + (others.length > 0 ? ` and ${pluralize(others.length, 'other file')}` : '')
}

/** Returns the exit code and the message if the report should fail the run. */
export function failureOf(
  report: Report,
  settings: Pick<Settings, 'fail-on' | 'fail-on-incomplete'>,
): { code: number; message: string } | undefined {
  const thresholdOf = settingByPath(report, 'fail-on', settings['fail-on'])
  const blocking = report.findings.filter(finding => {
    const threshold = thresholdOf(finding)
    return threshold !== 'none' && countsForFailOn(finding) && isAtLeast(finding.severity, threshold)
  })
  if (blocking.length === 0) {
    const fails = isIncomplete(report) && settings['fail-on-incomplete']
    return fails ? { code: EXIT.incomplete, message: statusLine(report) } : undefined
  }
  const disputed = blocking.filter(awaitsMaintainer).map(finding => oneLine(findingLocation(finding)))
  const advice = adviceOn(disputed, report)
  const reached = [...groupBy(blocking, thresholdOf)].map(([threshold, findings]) => {
    const source = threshold === settings['fail-on'] ? '' : `, which \`overrides\` sets for ${describePaths(findings)},`
    return `\`fail-on: ${threshold}\`${source} is reached by ${pluralize(findings.length, 'finding')}.`
  })
  return { code: EXIT.failOn, message: reached.join(' ') + advice }
}
