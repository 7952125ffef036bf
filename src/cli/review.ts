import path from 'node:path'
import type { Command } from 'commander'
import { filesUnder, isFolder, readTextFile, writeOutput } from '../adapters/files.ts'
import { mergeReports, parseReport, parseShardReports } from '../app/merge.ts'
import { previewOf, renderPreview } from '../app/preview.ts'
import { resolveSettings, type Settings } from '../config/settings.ts'
import type { Report } from '../domain/report.ts'
import { pricesFor } from '../shell/prices.ts'
import { asJson, cancellation, checkResultFilesWritable, servicesFor } from '../shell/wiring.ts'
import { refuseUnnamedChange } from './ci.ts'
import { type ChangeFlags, planLocally, withLocalChange } from './local/change.ts'
import { outputOfThisRun } from './local/own-output.ts'
import { reviewLocally } from './local/review.ts'
import { addChangeFlags, addOutputFlags, addSettingFlags, givenSettings, print, withOneLineErrors } from './options.ts'
import { progressDisplay } from './progress.ts'
import { addPullRequestFlags, type PullRequestFlags, pullRequestSettings } from './pull-request/flags.ts'
import { FORMATS, outputReport } from './report-output.ts'

interface Flags extends ChangeFlags, PullRequestFlags {
  format: string
  cache?: boolean
}

function emptyChangeMessage({ from, to, staged }: Flags, { base }: Settings): string {
  if (staged) return 'Nothing is staged. To review all uncommitted work, leave out --staged.'
  if (to) return 'These commits change nothing. To review uncommitted work, leave out --to.'
  if (from ?? base) return 'Nothing has changed since the merge base with --from.'
  return 'Nothing has changed. To review commits, pass --from and --to.'
}

/** Reads a report, or all reports under a folder. */
function readReportsAt(location: string, isOutput: (file: string) => boolean): Report[] {
  if (!isFolder(location)) return [parseReport(readTextFile(location))]
  const files = filesUnder(location)
    .map(name => path.join(location, name))
    .filter(file => file.endsWith('.json') && !isOutput(file))
  return parseShardReports(files.map(file => readTextFile(file)))
}

export function addReviewCommands(program: Command, env: NodeJS.ProcessEnv): void {
  const reviewing = withOneLineErrors(program)
    .command('review')
    .description('Review uncommitted work, a range of commits, or a pull or merge request.')
    .option(
      '--findings <file>',
      "Report a coding agent's findings on a brief, and ask no model. `-` is standard input.",
    )
    .option('--no-cache', 'Ask the model afresh, in place of reusing what earlier runs reviewed.')
    .addHelpText('after', '\nExit codes: 0 done, 1 --fail-on reached, 2 bad usage or input, 3 incomplete or failed.')
  addPullRequestFlags(addChangeFlags(reviewing))
  addSettingFlags(addOutputFlags(reviewing, FORMATS)).action(async (flags: Flags) => {
    const onForge = pullRequestSettings(reviewing, env)
    if (onForge) return (await import('./pull-request/review.ts')).reviewOnForge(flags, onForge, env)
    const given = givenSettings(reviewing, env)
    if (flags.findings !== undefined)
      return (await import('./coding-agent/findings.ts')).reportFindings(flags.findings, flags, given, env)
    return withLocalChange(flags, given, env, async (source, settings) => {
      const [services, plan] = [servicesFor(settings, env), await planLocally(source, settings)]
      if (flags.output) writeOutput(flags.output)
      checkResultFilesWritable(settings)
      if (!(flags.from || flags.to || flags.staged || flags.all || settings.base))
        await refuseUnnamedChange(source.repository.git, plan.files.length, env)
      if (plan.files.length === 0) console.error(emptyChangeMessage(flags, settings))
      const { stop, ...listeners } = progressDisplay()
      const options = { ...services, ...listeners, signal: cancellation(), cache: flags.cache }
      const report = await reviewLocally(source, plan, settings, env, options).finally(stop)
      outputReport(report, flags, settings, env)
    })
  })

  const planning = program.command('plan').description("Show each file's fate, rules and tokens. Needs no model.")
  addSettingFlags(addOutputFlags(addChangeFlags(planning), ['text', 'json'])).action((flags: Flags) =>
    withLocalChange(flags, givenSettings(planning, env), env, async (source, settings) => {
      const preview = await previewOf(await planLocally(source, settings), settings, pricesFor(settings))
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
