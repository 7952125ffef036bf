import path from 'node:path'
import type { Command } from 'commander'
import { parseDocument } from 'yaml'
import { z } from 'zod'
import { cacheFolder, isFolder, readTextFile } from '../../adapters/files.ts'
import { FolderStore } from '../../adapters/folder-store.ts'
import { llamaFactory, PythonTools, SYSTEM_PYTHON } from '../../adapters/python-tools.ts'
import { PYTHON_FOLDER } from '../../assets.ts'
import { choice, count, list, text } from '../../config/values.ts'
import { UsageError } from '../../domain/errors.ts'
import { type Adapter, ADAPTERS } from '../../lab/train/corpora.ts'
import { planTraining, renderPlan } from '../../lab/train/plan.ts'
import { withoutSecrets } from '../../lab/train/samples.ts'
import { PAPER, prepare, train } from '../../lab/train/train.ts'
import { parseDataset } from '../../memory/dataset.ts'
import { secretScanner } from '../../secrets/scanner/scanner.ts'
import { cancellation } from '../../shell/wiring.ts'
import { checkedFlags, repeated } from '../options.ts'

export const pythonFile = (name: string): string => path.join(PYTHON_FOLDER, name)

export const addToolsFlag = (command: Command): Command =>
  command.option(
    '--tools <dir>',
    "Where the Python tools are installed. Default: plumbline/python in the user's cache.",
  )

export function pythonTools(folder: string | undefined, env: NodeJS.ProcessEnv, signal: AbortSignal): PythonTools {
  return new PythonTools(folder ?? path.join(cacheFolder(env), 'python'), env, signal)
}

const SETTING = 'NAME=VALUE with a YAML value, such as bf16=true'
const override = z
  .string()
  .regex(/^\w+=./, SETTING)
  .transform(pair => [pair.slice(0, pair.indexOf('=')), parseDocument(pair.slice(pair.indexOf('=') + 1))] as const)
  .refine(([, value]) => value.errors.length === 0, SETTING)
  .transform(([name, value]): [string, unknown] => [name, value.toJS()])

const flagsSchema = z.object({
  baseModel: text.optional(),
  out: z.string(),
  epochs: count(0.01, false),
  batchSize: count(1),
  maxLength: count(1),
  maxRows: count(1).optional(),
  set: z.array(override).default([]),
  only: list.pipe(z.array(choice(ADAPTERS)) as z.ZodType<Adapter[], string[]>).optional(),
  prepareOnly: z.boolean().default(false),
  install: z.boolean().default(false),
  python: z.string(),
  tools: z.string().optional(),
})

async function runTrain(datasets: string[], command: Command, env: NodeJS.ProcessEnv): Promise<void> {
  const flags = checkedFlags(command, flagsSchema)
  const tools = pythonTools(flags.tools, env, cancellation())
  if (flags.install) await tools.install(flags.python, pythonFile('requirements.txt'))
  if (flags.install && datasets.length === 0) return console.log('The Python tools are installed.')
  if (datasets.length === 0) throw new UsageError('No dataset was named. Give a JSON Lines or CSV file of reviews.')
  if (!flags.baseModel) throw new UsageError('No model was named. Set --base-model to a Hugging Face name or a folder.')

  const rows = datasets.flatMap(file => parseDataset(readTextFile(file)))
  const plan = planTraining(await withoutSecrets(rows, secretScanner([])), flags)
  const baseModel = isFolder(flags.baseModel) ? path.resolve(flags.baseModel) : flags.baseModel
  const folder = new FolderStore(flags.out)
  prepare(plan, { ...flags, baseModel, overrides: Object.fromEntries(flags.set) }, folder)
  console.log(renderPlan(plan))
  if (flags.prepareOnly) return console.log(`The corpora and configurations are in ${flags.out}.`)

  const adapters = [...plan.corpora.keys()]
  const wanted = adapters.filter(adapter => flags.only?.includes(adapter) ?? true)
  if (wanted.length === 0)
    throw new UsageError(`--only names no adapter with a corpus. Choose from ${adapters.join(', ')}.`)
  await train(wanted, { folder, trainer: llamaFactory(tools, flags.out), log: console.error })
  console.log(
    `The adapters are in ${path.join(flags.out, 'adapters')}. Serve them as docs/reference/training.md shows, and review with:`,
  )
  console.log(`  --effort revagent --model base --models ${adapters.map(name => `${name}=${name}`).join(',')}`)
}

export function addTrainCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('train')
    .description("Train RevAgent's five commentators and its critic as LoRA adapters, with LlamaFactory.")
    .argument('[dataset...]', 'JSON Lines or CSV files with code, comment and category, or a memory from `learn`.')
    .option('--base-model <name>', 'The chat model to tune: a Hugging Face name or a folder.')
    .option('--out <dir>', 'Where the corpora and adapters go, and are resumed from.', 'plumbline-training')
    .option('--epochs <count>', 'Passes over each corpus.', String(PAPER.epochs))
    .option('--batch-size <count>', 'Examples in each step of the optimiser.', String(PAPER.batchSize))
    .option('--max-length <tokens>', 'Leave out rows whose code and comment are longer.', '2000')
    .option('--max-rows <count>', 'Train on at most so many rows of each category.')
    .option('--set <name=value>', 'Any LlamaFactory setting. Repeatable.', repeated)
    .option('--only <list>', `Train only some of ${ADAPTERS.join(', ')}.`)
    .option('--prepare-only', 'Write the corpora and configurations, and train nothing.')
    .option('--install', "Install pinned versions of LlamaFactory and the libraries for the paper's measures.")
    .option('--python <program>', 'The Python, 3.11 or later, that --install uses.', SYSTEM_PYTHON)
  addToolsFlag(command).action((datasets: string[]) => runTrain(datasets, command, env))
}
