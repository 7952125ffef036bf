import { existsSync } from 'node:fs'
import path from 'node:path'
import type { Command } from 'commander'
import yoctoSpinner from 'yocto-spinner'
import { filesUnder, isFolder, readTextFile, writeOutput } from '../adapters/files.ts'
import { mergeReports, parseReport } from '../app/merge.ts'
import { type Plan, planReview } from '../app/plan-review.ts'
import { previewOf, renderPreview } from '../app/preview.ts'
import type { Progress } from '../app/review-bundles.ts'
import { reviewChange } from '../app/review-change.ts'
import { resolveSettings, type Settings } from '../config/settings.ts'
import { MEMORY_PATH } from '../domain/example.ts'
import type { Report } from '../domain/report.ts'
import { EXIT, failureOf } from '../report/merge-gate.ts'
import { sanitizeLog } from '../report/sanitize.ts'
import { statusLine } from '../report/status.ts'
import { renderTerminal } from '../report/terminal.ts'
import {
  asJson,
  cancellation,
  progressLine,
  servicesFor,
  sarifText,
  checkResultFilesWritable,
  writeResultFiles,
} from '../shell/wiring.ts'
import { type ChangeFlags, type LocalChangeSource, withLocalChange } from './local-change.ts'
import {
  addChangeFlags,
  addOutputFlags,
  addSettingFlags,
  givenSettings,
  log,
  print,
  withOneLineErrors,
} from './options.ts'
import { outputOfThisRun } from './own-output.ts'

const FORMATS = ['text', 'json', 'sarif']
const MAX_WIDTH = 110

interface Flags extends ChangeFlags {
  format: string
}

function outputReport(report: Report, flags: Flags, settings: Settings, env: NodeJS.ProcessEnv): void {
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

function emptyChangeMessage({ from, to, staged }: Flags, { base }: Settings): string {
  if (staged) return 'Nothing is staged. To review all uncommitted work, leave out --staged.'
  if (to) return 'These commits change nothing. To review uncommitted work, leave out --to.'
  if (from ?? base) return 'Nothing has changed since the merge base with --from.'
  return 'Nothing has changed. To review commits, pass --from and --to.'
}

/** Plans the review, and adds a note if the working tree has a memory file that the trusted commit lacks. */
async function planLocally(source: LocalChangeSource, settings: Settings): Promise<Plan> {
  const plan = await planReview(source, settings)
  const isUnused = plan.memorySize === undefined && settings.memory === MEMORY_PATH && settings.effort !== 'paper'
  if (isUnused && existsSync(path.join(source.root, MEMORY_PATH)))
    plan.notes.push(`${MEMORY_PATH} was not used, since the memory is read from the same commit as the settings.`)
  return plan
}

/** Shows progress as a spinner in a terminal, and as plain lines in a log. */
function progressDisplay() {
  const spinner = process.stderr.isTTY ? yoctoSpinner({ text: 'Reviewing', handleSignals: false }).start() : undefined
  return {
    onProgress(progress: Progress) {
      if (spinner) spinner.text = progressLine(progress)
      else if (progress.done > 0) console.error(progressLine(progress))
    },
    onRetry(line: string) {
      spinner?.clear()
      log(line)
    },
    stop: () => spinner?.stop(),
  }
}

/** Reads a report, or all reports under a folder. A killed shard leaves an empty file, which counts as missing. */
function readReportsAt(location: string, isOutput: (file: string) => boolean): Report[] {
  if (!isFolder(location)) return [parseReport(readTextFile(location))]
  return filesUnder(location)
    .map(name => path.join(location, name))
    .filter(file => file.endsWith('.json') && !isOutput(file))
    .map(file => readTextFile(file))
    .filter(({ text }) => text !== '')
    .map(parseReport)
}

export function addReviewCommands(program: Command, env: NodeJS.ProcessEnv): void {
  const reviewing = withOneLineErrors(program)
    .command('review')
    .description('Review uncommitted work, or a range of commits.')
    .addHelpText('after', '\nExit codes: 0 done, 1 --fail-on reached, 2 bad usage or input, 3 incomplete or failed.')
  addSettingFlags(addOutputFlags(addChangeFlags(reviewing), FORMATS)).action((flags: Flags) =>
    withLocalChange(flags, givenSettings(reviewing, env), env, async (source, settings) => {
      const [services, plan] = [servicesFor(settings, env), await planLocally(source, settings)]
      if (flags.output) writeOutput(flags.output)
      checkResultFilesWritable(settings)
      if (plan.files.length === 0) console.error(emptyChangeMessage(flags, settings))
      const { stop, ...listeners } = progressDisplay()
      const report = await reviewChange(plan, settings, { ...services, ...listeners, signal: cancellation() }).finally(
        stop,
      )
      outputReport(report, flags, settings, env)
    }),
  )

  const planning = program.command('plan').description("Show each file's fate, rules and tokens. Needs no model.")
  addSettingFlags(addOutputFlags(addChangeFlags(planning), ['text', 'json'])).action((flags: Flags) =>
    withLocalChange(flags, givenSettings(planning, env), env, async (source, settings) => {
      const preview = previewOf(await planLocally(source, settings), settings)
      print(flags, flags.format === 'json' ? asJson(preview) : renderPreview(preview))
    }),
  )

  const merging = program
    .command('merge')
    .description("Merge shards' JSON reports into one.")
    .argument('<report...>', 'Files, or folders that hold them.')
  addSettingFlags(addOutputFlags(merging, FORMATS), [
    'min-severity',
    'fail-on',
    'fail-on-incomplete',
    'sarif-file',
    'report-file',
  ]).action((locations: string[], flags: Flags) => {
    const given = givenSettings(merging, env)
    const isOutput = outputOfThisRun([flags.output, given['report-file'], given['sarif-file']])
    const shards = locations.flatMap(location => readReportsAt(location, isOutput))
    const ofShards = shards.find(report => report.shard)?.shard?.settings
    outputReport(mergeReports(shards), flags, resolveSettings(given, ofShards), env)
  })
}
