import type { Command } from 'commander'
import { readTextFile, writeOutput } from '../../adapters/files.ts'
import { FolderStore } from '../../adapters/folder-store.ts'
import type { Reviewer } from '../../app/session.ts'
import { resolveSettings, type Settings } from '../../config/settings.ts'
import { UsageError } from '../../domain/errors.ts'
import { ModelError } from '../../domain/model.ts'
import { bench } from '../../lab/bench/bench.ts'
import { type Pull, readDataset, selectPulls } from '../../lab/bench/dataset.ts'
import { renderScores } from '../../lab/bench/render.ts'
import { Results } from '../../lab/bench/results.ts'
import { score } from '../../lab/bench/scores.ts'
import { EXIT } from '../../report/verdict.ts'
import { secretScanner } from '../../secrets/scanner/scanner.ts'
import { diskRules, outsideRules } from '../../shell/outside-rules.ts'
import { asJson, cancellation, ownSecrets, reviewerFor } from '../../shell/wiring.ts'
import { givenSettings, log, print } from '../options.ts'
import { addBenchFlags, type BenchFlags, benchFlags, judgeNames, judgeSettings } from './bench-flags.ts'
import { addPaperFlags, isHunkDataset, refusePaperFlags, runPaperBench } from './bench-paper.ts'
import { codeDigest, pullOpener, readMemoryFiles, readOutcomesAt } from './bench-sources.ts'

/** The runs to grade and score. */
function runNames(flags: BenchFlags, results: Results): string[] {
  const added = [...(flags.steps.includes('review') ? [flags.name] : []), ...flags.findings.map(({ name }) => name)]
  const twice = added.find((name, index) => added.indexOf(name) !== index)
  if (twice) throw new UsageError(`Two runs are named ${twice}. Change --name, or the name in --findings.`)
  const known = [...new Set([...added, ...results.runNames()])]
  if (known.length === 0)
    throw new UsageError(`${flags.out} holds no run. Add the review step or --findings, or check --out.`)
  const asked = [...flags.runs, ...(flags.against ? [flags.against] : [])]
  const unknown = asked.find(name => !known.includes(name))
  if (unknown) throw new UsageError(`There is no run named ${unknown}. Choose from ${known.join(', ')}.`)
  return flags.runs.length > 0 ? [...new Set(asked)] : known.sort()
}

/** False if a tool has no whole result for some pull request. */
function importFindings({ findings }: BenchFlags, results: Results, pulls: Pull[], settings: Settings): boolean {
  const tools = findings.map(({ name, location }) => {
    if (pulls.some(pull => results.run(name, pull)?.setup))
      throw new UsageError(
        `${name} is a run that was reviewed here, and --findings would replace it. Choose another name.`,
      )
    const outcomes = readOutcomesAt(location, pulls, settings['min-severity'])
    if (outcomes.size === 0)
      throw new UsageError(`${location} has none of these pull requests. Name each by its id, such as ${pulls[0]?.id}.`)
    return { name, outcomes }
  })
  for (const { name, outcomes } of tools) {
    for (const pull of pulls) {
      const outcome = outcomes.get(pull)
      if (outcome) results.saveRun(name, pull, outcome)
      else results.removeRun(name, pull)
    }
  }
  return tools.every(
    ({ outcomes }) => outcomes.size === pulls.length && [...outcomes.values()].every(one => !one.incomplete),
  )
}

/** A wrong key or model name ends the whole benchmark, not one pull request after another. */
function abortOnSetupError(reviewer: Reviewer, halt: AbortController, signal: AbortSignal): Reviewer {
  const complete: Reviewer['model']['complete'] = (...args) =>
    reviewer.model.complete(...args).catch((error: unknown) => {
      if (error instanceof ModelError && error.kind === 'setup') setImmediate(() => halt.abort(error))
      throw error
    })
  return { ...reviewer, model: { complete }, signal }
}

async function runBench(dataset: string, command: Command, env: NodeJS.ProcessEnv): Promise<void> {
  refusePaperFlags(command)
  const [flags, given] = [benchFlags(command), givenSettings(command, env)]
  const [settings, judging] = [resolveSettings(given), judgeSettings(command, given, env)]
  const pulls = selectPulls(readDataset(readTextFile(dataset)), flags.only)
  const store = new FolderStore(flags.out)
  const results = new Results(store)
  const runs = runNames(flags, results)
  const isImported = (pull: Pull): boolean => {
    const run = results.run(flags.name, pull)
    return run !== undefined && !run.setup
  }
  if (flags.steps.includes('review') && pulls.some(isImported))
    throw new UsageError(
      `${flags.name} is a run from --findings, and a review would replace it. Choose another --name.`,
    )

  const halt = new AbortController()
  const signal = AbortSignal.any([cancellation(), halt.signal])
  const connected = (to: Settings): Reviewer =>
    abortOnSetupError(reviewerFor(to, env, judgeNames(to, settings)), halt, signal)
  const outside = await outsideRules(settings, diskRules(process.cwd()))
  const does = (step: BenchFlags['steps'][number]): boolean => flags.steps.includes(step)
  const grader = does('judge') || does('audit') ? { ...connected(judging), settings: judging, outside } : undefined
  const runConfig = does('review')
    ? {
        name: flags.name,
        given,
        without: flags.without,
        outside,
        memory: readMemoryFiles(given.memory, pulls),
        reviewer: connected(settings),
        code: codeDigest(),
      }
    : undefined
  const open = pullOpener(flags.repos, secretScanner([...ownSecrets(settings), ...ownSecrets(judging)]), env)
  if (flags.output) writeOutput(flags.output)
  if (runConfig || grader) store.checkWritable()

  const areFindingsWhole = importFindings(flags, results, pulls, settings)
  const [judge, auditor] = [does('judge') ? grader : undefined, does('audit') ? grader : undefined]
  const isDone = await bench({ results, runs, runConfig, judge, auditor, jobs: flags.jobs, signal, open, log }, pulls)
  if (halt.signal.aborted) throw halt.signal.reason

  const scores = score(results, pulls, runs, flags.against)
  const text = flags.format === 'json' ? asJson(scores) : renderScores(scores, flags.details)
  print(flags, text)
  if (flags.output || flags.format === 'json') scores.gaps.forEach(log)
  const isWhole = areFindingsWhole && isDone && (runConfig || grader || scores.gaps.length === 0)
  process.exitCode = isWhole ? EXIT.done : EXIT.incomplete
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
