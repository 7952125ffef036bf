import { z } from 'zod'
import type { Metadata } from './gguf.ts'

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4, unused: 5 }
/**
 * llama.cpp's names for the ways that text is split before merging. `trillion` splits as `gpt-2` does, but does not
 * turn "a != b" into "a!= b" on the way out.
 */
const PRE_TOKENIZERS: Record<string, string> = { ByteLevel: 'trillion', 'Digits ByteLevel': 'smollm' }

const step = z.object({ type: z.string() })

export const tokenizerFile = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  normalizer: z.null().optional(),
  pre_tokenizer: step.extend({ pretokenizers: z.array(step).optional() }),
  model: z.object({
    type: z.literal('BPE'),
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform(pair => pair.join(' '))])),
  }),
})

const specialToken = z
  .union([z.string(), z.object({ content: z.string() }).transform(token => token.content)])
  .nullish()

export const tokenizerSettings = z.object({
  bos_token: specialToken,
  eos_token: specialToken,
  add_bos_token: z.boolean().nullish(),
  chat_template: z.string(),
})

/** Describes a byte-level BPE tokenizer for GGUF. It is padded to `size`, the model's vocabulary size. */
export function vocabularyMetadata(
  { added_tokens, pre_tokenizer, model }: z.infer<typeof tokenizerFile>,
  settings: z.infer<typeof tokenizerSettings>,
  size: number,
): Metadata {
  const preTokenizer =
    PRE_TOKENIZERS[(pre_tokenizer.pretokenizers ?? [pre_tokenizer]).map(({ type }) => type).join(' ')]
  if (!preTokenizer) throw new Error("its tokenizer splits text in another way than GPT-2's or SmolLM's")
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`)
  const types = tokens.map(() => TOKEN_TYPES.unused)
  const put = (id: number, token: string, type: number): void => {
    if (!(id in tokens)) throw new Error('its tokenizer has more tokens than the model')
    tokens[id] = token
    types[id] = type
  }
  for (const [token, id] of Object.entries(model.vocab)) put(id, token, TOKEN_TYPES.normal)
  for (const { id, content, special } of added_tokens)
    put(id, content, special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined)
  const idOf = (token?: string | null): { u32: number } | undefined =>
    token && tokens.includes(token) ? { u32: tokens.indexOf(token) } : undefined
  return {
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': preTokenizer,
    'tokenizer.ggml.tokens': { strings: tokens },
    'tokenizer.ggml.token_type': { i32s: types },
    'tokenizer.ggml.merges': { strings: model.merges },
    'tokenizer.ggml.bos_token_id': idOf(settings.bos_token),
    'tokenizer.ggml.eos_token_id': idOf(settings.eos_token),
    'tokenizer.ggml.add_bos_token': settings.add_bos_token ?? false,
    'tokenizer.ggml.add_space_prefix': false,
    'tokenizer.chat_template': settings.chat_template,
  }
}
