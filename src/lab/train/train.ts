import { UsageError } from '../../domain/errors.ts'
import type { FileStore } from '../../domain/file-store.ts'
import { digest } from '../../domain/fingerprint.ts'
import {
  adapterPath,
  configPath,
  corpusPath,
  datasetInfo,
  formatConfiguration,
  serverPresets,
  type TrainingOptions,
} from './configuration.ts'
import { type Adapter, ADAPTERS } from './corpora.ts'
import type { TrainingPlan } from './plan.ts'
import type { Sample } from './split.ts'

const STAMP = 'plumbline-training.json'
const VERSION = 1

/** Runs one configuration in the training folder, and fails if no adapter comes of it. */
export type Trainer = (files: { config: string; log: string; adapter: string }) => Promise<void>

const jsonLines = (rows: object[]): string => rows.map(row => `${JSON.stringify(row)}\n`).join('')

const formatDataset = (rows: Sample[]): string =>
  jsonLines(rows.map(({ code, comment, lens, verdict }) => ({ category: lens, verdict, comment, code })))

/** Writes the split, the corpora and the configurations. */
export function prepare(plan: TrainingPlan, options: TrainingOptions, folder: FileStore): void {
  // A team's own train.jsonl may well be where --out points.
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

/** Skips an adapter that was already trained on this corpus with this configuration. */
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
    // The converted copy goes too, or the server would go on serving the old adapter.
    folder.remove(`${files.adapter}.gguf`)
    folder.write(stamp.name, stamp.text)
  }
}
