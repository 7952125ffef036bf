import type { Settings } from '../config/settings.ts'
import { awaitsMaintainer, isAtLeast, countsForFailOn } from '../domain/finding.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { statusLine } from './status.ts'
import { pluralize, oneLine, findingLocation } from './text.ts'

export const EXIT = { done: 0, failOn: 1, usage: 2, incomplete: 3 } as const

const HOW_TO_CONFIRM =
  'These dismissed findings count until someone with write access replies `/plumbline dismiss REASON`'

/** Returns the exit code and the message if the report should fail the run. */
export function failureOf(
  report: Report,
  settings: Pick<Settings, 'fail-on' | 'fail-on-incomplete'>,
): { code: number; message: string } | undefined {
  const threshold = settings['fail-on']
  const blocking = report.findings.filter(
    finding => threshold !== 'none' && countsForFailOn(finding) && isAtLeast(finding.severity, threshold),
  )
  if (blocking.length === 0) {
    const fails = isIncomplete(report) && settings['fail-on-incomplete']
    return fails ? { code: EXIT.incomplete, message: statusLine(report) } : undefined
  }
  const disputed = blocking.filter(awaitsMaintainer).map(finding => oneLine(findingLocation(finding)))
  const advice = disputed.length > 0 ? ` ${HOW_TO_CONFIRM}: ${disputed.join(', ')}.` : ''
  const message = `\`fail-on: ${threshold}\` is reached by ${pluralize(blocking.length, 'finding')}.${advice}`
  return { code: EXIT.failOn, message }
}
