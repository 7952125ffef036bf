import { createWriteStream } from 'node:fs'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { z } from 'zod'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { ggufName, headSizeOf, interleaveRows, architectureMetadata, modelConfig } from './architecture.ts'
import type { Display } from './display.ts'
import { ggufHeader, type Metadata, paddingAfter, Q8_BLOCK, type TensorEntry } from './gguf.ts'
import { listTensors, readValues, type StoredTensor, toQ8 } from './safetensors.ts'
import { tokenizerFile, tokenizerSettings, vocabularyMetadata } from './vocabulary.ts'

export const DESCRIPTION_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json']
/** Tensors are converted in batches of this many attention heads, so memory does not grow with the model. */
const HEADS_AT_ONCE = 4

interface Description {
  name: string
  metadata: Metadata
  headSize: number
}

function cannotConvert(name: string, error: unknown): never {
  throw new UsageError(
    `${name} has no GGUF file and cannot be converted: ${messageOf(error)}. Name a repository that has GGUF files.`,
  )
}

async function read<Schema extends z.ZodType>(folder: string, name: string, schema: Schema): Promise<z.infer<Schema>> {
  const text = await readFile(path.join(folder, name), 'utf8').catch(() => {
    throw new Error(`it has no ${name}`)
  })
  const { data, error } = schema.safeParse(JSON.parse(text))
  if (error)
    throw new Error(`${error.issues[0]?.path.join('.')} in ${name} is not as in a plain Llama or Granite model`)
  return data
}

/** Reads the `DESCRIPTION_FILES` in a folder, and refuses a model that would be converted wrongly. */
export async function describeModel(folder: string, name: string): Promise<Description> {
  try {
    const config = await read(folder, 'config.json', modelConfig)
    const vocabulary = vocabularyMetadata(
      await read(folder, 'tokenizer.json', tokenizerFile),
      await read(folder, 'tokenizer_config.json', tokenizerSettings),
      config.vocab_size,
    )
    return {
      name,
      headSize: headSizeOf(config),
      metadata: { ...architectureMetadata(config), 'general.name': name, ...vocabulary },
    }
  } catch (error) {
    return cannotConvert(name, error)
  }
}

type Tensor = TensorEntry & { stored: StoredTensor }

async function planTensors(files: string[]): Promise<Tensor[]> {
  return (await Promise.all(files.map(listTensors))).flat().map(stored => {
    const { name, shape } = stored
    const fitsBlocks = shape[1] !== undefined && shape[1] % Q8_BLOCK.values === 0
    return { name: ggufName(name), shape, type: fitsBlocks ? 'Q8_0' : 'F32', stored }
  })
}

async function* encodeTensor({ name, shape, type, stored }: Tensor, headSize: number): AsyncGenerator<Uint8Array> {
  const [rows = 1, rowLength = 1] = shape.length === 1 ? [1, ...shape] : shape
  const [total, batch] = [rows * rowLength, HEADS_AT_ONCE * headSize * rowLength]
  let written = 0
  for (let first = 0; first < total; first += batch) {
    const asStored = await readValues(stored, first, Math.min(batch, total - first))
    const values = /attn_[qk]\./.test(name) ? interleaveRows(asStored, headSize, rowLength) : asStored
    const bytes = type === 'Q8_0' ? toQ8(values) : new Uint8Array(values.buffer)
    written += bytes.length
    yield bytes
  }
  yield paddingAfter(written)
}

/** Writes safetensors weights as one GGUF file of 8-bit weights. */
export async function convert(
  { name, metadata, headSize }: Description,
  files: string[],
  target: string,
  display: Display,
  signal?: AbortSignal,
): Promise<void> {
  const tensors = await planTensors(files).catch((error: unknown) => cannotConvert(name, error))
  const progressBar = display.progressBar(
    'Converting ',
    tensors.reduce((sum, { stored }) => sum + stored.bytes, 0),
  )
  async function* contents(): AsyncGenerator<Uint8Array> {
    yield ggufHeader(metadata, tensors)
    for (const tensor of tensors) {
      yield* encodeTensor(tensor, headSize)
      progressBar.advance(tensor.stored.bytes)
    }
  }
  await pipeline(contents, createWriteStream(target), { signal }).finally(() => progressBar.end())
}
