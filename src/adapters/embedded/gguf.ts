// Writes GGUF version 3: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md

const ALIGNMENT = 32
const VALUE_TYPES = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 }
const TENSOR_TYPES = { F32: 0, Q8_0: 8 }

export const Q8_BLOCK = { values: 32, bytes: 34 }

type Value = string | boolean | { u32: number } | { f32: number } | { strings: string[] } | { i32s: number[] }
export type Metadata = Record<string, Value | undefined>

export interface TensorEntry {
  name: string
  /** Rows first, as PyTorch has it. */
  shape: number[]
  type: keyof typeof TENSOR_TYPES
}

const bytesOf = (array: ArrayBufferView): Buffer => Buffer.from(array.buffer)
const u32 = (value: number): Buffer => bytesOf(Uint32Array.of(value))
const u64 = (value: number): Buffer => bytesOf(BigUint64Array.of(BigInt(value)))
const text = (value: string): Buffer[] => [u64(Buffer.byteLength(value)), Buffer.from(value)]

function encodeValue(value: Value): Buffer[] {
  if (typeof value === 'string') return [u32(VALUE_TYPES.string), ...text(value)]
  if (typeof value === 'boolean') return [u32(VALUE_TYPES.bool), Buffer.of(Number(value))]
  if ('u32' in value) return [u32(VALUE_TYPES.u32), u32(value.u32)]
  if ('f32' in value) return [u32(VALUE_TYPES.f32), bytesOf(Float32Array.of(value.f32))]
  const list = (type: number, length: number): Buffer[] => [u32(VALUE_TYPES.array), u32(type), u64(length)]
  if ('i32s' in value) return [...list(VALUE_TYPES.i32, value.i32s.length), bytesOf(Int32Array.from(value.i32s))]
  return list(VALUE_TYPES.string, value.strings.length).concat(value.strings.flatMap(text))
}

export const paddingAfter = (length: number): Buffer => Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT)

function sizeOf({ shape, type }: TensorEntry): number {
  const count = shape.reduce((product, length) => product * length, 1)
  return type === 'F32' ? count * 4 : (count / Q8_BLOCK.values) * Q8_BLOCK.bytes
}

/** Everything before the tensors' data, which follows in this order, each with `paddingAfter` it. */
export function ggufHeader(metadata: Metadata, tensors: TensorEntry[]): Buffer {
  const pairs = Object.entries(metadata).flatMap(([key, value]) =>
    value === undefined ? [] : [Buffer.concat(text(key).concat(encodeValue(value)))],
  )
  let offset = 0
  const entries = tensors.flatMap(tensor => {
    const { name, shape, type } = tensor
    const entry = [
      ...text(name),
      u32(shape.length),
      ...shape.toReversed().map(u64),
      u32(TENSOR_TYPES[type]),
      u64(offset),
    ]
    offset += sizeOf(tensor) + paddingAfter(sizeOf(tensor)).length
    return entry
  })
  const start = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(pairs.length)]
  const header = Buffer.concat([...start, ...pairs, ...entries])
  return Buffer.concat([header, paddingAfter(header.length)])
}
