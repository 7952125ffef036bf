import type { Command } from 'commander'
import { readTextFile, writeOutput } from '../../adapters/files.ts'
import { FolderStore } from '../../adapters/folder-store.ts'
import { bench, selectRuns } from '../../lab/bench/bench.ts'
import { readDataset, selectPulls } from '../../lab/bench/dataset.ts'
import { renderScores } from '../../lab/bench/render.ts'
import { Results } from '../../lab/bench/results.ts'
import { score } from '../../lab/bench/scores.ts'
import { EXIT } from '../../report/merge-gate.ts'
import { asJson } from '../../shell/wiring.ts'
import { log, print } from '../options.ts'
import { addBenchFlags, type BenchFlags, benchFlags } from './bench-flags.ts'
import { addPaperFlags, isHunkDataset, refusePaperFlags, runPaperBench } from './bench-paper.ts'
import { createPullOpener } from './bench-sources.ts'
import { wireRuns } from './runs.ts'

async function runBench(dataset: string, command: Command, env: NodeJS.ProcessEnv): Promise<void> {
  refusePaperFlags(command)
  const flags = benchFlags(command)
  const pulls = selectPulls(readDataset(readTextFile(dataset)), flags.only)
  const store = new FolderStore(flags.out)
  const results = new Results(store)
  const runs = selectRuns(flags, results)
  const hasStep = (step: BenchFlags['steps'][number]): boolean => flags.steps.includes(step)
  const wiring = await wireRuns(command, env, flags, results, pulls)
  const { scan, signal } = wiring
  const grader = hasStep('judge') || hasStep('audit') ? wiring.connectGrader() : undefined
  const runConfig = wiring.connectRun()
  const open = createPullOpener(flags.repos, scan, env)
  if (flags.output) writeOutput(flags.output)
  if (runConfig || grader) store.checkWritable()

  const areImportsComplete = wiring.importRuns()
  const [judge, auditor] = [hasStep('judge') ? grader : undefined, hasStep('audit') ? grader : undefined]
  const isDone = await bench({ results, runs, runConfig, judge, auditor, jobs: flags.jobs, signal, open, log }, pulls)
  wiring.throwIfHalted()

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
