import type { Settings } from '../config/settings.ts'
import type { Report } from '../domain/report.ts'
import { toCodeQuality } from '../report/code-quality.ts'
import { renderMarkdown } from '../report/markdown.ts'
import { EXIT, failureOf } from '../report/merge-gate.ts'
import { sanitizeLog } from '../report/sanitize.ts'
import { statusLine } from '../report/status.ts'
import { type Display, renderTerminal } from '../report/terminal.ts'
import { asJson, sarifText, writeResultFiles } from '../shell/wiring.ts'
import { print } from './options.ts'

/** The formats besides the terminal's text. */
const RENDERERS: Record<string, (report: Report) => string> = {
  json: asJson,
  sarif: sarifText,
  markdown: renderMarkdown,
  codequality: report => asJson(toCodeQuality(report)),
}
export const FORMATS = ['text', ...Object.keys(RENDERERS)]
const MAX_WIDTH = 110

export interface OutputFlags {
  format: string
  output?: string | undefined
  /** Set for the review of a clone, which is stored for `plumbline fix`. */
  repo?: string | undefined
  /** Also prints the findings to stderr. With `output`, a CI log would otherwise show none. */
  logsFindings?: boolean
}

/** Whether text for a person is coloured, and how wide it may be. */
export function displayOf(flags: Pick<OutputFlags, 'output'>, env: NodeJS.ProcessEnv): Display {
  const colour =
    !flags.output &&
    !env.NO_COLOR &&
    (env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : process.stdout.isTTY && env.TERM !== 'dumb')
  return { colour, width: Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH) }
}

/** Prints a report in the chosen format, and writes its files. */
export function printReport(report: Report, flags: OutputFlags, settings: Settings, env: NodeJS.ProcessEnv): void {
  const render = RENDERERS[flags.format]
  const display = { minSeverity: settings['min-severity'], offersFix: !!flags.repo, ...displayOf(flags, env) }
  if (flags.logsFindings) console.error(renderTerminal(report, { ...display, offersFix: false }))
  print(flags, render ? render(report) : renderTerminal(report, display))
  writeResultFiles(settings, report)
  if ((render || flags.output) && !flags.logsFindings) console.error(statusLine(report))
}

/** Prints a report, and sets the exit code. */
export function outputReport(report: Report, flags: OutputFlags, settings: Settings, env: NodeJS.ProcessEnv): void {
  printReport(report, flags, settings, env)
  const failure = failureOf(report, settings)
  if (failure && report.shard) return console.error('This is one shard, so `plumbline merge` gives the exit code.')
  if (failure?.code === EXIT.failOn) console.error(sanitizeLog(failure.message))
  process.exitCode = failure?.code ?? EXIT.done
}
