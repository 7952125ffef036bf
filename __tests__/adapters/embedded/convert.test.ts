import fs from 'node:fs'
import path from 'node:path'
import { gguf, GGMLQuantizationType } from '@huggingface/gguf'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toQ8 } from '../../../src/adapters/embedded/safetensors.ts'
import { machineWith } from './machine.ts'

const CONFIG = {
  model_type: 'granite',
  hidden_act: 'silu',
  rope_scaling: null,
  rope_theta: 10_000,
  vocab_size: 5,
  hidden_size: 32,
  intermediate_size: 64,
  max_position_embeddings: 4096,
  num_hidden_layers: 1,
  num_attention_heads: 8,
  num_key_value_heads: 2,
  rms_norm_eps: 1e-5,
  logits_scaling: 8,
}
const TOKENIZER = {
  added_tokens: [{ id: 3, content: '<end>', special: true }],
  pre_tokenizer: { type: 'ByteLevel' },
  model: { type: 'BPE', vocab: { a: 0, Ġ: 1, Ġa: 2 }, merges: [['Ġ', 'a']] },
}
const ENCODERS = {
  F32: (values: number[]) => Float32Array.from(values),
  F16: (values: number[]) => Float16Array.from(values),
  BF16: (values: number[]) => new Uint16Array(Float32Array.from(values).buffer).filter((_, index) => index % 2),
}

function safetensors(tensors: Record<string, [keyof typeof ENCODERS, number[], number[]]>) {
  const [header, data] = [{ __metadata__: { format: 'pt' } } as Record<string, object>, [] as Buffer[]]
  for (const [name, [dtype, shape, values]] of Object.entries(tensors)) {
    const start = Buffer.concat(data).length
    data.push(Buffer.from(ENCODERS[dtype](values).buffer))
    header[name] = { dtype, shape, data_offsets: [start, Buffer.concat(data).length] }
  }
  const json = Buffer.from(JSON.stringify(header))
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...data])
}

function fromQ8(bytes: Uint8Array, count: number) {
  const view = new DataView(bytes.buffer, bytes.byteOffset)
  return Array.from({ length: count }, (_, index) => {
    const block = (index >> 5) * 34
    return view.getFloat16(block, true) * view.getInt8(block + 2 + (index % 32))
  })
}

/** Rows of 32 values, each filled with one number. */
const rows = (...values: number[]) => values.flatMap(value => Array<number>(32).fill(value))
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index)

const repository = (config = {}, tokenizer = {}, extraTensor = 'lm_head.weight') => ({
  'config.json': JSON.stringify({ ...CONFIG, ...config }),
  'tokenizer.json': JSON.stringify({ ...TOKENIZER, ...tokenizer }),
  'tokenizer_config.json': JSON.stringify({ eos_token: { content: '<end>' }, chat_template: '{{ messages }}' }),
  'model-00001-of-00002.safetensors': safetensors({
    'model.embed_tokens.weight': ['F16', [5, 32], rows(-2, -1, 0, 1, 2)],
    'model.layers.0.self_attn.q_proj.weight': ['BF16', [32, 32], rows(...upTo(32))],
  }),
  'model-00002-of-00002.safetensors': safetensors({
    'model.norm.weight': ['BF16', [32], rows(-0.5)],
    [extraTensor]: ['F32', [5, 32], rows(5, 4, 3, 2, 1)],
  }),
})

test("a safetensors model becomes a GGUF file that Hugging Face's reader reads back", async () => {
  const { file } = await (await machineWith({ 'a/m': repository() })).weights('local:a/m')
  expect(fs.readdirSync(path.dirname(file))).toEqual(['model.gguf'])
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(file, { allowLocalFile: true })
  expect(metadata).toMatchObject({
    'general.architecture': 'granite',
    'granite.attention.head_count_kv': 2,
    'granite.rope.dimension_count': 4,
    'granite.logit_scale': 8,
    'tokenizer.ggml.tokens': ['a', 'Ġ', 'Ġa', '<end>', '[PAD4]'],
    'tokenizer.ggml.token_type': [1, 1, 1, 3, 5],
    'tokenizer.ggml.merges': ['Ġ a'],
    'tokenizer.ggml.eos_token_id': 3,
    'tokenizer.chat_template': '{{ messages }}',
  })
  const tensors = tensorInfos.map(({ name, shape, dtype, offset }) => {
    const bytes = fs.readFileSync(file).subarray(Number(tensorDataOffset + offset))
    const values =
      dtype === GGMLQuantizationType.Q8_0
        ? fromQ8(bytes, Number(shape[0]! * shape[1]!)).map(Math.round)
        : upTo(Number(shape[0])).map(index => bytes.readFloatLE(index * 4))
    return [name, shape.map(Number), values]
  })
  expect(tensors).toEqual([
    ['token_embd.weight', [32, 5], rows(-2, -1, 0, 1, 2)],
    ['blk.0.attn_q.weight', [32, 32], rows(...upTo(8).flatMap(head => [0, 2, 1, 3].map(row => head * 4 + row)))],
    ['output_norm.weight', [32], rows(-0.5)],
    ['output.weight', [32, 5], rows(5, 4, 3, 2, 1)],
  ])
})

test('a model that would be converted wrongly is refused, before its weights are fetched where that can be told', async () => {
  const { weights, hub } = await machineWith({
    'a/other': repository({ model_type: 'qwen2' }),
    'a/scaled': repository({ rope_scaling: { factor: 8 } }),
    'a/split': repository({}, { pre_tokenizer: { type: 'Metaspace' } }),
    'a/biased': repository({}, {}, 'model.layers.0.self_attn.q_proj.bias'),
  })
  await expect(weights('local:a/other')).rejects.toThrow(/cannot be converted: model_type in config.json.*has GGUF/)
  await expect(weights('local:a/scaled')).rejects.toThrow('rope_scaling')
  await expect(weights('local:a/split')).rejects.toThrow('its tokenizer splits text in another way')
  await expect(weights('local:a/biased:Q4_0')).rejects.toThrow('only converted to Q8_0')
  expect(hub.seen.filter(request => request.url.endsWith('.safetensors'))).toEqual([])
  await expect(weights('local:a/biased')).rejects.toThrow('q_proj.bias')
})

test('a quantised value is within half a step, and the rounding of the scale, of the original', () => {
  const block = fc.float32Array({ minLength: 32, maxLength: 32, min: -1, max: 1, noNaN: true })
  fc.assert(
    fc.property(block, fc.constantFrom(1e-4, 0.01, 1, 500), (unit, size) => {
      const values = unit.map(value => value * size)
      const largest = Math.max(...values.map(Math.abs))
      const allowed = largest / 254 + largest / 2048 + 127 * 2 ** -25
      return fromQ8(toQ8(values), 32).every((value, index) => Math.abs(value - values[index]!) <= allowed)
    }),
    { seed: 1, numRuns: 200 },
  )
})
