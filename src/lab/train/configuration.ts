import { stringify } from 'yaml'
import type { Adapter, TrainingExample } from './corpora.ts'

// Paths are relative to the training folder, so that it can be prepared on one machine and run on another.
export const configPath = (adapter: Adapter): string => `configs/${adapter}.yaml`
export const corpusPath = (adapter: Adapter): string => `corpora/${adapter}.jsonl`
export const adapterPath = (adapter: Adapter): string => `adapters/${adapter}`

export const PAPER = { epochs: 5, batchSize: 64 }
/** Room for the chat template's own tokens. */
const TEMPLATE_TOKENS = 256

export interface TrainingOptions {
  baseModel: string
  epochs: number
  batchSize: number
  /** LlamaFactory's own settings, which win over ours. */
  overrides: Record<string, unknown>
}

export function formatConfiguration(adapter: Adapter, examples: TrainingExample[], options: TrainingOptions): string {
  const { baseModel, epochs, batchSize, overrides } = options
  const deviceBatchSize = Number(overrides.per_device_train_batch_size) || (batchSize % 4 === 0 ? 4 : 1)
  const mostBytes = examples.reduce(
    (most, one) => Math.max(most, Buffer.byteLength(one.system + one.user + one.answer)),
    0,
  )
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
    // LlamaFactory cuts the end off a longer prompt, candidates and all. No token is shorter than a byte.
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

/** Tells LlamaFactory which field of a corpus is what. */
export const datasetInfo = (adapters: Adapter[]): object =>
  Object.fromEntries(
    adapters.map(adapter => [
      adapter,
      { file_name: `${adapter}.jsonl`, columns: { system: 'system', prompt: 'user', response: 'answer' } },
    ]),
  )

/** For `llama-server --models-preset`, which then serves each adapter under its name. */
export const serverPresets = (adapters: Adapter[]): string =>
  [
    'version = 1\n',
    '[*]\nctx-size = 8192\ntemp = 0\n',
    '[base]\nmodel = base.gguf\n',
    ...adapters.map(adapter => `[${adapter}]\nmodel = base.gguf\nlora = ${adapterPath(adapter)}.gguf\n`),
  ].join('\n')
