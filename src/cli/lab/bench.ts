import type { Command } from 'commander'
import { readTextFile, writeOutput } from '../../adapters/files.ts'
import { FolderStore } from '../../adapters/folder-store.ts'
import type { Reviewer } from '../../app/session.ts'
import { resolveSettings, type Settings } from '../../config/settings.ts'
import { UsageError } from '../../domain/errors.ts'
import { abortOnSetupError, bench, selectRuns } from '../../lab/bench/bench.ts'
import { readDataset, selectPulls } from '../../lab/bench/dataset.ts'
import { importFindings } from '../../lab/bench/other-tools.ts'
import { renderScores } from '../../lab/bench/render.ts'
import { Results } from '../../lab/bench/results.ts'
import { score } from '../../lab/bench/scores.ts'
import { EXIT } from '../../report/exit-code.ts'
import { secretScanner } from '../../secrets/scanner/scanner.ts'
import { diskRules, outsideRules } from '../../shell/outside-rules.ts'
import { asJson, cancellation, ownSecrets, reviewerFor } from '../../shell/wiring.ts'
import { givenSettings, log, print } from '../options.ts'
import { addBenchFlags, type BenchFlags, benchFlags, judgeNames, judgeSettings } from './bench-flags.ts'
import { addPaperFlags, isHunkDataset, refusePaperFlags, runPaperBench } from './bench-paper.ts'
import { codeDigest, createPullOpener, readMemoryFiles, readOutcomesAt } from './bench-sources.ts'

async function runBench(dataset: string, command: Command, env: NodeJS.ProcessEnv): Promise<void> {
  refusePaperFlags(command)
  const [flags, given] = [benchFlags(command), givenSettings(command, env)]
  const [settings, graderSettings] = [resolveSettings(given), judgeSettings(command, given, env)]
  const pulls = selectPulls(readDataset(readTextFile(dataset)), flags.only)
  const store = new FolderStore(flags.out)
  const results = new Results(store)
  const runs = selectRuns(flags, results)
  const hasStep = (step: BenchFlags['steps'][number]): boolean => flags.steps.includes(step)
  if (hasStep('review') && pulls.some(pull => results.isImported(flags.name, pull)))
    throw new UsageError(
      `${flags.name} is a run from --findings, and a review would replace it. Choose another --name.`,
    )

  const halt = new AbortController()
  const signal = AbortSignal.any([cancellation(), halt.signal])
  const connect = (to: Settings): Reviewer =>
    abortOnSetupError(reviewerFor(to, env, judgeNames(to, settings)), halt, signal)
  const outside = await outsideRules(settings, diskRules(process.cwd()))
  const grader =
    hasStep('judge') || hasStep('audit') ? { ...connect(graderSettings), settings: graderSettings, outside } : undefined
  const runConfig = hasStep('review')
    ? {
        name: flags.name,
        given,
        without: flags.without,
        outside,
        memory: readMemoryFiles(given.memory, pulls),
        reviewer: connect(settings),
        code: codeDigest(),
      }
    : undefined
  const scan = secretScanner([settings, graderSettings].flatMap(ownSecrets))
  const open = createPullOpener(flags.repos, scan, env)
  if (flags.output) writeOutput(flags.output)
  if (runConfig || grader) store.checkWritable()

  const areImportsComplete = importFindings(flags.findings, results, pulls, location =>
    readOutcomesAt(location, pulls, settings['min-severity']),
  )
  const [judge, auditor] = [hasStep('judge') ? grader : undefined, hasStep('audit') ? grader : undefined]
  const isDone = await bench({ results, runs, runConfig, judge, auditor, jobs: flags.jobs, signal, open, log }, pulls)
  if (halt.signal.aborted) throw halt.signal.reason

  const scores = score(results, pulls, runs, flags.against)
  print(flags, flags.format === 'json' ? asJson(scores) : renderScores(scores, flags.details))
  if (flags.output || flags.format === 'json') scores.gaps.forEach(log)
  const isComplete = areImportsComplete && isDone && (runConfig || grader || scores.gaps.length === 0)
  process.exitCode = isComplete ? EXIT.done : EXIT.incomplete
}

export function addBenchCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('bench')
    .description("Score reviews against a dataset of pull requests, beside other models' and tools'.")
    .argument('<dataset>', "A JSON file in AACR-Bench's format, or hunks and comments as JSON Lines or CSV.")
  addPaperFlags(addBenchFlags(command)).action((dataset: string) =>
    (isHunkDataset(dataset) ? runPaperBench : runBench)(dataset, command, env),
  )
}
