import { stringify } from 'yaml'
import { UsageError } from '../../domain/errors.ts'
import type { FileStore } from '../../domain/file-store.ts'
import { digest } from '../../domain/fingerprint.ts'
import { type Adapter, ADAPTERS, type TrainingExample } from './corpora.ts'
import type { TrainingPlan } from './plan.ts'
import type { Sample } from './samples.ts'

/** Room for the chat template's own tokens. */
const TEMPLATE_TOKENS = 256
const STAMP = 'plumbline-training.json'
const VERSION = 1

// Paths are relative to the training folder, so that it can be prepared on one machine and run on another.
const configPath = (adapter: Adapter): string => `configs/${adapter}.yaml`
const corpusPath = (adapter: Adapter): string => `corpora/${adapter}.jsonl`
const adapterPath = (adapter: Adapter): string => `adapters/${adapter}`

export const PAPER = { epochs: 5, batchSize: 64 }

interface TrainingOptions {
  baseModel: string
  epochs: number
  batchSize: number
  /** LlamaFactory settings from `--set`, which override the defaults. */
  overrides: Record<string, unknown>
}

function formatConfiguration(adapter: Adapter, examples: TrainingExample[], options: TrainingOptions): string {
  const { baseModel, epochs, batchSize, overrides } = options
  const deviceBatchSize = Number(overrides.per_device_train_batch_size) || (batchSize % 4 === 0 ? 4 : 1)
  const sizes = examples.map(({ system, user, answer }) => Buffer.byteLength(system + user + answer))
  const mostBytes = sizes.reduce((most, size) => Math.max(most, size), 0)
  const settings = {
    model_name_or_path: baseModel,
    stage: 'sft',
    do_train: true,
    finetuning_type: 'lora',
    lora_target: 'all',
    lora_rank: 8,
    lora_alpha: 16,
    lora_dropout: 0.05,
    learning_rate: 3e-4,
    weight_decay: 0.01,
    warmup_ratio: 0.1,
    num_train_epochs: epochs,
    per_device_train_batch_size: deviceBatchSize,
    gradient_accumulation_steps: Math.ceil(batchSize / deviceBatchSize),
    dataset_dir: 'corpora',
    dataset: adapter,
    // LlamaFactory truncates longer prompts. A text has no more tokens than bytes, so this limit truncates nothing.
    cutoff_len: mostBytes + TEMPLATE_TOKENS,
    output_dir: adapterPath(adapter),
    overwrite_output_dir: true,
    save_strategy: 'no',
    logging_steps: 10,
    report_to: 'none',
    ...overrides,
  }
  return stringify(settings, { version: '1.1' })
}

/** Describes each corpus file and its columns to LlamaFactory. */
function datasetInfo(adapters: Adapter[]): object {
  const columns = { system: 'system', prompt: 'user', response: 'answer' }
  return Object.fromEntries(adapters.map(adapter => [adapter, { file_name: `${adapter}.jsonl`, columns }]))
}

/** For `llama-server --models-preset`, which then serves each adapter under its name. */
const serverPresets = (adapters: Adapter[]): string =>
  [
    'version = 1\n',
    '[*]\nctx-size = 8192\ntemp = 0\n',
    '[base]\nmodel = base.gguf\n',
    ...adapters.map(adapter => `[${adapter}]\nmodel = base.gguf\nlora = ${adapterPath(adapter)}.gguf\n`),
  ].join('\n')

/** Runs one configuration in the training folder, and fails if no adapter comes of it. */
type Trainer = (files: { config: string; log: string; adapter: string }) => Promise<void>

const jsonLines = (rows: object[]): string => rows.map(row => `${JSON.stringify(row)}\n`).join('')

const formatDataset = (rows: Sample[]): string =>
  jsonLines(rows.map(({ code, comment, lens, verdict }) => ({ category: lens, verdict, comment, code })))

/** Writes the split, the corpora and the configurations. */
export function prepare(plan: TrainingPlan, options: TrainingOptions, folder: FileStore): void {
  // Refuse a folder that this command did not create, since the user's own train.jsonl could be overwritten.
  if (!folder.read(STAMP) && folder.list('.').some(name => !name.startsWith('.')))
    throw new UsageError('--out holds files that `plumbline train` did not write. Choose a new or empty folder.')
  folder.write(STAMP, jsonLines([{ version: VERSION }]))
  folder.write('train.jsonl', formatDataset(plan.train))
  folder.write('test.jsonl', formatDataset(plan.test))
  for (const adapter of ADAPTERS) {
    const examples = plan.corpora.get(adapter)
    if (examples) {
      folder.write(corpusPath(adapter), jsonLines(examples))
      folder.write(configPath(adapter), formatConfiguration(adapter, examples, options))
    } else for (const stale of [corpusPath(adapter), configPath(adapter)]) folder.remove(stale)
  }
  const adapters = [...plan.corpora.keys()]
  folder.write('corpora/dataset_info.json', `${JSON.stringify(datasetInfo(adapters), null, 2)}\n`)
  folder.write('llama-server.ini', serverPresets(adapters))
}

/** Trains the adapters, skipping any that was already trained on the same corpus and configuration. */
export async function train(
  adapters: Adapter[],
  { folder, trainer, log }: { folder: FileStore; trainer: Trainer; log: (line: string) => void },
): Promise<void> {
  for (const [index, adapter] of adapters.entries()) {
    const inputs = digest([configPath, corpusPath].map(pathOf => folder.read(pathOf(adapter))?.text))
    const stamp = { name: `${adapterPath(adapter)}/${STAMP}`, text: jsonLines([{ version: VERSION, inputs }]) }
    if (folder.read(stamp.name)?.text === stamp.text) {
      log(`The ${adapter} adapter is up to date.`)
      continue
    }
    const files = { config: configPath(adapter), log: `logs/${adapter}.log`, adapter: adapterPath(adapter) }
    log(`Training the ${adapter} adapter (${index + 1} of ${adapters.length}). Its progress is in ${files.log}.`)
    await trainer(files)
    // Remove the converted copy, or the server would keep serving the old adapter.
    folder.remove(`${files.adapter}.gguf`)
    folder.write(stamp.name, stamp.text)
  }
}
