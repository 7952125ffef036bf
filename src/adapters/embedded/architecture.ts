// The Llama architecture, and Granite's, which adds four multipliers to it.
import { z } from 'zod'
import type { Metadata } from './gguf.ts'

const MOSTLY_Q8_0 = 7

export const modelConfig = z.object({
  model_type: z.enum(['llama', 'granite']),
  hidden_act: z.literal('silu'),
  rope_scaling: z.null().optional(),
  rope_theta: z.number(),
  vocab_size: z.int().max(2 ** 20),
  hidden_size: z.int(),
  head_dim: z.int().nullish(),
  intermediate_size: z.int(),
  max_position_embeddings: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  rms_norm_eps: z.number(),
  attention_multiplier: z.number().optional(),
  embedding_multiplier: z.number().optional(),
  residual_multiplier: z.number().optional(),
  logits_scaling: z.number().optional(),
})

export type ModelConfig = z.infer<typeof modelConfig>

export const headSizeOf = (config: ModelConfig): number =>
  config.head_dim ?? config.hidden_size / config.num_attention_heads

export function architectureMetadata(config: ModelConfig): Metadata {
  const float = (f32?: number): { f32: number } | undefined => (f32 === undefined ? undefined : { f32 })
  const own: Metadata = {
    vocab_size: { u32: config.vocab_size },
    context_length: { u32: config.max_position_embeddings },
    embedding_length: { u32: config.hidden_size },
    feed_forward_length: { u32: config.intermediate_size },
    block_count: { u32: config.num_hidden_layers },
    'attention.head_count': { u32: config.num_attention_heads },
    'attention.head_count_kv': { u32: config.num_key_value_heads },
    'attention.key_length': { u32: headSizeOf(config) },
    'attention.value_length': { u32: headSizeOf(config) },
    'attention.layer_norm_rms_epsilon': float(config.rms_norm_eps),
    'rope.dimension_count': { u32: headSizeOf(config) },
    'rope.freq_base': float(config.rope_theta),
    'attention.scale': float(config.attention_multiplier),
    embedding_scale: float(config.embedding_multiplier),
    residual_scale: float(config.residual_multiplier),
    logit_scale: float(config.logits_scaling),
  }
  return {
    'general.architecture': config.model_type,
    'general.file_type': { u32: MOSTLY_Q8_0 },
    'general.quantization_version': { u32: 2 },
    ...Object.fromEntries(Object.entries(own).map(([key, value]) => [`${config.model_type}.${key}`, value])),
  }
}

const TENSOR_NAMES = new Map([
  ['model.embed_tokens', 'token_embd'],
  ['model.norm', 'output_norm'],
  ['lm_head', 'output'],
  ['input_layernorm', 'attn_norm'],
  ['post_attention_layernorm', 'ffn_norm'],
  ['self_attn.q_proj', 'attn_q'],
  ['self_attn.k_proj', 'attn_k'],
  ['self_attn.v_proj', 'attn_v'],
  ['self_attn.o_proj', 'attn_output'],
  ['mlp.gate_proj', 'ffn_gate'],
  ['mlp.up_proj', 'ffn_up'],
  ['mlp.down_proj', 'ffn_down'],
])

export function ggufName(name: string): string {
  const [, layer, part = ''] = /^(?:model\.layers\.(\d+)\.)?(.+)\.weight$/.exec(name) ?? []
  const known = TENSOR_NAMES.get(part)
  if (!known) throw new Error(`it has a tensor that Llama has not, ${name}`)
  return `${layer ? `blk.${layer}.` : ''}${known}.weight`
}

/** For rotary embeddings, Transformers pairs each row with the one half a head later, and llama.cpp with the next. */
export function interleaveRows(heads: Float32Array, headSize: number, rowLength: number): Float32Array {
  const result = new Float32Array(heads.length)
  for (let row = 0; row * rowLength < heads.length; row++) {
    const inHead = row % headSize
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headSize / 2)
    result.set(heads.subarray(from * rowLength, (from + 1) * rowLength), row * rowLength)
  }
  return result
}
