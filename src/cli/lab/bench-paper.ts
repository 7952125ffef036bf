import type { Command } from 'commander'
import { z } from 'zod'
import { readTextFile, writeOutput } from '../../adapters/files.ts'
import { FolderStore } from '../../adapters/folder-store.ts'
import { pythonMeasurer } from '../../adapters/python/measurer.ts'
import { resolveSettings } from '../../config/settings.ts'
import { count } from '../../config/values.ts'
import { UsageError } from '../../domain/errors.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { Answers } from '../../lab/bench/paper/answers.ts'
import { answerHunks } from '../../lab/bench/paper/run.ts'
import { renderPaperScores, scorePaper } from '../../lab/bench/paper/scores.ts'
import { firstOfEachLabel, labelOf, type Sample, shuffled, withoutSecrets } from '../../lab/train/samples.ts'
import { parseDataset } from '../../memory/dataset.ts'
import { counted } from '../../report/text.ts'
import { EXIT } from '../../report/verdict.ts'
import { CATEGORIES } from '../../review/readers/revagent.ts'
import { asJson, cancellation, modelFor, scannerFor } from '../../shell/wiring.ts'
import { checkedFlags, givenSettings, log, print } from '../options.ts'
import { benchFlags } from './bench-flags.ts'
import { addToolsFlag, pythonFile, pythonTools } from './train.ts'

const FOR_PULL_REQUESTS =
  /^(repos|only|without|findings|against|details|judge-.*|rules|global-rules|memory|token-budget|time-limit)$/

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

async function labelledRows(file: string, scan: SecretScanner): Promise<Sample[]> {
  const all = parseDataset(readTextFile(file))
  const rows = shuffled(all.filter(labelOf))
  if (rows.length === 0)
    throw new UsageError(`No row of ${file} is in one of ${CATEGORIES.join(', ')}. Add a \`category\` column.`)
  if (rows.length < all.length)
    log(
      `Left out ${counted(all.length - rows.length, 'row')} of ${file}: given twice, or in none of the five categories.`,
    )
  return withoutSecrets(rows, scan)
}

/** RevAgent's own measures, on rows of a hunk, its comment and that comment's category. */
export async function runPaperBench(dataset: string, command: Command, env: NodeJS.ProcessEnv): Promise<void> {
  const [flags, own, given] = [benchFlags(command), checkedFlags(command, flagsSchema), givenSettings(command, env)]
  const misplaced = command.options.find(
    option => FOR_PULL_REQUESTS.test(option.name()) && command.getOptionValueSource(option.attributeName()) === 'cli',
  )
  if (misplaced)
    throw new UsageError(`${misplaced.long} is for datasets of pull requests, and this is one of hunks. Leave it out.`)
  if (given.effort && given.effort !== 'revagent')
    throw new UsageError('A dataset of hunks is always reviewed with `revagent`. Leave out --effort.')

  const [settings, signal, store] = [resolveSettings(given), cancellation(), new FolderStore(flags.out)]
  const rows = firstOfEachLabel(await labelledRows(dataset, scannerFor(settings)), own.maxRows)
  const measure = pythonMeasurer(pythonTools(own.tools, env, signal), pythonFile('measure.py'))
  const answers = new Answers(store)
  const reviews = flags.steps.includes('review')
  const known = [...new Set([...answers.runNames(), ...(reviews ? [flags.name] : [])])].sort()
  if (known.length === 0) throw new UsageError(`${flags.out} holds no run. Add the review step, or check --out.`)
  const unknown = flags.runs.find(name => !known.includes(name))
  if (unknown) throw new UsageError(`There is no run named ${unknown}. Choose from ${known.join(', ')}.`)
  if (flags.output) writeOutput(flags.output)

  if (reviews) {
    store.checkWritable()
    const examples = own.examples ? await labelledRows(own.examples, scannerFor(settings)) : []
    await answerHunks(rows, answers, { ...flags, settings, model: modelFor(settings, env), examples, signal, log })
  }
  const scores = await scorePaper(rows, flags.runs.length > 0 ? flags.runs : known, answers, measure)
  const text = flags.format === 'json' ? asJson(scores) : renderPaperScores(scores)
  print(flags, text)
  const counts = scores.runs.filter(run => !reviews || run.name === flags.name)
  process.exitCode = counts.some(run => run.unanswered > 0) ? EXIT.incomplete : EXIT.done
}
