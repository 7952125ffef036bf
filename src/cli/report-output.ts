import type { Settings } from '../config/settings.ts'
import type { Report } from '../domain/report.ts'
import { EXIT, failureOf } from '../report/merge-gate.ts'
import { sanitizeLog } from '../report/sanitize.ts'
import { statusLine } from '../report/status.ts'
import { renderTerminal } from '../report/terminal.ts'
import { asJson, sarifText, writeResultFiles } from '../shell/wiring.ts'
import { print } from './options.ts'

export const FORMATS = ['text', 'json', 'sarif']
const MAX_WIDTH = 110

export interface OutputFlags {
  format: string
  output?: string | undefined
}

/** Prints a report in the chosen format, writes its files, and sets the exit code. */
export function outputReport(report: Report, flags: OutputFlags, settings: Settings, env: NodeJS.ProcessEnv): void {
  const colour =
    !flags.output &&
    !env.NO_COLOR &&
    (env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : process.stdout.isTTY && env.TERM !== 'dumb')
  const width = Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH)
  const isText = flags.format === 'text'
  if (isText) print(flags, renderTerminal(report, { minSeverity: settings['min-severity'], colour, width }))
  else print(flags, flags.format === 'json' ? asJson(report) : sarifText(report))
  writeResultFiles(settings, report)
  if (!isText || flags.output) console.error(statusLine(report))
  const failure = failureOf(report, settings)
  if (failure && report.shard) return console.error('This is one shard, so `plumbline merge` gives the exit code.')
  if (failure?.code === EXIT.failOn) console.error(sanitizeLog(failure.message))
  process.exitCode = failure?.code ?? EXIT.done
}
