import type { Command } from 'commander'
import { z } from 'zod'
import { readTextFile, writeOutput } from '../../adapters/files.ts'
import { FolderStore } from '../../adapters/folder-store.ts'
import { pythonMeasurer } from '../../adapters/python-tools.ts'
import { resolveSettings } from '../../config/settings.ts'
import { count } from '../../config/values.ts'
import { UsageError } from '../../domain/errors.ts'
import { checkRunNames } from '../../lab/bench/bench.ts'
import { Answers } from '../../lab/bench/paper/answers.ts'
import { answerHunks, readSamples } from '../../lab/bench/paper/run.ts'
import { renderPaperScores, scorePaper } from '../../lab/bench/paper/scores.ts'
import { firstOfEachLabel } from '../../lab/train/samples.ts'
import { EXIT } from '../../report/merge-gate.ts'
import { asJson, cancellation, modelFor, scannerFor } from '../../shell/wiring.ts'
import { checkedFlags, givenSettings, log, print } from '../options.ts'
import { benchFlags } from './bench-flags.ts'
import { addToolsFlag, pythonFile, pythonTools } from './train.ts'

const FOR_PULL_REQUESTS =
  /^(repos|only|without|findings|against|details|judge-.*|rules|global-rules|memory|token-budget|price|time-limit)$/

const flagsSchema = z.object({
  examples: z.string().optional(),
  maxRows: count(1).optional(),
  tools: z.string().optional(),
})

export const addPaperFlags = (command: Command): Command =>
  addToolsFlag(
    command
      .option('--examples <file>', 'For a dataset of hunks: show each commentator the three nearest rows of this file.')
      .option('--max-rows <count>', 'For a dataset of hunks: use at most so many rows of each category.'),
  )

export function refusePaperFlags(command: Command): void {
  const misplaced = command.options.find(
    option =>
      option.attributeName() in flagsSchema.shape && command.getOptionValue(option.attributeName()) !== undefined,
  )
  if (misplaced)
    throw new UsageError(`${misplaced.long} is for datasets of hunks, and this is one of pull requests. Leave it out.`)
}

export const isHunkDataset = (file: string): boolean => /\.(jsonl|ndjson|csv|tsv)$/i.test(file)

/** Runs the RevAgent paper's evaluation on a dataset whose rows hold a hunk, a comment and its category. */
export async function runPaperBench(dataset: string, command: Command, env: NodeJS.ProcessEnv): Promise<void> {
  const flags = benchFlags(command)
  const paperFlags = checkedFlags(command, flagsSchema)
  const given = givenSettings(command, env)
  const misplaced = command.options.find(
    option => FOR_PULL_REQUESTS.test(option.name()) && command.getOptionValueSource(option.attributeName()) === 'cli',
  )
  if (misplaced)
    throw new UsageError(`${misplaced.long} is for datasets of pull requests, and this is one of hunks. Leave it out.`)
  if (given.effort && given.effort !== 'revagent')
    throw new UsageError('A dataset of hunks is always reviewed with `revagent`. Leave out --effort.')

  const [settings, signal, store] = [resolveSettings(given), cancellation(), new FolderStore(flags.out)]
  const samplesIn = (file: string) => readSamples(readTextFile(file), scannerFor(settings, env), log)
  const rows = firstOfEachLabel(await samplesIn(dataset), paperFlags.maxRows)
  const measure = pythonMeasurer(pythonTools(paperFlags.tools, env, signal), pythonFile('measure.py'))
  const answers = new Answers(store)
  const reviews = flags.steps.includes('review')
  const known = [...new Set([...answers.runNames(), ...(reviews ? [flags.name] : [])])].sort()
  if (known.length === 0) throw new UsageError(`${flags.out} holds no run. Add the review step, or check --out.`)
  checkRunNames(flags.runs, known)
  if (flags.output) writeOutput(flags.output)

  if (reviews) {
    store.checkWritable()
    const examples = paperFlags.examples ? await samplesIn(paperFlags.examples) : []
    await answerHunks(rows, answers, { ...flags, settings, model: modelFor(settings, env), examples, signal, log })
  }
  const scores = await scorePaper(rows, flags.runs.length > 0 ? flags.runs : known, answers, measure)
  print(flags, flags.format === 'json' ? asJson(scores) : renderPaperScores(scores))
  const relevant = scores.runs.filter(run => !reviews || run.name === flags.name)
  process.exitCode = relevant.some(run => run.unanswered > 0) ? EXIT.incomplete : EXIT.done
}
